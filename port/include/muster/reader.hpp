// Reads a pack as its author wrote it: link `muster::reader`.
#pragma once

#include "rules.hpp"

namespace muster {

/// Takes any bytes. The error lists what is malformed as `muster check` does, calling the file `name`.
Loaded<Pack> load_pack(std::string_view bytes, std::string_view name = "pack");

} // namespace muster
