// A glTF or GLB file with its buffers. Every function checks what it reads, and throws StageError.
#pragma once

#include "reading.hpp"

#include <nlohmann/json.hpp>

namespace muster::stage::gltf {

using nlohmann::json;

inline constexpr std::size_t unsigned_shorts = 5123;
inline constexpr std::size_t unsigned_ints = 5125;
inline constexpr std::size_t floats = 5126;

struct File {
  json root;
  std::vector<std::string> buffers;
  std::size_t buffer_bytes = 0;
  std::vector<std::filesystem::path> buffer_files;

  /// An element of one of the file's lists. `what` is the list's name without its plural.
  [[nodiscard]] const json& row(const char* name, const char* what, std::size_t index) const;
};

/// `folder` is where the names of buffers start from.
File open(std::string_view bytes, const std::filesystem::path& folder);

std::string glb_of(const json& root, std::string_view buffer);

/// A field, or null if it is absent.
const json& field(const json& object, std::string_view key);

/// A field that is a list, or null, which iterates as an empty one.
const json& list(const json& object, const char* key);

/// The value of the field `key`, or one of its elements, as an index or a count.
std::size_t as_whole(const json& value, const std::string& key);
std::size_t whole(const json& object, const std::string& key, std::optional<std::size_t> if_absent = std::nullopt);

struct Shape {
  const char* type;
  std::size_t width; ///< numbers to an element
};

std::vector<double> read_accessor(const File& file, std::size_t index, Shape shape);

} // namespace muster::stage::gltf
