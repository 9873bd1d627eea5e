// Text scenarios: commands, each followed by its transcript. tests/scenarios/README.md has the format.
#pragma once

#include <string>
#include <string_view>

namespace muster::testing {

/// The scenario's text again, with the transcripts that the rules give now.
std::string transcribe(std::string_view scenario);

} // namespace muster::testing
