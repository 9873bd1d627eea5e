// The pack format for editors.
#pragma once

#include <string>

namespace muster::content {

/// A draft-07 JSON Schema, made from content/format/. It cannot check names, or rules that involve several fields.
std::string schema_json();

/// The same for a file that a pack includes.
std::string part_schema_json();

} // namespace muster::content
