// The outline of an FBX file, binary or ASCII: its records, with their values left as they are stored.
#pragma once

#include "reading.hpp"

namespace muster::stage::fbx {

inline constexpr char quoted = 'S';
inline constexpr char unquoted = '?'; ///< any other value of an ASCII file

struct Value {
  char type = 0; ///< one of the above, or a binary file's own letter
  std::string_view bytes;
};

struct Record {
  std::string_view name;
  std::vector<Value> values;
  std::vector<Record> children;
};

/// Returns a record whose children are the file's. It points into `bytes`. Throws StageError.
Record outline(std::string_view bytes);

} // namespace muster::stage::fbx
