// Holds a file's values against the format, each on its own.
#pragma once

#include "content/json/value.hpp"
#include "content/report.hpp"
#include "shape.hpp"

namespace muster::content::format {

/// A use of a name that the pack must give elsewhere.
struct Reference {
  Subject subject{};
  json::Value* value = nullptr;
  bool is_key = false;
};

/// Reports and marks as broken what has the wrong type, range or key. In the rest it reads the numbers, drops the
/// nulls, spells out shorthand and attaches the defaults.
std::vector<Reference> check(json::Value& root, json::Arena& arena, Report& report);

} // namespace muster::content::format
