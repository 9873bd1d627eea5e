// Checks of single values. Each reports what is wrong and marks the value as broken.
#pragma once

#include "validate.hpp"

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

void check_form(json::Value& value, const format::Number& number, Place place, Validation& validation);
void check_form(json::Value& value, const format::Flag& flag, Place place, Validation& validation);
void check_form(json::Value& value, const format::Name& name, Place place, Validation& validation);
void check_form(json::Value& value, const format::Text& text, Place place, Validation& validation);
void check_form(json::Value& value, const format::Word& word, Place place, Validation& validation);

/// Reports a name that is empty or too long.
bool is_legal_name(std::string_view name, Span span, Report& report);

} // namespace muster::content::validate
