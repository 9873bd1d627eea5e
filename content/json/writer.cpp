#include "writer.hpp"

#include <utility>

namespace muster::content::json {

std::string hex_digits(std::uint64_t value, std::size_t count) {
  std::string digits(count, '0');
  for (; count > 0; value >>= 4U) digits[--count] = "0123456789abcdef"[value & 15U];
  return digits;
}

Writer& Writer::key(std::string_view name) {
  text(name);
  out_ += ": ";
  after_key_ = true;
  return *this;
}

void Writer::text(std::string_view value) {
  raw("\"");
  for (const char byte : value) {
    if (byte == '"' || byte == '\\') out_ += '\\';
    if (static_cast<unsigned char>(byte) < ' ') {
      out_ += "\\u" + hex_digits(static_cast<unsigned char>(byte), 4);
    } else {
      out_ += byte;
    }
  }
  out_ += '"';
}

void Writer::number(Int value) { raw(std::to_string(value)); }

void Writer::flag(bool value) { raw(value ? "true" : "false"); }

void Writer::raw(std::string_view json) {
  start_value();
  out_ += json;
}

std::string Writer::finish() && { return std::move(out_) + '\n'; }

void Writer::start_value() {
  if (std::exchange(after_key_, false) || levels_.empty()) return;
  Level& level = levels_.back();
  if (!std::exchange(level.empty, false)) out_ += level.layout == Layout::lines ? "," : ", ";
  if (level.layout == Layout::lines) new_line();
}

void Writer::new_line() {
  out_ += '\n';
  out_.append(2 * levels_.size(), ' ');
}

void Writer::open(char bracket, Layout layout) {
  start_value();
  out_ += bracket;
  const bool inside_line = !levels_.empty() && levels_.back().layout == Layout::one_line;
  levels_.push_back({inside_line ? Layout::one_line : layout});
}

void Writer::close(char bracket) {
  const Level level = levels_.back();
  levels_.pop_back();
  if (level.layout == Layout::lines && !level.empty) new_line();
  out_ += bracket;
}

} // namespace muster::content::json
