// Reads a sheet of enemies or of pool entries, as a spreadsheet saves it.
#pragma once

#include "values.hpp"

namespace muster::parts::sheet {

struct Contents {
  Value* part = nullptr;              ///< for enemies: an object with the field `enemies`
  std::vector<Value*> pool_entries{}; ///< each has its profile for a key; one with no fields stands for an empty pool
  Header header{};
  Notation notation{};
};

/// `text` comes from `json::decode`. The result is of no use if an error was reported.
Contents read(std::string_view text, content::json::ValueStore& values, content::Report& report);

} // namespace muster::parts::sheet
