#include "syntax.hpp"

#include "content/text.hpp"
#include "content/utf8.hpp"
#include "scan.hpp"

#include <fmt/format.h>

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

/// The cause, if `rest` starts with something that is a mistake at any place in a file.
std::optional<Cause> never_valid(std::string_view rest) {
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

Cause missing_separator(const ParserPosition& parser, std::string_view token) {
  if (parser.after_key) return {fmt::format("a `:` is missing before {}", ticked(token))};
  const bool list = parser.open->type == Type::list;
  if (token == "}" || token == "]" || token == ":") {
    return {fmt::format("{} cannot stand here: the `{}` on line {} is still open", ticked(token), list ? '[' : '{',
                        parser.open->span.line),
            fmt::format("look for a missing `{}`, or a bracket too many", list ? ']' : '}')};
  }
  return {fmt::format("a comma is missing before {}", ticked(token)), "add `,` after the previous value"};
}

/// The `,` or `:` that must come next, if any.
std::string_view separator(const ParserPosition& parser) {
  if (parser.after_key) return ":";
  return parser.open != nullptr && !parser.open->children.empty() ? "," : "";
}

Cause cause_at(const ParserPosition& parser, std::size_t at, bool separated) {
  const std::string_view token = parser.strict.substr(at, token_end(parser.strict, at) - at);
  if (const std::optional<Cause> cause = never_valid(parser.strict.substr(at))) return *cause;
  if (parser.open == nullptr && parser.last_end > 0) {
    return {fmt::format("{} comes after the end of the pack", ticked(token)), "look for a `}` too many before it"};
  }
  if (!separated) return missing_separator(parser, token);
  const bool wants_key = parser.open != nullptr && parser.open->type == Type::object && !parser.after_key;
  if (wants_key && token == "{") {
    return {"a key is missing before `{`",
            fmt::format("add one, or close the `{{` on line {}", parser.open->span.line)};
  }
  return wants_key ? bad_key(token) : bad_value(token);
}

/// Finds a number written as `1,5`. In a list that is two numbers, and not an error.
bool has_decimal_comma(const ParserPosition& parser) {
  const std::string_view rest = parser.strict.substr(parser.last_end);
  return parser.open != nullptr && parser.open->type == Type::object && rest.size() > 1 && rest[0] == ',' &&
         is_digit(rest[1]) && is_digit(parser.strict[parser.last_end - 1]);
}

/// A bracket that the indentation shows to be left open.
struct Unclosed {
  std::size_t bracket = 0;
  std::size_t last = 0; ///< the last letter before the first line that is not indented as being inside it
};

std::optional<Unclosed> unclosed_by_indentation(std::string_view text) {
  std::vector<std::pair<std::size_t, std::size_t>> open; // each bracket's offset, and the indentation of its line
  std::size_t indentation = 0;
  std::size_t last = 0;
  for (std::size_t at = skip_space(text, 0); at < text.size(); at = skip_space(text, last + 1)) {
    const bool closes = text[at] == '}' || text[at] == ']';
    if (const std::size_t line = text.substr(last, at - last).rfind('\n'); line != std::string_view::npos) {
      indentation = at - last - line - 1;
      if (!open.empty() && indentation + (closes ? 1 : 0) <= open.back().second)
        return open.size() > 1 ? std::optional(Unclosed{open.back().first, last}) : std::nullopt;
    }
    if (text[at] == '{' || text[at] == '[') open.emplace_back(at, indentation);
    if (closes && !open.empty()) open.pop_back();
    last = text[at] == '"' ? token_end(text, at) - 1 : at;
  }
  return std::nullopt;
}

void report_end(const ParserPosition& parser, Report& report) {
  if (parser.open == nullptr) {
    report.add(Fault::syntax, {}, "the file is empty", {.help = "`muster init` writes a pack to start from"});
    return;
  }
  if (const std::optional<Unclosed> unclosed = unclosed_by_indentation(parser.strict)) {
    const char bracket = parser.strict[unclosed->bracket];
    const Int line = Cursor(parser.text).span(unclosed->bracket, unclosed->bracket + 1).line;
    report.add(
        Fault::syntax, Cursor(parser.text).span(unclosed->last, unclosed->last + 1),
        fmt::format("the `{}` on line {} is never closed", bracket, line),
        {.help = fmt::format("going by the indentation, the missing `{}` belongs here", bracket == '[' ? ']' : '}')});
    return;
  }
  const bool list = parser.open->type == Type::list;
  report.add(
      Fault::syntax, Cursor(parser.text).span(parser.last_begin, parser.last_end),
      fmt::format("the file ends, but the `{}` on line {} is still open", list ? '[' : '{', parser.open->span.line),
      {.help = fmt::format("add the missing `{}`, or restore the rest of the file", list ? ']' : '}')});
}

} // namespace

void report_syntax(const ParserPosition& parser, Report& report) {
  const auto add = [&](std::size_t begin, std::size_t end, const Cause& cause) {
    report.add(Fault::syntax, Cursor(parser.text).span(begin, end), cause.message, {.help = cause.help});
  };
  if (has_decimal_comma(parser)) {
    const std::size_t end = token_end(parser.strict, parser.last_end + 1);
    const std::string_view number = parser.strict.substr(parser.last_begin, end - parser.last_begin);
    add(parser.last_begin, end,
        {fmt::format("{} has a comma in it", ticked(number)), "use a decimal point, and no thousands separator"});
    return;
  }
  std::size_t at = skip_space(parser.strict, parser.last_end);
  const bool separated = parser.strict.substr(at).starts_with(separator(parser));
  if (separated) at = skip_space(parser.strict, at + separator(parser).size());
  if (at == parser.strict.size()) {
    report_end(parser, report);
  } else {
    add(at, token_end(parser.strict, at), cause_at(parser, at, separated));
  }
}

} // namespace muster::content::json
