// Reads the questions under `expect`.
#pragma once

#include "content/question.hpp"
#include "source.hpp"

namespace muster::content::resolve {

std::vector<Expectation> read_expectations(const Source& source);

} // namespace muster::content::resolve
