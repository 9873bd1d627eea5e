#include "scalars.hpp"

#include "content/capacity.hpp"
#include "content/text.hpp"
#include "rules/guarantee.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::content::validate {
namespace {

using json::Type;
using json::Value;

std::string described(const Value& value) {
  switch (value.type) {
  case Type::list: return "a list";
  case Type::object: return "an object";
  case Type::string: return "the text " + ticked(value.text);
  default: return ticked(value.text);
  }
}

std::string help_for_type(const Value& value, Type wanted) {
  const bool scalar = value.type != Type::null && value.type != Type::list;
  if (wanted == Type::list && scalar) return "put it in square brackets";
  if (wanted == Type::string && value.type == Type::number) return "put it in double quotes";
  if (value.type != Type::string) return "";
  if (wanted == Type::boolean && (value.text == "true" || value.text == "false")) return "remove the quotes";
  std::string pointed = value.text;
  std::ranges::replace(pointed, ',', '.');
  if (wanted != Type::number || !parse_decimal(pointed)) return "";
  return pointed == value.text ? "remove the quotes"
                               : "remove the quotes, and use a decimal point in place of the comma";
}

} // namespace

std::string Place::words() const {
  if (key.empty()) return "a pack";
  return is_item ? "a value in " + ticked(key) : ticked(key);
}

void refuse(Value& value, Fault fault, std::string message, Advice advice, Report& report) {
  value.broken = true;
  report.add(fault, value.span, std::move(message), std::move(advice));
}

bool has_type(Value& value, Type type, std::string_view wanted, Place place, Report& report) {
  if (value.type == type) return true;
  refuse(value, Fault::wrong_type, fmt::format("{} must be {}, not {}", place.words(), wanted, described(value)),
         {.help = help_for_type(value, type)}, report);
  return false;
}

void check_form(Value& value, const format::Number& number, Place place, Validation& validation) {
  Report& report = validation.report;
  if (!has_type(value, Type::number, number.whole ? "a whole number" : "a number", place, report)) return;
  const Decimal decimal = parse_decimal(value.text).value_or(Decimal{});
  const auto must_be = [&](Fault fault, std::string_view wanted) {
    refuse(value, fault, fmt::format("{} must be {}, not {}", place.words(), wanted, ticked(value.text)), {}, report);
  };
  if (number.whole && (!decimal.exact || decimal.thousandths % 1000 != 0)) {
    must_be(Fault::wrong_type, "a whole number");
  } else if (decimal.thousandths < number.thousandths.min) {
    must_be(Fault::out_of_range, "at least " + format_thousandths(number.thousandths.min));
  } else if (decimal.thousandths > number.thousandths.max) {
    must_be(Fault::out_of_range, "at most " + format_thousandths(number.thousandths.max));
  } else if (decimal.thousandths == 0 && !decimal.exact) {
    refuse(value, Fault::out_of_range, fmt::format("{} is {}, which rounds to 0", place.words(), ticked(value.text)),
           {"numbers are kept to the nearest thousandth", "write 0, or at least 0.001"}, report);
  } else {
    value.number = number.whole ? decimal.thousandths / 1000 : decimal.thousandths;
  }
}

void check_form(Value& value, const format::Flag& /*flag*/, Place place, Validation& validation) {
  has_type(value, Type::boolean, "`true` or `false`", place, validation.report);
}

void check_form(Value& value, const format::Name& name, Place place, Validation& validation) {
  if (!has_type(value, Type::string, "a name in quotes", place, validation.report)) return;
  value.broken = !is_legal_name(value.text, value.span, validation.report);
  if (name.of && !value.broken) validation.references.push_back({*name.of, &value});
}

void check_form(Value& value, const format::Text& /*text*/, Place place, Validation& validation) {
  if (!has_type(value, Type::string, "text", place, validation.report)) return;
  if (value.text.find_first_not_of(" \t\n\r") != std::string::npos) return;
  refuse(value, Fault::out_of_range, place.words() + " cannot be blank", {}, validation.report);
}

void check_form(Value& value, const format::Word& word, Place place, Validation& validation) {
  Report& report = validation.report;
  if (!has_type(value, Type::string, "a word in quotes", place, report)) return;
  if (std::ranges::count(word.choices, value.text) > 0) return;
  if (place.key == "id" && find_guarantee(value.text)) {
    refuse(value, Fault::out_of_range, ticked(value.text) + " cannot be waived",
           {"the first five guarantees hold for every pack that passes", "remove the waiver"}, report);
    return;
  }
  refuse(value, Fault::unknown_name, fmt::format("{} cannot be {}", place.words(), ticked(value.text)),
         {.help = help_choosing(report.suggest(value.text, word.choices), word.choices)}, report);
}

bool is_legal_name(std::string_view name, Span span, Report& report) {
  if (!name.empty() && name.size() <= capacity::name_bytes) return true;
  report.add(Fault::out_of_range, span,
             name.empty() ? "a name cannot be empty"
                          : fmt::format("a name cannot be longer than {} bytes", capacity::name_bytes));
  return false;
}

} // namespace muster::content::validate
