#include "cli/arguments.hpp"
#include "platform/child.hpp"
#include "platform/terminal.hpp"

#include <cstdlib>
#include <iostream>
#include <string_view>

namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_terminal(int file) { return muster::platform::is_terminal(file) && environment("TERM") != "dumb"; }

bool takes_colour(int file) { return is_terminal(file) && environment("NO_COLOR").empty(); }

} // namespace

int main(int argc, char** argv) {
  muster::platform::prepare_streams();
  std::ios::sync_with_stdio(false);
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  muster::cli::Console console{std::cin,        std::cout,      std::cerr, takes_colour(1),
                               takes_colour(2), is_terminal(2), arguments};
  console.command_line.insert(console.command_line.begin(), muster::platform::own_program());
  return static_cast<int>(muster::cli::run_muster(arguments, console));
}
