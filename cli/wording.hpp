// Questions and their answers as sentences.
#pragma once

#include "content/question.hpp"
#include "rules/pack.hpp"
#include "solver/questions/answer.hpp"

#include <string>

namespace muster::cli {

/// "cap", "burst", "earliest" or "together".
std::string_view question_name(const content::Question& question);

/// Such as " in stage `ruins` with 2 players"; empty if nothing is named.
std::string scope_in_words(const Pack& pack, const content::Scope& scope);

/// One lower-case sentence, which says so when the answer is only a bracket.
std::string answer_in_words(const Pack& pack, const content::Question& question, const content::Scope& scope,
                            const solver::Bracket& answer);

} // namespace muster::cli
