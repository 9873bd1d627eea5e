#include "files.hpp"

#include "console.hpp"
#include "content/text.hpp"
#include "output/guard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace muster::cli {

namespace fs = std::filesystem;

void refuse_file(std::string_view verb, const std::string& path, std::error_code cause) {
  throw Unusable(fmt::format("cannot {} {}: {}", verb, content::printable(path), cause.message()));
}

std::ifstream open_file(const std::string& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) refuse_file("read", path, std::make_error_code(std::errc::is_a_directory));
  std::ifstream file(path, std::ios::binary);
  if (!file) refuse_file("read", path);
  return file;
}

InputFile::InputFile(const std::string& path, std::string_view what, const Console& console)
    : stream_(path == "-" ? console.in : file_) {
  if (path == "-") {
    console.files->protect_stdin(what);
  } else {
    file_ = open_file(path);
    console.files->protect(path, what);
  }
}

std::string read_pack_file(const std::string& path) {
  std::error_code error;
  std::string bytes = parts::read_bytes(path, error);
  if (error) refuse_file("read", path, error);
  return bytes;
}

bool is_descriptor(const std::string& path) {
  const fs::path normal = fs::path(path).lexically_normal();
  const std::string folder = normal.parent_path().generic_string();
  return normal == "/dev/stdin" || normal == "/dev/stdout" || normal == "/dev/stderr" || folder == "/dev/fd" ||
         (folder.starts_with("/proc/") && folder.ends_with("/fd"));
}

bool is_lasting(const std::string& path) {
  std::error_code missing;
  return !is_descriptor(path) && !fs::is_other(path, missing);
}

void require_rewritable(const std::string& name, const fs::path& file) {
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (error) refuse_file("read", name, error);
  const bool is_plain = fs::is_regular_file(status);
  if (!is_plain || (status.permissions() & fs::perms::owner_write) == fs::perms::none)
    throw Unusable(fmt::format("cannot write {}: it is {}", name, is_plain ? "read-only" : "not a plain file"));
}

std::string path_in(const std::string& folder, const std::string& name) {
  return (fs::path(folder) / name).generic_string();
}

std::string plain_name(std::string_view text, std::size_t most_bytes) {
  std::string name = content::valid_utf8(text.substr(0, most_bytes));
  const bool has_hidden = content::printable(name) != name;
  const auto unsafe = [&](char c) {
    return (c & 0x80) != 0 ? has_hidden : std::isalnum(c) == 0 && c != '-' && c != '.';
  };
  std::ranges::replace_if(name, unsafe, '_');
  return name;
}

std::vector<std::string> output_stems(const std::vector<std::string>& paths) {
  constexpr std::size_t longest = 100;
  std::vector<std::string> stems;
  std::set<std::string> taken; // in lower case, as some file systems ignore it
  for (const std::string& path : paths) {
    std::string name = plain_name(fs::path(path).stem().string(), longest);
    if (name.empty() || name.front() == '.' || name.front() == '-') name.insert(0, "pack");
    std::string stem = name;
    for (int copy = 2; !taken.insert(content::lower_case(stem)).second; ++copy) stem = fmt::format("{}-{}", name, copy);
    stems.push_back(std::move(stem));
  }
  return stems;
}

} // namespace muster::cli
