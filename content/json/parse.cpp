#include "parse.hpp"

#include "content/capacity.hpp"
#include "content/text.hpp"
#include "scan.hpp"
#include "syntax.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace muster::content::json {
namespace {

/// Builds values from nlohmann's SAX events. The events carry no position, so the builder also steps through the
/// text, one token for each event.
class Builder {
public:
  Builder(std::string_view text, std::string_view strict, ValueStore& values, Report& report)
      : at_{text, strict}, cursor_(text), values_(values), report_(report) {}

  [[nodiscard]] Value* root() const { return root_; }

  bool null() { return literal(Type::null); }
  bool boolean(bool /*value*/) { return literal(Type::boolean); }
  bool number_integer(std::int64_t /*value*/) { return literal(Type::number); }
  bool number_unsigned(std::uint64_t /*value*/) { return literal(Type::number); }
  bool number_float(double /*value*/, const std::string& /*text*/) { return literal(Type::number); }
  bool string(const std::string& text) { return add(Type::string, text); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Type::object); }
  bool start_array(std::size_t /*size*/) { return open(Type::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(const std::string& text) {
    key_ = text;
    key_span_ = take_token();
    at_.after_key = true;
    return true;
  }

  bool parse_error(std::size_t /*offset*/, const std::string& token, const nlohmann::json::exception& error) {
    constexpr int number_overflow = 406;
    if (error.id != number_overflow) return syntax_error();
    report_.add(Fault::out_of_range, take_token(), fmt::format("{} is too large for any field", ticked(token)));
    return false;
  }

private:
  [[nodiscard]] std::string_view next_token() const {
    const std::size_t begin = at_.strict.find_first_not_of(" \t\n,:", at_.last_end);
    return at_.strict.substr(begin, token_end(at_.strict, begin) - begin);
  }

  Span take_token() {
    const std::string_view token = next_token();
    at_.last_begin = static_cast<std::size_t>(token.data() - at_.strict.data());
    at_.last_end = at_.last_begin + token.size();
    return cursor_.span(at_.last_begin, at_.last_end);
  }

  bool syntax_error() {
    at_.open = open_.empty() ? nullptr : open_.back();
    report_syntax(at_, report_);
    return false;
  }

  bool literal(Type type) {
    // nlohmann takes the `1.5` of `1.5f` before it fails; the mistake is the whole word.
    const std::string_view token = next_token();
    const bool whole =
        type == Type::number ? nlohmann::json::accept(token) : token == "true" || token == "false" || token == "null";
    return whole ? add(type, token) : syntax_error();
  }

  bool add(Type type, std::string_view text) {
    const Span span = take_token();
    if (++count_ > capacity::values) {
      report_.add(Fault::out_of_range, span, fmt::format("the file holds more than {} values", capacity::values),
                  {.help = "split it into several packs"});
      return false;
    }
    Value& value = values_.emplace_back(Value{.type = type, .span = span, .key_span = span, .text = std::string(text)});
    value.order = values_.size();
    if (std::exchange(at_.after_key, false)) {
      value.key = key_;
      value.key_span = key_span_;
    }
    if (open_.empty()) {
      root_ = &value;
    } else {
      open_.back()->children.push_back(&value);
    }
    return true;
  }

  bool open(Type type) {
    if (!add(type, "")) return false;
    open_.push_back(&values_.back());
    if (open_.size() <= capacity::nesting) return true;
    report_.add(Fault::out_of_range, values_.back().span,
                fmt::format("lists and objects are nested more than {} deep", capacity::nesting));
    return false;
  }

  bool close() {
    Value& value = *open_.back();
    open_.pop_back();
    const Span bracket = take_token();
    const bool has_key = value.key_span != value.span;
    if (bracket.line == value.span.line) value.span.length = bracket.column + 1 - value.span.column;
    if (!has_key) value.key_span = value.span;
    for (const Value* child : value.children) value.size += child->size;
    if (value.type == Type::object) sort_members(value);
    return true;
  }

  ParserPosition at_;
  Cursor cursor_;
  ValueStore& values_;
  Report& report_;
  Value* root_ = nullptr;
  std::size_t count_ = 0;
  std::vector<Value*> open_;
  std::string key_;
  Span key_span_;
};

} // namespace

Value* parse(std::string_view text, ValueStore& values, Report& report) {
  const std::string strict = strict_json(text);
  Builder builder(text, strict, values, report);
  return nlohmann::json::sax_parse(std::string_view(strict), &builder) ? builder.root() : nullptr;
}

} // namespace muster::content::json
