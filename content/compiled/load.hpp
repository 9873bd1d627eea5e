// Loads a compiled pack, for a game that does not carry the pack reader.
#pragma once

#include "rules/pack.hpp"

#include <stdexcept>
#include <string_view>

namespace muster::content {

/// `what()` says why the pack cannot be loaded.
struct BadCompiledPack : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Undoes `compile_json`. The hash replaces the reader's checks: a file that was edited or damaged is refused,
/// but a forged one is not. Throws `BadCompiledPack`.
Pack load_compiled(std::string_view json);

} // namespace muster::content
