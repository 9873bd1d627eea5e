// Shell completion. The scripts in completion/ only ask the program, so they cannot drift from its command line.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace muster::cli {

/// `muster __complete WORD...`, where the last word is the one being typed.
inline constexpr const char* complete_command = "__complete";

/// An option or, if `flags` is empty, an operand.
struct Parameter {
  std::vector<std::string> flags;
  std::string value; ///< as the help shows it, such as `N`, `PACK` or `text|json`; empty for a flag that takes none
};

struct Usage {
  std::string command; ///< empty for the program itself
  std::vector<Parameter> parameters;
};

/// The completions of the last word. Empty where the shell should offer file names.
std::vector<std::string> completions(const std::vector<Usage>& usages, std::span<const std::string> words);

} // namespace muster::cli
