// Writes a pack's values as strict JSON.
#pragma once

#include "content/json/value.hpp"

namespace muster::parts {

/// The whole pack, in the order written, with a line for each enemy, stage and the like.
std::string bundle(const content::json::Value& root);

/// One value, with no line break.
std::string on_one_line(const content::json::Value& value);

/// A number as the reader rounds it, with a decimal point and no exponent.
std::string number_text(const content::json::Value& number);

} // namespace muster::parts
