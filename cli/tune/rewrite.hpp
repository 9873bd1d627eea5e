// Changes one value in the bytes of a pack's files, and shows such changes as a patch.
#pragma once

#include "parts/read.hpp"

namespace muster::cli {

/// The value that an edit of `path` replaces, or adds to. That is the deepest on the path, except that a new field goes
/// in an add-on and not in its base, unless it belongs to an item of one of the base's lists.
content::Reached place_to_edit(const parts::PackFiles& pack, const content::json::Value& root,
                               const content::FieldPath& path);

/// Sets the value at `path` to `literal`, which is JSON. Every other byte stays, whatever the encoding and the line
/// endings. A pack that is malformed is left alone.
void set_value(parts::PackFiles& pack, const content::FieldPath& path, const std::string& literal);

/// A unified diff of two decoded texts, of which the second has lines changed or added but none removed.
std::string patch_of(const std::string& path, std::string_view before, std::string_view after);

} // namespace muster::cli
