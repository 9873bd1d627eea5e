// Finds the packs among the files and folders that a command names.
#pragma once

#include "console.hpp"
#include "parts/files.hpp"

#include <map>
#include <memory>

namespace muster::cli {

struct Operand {
  std::string typed;   ///< as the command line gives it
  std::string on_disk; ///< the same, unless it stands for a copy from a revision
};

/// The files that were found to be no packs, each with its time and size then.
using OtherFiles = std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

struct Search {
  std::vector<Operand> operands;
  std::vector<std::string> excludes;
  parts::Reach reach;
  bool skips_missing = false;                                          ///< an operand that does not exist is no error
  std::shared_ptr<OtherFiles> others = std::make_shared<OtherFiles>(); ///< so that searching again need not read them
};

/// Throws `Unusable` if the root is not a folder.
Search search_of(const std::vector<std::string>& paths, const std::vector<std::string>& excludes,
                 const std::optional<std::string>& root);

struct FoundPack {
  std::string path; ///< under the operand as it was typed
  parts::PackFiles files{};
  std::string unreadable{}; ///< if so, why

  bool operator==(const FoundPack&) const = default;
};

/// A `stray` file looks like a part, but no pack includes it. A `link` is one to a folder.
enum class Passed { part, other, stray, special, link, excluded };

constexpr auto names(Passed) { return words("part", "other", "stray", "special", "link", "excluded"); }

struct PassedOver {
  std::string path;
  Passed why{};

  bool operator==(const PassedOver&) const = default;
};

struct Found {
  std::vector<FoundPack> packs;
  std::vector<PassedOver> passed_over;
  std::vector<std::string> empty_folders; ///< operands with nothing even to pass over

  [[nodiscard]] std::vector<std::string> paths() const;
};

/// A file stands for itself, unless it is a part of another pack here. A folder stands for each file under it, in
/// order, that is not hidden and is a pack or may have been meant for one. Throws `Unusable` if a folder cannot be
/// read.
Found find_packs(const Search& search);

/// A note of one line, and a warning for each stray part. Empty if nothing was passed over.
std::string passed_over_text(const std::vector<PassedOver>& files, bool colour);

inline constexpr std::string_view stray_words = "has a pack's fields but no `format`, and no readable pack includes it";

/// Throws `Unusable` if there is no pack at all, or a folder is empty.
void require_packs(const Found& found, const Search& search);

} // namespace muster::cli
