// Writes and loads any stated value in the compiled form. compile.hpp and load.hpp do so for a whole pack.
#pragma once

#include "content/format/any_ref.hpp"
#include "tree.hpp"

namespace muster::content::compiled {

/// `value` is `pack` or a part of it, and `hash` is what to write as the pack's hash.
std::string value_text(format::AnyRef value, const Pack& pack, std::string_view hash);

/// Throws `BadCompiledPack`.
void load_value(const Node& in, format::AnyRef out);

} // namespace muster::content::compiled
