// The files of a pack: its own, its parts and its base. Finding them is all that touches the disk.
#pragma once

#include "content/json/value.hpp"
#include "content/report.hpp"

#include <filesystem>
#include <optional>
#include <system_error>

namespace muster::parts {

/// With `capacity::file_bytes` and `capacity::values`, which hold for all the files together, these bound the work.
inline constexpr std::size_t most_files = 1000;
inline constexpr std::size_t most_depth = 16;                 ///< of parts within parts, and of bases
inline constexpr std::size_t most_names_searched = 1'000'000; ///< by globs

struct File {
  std::string path;
  std::string bytes;
  std::size_t layer = 0; ///< 0 for the pack and its parts, 1 for its base and that one's parts, and so on
  bool is_sheet = false;

  bool operator==(const File&) const = default;
};

/// Why an `include` or a `base` could not be followed.
struct BadLink {
  content::Fault fault{};
  content::Span span;
  std::string message;
  std::string help{};
  std::optional<content::Span> first{}; ///< where the same file was named before

  bool operator==(const BadLink&) const = default;
};

struct PackFiles {
  std::vector<File> files; ///< each layer's pack, and then its parts in the order in which they join
  std::vector<BadLink> bad_links{};
  std::optional<std::string> root{}; ///< the wider folder that was needed to reach some file

  [[nodiscard]] const std::string& path() const { return files.front().path; }

  bool operator==(const PackFiles&) const = default;
};

/// The folders besides its own in which a pack's files may lie. A pack may come from anyone, so it cannot widen them.
struct Reach {
  std::optional<std::string> root{};
  std::optional<std::string> bases{}; ///< a folder of packs, any of which may be its base
};

/// Follows `include` and `base` from the pack whose own file is given. It never throws on bad content.
PackFiles gather(File pack, const Reach& reach);

/// Reads only a little more than the largest legal pack, so that a huge or endless file is refused quickly.
std::string read_bytes(const std::filesystem::path& path, std::error_code& error);

/// Absolute, with every symbolic link followed. Empty if they go round in a circle.
std::filesystem::path real_path(const std::filesystem::path& path);

/// Whether a real path is the folder, or is under it.
bool lies_in(const std::filesystem::path& real, const std::filesystem::path& folder);

/// The root of a JSON file, or null if it is not JSON.
content::json::Value* parse_quietly(std::string_view bytes, content::json::ValueStore& values);

enum class FileType { json, sheet, other };

/// Goes by the extension, in any letter case.
FileType type_of(const std::filesystem::path& path);

} // namespace muster::parts
