// Checks of single values. Each reports what is wrong and marks the value as broken.
#pragma once

#include "content/format/shape.hpp"
#include "content/json/value.hpp"
#include "content/report.hpp"

namespace muster::content::validate {

/// Where a value stands, for messages.
struct Place {
  std::string_view key; ///< the key of the nearest enclosing field; empty for the root
  bool is_item = false; ///< whether the value is inside that field's list

  [[nodiscard]] std::string words() const;
};

void refuse(json::Value& value, Fault fault, std::string message, Advice advice, Report& report);

/// `wanted` names the type in the message, after the words "must be".
bool has_type(json::Value& value, json::Type type, std::string_view wanted, Place place, Report& report);

void check_number(json::Value& value, const format::Number& number, Place place, Report& report);
void check_text(json::Value& value, Place place, Report& report);
void check_word(json::Value& value, const format::Word& word, Place place, Report& report);

/// Reports a name that is empty or too long.
bool is_legal_name(std::string_view name, Span span, Report& report);

} // namespace muster::content::validate
