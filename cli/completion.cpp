#include "completion.hpp"

#include "explain/explanations.hpp"
#include "wording.hpp"

#include <algorithm>
#include <sstream>

namespace muster::cli {
namespace {

using Words = std::vector<std::string>;

Words values_of(const Parameter& parameter) {
  if (parameter.value == "QUESTION") return {ask_questions.begin(), ask_questions.end()};
  Words values;
  if (parameter.value == "CODE") {
    for (const Explanation& explanation : explanations()) values.emplace_back(explanation.code);
  } else if (parameter.value.find('|') != std::string::npos) {
    std::istringstream choices(parameter.value);
    for (std::string choice; std::getline(choices, choice, '|');) values.push_back(choice);
  }
  return values;
}

Words flags_of(const Usage& usage) {
  Words flags;
  for (const Parameter& parameter : usage.parameters)
    flags.insert(flags.end(), parameter.flags.begin(), parameter.flags.end());
  return flags;
}

/// The words that may come next. `typed` holds the words between the command and the word being completed.
Words next_words(const Usage& usage, std::span<const std::string> typed, bool wants_flag) {
  const Parameter* awaited = nullptr;
  std::size_t operands = 0;
  for (const std::string& word : typed) {
    if (word == "--") return {};
    if (awaited != nullptr) {
      if (word != "=") awaited = nullptr; // bash splits `--format=json` in three
    } else if (word.starts_with('-') && word != "-") {
      const auto takes_value = [&](const Parameter& each) {
        return !each.value.empty() && std::ranges::count(each.flags, word) > 0;
      };
      const auto found = std::ranges::find_if(usage.parameters, takes_value);
      if (found != usage.parameters.end()) awaited = &*found;
    } else {
      ++operands;
    }
  }
  if (awaited != nullptr) return values_of(*awaited);
  if (wants_flag) return flags_of(usage);
  for (const Parameter& parameter : usage.parameters) {
    if (parameter.flags.empty() && operands-- == 0) return values_of(parameter);
  }
  return {};
}

} // namespace

Words completions(const std::vector<Usage>& usages, std::span<const std::string> words) {
  if (words.empty()) return {};
  const std::string& begun = words.back();
  Words found;
  for (const Usage& usage : usages) {
    if (words.size() == 1 && !usage.command.empty()) {
      found.push_back(usage.command);
    } else if (words.size() == 1 && begun.starts_with('-')) {
      std::ranges::copy(flags_of(usage), std::back_inserter(found));
    } else if (words.size() > 1 && words.front() == usage.command) {
      found = next_words(usage, words.subspan(1, words.size() - 2), begun.starts_with('-'));
    }
  }
  std::erase_if(found, [&](const std::string& word) { return !word.starts_with(begun); });
  return found;
}

} // namespace muster::cli
