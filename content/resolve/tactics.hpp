// `tactics`.
#pragma once

#include "source.hpp"

namespace muster::content::resolve {

Tactics read_tactics(const Source& source);

} // namespace muster::content::resolve
