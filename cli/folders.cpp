#include "folders.hpp"

#include "content/text.hpp"
#include "files.hpp"
#include "load.hpp"
#include "parts/glob.hpp"
#include "parts/recognise.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace muster::cli {
namespace {

namespace fs = std::filesystem;

struct Listed {
  std::string typed;
  fs::path on_disk;
  bool is_in_folder = false; ///< and not named by itself
  std::optional<Passed> passed{};
  parts::Looks looks = parts::Looks::other;
  std::string bytes{};
  std::optional<FoundPack> pack{};
};

/// A pattern may match the path as it was typed, or any run of names that ends `inner`, its part below the operand.
bool is_excluded(const Search& search, const fs::path& typed, const fs::path& inner) {
  const std::string rooted = '/' + inner.generic_string();
  return std::ranges::any_of(search.excludes, [&](const std::string& glob) {
    const std::string pattern = (fs::path(glob) / "").lexically_normal().parent_path().generic_string();
    return parts::matches_glob(pattern, typed.lexically_normal().generic_string()) ||
           parts::matches_glob(pattern, rooted) || parts::matches_glob("*/" + pattern, rooted);
  });
}

std::vector<Listed> candidates_under(const Operand& folder, const Search& search) {
  std::vector<Listed> found;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder.on_disk, error), end; !error && entry != end;
       entry.increment(error)) {
    const fs::path inner = entry->path().lexically_relative(folder.on_disk);
    const bool is_hidden = inner.filename().generic_string().starts_with('.');
    std::error_code unreadable; // such a file is listed, and reading it says why
    const bool is_listed = !entry->is_directory(unreadable) && parts::type_of(inner) != parts::FileType::other &&
                           content::lower_case(inner.extension().string()) != ".txt";
    if (is_hidden) entry.disable_recursion_pending();
    if (is_hidden || (!is_listed && !entry->is_directory(unreadable))) continue;
    Listed candidate{(folder.typed / inner).generic_string(), entry->path(), true};
    if (is_excluded(search, candidate.typed, inner)) {
      candidate.passed = Passed::excluded;
      entry.disable_recursion_pending();
    } else if (entry->is_other(unreadable)) {
      candidate.passed = Passed::special; // opening a pipe would wait for a writer
    } else if (entry->is_directory(unreadable) && entry->is_symlink(unreadable)) {
      candidate.passed = Passed::link;
    }
    if (is_listed || candidate.passed) found.push_back(std::move(candidate));
  }
  if (error) throw Unusable(fmt::format("cannot read {}: {}", folder.typed, error.message()));
  std::ranges::sort(found, {}, &Listed::typed);
  return found;
}

std::vector<Listed> candidates_of(const Search& search, Found& found) {
  std::vector<Listed> all;
  std::set<fs::path> seen;
  for (const Operand& operand : search.operands) {
    std::error_code ignored;
    if (search.skips_missing && !fs::exists(fs::symlink_status(operand.on_disk, ignored))) continue;
    std::vector<Listed> some{{operand.typed, operand.on_disk}};
    if (is_excluded(search, operand.typed, fs::path(operand.typed).relative_path())) some[0].passed = Passed::excluded;
    if (fs::is_directory(operand.on_disk, ignored)) some = candidates_under(operand, search);
    if (some.empty()) found.empty_folders.push_back(operand.typed);
    for (Listed& one : some) {
      if (seen.insert(fs::absolute(one.on_disk, ignored).lexically_normal()).second) all.push_back(std::move(one));
    }
  }
  return all;
}

/// An excluded pack is read too, so that its parts are known for parts.
void read_candidate(Listed& candidate, OtherFiles& others) {
  std::error_code ignored;
  if (candidate.passed && !fs::is_regular_file(candidate.on_disk, ignored)) return;
  if (candidate.is_in_folder && parts::type_of(candidate.on_disk) != parts::FileType::json) return;
  const std::pair stamp{fs::last_write_time(candidate.on_disk, ignored), fs::file_size(candidate.on_disk, ignored)};
  if (const auto known = others.find(candidate.on_disk); known != others.end() && known->second == stamp) return;
  try {
    candidate.bytes = read_pack_file(candidate.on_disk.string());
  } catch (const Unusable& problem) {
    candidate.pack = {.path = candidate.typed, .unreadable = problem.what()};
    return;
  }
  candidate.looks = parts::looks_of(candidate.bytes);
  if (!candidate.is_in_folder && candidate.looks != parts::Looks::pack) candidate.looks = parts::Looks::broken_pack;
  if (candidate.looks != parts::Looks::other) return;
  others[candidate.on_disk] = stamp;
  std::string().swap(candidate.bytes);
}

/// Of the folders that the command names, the outermost that holds the file.
std::optional<std::string> widest_folder_of(const Listed& candidate, const std::vector<std::string>& folders) {
  const fs::path home = parts::real_path(candidate.on_disk.parent_path() / ".");
  std::optional<std::string> widest;
  for (const std::string& folder : folders) {
    if (parts::lies_in(widest ? parts::real_path(*widest) : home, folder)) widest = folder;
  }
  return widest;
}

std::string some_paths(const std::vector<PassedOver>& files, Passed why) {
  constexpr std::size_t most = 5;
  std::vector<std::string> paths;
  for (const PassedOver& file : files) {
    if (file.why == why && paths.size() <= most)
      paths.push_back(paths.size() < most ? content::printable(file.path) : "...");
  }
  return fmt::format(" ({})", fmt::join(paths, ", "));
}

} // namespace

Search search_of(const std::vector<std::string>& paths, const std::vector<std::string>& excludes,
                 const std::optional<std::string>& root) {
  Search search{.excludes = excludes, .reach = reach_of(root)};
  for (const std::string& path : paths) search.operands.push_back({path, path});
  return search;
}

std::vector<std::string> Found::paths() const {
  std::vector<std::string> all;
  std::ranges::transform(packs, std::back_inserter(all), &FoundPack::path);
  return all;
}

Found find_packs(const Search& search) {
  Found found;
  std::vector<Listed> candidates = candidates_of(search, found);
  for (Listed& candidate : candidates) read_candidate(candidate, *search.others);
  std::vector<std::string> folders;
  for (const Operand& operand : search.operands) {
    if (std::error_code ignored; fs::is_directory(operand.on_disk, ignored)) folders.push_back(operand.on_disk);
  }

  // A part can look like a pack without `format`, so sure packs claim their parts first.
  std::set<fs::path> claimed;
  const auto is_claimed = [&](const Listed& candidate) {
    return claimed.contains(parts::real_path(candidate.on_disk));
  };
  for (const parts::Looks looks : {parts::Looks::pack, parts::Looks::broken_pack}) {
    for (Listed& candidate : candidates) {
      if (candidate.looks != looks || (looks == parts::Looks::broken_pack && is_claimed(candidate))) continue;
      candidate.pack = {candidate.typed, parts::gather({candidate.on_disk.generic_string(), std::move(candidate.bytes)},
                                                       {search.reach.root, widest_folder_of(candidate, folders)})};
      for (const parts::File& file : candidate.pack->files.files) claimed.insert(parts::real_path(file.path));
    }
  }

  for (Listed& candidate : candidates) {
    if (candidate.pack && !candidate.passed) {
      found.packs.push_back(std::move(*candidate.pack));
      continue;
    }
    const Passed unclaimed = candidate.looks == parts::Looks::part ? Passed::stray : Passed::other;
    found.passed_over.push_back(
        {candidate.typed, candidate.passed.value_or(is_claimed(candidate) ? Passed::part : unclaimed)});
  }
  return found;
}

std::string passed_over_text(const std::vector<PassedOver>& files, bool colour) {
  constexpr auto one =
      words("part", "file that is not a pack", "", "pipe or device", "link to a folder", "excluded path");
  constexpr auto many =
      words("parts", "files that are not packs", "", "pipes or devices", "links to folders", "excluded paths");
  std::vector<std::string> counts;
  for (const Passed why : {Passed::part, Passed::other, Passed::special, Passed::link, Passed::excluded}) {
    const auto count = std::ranges::count(files, why, &PassedOver::why);
    if (count == 0) continue;
    counts.push_back(fmt::format("{} {}{}", count, (count == 1 ? one : many)[index_of(why)],
                                 why == Passed::part ? " that some pack includes" : some_paths(files, why)));
  }
  std::string text;
  if (!counts.empty())
    text = fmt::format("{}: passed over {}\n", paint("note", Ink::bold, colour), fmt::join(counts, "; "));
  for (const PassedOver& file : files) {
    if (file.why == Passed::stray)
      text += fmt::format("{}: {} was not checked: it {}\n", paint("warning", Ink::yellow, colour),
                          content::printable(file.path), stray_words);
  }
  return text;
}

void require_packs(const Found& found, const Search& search) {
  if (!found.empty_folders.empty())
    throw Unusable(fmt::format("no pack found in {}: it has no .json file", found.empty_folders[0]));
  if (found.packs.empty()) throw Unusable("no pack found in " + search.operands[0].typed);
}

} // namespace muster::cli
