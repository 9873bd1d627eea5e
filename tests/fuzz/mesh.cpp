// Any bytes are read as a mesh file. They are refused with a remedy, or give a mesh that a stage can be built from.
#include "engine/stage/detail/formats.hpp"

#include <fstream>

#include <unistd.h>

// Assimp leaks when it refuses some files, and a search for leaks after each of them would take most of the time.
extern "C" const char* __asan_default_options() { return "detect_leaks=0"; }

namespace {

/// Holds the mesh, and the buffers that the seeds name.
struct Folder {
  Folder() { std::filesystem::copy(MUSTER_MESH_SAMPLES, path); }
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }
  std::filesystem::path path = std::filesystem::temp_directory_path() / ("muster-fuzz-" + std::to_string(getpid()));
};

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace muster::stage;
  static const Folder folder;
  const std::filesystem::path file = folder.path / "mesh";
  std::filesystem::remove(file); // some file systems flush a file that is rewritten in place, which is slow
  std::ofstream(file, std::ios::binary).write(reinterpret_cast<const char*>(data), static_cast<std::streamsize>(size));
  Mesh mesh;
  try {
    mesh = load_mesh(file);
  } catch (const StageError& error) {
    if (error.help.empty()) std::abort();
    return 0;
  }
  check_mesh(mesh);
  return 0;
}
