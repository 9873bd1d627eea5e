// Lints, proves and property-tests one pack, and makes its card.
#pragma once

#include "card.hpp"
#include "cli/console.hpp"

namespace muster::cli {

struct CheckOptions {
  properties::Settings properties;
  bool strict = false;        ///< warnings fail, and waivers count for nothing
  std::size_t jobs = 1;       ///< threads for this one pack
  FileGuard* files = nullptr; ///< without it, nothing is written
  std::optional<std::string> witness_dir;
  std::optional<std::string> smt2_dir;
};

struct CheckedPack {
  Card card;
  std::vector<std::string> problems; ///< failures to write files; they are not the pack's fault
  Status file_status = Status::ok;
};

inline Status status_of(Result result) {
  if (result == Result::pass) return Status::ok;
  return result == Result::fail ? Status::failed : Status::undecided;
}

/// `stem` begins the name of each file that it writes. Safe to call from several threads.
CheckedPack check_pack(const parts::PackFiles& files, const std::string& stem, const CheckOptions& options);

/// The part of the check that is quick: a card that has only the findings of the reader and the lints, less those that
/// are waived. Its result is `fail` for a malformed pack, and otherwise `undecided`.
Card lint_pack(const parts::PackFiles& files, bool strict);

} // namespace muster::cli
