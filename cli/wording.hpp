// Questions and their answers as sentences.
#pragma once

#include "content/question.hpp"
#include "rules/names.hpp"
#include "rules/pack.hpp"
#include "solver/questions/answer.hpp"

#include <string>

namespace muster::cli {

/// The first four are in the order of `content::Question`.
inline constexpr auto ask_questions = words("cap", "burst", "earliest", "together", "odds", "chance");

/// Such as "2.5 s".
std::string time_in_words(Int ms);

/// Such as " in stage `ruins` with 2 players"; empty if nothing is named.
std::string scope_in_words(const Pack& pack, const content::Scope& scope);

/// What the question ranges over, such as "every stage, 1 to 4 players". `all_settings` is an expectation's.
std::string range_in_words(const Pack& pack, const content::Question& question, const content::Scope& scope,
                           bool all_settings = false);

/// One lower-case sentence, which says so when the answer is only a bracket, and names each default that it took.
std::string answer_in_words(const Pack& pack, const content::Question& question, const content::Scope& scope,
                            const solver::Bracket& answer);

/// Such as "cap of `sniper`, at most 3".
std::string expectation_in_words(const Pack& pack, const content::Expectation& expected);

} // namespace muster::cli
