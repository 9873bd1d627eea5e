#include "console.hpp"

#include "content/text.hpp"

#include <fmt/core.h>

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

void complain(const Console& console, std::string_view message) {
  console.err << paint("error", Ink::red, console.colour_err) << ": " << message << '\n';
}

void warn(const Console& console, std::string_view message) {
  console.err << paint("warning", Ink::yellow, console.colour_err) << ": " << message << '\n';
}

std::string shell_word(const std::string& word) {
  const auto plain = [](char c) {
    return (c & 0x80) != 0 || std::isalnum(c) != 0 || std::string_view("/._-").find(c) != std::string_view::npos;
  };
  if (std::ranges::all_of(word, plain)) return content::printable(word);
  std::string quoted = "'";
  for (const char c : content::printable(word)) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

std::string counted(long long count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace muster::cli
