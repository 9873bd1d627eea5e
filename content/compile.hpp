// The compiled form of a pack, which is what a port loads.
#pragma once

#include "rules/pack.hpp"

#include <string>

namespace muster::content {

/// JSON with only integers, indexes and names: no defaults or inheritance are left, and each field names its unit.
std::string compile_json(const Pack& pack);

/// 16 hex digits, the same on every machine, that change with anything in the compiled form.
std::string pack_hash(const Pack& pack);

} // namespace muster::content
