// Parses a glTF or GLB file and its buffers, without its images.
#include "detail/formats.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <tiny_gltf.h>

#include <cmath>
#include <cstring>
#include <set>

namespace muster::stage {
namespace {

using nlohmann::json;

constexpr std::size_t json_start = 20; // in a GLB: after the header, and the first chunk's length and type

struct Parts {
  std::string text;
  std::string binary; ///< a GLB's remaining chunks
};

std::size_t word_at(const std::string& bytes, std::size_t at) {
  std::uint32_t word = 0;
  std::memcpy(&word, &bytes[at], sizeof word);
  return word;
}

void put_word(std::string& bytes, std::size_t at, std::size_t value) {
  const auto word = static_cast<std::uint32_t>(value);
  std::memcpy(&bytes[at], &word, sizeof word);
}

Parts split_glb(const std::string& bytes) {
  const auto need = [&](std::size_t size) {
    if (bytes.size() >= size) return;
    throw StageError(fmt::format("the file is cut short: it has {} bytes and needs {}", bytes.size(), size),
                     export_again);
  };
  need(json_start);
  if (word_at(bytes, 4) != 2) throw StageError("the file is not version 2 of glTF", "export it as glTF 2.0");
  need(word_at(bytes, 8));
  const std::size_t json_end = json_start + word_at(bytes, 12);
  need(json_end);
  if (bytes.size() > json_end) {
    need(json_end + 8);
    need(json_end + 8 + word_at(bytes, json_end));
  }
  return {bytes.substr(json_start, json_end - json_start), bytes.substr(json_end)};
}

std::string join_glb(Parts parts) {
  parts.text.append((4 - parts.text.size() % 4) % 4, ' ');
  std::string bytes = "glTF" + std::string(12, '\0') + "JSON" + parts.text + parts.binary;
  put_word(bytes, 4, 2);
  put_word(bytes, 8, bytes.size());
  put_word(bytes, 12, parts.text.size());
  return bytes;
}

void check_whole(const std::string& key, json& value) {
  const double number = value.is_number() ? value.get<double>() : -1;
  if (number < 0 || number > std::numeric_limits<int>::max() || number != std::floor(number)) {
    throw StageError(fmt::format("`{}` holds {:.40}, which is not an index or a count", key, value.dump()),
                     export_again);
  }
  value = static_cast<int>(number);
}

/// tinygltf reads an optional field of the wrong type as absent, which would move or drop a part of the stage.
void check_fields(json& value) {
  static const std::map<std::string, std::size_t> lengths{
      {"translation", 3}, {"scale", 3}, {"rotation", 4}, {"matrix", 16}};
  static const std::set<std::string> whole{"scene",      "nodes",      "children",      "mesh",   "POSITION",
                                           "indices",    "mode",       "bufferView",    "buffer", "byteOffset",
                                           "byteLength", "byteStride", "componentType", "count"};
  if (!value.is_structured()) return;
  for (const auto& item : value.items()) {
    const std::string& key = item.key();
    json& field = item.value();
    if (key == "extras" || key == "extensions") continue;
    if (lengths.contains(key) && (!field.is_array() || field.size() != lengths.at(key) ||
                                  !std::ranges::all_of(field, std::mem_fn(&json::is_number)))) {
      throw StageError(fmt::format("a node's `{}` is not {} numbers", key, lengths.at(key)), export_again);
    }
    check_fields(field);
    if (!whole.contains(key) || field.is_object()) continue;
    // A single value iterates as a list of one.
    for (json& each : field) {
      if (!each.is_object()) check_whole(key, each);
    }
  }
}

/// Keeps only the geometry, so that a broken image, material or animation cannot make the file fail to load.
std::string geometry_only(const std::string& text) {
  const auto shallow = [](int depth, json::parse_event_t, json&) { return depth < 32; };
  json whole;
  try {
    whole = json::parse(text, shallow);
  } catch (const json::parse_error& error) {
    if (error.byte > text.size()) throw StageError("the file is cut short: its JSON does not end", export_again);
    throw StageError(fmt::format("the file's JSON is malformed at byte {}", error.byte), export_again);
  } catch (const json::exception&) {
    throw StageError("the file holds a number that is not finite", export_again);
  }
  if (!whole.contains("asset")) throw StageError("the file is JSON, but not glTF", "give an OBJ, glTF or GLB file");
  for (const json& name : whole["extensionsRequired"]) {
    if (name.dump().find("_compression") == std::string::npos) continue;
    throw StageError(fmt::format("the mesh is compressed with {}", name.dump()), "export it without compression");
  }
  json kept;
  for (const char* key : {"asset", "scene", "scenes", "nodes", "meshes", "accessors", "bufferViews", "buffers"}) {
    if (whole.contains(key)) kept[key] = std::move(whole[key]);
  }
  check_fields(kept);
  return kept.dump();
}

[[noreturn]] void explain(const std::string& error) {
  const std::string line = error.substr(0, error.find('\n'));
  const std::string detail = line.substr(std::min(line.find(" : ") + 3, line.size()));
  if (line.starts_with("File not found")) {
    throw StageError(fmt::format("its buffer `{}` is missing", detail),
                     "copy that file beside it, or export one GLB file");
  }
  if (line.starts_with("File size mismatch") || line.starts_with("File read error")) {
    throw StageError("a buffer is cut short, or belongs to another export: " + detail, export_again);
  }
  throw StageError(fmt::format("the file is not valid glTF: {:.200}", line), export_again);
}

} // namespace

tinygltf::Model parse_gltf(const std::string& bytes, const std::filesystem::path& folder) {
  Parts parts = bytes.starts_with("glTF") ? split_glb(bytes) : Parts{bytes, {}};
  parts.text = geometry_only(parts.text);

  tinygltf::TinyGLTF reader;
  // By default tinygltf also looks for a buffer in the working folder, and opens things that are not regular files.
  const auto exists = [](const std::string& path, void*) {
    std::error_code ignored;
    return std::filesystem::path(path).is_absolute() && std::filesystem::is_regular_file(path, ignored);
  };
  const auto as_written = [](const std::string& path, void*) { return path; };
  reader.SetFsCallbacks({exists, as_written, tinygltf::ReadWholeFile, nullptr, nullptr});

  const std::string base = std::filesystem::absolute(folder / ".").string();
  const std::string file = parts.binary.empty() ? parts.text : join_glb(parts);
  const auto size = static_cast<unsigned>(file.size());
  tinygltf::Model model;
  std::string error;
  std::string warning;
  try {
    const auto* data = reinterpret_cast<const unsigned char*>(file.data());
    if (parts.binary.empty() ? reader.LoadASCIIFromString(&model, &error, &warning, file.data(), size, base)
                             : reader.LoadBinaryFromMemory(&model, &error, &warning, data, size, base)) {
      return model;
    }
  } catch (const std::exception&) {
    error = "a buffer is empty or has a wrong length";
  }
  explain(error);
}

} // namespace muster::stage
