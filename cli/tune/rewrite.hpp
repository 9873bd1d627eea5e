// Changes one value in the bytes of a pack's files, and shows such changes as a patch.
#pragma once

#include "parts/files.hpp"

namespace muster::cli {

/// Replaces the value at `path` with `literal`, which is JSON, in the file that holds it. A field that is not written
/// is added in the file that holds its object. Every other byte stays, whatever the encoding and the line endings. A
/// pack that is malformed is left alone.
void set_value(parts::PackFiles& pack, const content::FieldPath& path, const std::string& literal);

/// A unified diff of two decoded texts, of which the second has lines changed or added but none removed.
std::string patch_of(const std::string& path, std::string_view before, std::string_view after);

} // namespace muster::cli
