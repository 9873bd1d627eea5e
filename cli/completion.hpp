// Shell completion. The scripts in completion/ only ask the program, so they cannot drift from its command line.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace muster::cli {

/// Answers `muster __complete WORD...` with the completions of the last word. Empty where the shell should offer file
/// names.
std::vector<std::string> completions(const CLI::App& program, std::span<const std::string> words);

} // namespace muster::cli
