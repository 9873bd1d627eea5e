// Reads files, and names those that a command writes. Everything here throws `Unusable` with the path and the cause.
#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

namespace muster::cli {

struct Console;

[[noreturn]] void refuse_file(std::string_view verb, const std::string& path,
                              std::error_code cause = {errno, std::generic_category()});

std::ifstream open_file(const std::string& path);

/// A file that a command names, or stdin for `-`. No output may replace it.
class InputFile {
public:
  /// `what` names it in a refusal, as in "the trace".
  InputFile(const std::string& path, std::string_view what, const Console& console);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  std::istream& stream() { return stream_; }

private:
  std::ifstream file_;
  std::istream& stream_;
};

/// Reads only a little more than the largest legal pack, so that a huge or endless file is refused quickly.
std::string read_pack_file(const std::string& path);

/// Whether the path names a stream of this process, as `/dev/stdin` and `/dev/fd/63` do.
bool is_descriptor(const std::string& path);

/// Whether a later command can read the same bytes at this path, as it cannot from a pipe.
bool is_lasting(const std::string& path);

/// Refuses what is not a plain file, or is read-only, as a file that is not checked out is under some version control.
void require_rewritable(const std::string& name, const std::filesystem::path& file);

/// The path of a file in a folder, as it is printed.
std::string path_in(const std::string& folder, const std::string& name);

/// The text made safe for a file's name: letters of any script stay, and punctuation but `-` and `.` becomes `_`.
std::string plain_name(std::string_view text, std::size_t most_bytes);

/// For each path, a name to put before its output files: distinct, and with nothing that could leave a folder.
std::vector<std::string> output_stems(const std::vector<std::string>& paths);

} // namespace muster::cli
