// Finds the files that a pattern such as `stages/**/*.json` matches.
#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>

namespace muster::parts {

bool is_glob(std::string_view pattern);

/// As `fnmatch` with no flags, which Windows lacks: a `*` also matches a `/`, and letter case counts.
bool matches_glob(std::string_view pattern, std::string_view text);

/// `*`, `?` and `[a-z]` match within one name, and `**` any number of folders. They ignore letter case, so that a pack
/// means the same on every system, and they pass over hidden names.
struct GlobSearch {
  std::function<bool(const std::filesystem::path&)> may_list;
  std::size_t names_left = 0; ///< the search gives up when this comes to 0
  std::set<std::string> matches{};
  std::string refused{};     ///< a folder that `may_list` refused, or that could not be listed
  std::error_code failure{}; ///< in the second case, why

  /// Adds to `matches` all that is not a folder.
  void run(const std::filesystem::path& folder, const std::filesystem::path& pattern);

private:
  using Step = std::filesystem::path::const_iterator;

  void walk(const std::filesystem::path& at, const Step& step, const Step& end);
  void list(const std::filesystem::path& folder, const Step& step, const Step& end);
};

} // namespace muster::parts
