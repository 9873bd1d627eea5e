// Why an answer is what it is. A field is named only if loosening it moves the answer.
#pragma once

#include "answer.hpp"
#include "content/document.hpp"

namespace muster::solver {

/// `answer` is what `ask` gave for the question and the scope.
Advice advice_on(const content::Document& document, const content::Question& question, const content::Scope& scope,
                 const Bracket& answer);

} // namespace muster::solver
