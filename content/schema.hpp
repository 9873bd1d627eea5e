// The pack format for editors.
#pragma once

#include <string>

namespace muster::content {

/// A draft-07 JSON Schema, made from the reader's own list of fields. Names and rules across fields are beyond it.
std::string schema_json();

} // namespace muster::content
