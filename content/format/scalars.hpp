// Checks of single values. Each reports what is wrong and marks the value as broken.
#pragma once

#include "content/json/value.hpp"
#include "content/report.hpp"
#include "shape.hpp"

namespace muster::content::format {

/// Where a value stands, for messages.
struct Place {
  std::string_view key; ///< of the nearest member; empty for the root
  bool is_item = false; ///< whether it is inside that member's list

  [[nodiscard]] std::string words() const;
};

void refuse(json::Value& value, Fault fault, std::string message, Advice advice, Report& report);

/// `wanted` completes "must be".
bool has_type(json::Value& value, json::Type type, std::string_view wanted, Place place, Report& report);

void check_number(json::Value& value, const Number& number, Place place, Report& report);
void check_text(json::Value& value, Place place, Report& report);
void check_word(json::Value& value, const Word& word, Place place, Report& report);

/// For a name in a key or a value.
bool is_legal_name(std::string_view name, Span span, Report& report);

} // namespace muster::content::format
