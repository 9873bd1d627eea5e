#include "syntax.hpp"

#include "content/text.hpp"
#include "content/utf8.hpp"
#include "scan.hpp"

#include <fmt/core.h>

namespace muster::content::json {
namespace {

struct Cause {
  std::string message;
  std::string help{};
};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

Cause bad_string(std::string_view token) {
  for (std::size_t at = 1; at < token.size(); ++at) {
    if (static_cast<unsigned char>(token[at]) < ' ') {
      return {fmt::format("text cannot hold a raw {}", ticked(token.substr(at, 1))), "remove it, or write an escape"};
    }
    if (token[at] == '"') return {"this text has a broken `\\u` escape", "write the character itself"};
    if (token[at] != '\\' || at + 1 == token.size()) continue;
    ++at;
    if (std::string_view("\"\\/bfnrtu").find(token[at]) == std::string_view::npos) {
      const std::size_t bytes = first_code_point(token.substr(at)).bytes;
      return {fmt::format("{} is not an escape", ticked(token.substr(at - 1, bytes + 1))), "write a backslash twice"};
    }
  }
  return {"this text has no closing quote on its line", "add `\"`"};
}

/// What is a mistake wherever it stands.
std::optional<Cause> foreign(std::string_view rest) {
  const CodePoint first = first_code_point(rest);
  const std::string_view letter = rest.substr(0, first.bytes);
  if (rest.starts_with("<<<<<<<") || rest.starts_with("=======") || rest.starts_with(">>>>>>>")) {
    return Cause{"the file holds a merge conflict", "resolve it, and remove the markers"};
  }
  if (rest.starts_with("/*")) return Cause{"this comment is never closed", "add `*/`"};
  if (first.value == '#') return Cause{"`#` does not start a comment", "use `//`"};
  if (first.value == '\'' || (first.value >= U'\u2018' && first.value <= U'\u201E')) {
    return Cause{fmt::format("text needs straight double quotes, not {}", ticked(letter)), "use `\"`"};
  }
  if (printable(letter) != letter || first.value == U'\u3000') {
    return Cause{fmt::format("there is an invisible character here, U+{:04X}", static_cast<unsigned>(first.value)),
                 "delete it, or type a plain space"};
  }
  return std::nullopt;
}

Cause bad_value(std::string_view token) {
  if (token.front() == '"') return bad_string(token);
  if (token.find_first_of("{}[],:") == 0) return {fmt::format("a value is missing before {}", ticked(token))};
  if (token == "NaN" || token == "Infinity" || token.find_first_of("0123456789+-.") == 0) {
    return {fmt::format("{} is not a number", ticked(token)), "write it like `5` or `0.25`, with no unit or suffix"};
  }
  const std::optional<std::string> literal = nearest(token, {"true", "false", "null"});
  return {fmt::format("{} is not a value", ticked(token)),
          literal ? help_choosing(*literal, {}) : "put text in double quotes"};
}

Cause bad_key(std::string_view token) {
  if (token.front() == '"') return bad_string(token);
  if (token.find_first_of("{}[],:") == 0) return {fmt::format("a key is missing before {}", ticked(token))};
  return {fmt::format("the key {} needs double quotes", ticked(token))};
}

Cause missing_separator(const Stuck& stuck, std::string_view token) {
  if (stuck.after_key) return {fmt::format("a `:` is missing before {}", ticked(token))};
  const bool list = stuck.open->type == Type::list;
  if (token == "}" || token == "]" || token == ":") {
    return {fmt::format("{} cannot stand here: the `{}` on line {} is still open", ticked(token), list ? '[' : '{',
                        stuck.open->span.line),
            fmt::format("look for a missing `{}`, or a bracket too many", list ? ']' : '}')};
  }
  return {fmt::format("a comma is missing before {}", ticked(token)), "add `,` after the previous value"};
}

/// The `,` or `:` that must come next, if any.
std::string_view separator(const Stuck& stuck) {
  if (stuck.after_key) return ":";
  return stuck.open != nullptr && !stuck.open->children.empty() ? "," : "";
}

Cause cause_at(const Stuck& stuck, std::size_t at, bool separated) {
  const std::string_view token = stuck.strict.substr(at, token_end(stuck.strict, at) - at);
  if (const std::optional<Cause> cause = foreign(stuck.strict.substr(at))) return *cause;
  if (stuck.open == nullptr && stuck.last_end > 0) {
    return {fmt::format("{} comes after the end of the pack", ticked(token)), "look for a `}` too many before it"};
  }
  if (!separated) return missing_separator(stuck, token);
  const bool wants_key = stuck.open != nullptr && stuck.open->type == Type::object && !stuck.after_key;
  return wants_key ? bad_key(token) : bad_value(token);
}

/// The `1,5` of a locale that writes decimals so. In a list it is two numbers, and no error.
bool has_decimal_comma(const Stuck& stuck) {
  const std::string_view rest = stuck.strict.substr(stuck.last_end);
  return stuck.open != nullptr && stuck.open->type == Type::object && rest.size() > 1 && rest[0] == ',' &&
         is_digit(rest[1]) && is_digit(stuck.strict[stuck.last_end - 1]);
}

void report_end(const Stuck& stuck, Report& report) {
  if (stuck.open == nullptr) {
    report.add(Fault::syntax, {}, "the file is empty", {.help = "`muster init` writes a pack to start from"});
    return;
  }
  const bool list = stuck.open->type == Type::list;
  report.add(
      Fault::syntax, Cursor(stuck.text).span(stuck.last_begin, stuck.last_end),
      fmt::format("the file ends, but the `{}` on line {} is still open", list ? '[' : '{', stuck.open->span.line),
      {.help = fmt::format("add the missing `{}`, or restore the rest of the file", list ? ']' : '}')});
}

} // namespace

void report_syntax(const Stuck& stuck, Report& report) {
  const auto add = [&](std::size_t begin, std::size_t end, const Cause& cause) {
    report.add(Fault::syntax, Cursor(stuck.text).span(begin, end), cause.message, {.help = cause.help});
  };
  if (has_decimal_comma(stuck)) {
    const std::size_t end = token_end(stuck.strict, stuck.last_end + 1);
    const std::string_view number = stuck.strict.substr(stuck.last_begin, end - stuck.last_begin);
    add(stuck.last_begin, end,
        {fmt::format("{} has a comma in it", ticked(number)), "use a decimal point, and no thousands separator"});
    return;
  }
  std::size_t at = skip_space(stuck.strict, stuck.last_end);
  const bool separated = stuck.strict.substr(at).starts_with(separator(stuck));
  if (separated) at = skip_space(stuck.strict, at + separator(stuck).size());
  if (at == stuck.strict.size()) {
    report_end(stuck, report);
  } else {
    add(at, token_end(stuck.strict, at), cause_at(stuck, at, separated));
  }
}

} // namespace muster::content::json
