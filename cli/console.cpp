#include "console.hpp"

#include "content/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ostream>

namespace muster::cli {

Status worse(Status a, Status b) {
  for (const Status status : {Status::unusable, Status::failed, Status::undecided}) {
    if (a == status || b == status) return status;
  }
  return Status::ok;
}

std::string paint(std::string_view text, Ink ink, bool colour) {
  constexpr std::array codes{"1", "2", "1;31", "1;32", "1;33"};
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", codes[index_of(ink)], text) : std::string(text);
}

void print_error(const Console& console, std::string_view message) {
  console.err << paint("error", Ink::red, console.colour_err) << ": " << message << '\n';
}

void print_warning(const Console& console, std::string_view message) {
  console.err << paint("warning", Ink::yellow, console.colour_err) << ": " << message << '\n';
}

std::string fault_head(std::string_view id, bool waived, bool colour) {
  return paint(fmt::format("{}[{}]", waived ? "waived" : "error", id), waived ? Ink::yellow : Ink::red, colour);
}

std::string pass_or_fail(bool passed, bool colour) {
  return passed ? paint("pass", Ink::green, colour) : paint("fail", Ink::red, colour);
}

std::string shell_word(const std::string& word) {
  const auto plain = [](char c) {
    return (c & 0x80) != 0 || std::isalnum(c) != 0 || std::string_view("/._-").find(c) != std::string_view::npos;
  };
  if (content::printable(word) != word) {
    // No quoting can show such a word safely, so the shell is made to print it.
    std::string codes;
    for (const char c : word)
      codes += (c & 0x80) == 0 && c != '-' && plain(c) ? std::string(1, c)
                                                       : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    return "\"$(printf '" + codes + "')\"";
  }
  if (!word.empty() && std::ranges::all_of(word, plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

std::string shell_path(const std::string& path) { return shell_word(path.starts_with('-') ? "./" + path : path); }

std::string counted(long long count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void ProgressLine::show(std::string_view text) {
  if (!console_.show_progress || (text.empty() && !is_shown_)) return;
  console_.err << "\r\x1b[K" << text << std::flush;
  is_shown_ = !text.empty();
}

} // namespace muster::cli
