// Opens a mesh file and tells its format by its content.
#include "detail/formats.hpp"

#include <fmt/format.h>

#include <fstream>

namespace muster::stage {
namespace {

std::string read_bytes(const std::filesystem::path& file) {
  constexpr std::uintmax_t max_bytes = 1U << 30U;
  const std::string help = "give the path of an OBJ, glTF, GLB or FBX file";
  std::error_code error;
  if (!std::filesystem::exists(file, error) && !error) throw StageError("no such file", help);
  if (std::filesystem::is_directory(file, error)) throw StageError("this is a folder, not a mesh", help);
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) throw StageError("the file cannot be read: " + error.message(), help);
  if (size == 0) throw StageError("the file is empty", export_again);
  if (size > max_bytes) throw StageError("the file is larger than 1 GiB", too_detailed);

  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
    throw StageError("the file cannot be read", "check its permissions");
  }
  return bytes;
}

Plain read_plain(const std::filesystem::path& file) {
  std::string bytes = read_bytes(file);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    throw StageError("the file is in UTF-16", "save it as UTF-8");
  }
  if (bytes.starts_with("version https://git-lfs")) {
    throw StageError("the file is a Git LFS pointer, not the mesh itself", "run `git lfs pull`");
  }
  const std::size_t first = bytes.find_first_not_of(" \t\r\n");
  if (first == std::string::npos) throw StageError("the file is empty", export_again);
  if (bytes.starts_with("glTF") || bytes[first] == '{') return plain_gltf(bytes, file.parent_path());
  if (bytes.starts_with(binary_fbx)) return plain_fbx(std::move(bytes));
  if (bytes.find('\0') != std::string::npos) {
    throw StageError("the file is not OBJ, glTF, GLB or FBX", "export the stage in one of those formats");
  }
  const std::string_view start = std::string_view(bytes).substr(first, 4096);
  const bool text_fbx = start.starts_with("; FBX") || start.find("FBXHeaderExtension:") != std::string_view::npos;
  return text_fbx ? plain_fbx(std::move(bytes)) : plain_obj(std::move(bytes));
}

Mesh read_mesh(const std::filesystem::path& file, MeshOptions options) {
  auto [mesh, unit] = import_plain(read_plain(file));
  mesh.files.insert(mesh.files.begin(), file);
  if (unit != 1) {
    mesh.notes.push_back(
        options.scale
            ? fmt::format("`--scale {}` was used in place of the file's own unit of {:.6g} m", *options.scale, unit)
            : fmt::format("the file's own unit of {:.6g} m was used; `--scale` overrides it", unit));
  }
  options.scale = options.scale.value_or(unit);
  const std::vector<std::string> notes = mesh.notes;
  try {
    return prepare_mesh(std::move(mesh), options);
  } catch (StageError& error) {
    // What loading decided may be why the mesh is refused.
    for (const std::string& note : notes) error.help += "; " + note;
    throw;
  }
}

} // namespace

Mesh load_mesh(const std::filesystem::path& file, const MeshOptions& options) {
  try {
    return read_mesh(file, options);
  } catch (const StageError& error) {
    throw StageError(fmt::format("{}: {}", file.string(), error.what()), error.help);
  } catch (const std::filesystem::filesystem_error& error) {
    throw StageError(fmt::format("{}: a buffer cannot be read: {}", file.string(), error.code().message()),
                     export_again);
  }
}

} // namespace muster::stage
