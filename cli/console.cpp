#include "console.hpp"

#include "content/text.hpp"

#include <fmt/format.h>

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
  console.err << paint("error", Ink::red, console.colour_err) << ": " << content::printable(message) << '\n';
}

void print_warning(const Console& console, std::string_view message) {
  console.err << paint("warning", Ink::yellow, console.colour_err) << ": " << content::printable(message) << '\n';
}

std::string fault_head(std::string_view id, bool waived, bool colour) {
  return paint(fmt::format("{}[{}]", waived ? "waived" : "error", id), waived ? Ink::yellow : Ink::red, colour);
}

std::string pass_or_fail(bool passed, bool colour) {
  return passed ? paint("pass", Ink::green, colour) : paint("fail", Ink::red, colour);
}

std::string counted(long long count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void ProgressLine::show(std::string_view text) {
  if (!console_.show_progress || (text.empty() && !is_shown_)) return;
  console_.raw_err << "\r\x1b[K" << content::printable(text) << std::flush;
  is_shown_ = !text.empty();
}

} // namespace muster::cli
