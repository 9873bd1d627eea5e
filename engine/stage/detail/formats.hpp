// The steps from a file's bytes to triangles, and the checks that every mesh must pass. All throw StageError.
//
// Assimp imports every format, but it trusts its input: on a damaged file it may crash, or drop a part without a word.
// So it is given only a `Plain` file, which holds the geometry alone, has been checked, and names no other file.
#pragma once

#include "engine/stage/mesh.hpp"

#include <string_view>

namespace muster::stage {

inline constexpr std::size_t max_triangles = 10'000'000;
inline constexpr const char* export_again = "export or copy the mesh again";
inline constexpr const char* inside_out = "add `--flip`, or leave it out if you gave it; `--unity` needs none";
inline constexpr const char* too_detailed = "export the collision mesh, without the detail that is only drawn";

inline constexpr std::string_view binary_fbx = "Kaydara FBX Binary"; ///< how such a file begins

struct Plain {
  const char* extension = ""; ///< chooses the one reader of Assimp's that runs
  std::string bytes;
  std::size_t corners = 0; ///< of all the scene's faces. If Assimp returns fewer, it has dropped some
  std::vector<std::string> notes;
  std::vector<std::filesystem::path> files; ///< the other files that were read
};

Plain plain_obj(std::string text);
Plain plain_gltf(std::string_view bytes, const std::filesystem::path& folder);
Plain plain_fbx(std::string bytes);

struct Imported {
  Mesh mesh;       ///< with y up, in the file's units
  double unit = 1; ///< the metres in one of those
};

Imported import_plain(Plain plain);

/// Indices, numbers and size: what must hold before a grid is laid over the mesh.
void check_mesh(const Mesh& mesh);

} // namespace muster::stage
