// Cuts faces into triangles. Assimp's own step for this misreads faces that have holes or repeated points, without a
// word.
#pragma once

#include "engine/stage/mesh.hpp"

#include <span>

namespace muster::stage {

class FaceCutter {
public:
  /// Adds triangles that cover the face exactly, and face as it does. Returns false, and adds none, if the face crosses
  /// itself. Throws StageError once the faces that it was given have taken too long.
  bool cut(std::span<const unsigned> face, Mesh& mesh);

private:
  std::size_t steps_ = 0;
};

} // namespace muster::stage
