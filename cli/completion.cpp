#include "completion.hpp"

#include "explain/explanations.hpp"
#include "wording.hpp"

#include <CLI/CLI.hpp>

#include <sstream>

namespace muster::cli {
namespace {

using Words = std::vector<std::string>;

/// `value` is as the help shows it, such as `N`, `PACK` or `text|json`.
Words values_of(const std::string& value) {
  if (value == "QUESTION") return {ask_questions.begin(), ask_questions.end()};
  constexpr auto measures = names(content::Measure{});
  if (value == "MEASURE") return {measures.begin(), measures.end()};
  Words values;
  if (value == "CODE") {
    for (const Explanation& explanation : explanations()) values.emplace_back(explanation.code);
  } else if (value.find('|') != std::string::npos) {
    std::istringstream choices(value);
    for (std::string choice; std::getline(choices, choice, '|');) values.push_back(choice);
  }
  return values;
}

Words flags_of(const CLI::App& command) {
  Words flags;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
    for (const std::string& name : option->get_snames()) flags.push_back("-" + name);
  }
  return flags;
}

/// The words that may come next. `typed` holds the words between the command and the word being completed.
Words next_words(const CLI::App& command, std::span<const std::string> typed, bool wants_flag) {
  const CLI::Option* awaited = nullptr; // the option whose value comes next
  std::size_t operands = 0;
  for (const std::string& word : typed) {
    if (word == "--") return {};
    if (awaited != nullptr) {
      if (word != "=") awaited = nullptr; // bash splits `--format=json` in three
    } else if (word.starts_with('-') && word != "-") {
      const CLI::Option* option = command.get_option_no_throw(word);
      if (option != nullptr && option->get_expected_min() > 0) awaited = option;
    } else {
      ++operands;
    }
  }
  if (awaited != nullptr) return values_of(awaited->get_type_name());
  if (wants_flag) return flags_of(command);
  for (const CLI::Option* option : command.get_options()) {
    if (option->get_positional() && operands-- == 0) return values_of(option->get_name());
  }
  return {};
}

} // namespace

Words completions(const CLI::App& program, std::span<const std::string> words) {
  if (words.empty()) return {};
  const std::string& begun = words.back();
  Words found = words.size() == 1 && begun.starts_with('-') ? flags_of(program) : Words{};
  for (const CLI::App* command : program.get_subcommands({})) {
    if (words.size() == 1) {
      found.push_back(command->get_name());
    } else if (words.front() == command->get_name()) {
      found = next_words(*command, words.subspan(1, words.size() - 2), begun.starts_with('-'));
    }
  }
  std::erase_if(found, [&](const std::string& word) { return !word.starts_with(begun); });
  return found;
}

} // namespace muster::cli
