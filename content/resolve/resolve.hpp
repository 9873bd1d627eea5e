// Turns checked values into a pack: names, inheritance, and everything that depends on more than one field.
#pragma once

#include "content/document.hpp"
#include "content/validate/validate.hpp"

namespace muster::content::resolve {

/// Leaves the document's `locations` unset. Returns nothing if the report holds an error at the end.
std::optional<Document> read_document(const json::Value& root, validate::Validation& validation);

} // namespace muster::content::resolve
