#include "cli/arguments.hpp"

#include <cstdlib>
#include <iostream>
#include <string_view>

#include <unistd.h>

namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_terminal(int file) { return isatty(file) != 0 && environment("TERM") != "dumb"; }

bool takes_colour(int file) { return is_terminal(file) && environment("NO_COLOR").empty(); }

} // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  const muster::cli::Console console{std::cin,
                                     std::cout,
                                     std::cerr,
                                     takes_colour(STDOUT_FILENO),
                                     takes_colour(STDERR_FILENO),
                                     is_terminal(STDERR_FILENO)};
  return static_cast<int>(muster::cli::run_muster({argv + 1, argv + argc}, console));
}
