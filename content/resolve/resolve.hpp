// From checked values to a pack: names, inheritance, and all that depends on more than one field.
#pragma once

#include "content/document.hpp"
#include "content/format/check.hpp"

namespace muster::content::resolve {

/// Without its locations. It returns nothing if the report then holds an error.
std::optional<Document> read_document(const json::Value& root, const std::vector<format::Reference>& references,
                                      Report& report);

} // namespace muster::content::resolve
