// The file system. Everything here throws `Unusable` with the path and the cause.
#pragma once

#include <cstdio>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace muster::cli {

std::ifstream open_file(const std::string& path);

/// Reads only a little more than the largest legal pack, so that a huge or endless file is refused quickly.
std::string read_pack_file(const std::string& path);

/// What becomes of a link, a pipe or a device that has the file's name.
enum class Existing { replace, write_through };

/// A file that is written under a temporary name and renamed by `finish`. Without `finish` it is deleted.
class AtomicFile {
public:
  AtomicFile(std::string path, Existing existing);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view text);
  void take_permissions_of_target();
  void finish();

private:
  std::string path_;
  std::string temporary_; ///< empty when writing through
  std::FILE* file_ = nullptr;
};

/// Makes the folder if need be. The file appears whole or not at all.
void write_file(const std::string& path, std::string_view text);

/// Refuses an output, given by `flag`, that has no name or is one of the `others`, each of which has a name for
/// messages.
void protect(std::string_view flag, const std::optional<std::string>& output,
             const std::vector<std::pair<const char*, std::optional<std::string>>>& others);

/// Refuses what is not a plain file, or is read-only, as a file that is not checked out is under some version control.
void require_rewritable(const std::string& path);

/// Replaces a user's file whole or not at all, unless it no longer holds `before`. Its permissions and links to it
/// stay.
void rewrite_file(const std::string& path, std::string_view before, std::string_view after);

/// A file stands for itself, and a folder for each `.json` and `.jsonc` under it that is not hidden, in order.
std::vector<std::string> pack_files(const std::vector<std::string>& paths);

/// For each path, a name to put before its output files: distinct, and with nothing that could leave a folder.
std::vector<std::string> output_stems(const std::vector<std::string>& paths);

} // namespace muster::cli
