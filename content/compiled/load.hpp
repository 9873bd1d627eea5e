// Loads a compiled pack, for a game that does not carry the pack reader.
#pragma once

#include "rules/pack.hpp"

#include <stdexcept>
#include <string_view>

namespace muster::content {

/// `what()` is the cause.
struct BadCompiledPack : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Undoes `compile_json`. The hash stands in for the reader's checks: it refuses a file that was edited or damaged,
/// though not one that was forged. Throws `BadCompiledPack`.
Pack load_compiled(std::string_view json);

} // namespace muster::content
