// Runs the real program from a shell, for what a test cannot show inside its own process.
#pragma once

#include "muster.hpp"
#include "tests/support/packs.hpp"

#include <map>

#include <sys/wait.h>

namespace muster::testing {

/// Runs in the working directory, with `muster` on the PATH. `out` holds stdout and stderr.
inline Ran shell(const std::string& script) {
  const std::string folder = std::filesystem::path(MUSTER_PROGRAM).parent_path().string();
  // NOLINTNEXTLINE(bugprone-command-processor): the shell is what is being tested against
  std::FILE* pipe = popen(("PATH='" + folder + "':$PATH; exec 2>&1 </dev/null\n" + script).c_str(), "r");
  Ran ran;
  for (int byte = 0; (byte = std::fgetc(pipe)) != EOF;) ran.out += static_cast<char>(byte);
  const int status = pclose(pipe);
  ran.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  return ran;
}

/// Each plain file under the working directory, with its bytes.
inline std::map<std::string, std::string> all_files() {
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(".")) {
    if (entry.is_regular_file()) files[entry.path().lexically_normal().generic_string()] = file_text(entry.path());
  }
  return files;
}

inline std::string example_pack(const std::string& name) {
  return file_text(source_path("content/examples/" + name + ".json"));
}

/// An open floor, as OBJ.
inline constexpr const char* floor_mesh = "v -45 0 -45\nv -45 0 45\nv 45 0 45\nv 45 0 -45\nf 1 2 3\nf 1 3 4\n";

} // namespace muster::testing
