// The file system. Everything here throws `Unusable` with the path and the cause.
#pragma once

#include "parts/files.hpp"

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
  /// Finds any failure to write, while the target is still as it was.
  void close();
  void finish();

private:
  std::string path_;
  std::string temporary_; ///< empty when writing through
  std::FILE* file_ = nullptr;
};

/// Makes the folder if need be. The file appears whole or not at all.
void write_file(const std::string& path, std::string_view text);

/// Refuses an output, given by `flag`, that has no name, or is a file of the pack or one of the `others`, each of which
/// has a name for messages.
void protect(std::string_view flag, const std::optional<std::string>& output, const content::FileNames& pack,
             std::vector<std::pair<const char*, std::optional<std::string>>> others = {});

/// Refuses what is not a plain file, or is read-only, as a file that is not checked out is under some version control.
void require_rewritable(const std::string& path);

/// Replaces those of a pack's files that differ, each whole. None is replaced if one cannot be written, or if any file
/// no longer holds what `before` does. Their permissions, and links to them, stay.
void rewrite_files(const parts::PackFiles& before, const parts::PackFiles& after);

/// For each path, a name to put before its output files: distinct, and with nothing that could leave a folder.
std::vector<std::string> output_stems(const std::vector<std::string>& paths);

} // namespace muster::cli
