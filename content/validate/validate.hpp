// Checks each of a file's values against the format. Checks that involve several fields are in content/resolve/.
#pragma once

#include "content/format/shape.hpp"
#include "content/json/value.hpp"
#include "content/report.hpp"

#include <map>

namespace muster::content::validate {

/// A use of a name that the pack must define elsewhere.
struct Reference {
  format::Subject subject{};
  json::Value* value = nullptr;
  bool is_key = false;
};

/// The state of checking one file.
struct Validation {
  json::ValueStore& values;
  Report& report;
  Int format = 1;
  std::vector<Reference> references{};
  std::map<const format::Record*, const json::Value*> defaults{}; ///< the results of `defaults_of` so far
};

/// Reports each value that has the wrong type, range or key, and marks it as broken. In the other values it reads the
/// numbers, drops the nulls, expands shorthand and attaches the defaults.
void check(json::Value& root, Validation& validation);

/// An object that holds the record's defaults, checked as if the pack had written them. This is the only place where
/// a field's default is chosen.
const json::Value& defaults_of(const format::Record& record, Validation& validation);

} // namespace muster::content::validate
