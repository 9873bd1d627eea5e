// Lints, proves and property-tests one pack, and makes its card.
#pragma once

#include "card.hpp"
#include "cli/console.hpp"

namespace muster::cli {

struct CheckOptions {
  properties::Settings properties;
  bool strict = false;  ///< warnings fail, and waivers count for nothing
  std::size_t jobs = 1; ///< threads for this one pack
  bool save_witnesses = true;
  std::optional<std::string> witness_dir;
  std::optional<std::string> smt2_dir;
};

struct CheckedPack {
  Card card;
  std::vector<std::string> problems; ///< failures to write files; they are not the pack's fault
  Status file_status = Status::ok;
};

/// `stem` begins the name of each file that it writes. Safe to call from several threads.
CheckedPack check_pack(const std::string& path, std::string_view bytes, const std::string& stem,
                       const CheckOptions& options);

} // namespace muster::cli
