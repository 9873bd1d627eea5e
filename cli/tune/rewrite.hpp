// Changes one value in a pack's own bytes, and shows such changes as a patch.
#pragma once

#include "content/locations.hpp"

namespace muster::cli {

/// Replaces the value at `path` with `literal`, which is ASCII, or adds the field if it is not written. Every other
/// byte stays, whatever the encoding and the line endings. The pack must be well formed.
std::string with_value(std::string bytes, const content::FieldPath& path, const std::string& literal);

/// A unified diff of two decoded texts, of which the second has lines changed or added but none removed.
std::string patch_of(const std::string& path, std::string_view before, std::string_view after);

} // namespace muster::cli
