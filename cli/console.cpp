#include "console.hpp"

#include "content/text.hpp"

#include <fmt/format.h>

#include <ostream>

namespace muster::cli {

Status worse(Status a, Status b) {
  for (const Status status : {Status::unusable, Status::failed, Status::undecided}) {
    if (a == status || b == status) return status;
  }
  return Status::ok;
}

void print_error(const Console& console, std::string_view message) {
  console.err << paint("error", Ink::red, console.colour_err) << ": " << content::printable(message) << '\n';
}

void print_unfinished(const Console& console, const std::exception& fault) {
  print_error(console, std::string("muster could not finish: ") + fault.what());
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
