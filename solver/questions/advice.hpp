// Why an answer is what it is. A field is named only if loosening it moves the answer.
#pragma once

#include "answer.hpp"
#include "content/document.hpp"

namespace muster::solver {

/// `answer` is what `ask` gave for the question and the scope.
Advice advice_on(const content::Document& document, const content::Question& question, const content::Scope& scope,
                 const Bracket& answer);

/// What the boss's entry would change, to follow an answer of "never". Empty if the answer does not leave the boss out.
std::string by_way_of_the_boss(const Pack& pack, const content::EarliestQuestion& question,
                               const content::Scope& scope);

} // namespace muster::solver
