// The readers of each file format, and the checks that every mesh must pass. All throw StageError.
#pragma once

#include "engine/stage/mesh.hpp"

namespace tinygltf {
class Model;
}

namespace muster::stage {

inline constexpr std::size_t max_triangles = 10'000'000;
inline constexpr const char* export_again = "export or copy the mesh again";
inline constexpr const char* inside_out = "add `--flip`, or leave it out if you gave it; `--unity` needs none";
inline constexpr const char* too_detailed = "export the collision mesh, without the detail that is only drawn";

Mesh read_obj(std::string text);

/// Parses a glTF or GLB file without its images. `folder` holds the buffers that the file names.
tinygltf::Model parse_gltf(const std::string& bytes, const std::filesystem::path& folder);
Mesh read_gltf(const std::string& bytes, const std::filesystem::path& folder);

/// Indices, numbers and size: what must hold before a grid is laid over the mesh.
void check_mesh(const Mesh& mesh);

} // namespace muster::stage
