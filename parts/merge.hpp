// Puts the values of several files together. What cannot be joined is kept twice, for the reader to report.
#pragma once

#include "content/json/value.hpp"
#include "content/report.hpp"

namespace muster::parts {

using content::json::Value;

/// Joins the objects of a pack's parts into that of the pack, which is the first.
void join(const std::vector<Value*>& roots);

/// Adds the rows of sheets to their profiles' pools. Each entry's key is its profile, which may be one of the base's.
void add_pool_entries(Value& pack, const Value* base, const std::vector<Value*>& entries,
                      content::json::ValueStore& values, content::Report& report);

/// Gives an add-on all that its base has and it does not, and puts the base's stages before its own.
void lay_over(Value& pack, const Value& base);

} // namespace muster::parts
