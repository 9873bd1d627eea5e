// The file system. Everything here throws `Unusable` with the path and the cause.
#pragma once

#include <cstdio>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

namespace muster::cli {

std::ifstream open_file(const std::string& path);

/// Stops a little past the largest pack, so that the reader can refuse a larger one without waiting for it.
std::string read_pack_file(const std::string& path);

/// What becomes of a link, a pipe or a device that has the file's name.
enum class Existing { replace, write_through };

/// A file written piece by piece. It takes its name only at `finish`, and is otherwise thrown away.
class Draft {
public:
  Draft(std::string path, Existing existing);
  ~Draft();
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  void write(std::string_view text);
  void finish();

private:
  std::string path_;
  std::string draft_; ///< empty when writing through
  std::FILE* file_ = nullptr;
};

/// Makes the folder if need be. The file appears whole or not at all.
void write_file(const std::string& path, std::string_view text);

/// A file stands for itself, and a folder for each `.json` and `.jsonc` under it that is not hidden, in order.
std::vector<std::string> pack_files(const std::vector<std::string>& paths);

/// For each path, a name to put before its output files: distinct, and with nothing that could leave a folder.
std::vector<std::string> output_stems(const std::vector<std::string>& paths);

} // namespace muster::cli
