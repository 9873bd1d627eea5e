// Parses a glTF or GLB file and its buffers, without its images.
#pragma once

#include <tiny_gltf.h>

#include <filesystem>

namespace muster::stage {

/// Throws StageError.
tinygltf::Model parse_gltf(const std::string& bytes, const std::filesystem::path& folder);

} // namespace muster::stage
