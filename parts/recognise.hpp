// Tells a pack from the other JSON in a folder.
#pragma once

#include <string_view>

namespace muster::parts {

enum class Looks {
  pack,
  broken_pack, ///< it lacks or misspells `format`, or is not JSON, so that nobody can tell
  part,        ///< it has only a few of a pack's fields
  other,
};

Looks looks_of(std::string_view bytes);

} // namespace muster::parts
