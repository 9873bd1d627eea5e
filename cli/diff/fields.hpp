// The names by which `diff` and `tune` speak of a pack's fields.
#pragma once

#include "content/json/value.hpp"
#include "content/locations.hpp"

namespace muster::cli {

/// For each child of the list or object at `path`, its part of a field's name: its key, or the name of a stage, a boss
/// phase, an encounter's profile or a pool entry's enemy, or else its index. The second of one name is `name#2`.
std::vector<std::string> steps_into(const content::FieldPath& path, const content::json::Value& value);

} // namespace muster::cli
