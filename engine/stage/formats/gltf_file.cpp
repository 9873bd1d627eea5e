// Opens a glTF or GLB file and its buffers. This is the only place where a mesh leads to another file.
#include "gltf.hpp"

#include <cmath>
#include <fstream>

namespace muster::stage::gltf {
namespace {

namespace fs = std::filesystem;

struct Chunks {
  std::string_view text;
  std::string_view buffer;
};

Chunks split_glb(std::string_view bytes) {
  const auto word = [&](std::size_t at) -> std::size_t { return stored_at<std::uint32_t>(bytes, at); };
  constexpr std::size_t text_start = 20;
  need_bytes(bytes, text_start);
  if (word(4) != 2) throw StageError("the file is not version 2 of glTF", "export it as glTF 2.0");
  const std::size_t text_end = text_start + word(12);
  need_bytes(bytes, std::max(word(8), text_end));
  Chunks chunks{bytes.substr(text_start, word(12)), {}};
  if (bytes.size() == text_end) return chunks;
  need_bytes(bytes, text_end + 8 + word(text_end));
  if (bytes.substr(text_end + 4, 3) == "BIN") chunks.buffer = bytes.substr(text_end + 8, word(text_end));
  return chunks;
}

json parse_root(std::string_view text) {
  json root;
  try {
    root = json::parse(text);
  } catch (const json::parse_error& error) {
    if (error.byte > text.size()) refuse("the file is cut short: its JSON does not end");
    refuse(fmt::format("the file's JSON is malformed at byte {}", error.byte));
  } catch (const json::exception&) {
    refuse("the file holds a number that is not finite");
  }
  if (!root.contains("asset")) throw StageError("the file is JSON, but not glTF", "give an OBJ, glTF, GLB or FBX file");
  if (field(root, "nodes").is_object()) throw StageError("the file is not version 2 of glTF", "export it as glTF 2.0");
  for (const json& name : list(root, "extensionsRequired")) {
    if (!name.is_string() || name.dump().find("_compression") == std::string::npos) continue;
    throw StageError(fmt::format("the mesh is compressed with {:.60}", name.dump()), "export it without compression");
  }
  return root;
}

std::string from_base64(std::string_view text) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::size_t bits = 0;
  unsigned held = 0;
  for (const char letter : text.substr(0, text.find('='))) {
    const std::size_t digit = digits.find(letter);
    if (digit == std::string_view::npos) refuse("a buffer's data is not base64");
    bits = bits << 6U | digit;
    held += 6;
    if (held >= 8) bytes += static_cast<char>(bits >> (held -= 8));
  }
  return bytes;
}

std::string without_escapes(std::string_view uri) {
  std::string name;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    const bool escape = uri[at] == '%' && at + 2 < uri.size();
    const auto byte = escape ? integer_in<unsigned char>(uri.substr(at + 1, 2), 16) : std::nullopt;
    const char letter = byte ? static_cast<char>(*byte) : uri[at];
    name += letter == '\0' ? std::string("%00") : std::string(1, letter); // the system would end the name at a zero
    if (byte) at += 2;
  }
  return name;
}

/// The name always starts from the mesh's folder: never from the working folder, a root, a drive or a server.
std::string read_buffer(const std::string& name, std::size_t length, const fs::path& folder, File& file) {
  constexpr std::size_t most_padding = 64;
  const fs::path path = folder / fs::path(std::u8string(name.begin(), name.end())).relative_path();
  std::error_code error;
  if (!fs::is_regular_file(path, error)) {
    throw StageError(fmt::format("its buffer `{:.200}` is missing", name),
                     "copy that file beside it and name it by a relative path, or export one GLB file");
  }
  // A file may be longer than its buffer. If that held everywhere, a mesh could show the start of any file on the
  // machine.
  const std::uintmax_t size = fs::file_size(path);
  const fs::path way = fs::relative(path, folder / ".");
  const bool outside = way.empty() || *way.begin() == ".."; // there is no way to another drive
  if (size < length || (outside && size > length + most_padding)) {
    refuse(fmt::format("its buffer `{:.200}` is cut short, or belongs to another export: it should have {} bytes", name,
                       length));
  }
  std::string bytes(length, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(length))) {
    throw StageError(fmt::format("its buffer `{:.200}` cannot be read", name), "check its permissions");
  }
  file.buffer_files.push_back(path);
  return bytes;
}

} // namespace

File open(std::string_view bytes, const fs::path& folder) {
  const Chunks chunks = bytes.starts_with("glTF") ? split_glb(bytes) : Chunks{bytes, {}};
  File file{.root = parse_root(chunks.text)};
  for (const json& buffer : list(file.root, "buffers")) file.buffer_bytes += whole(buffer, "byteLength");
  at_most(std::size_t{1} << 31U, file.buffer_bytes, "bytes of buffers");

  for (const json& buffer : list(file.root, "buffers")) {
    const std::size_t length = whole(buffer, "byteLength");
    std::string& data = file.buffers.emplace_back();
    if (const auto* uri = field(buffer, "uri").get_ptr<const std::string*>(); uri == nullptr || uri->empty()) {
      data = chunks.buffer.substr(0, length);
    } else if (uri->starts_with("data:")) {
      data = from_base64(std::string_view(*uri).substr(uri->find(',') + 1));
    } else {
      data = read_buffer(without_escapes(*uri), length, folder, file);
    }
    if (data.size() < length) {
      refuse(fmt::format("a buffer is cut short: it has {} bytes and needs {}", data.size(), length));
    }
    data.resize(length);
  }
  return file;
}

std::string glb_of(const json& root, std::string_view buffer) {
  const auto word = [](std::size_t value) {
    const auto narrow = static_cast<std::uint32_t>(value);
    return std::string(reinterpret_cast<const char*>(&narrow), sizeof narrow);
  };
  std::string text = root.dump();
  text.resize((text.size() + 3) / 4 * 4, ' ');
  const std::string head = "glTF" + word(2) + word(28 + text.size() + buffer.size()) + word(text.size()) + "JSON";
  return (head + text + word(buffer.size()) + "BIN" + '\0').append(buffer);
}

const json& field(const json& object, std::string_view key) {
  static const json absent;
  if (!object.is_object() && !object.is_null()) refuse(fmt::format("what should hold `{}` is not an object", key));
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

const json& list(const json& object, const char* key) {
  const json& value = field(object, key);
  if (!value.is_array() && !value.is_null()) refuse(fmt::format("`{}` is not a list", key));
  return value;
}

std::size_t as_whole(const json& value, const std::string& key) {
  const double number = value.is_number() ? value.get<double>() : -1;
  if (number < 0 || number > std::numeric_limits<int>::max() || number != std::floor(number)) {
    refuse(fmt::format("`{}` holds {:.40}, which is not an index or a count", key,
                       value.is_structured() ? "a list or an object" : value.dump()));
  }
  return static_cast<std::size_t>(number);
}

std::size_t whole(const json& object, const std::string& key, std::optional<std::size_t> if_absent) {
  const json& value = field(object, key);
  if (object.contains(key)) return as_whole(value, key);
  if (!if_absent) refuse(fmt::format("the file is not valid glTF: a `{}` is missing", key));
  return *if_absent;
}

const json& File::row(const char* name, const char* what, std::size_t index) const {
  const json& rows = list(root, name);
  if (index >= rows.size()) refuse(fmt::format("the file uses {} {}, and has only {}", what, index, rows.size()));
  return rows[index];
}

} // namespace muster::stage::gltf
