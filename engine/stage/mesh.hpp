// A stage's triangles: read from a file, or made by code. Metres, y up, right-handed.
#pragma once

#include <array>
#include <filesystem>
#include <iosfwd>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace muster::stage {

/// A mesh or a body that cannot be used. `what()` is one lower-case line that names the cause.
struct StageError : std::runtime_error {
  StageError(const std::string& cause, std::string remedy) : std::runtime_error(cause), help(std::move(remedy)) {}
  std::string help;
};

using Vertex = std::array<float, 3>;
using Triangle = std::array<int, 3>; ///< anticlockwise, seen from the side that can be walked on

struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<Triangle> triangles;
  std::vector<std::string> notes;           ///< what loading decided by itself, to be shown to the user
  std::vector<std::filesystem::path> files; ///< every file that loading read, the mesh's own first
};

/// In metres, after scaling and mirroring.
struct Crop {
  double min_x = 0;
  double max_x = 0;
  double min_z = 0;
  double max_z = 0;
};

struct MeshOptions {
  std::optional<double> scale; ///< `--scale`: metres to one of the file's units. If absent, what the file states, or 1
  std::optional<Crop> crop;    ///< `--crop MIN_X,MAX_X,MIN_Z,MAX_Z`. If absent, only a huge bare ground plane is cut
  bool unity = false;          ///< `--unity`: mirror x and keep the floors facing up, so that positions are Unity's
  bool flip = false;           ///< `--flip`: turn every triangle over
};

/// Reads an OBJ, glTF, GLB or FBX file and prepares it. Throws StageError.
Mesh load_mesh(const std::filesystem::path& file, const MeshOptions& options = {});

/// Applies the options, and checks that the result can be a stage. Throws StageError.
Mesh prepare_mesh(Mesh mesh, const MeshOptions& options = {});

/// Reads the value of `--crop`. Throws StageError.
Crop parse_crop(const std::string& text);

/// 200 m across and centred on the origin, with cover, a raised level, a narrow pass and an island.
/// (0, 0), (±30, ±30), (±60, ±60), (0, ±70) and (±70, 0) are open ground at y = 0.
Mesh shipped_mesh();

void write_obj(std::ostream& out, const Mesh& mesh);

} // namespace muster::stage
