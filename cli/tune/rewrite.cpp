#include "rewrite.hpp"

#include "content/json/parse.hpp"
#include "content/json/scan.hpp"
#include "content/line_decoder.hpp"
#include "content/text.hpp"
#include "content/utf8.hpp"
#include "parts/bundle.hpp"
#include "parts/sheet/write.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <sstream>

namespace muster::cli {
namespace {

using content::Span;
using content::json::Type;
using content::json::Value;

/// A file's bytes as code units, of one byte or two.
class CodeUnits {
public:
  explicit CodeUnits(std::string& bytes) : bytes_(bytes) {
    std::stringbuf buffer(bytes);
    if (content::LineDecoder(buffer).encoding() != content::Encoding::utf16) return;
    width_ = 2;
    low_ = bytes.starts_with("\xFE\xFF") || bytes.front() == '\0' ? 1 : 0;
  }

  void replace(Span span, std::string_view text) { replace(span, {span.line, span.column + span.length}, text); }

  /// From the start of `first` to the start of `end`. The text is UTF-8.
  void replace(Span first, Span end, std::string_view text) {
    const std::size_t from = find(first.line, first.column);
    const std::size_t to = find(end.line, end.column);
    std::string units;
    while (!text.empty()) {
      const content::CodePoint code = content::first_code_point(text);
      if (code.value == '\n') {
        units += line_break_after(from);
      } else {
        units += width_ == 1 ? std::string(text.substr(0, code.bytes)) : in_utf16(code.value);
      }
      text.remove_prefix(code.bytes);
    }
    bytes_.replace(from, to - from, units);
  }

private:
  [[nodiscard]] std::string in_utf16(char32_t code) const {
    std::string bytes;
    for (const char16_t unit : content::utf16_units(code)) {
      bytes.append(2, static_cast<char>(unit >> 8U));
      bytes[bytes.size() - 2 + low_] = static_cast<char>(unit & 0xFFU);
    }
    return bytes;
  }

  [[nodiscard]] unsigned at(std::size_t offset) const {
    if (offset + width_ > bytes_.size()) return 0;
    const auto byte = [&](std::size_t index) { return unsigned{static_cast<unsigned char>(bytes_[offset + index])}; };
    return width_ == 1 ? byte(0) : byte(low_) | byte(1 - low_) << 8U;
  }

  [[nodiscard]] std::size_t after_code_point(std::size_t offset) const {
    const auto continues = [&](unsigned unit) { return width_ == 1 ? unit >> 6U == 2 : unit >> 10U == 0x37; };
    offset += width_;
    while (continues(at(offset))) offset += width_;
    return offset;
  }

  /// Where the next line break begins and ends.
  [[nodiscard]] Range<std::size_t> next_break(std::size_t offset) const {
    while (offset < bytes_.size() && at(offset) != '\n' && at(offset) != '\r') offset += width_;
    return {offset, offset + width_ * (at(offset) == '\r' && at(offset + width_) == '\n' ? 2 : 1)};
  }

  [[nodiscard]] std::string line_break_after(std::size_t offset) const {
    const auto [from, to] = next_break(offset);
    return bytes_.substr(from, to - from);
  }

  [[nodiscard]] std::size_t find(Int line, Int column) const {
    std::size_t offset = 0;
    while (at(offset) == (width_ == 1 ? 0xEF : 0xFEFF)) offset = after_code_point(offset); // byte order marks
    for (; line > 1; --line) offset = next_break(offset).max;
    for (; column > 1; --column) offset = after_code_point(offset);
    return offset;
  }

  std::string& bytes_;
  std::size_t width_ = 1;
  std::size_t low_ = 0; ///< which byte of a unit is the low one
};

std::vector<std::string_view> lines_in(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

Span place_after(Span span) { return {span.line, span.column + span.length, 0}; }

/// An object on one line gets the member at its end. A longer one gets it first, on a line of its own if the others
/// are.
void add_member(CodeUnits& units, std::string_view text, const Value& object, const std::string& member) {
  const Span inside{object.span.line, object.span.column + 1, 0};
  if (object.children.empty()) return units.replace(inside, ' ' + member + ' ');
  const std::vector<Value*> members = content::json::as_written(object.children);
  if (object.span.length > 1) return units.replace(place_after(members.back()->span), ", " + member);
  const Span first = members.front()->key_span;
  if (first.line == inside.line) return units.replace({first.line, first.column, 0}, member + ", ");
  const std::string_view line = lines_in(text)[index_of(first.line - 1)];
  units.replace(inside, fmt::format("\n{}{},", line.substr(0, line.find_first_not_of(" \t")), member));
}

/// Printable, except that tabs stay tabs.
std::string with_tabs(std::string_view line) {
  std::string shown;
  for (std::size_t tab = line.find('\t'); tab != std::string_view::npos; tab = line.find('\t')) {
    shown += content::printable(line.substr(0, tab)) + '\t';
    line.remove_prefix(tab + 1);
  }
  return shown + content::printable(line);
}

/// `held` is the value that the path has reached before `step`, once the pack's files are joined.
void set_in_json(CodeUnits& units, const std::string& text, const Value& held, const content::FieldPath& path,
                 content::FieldPath::const_iterator step, const std::string& literal) {
  content::Report report;
  content::json::ValueStore values;
  content::json::parse(text, values, report);
  const Value* value = &*std::ranges::find_if(
      values, [&](const Value& one) { return one.span.line == held.span.line && one.span.column == held.span.column; });
  for (; step != path.end() && value->type != Type::null; ++step) {
    const Value* next = value->type == Type::list ? value->children.at(std::stoul(*step)) : value->find(*step);
    if (next == nullptr) break;
    value = next;
  }
  std::string member = literal;
  for (auto key = path.end(); key != step; --key)
    member = fmt::format("{}: {}", parts::on_one_line({.type = Type::string, .text = *(key - 1)}),
                         key == path.end() ? member : fmt::format("{{ {} }}", member));
  if (step == path.end() || value->type == Type::null) {
    units.replace(value->span, step == path.end() ? member : "{ " + member + " }");
  } else if (value->type == Type::object) {
    add_member(units, text, *value, member);
  } else { // a pool entry or a promotion that is only a name
    units.replace(place_after(value->span), ", " + member + " }");
    units.replace({value->span.line, value->span.column, 0},
                  *(step - 2) == "pool" ? R"({ "enemy": )" : R"({ "tier": )");
  }
}

} // namespace

content::Reached place_to_edit(const parts::PackFiles& pack, const Value& root, const content::FieldPath& path) {
  const content::Reached deepest = content::follow(root, path);
  if (deepest.steps == path.size() || pack.files[deepest.value->span.file].layer == 0) return deepest;
  content::Reached own{&root};
  for (content::Reached at = own; at.steps < deepest.steps;) {
    at = {at.value->find(path[at.steps]), at.steps + 1};
    if (at.value->type != Type::object) return deepest;
    const parts::File& file = pack.files[at.value->span.file];
    if (file.layer == 0 && !file.is_sheet) own = at;
  }
  return own;
}

void set_value(parts::PackFiles& pack, const content::FieldPath& path, const std::string& literal) {
  const parts::Joined joined = parts::join_files(pack);
  if (joined.root == nullptr) return;
  const auto [held, steps] = place_to_edit(pack, *joined.root, path);
  parts::File& file = pack.files[held->span.file];
  const std::string& text = joined.files[held->span.file].text;
  CodeUnits units(file.bytes);
  if (!file.is_sheet)
    return set_in_json(units, text, *held, path, path.begin() + static_cast<std::ptrdiff_t>(steps), literal);
  for (const auto& [bytes, cell] : parts::sheet::splices_for(text, held->span.line, path, literal)) {
    content::json::Cursor cursor(text);
    const Span first = cursor.span(bytes.min, bytes.min);
    units.replace(first, cursor.span(bytes.max, bytes.max), cell);
  }
}

std::string patch_of(const std::string& path, std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old_lines = lines_in(before);
  const std::vector<std::string_view> new_lines = lines_in(after);
  std::string patch = fmt::format("--- {0}\n+++ {0}\n", content::printable(path));
  for (std::size_t old_at = 0, new_at = 0; new_at < new_lines.size(); ++new_at) {
    const std::size_t to_add = new_lines.size() - new_at - (old_lines.size() - old_at);
    const auto ahead = std::span(new_lines).subspan(new_at).first(to_add + (old_at < old_lines.size() ? 1 : 0));
    if (old_at < old_lines.size() && old_lines[old_at] == new_lines[new_at]) {
      ++old_at;
    } else if (old_at == old_lines.size() || std::ranges::count(ahead, old_lines[old_at]) > 0) {
      patch += fmt::format("@@ -{},0 +{} @@\n+{}\n", old_at, new_at + 1, with_tabs(new_lines[new_at]));
    } else {
      patch += fmt::format("@@ -{} +{} @@\n-{}\n+{}\n", old_at + 1, new_at + 1, with_tabs(old_lines[old_at]),
                           with_tabs(new_lines[new_at]));
      ++old_at;
    }
  }
  return patch;
}

} // namespace muster::cli
