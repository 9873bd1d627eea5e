#include "files.hpp"

#include "console.hpp"
#include "content/capacity.hpp"
#include "content/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <set>
#include <utility>

#include <unistd.h>

namespace muster::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view verb, const std::string& path, std::error_code cause) {
  throw Unusable(fmt::format("cannot {} {}: {}", verb, content::printable(path), cause.message()));
}

std::error_code last_error() { return {errno, std::generic_category()}; }

std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(),
                         [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
  return text;
}

std::vector<std::string> packs_under(const std::string& folder) {
  std::vector<std::string> found;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const std::string extension = lower_case(entry->path().extension());
    std::error_code unreadable; // such a file is listed, and reading it says why
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if ((extension == ".json" || extension == ".jsonc") && !entry->is_directory(unreadable)) {
      found.push_back(entry->path());
    }
  }
  if (error) fail("read", folder, error);
  if (found.empty())
    throw Unusable(fmt::format("no pack found in {}: it has no .json file", content::printable(folder)));
  std::ranges::sort(found);
  return found;
}

/// The file's stem, made safe: letters of any script stay, and punctuation that a shell would interpret becomes `_`.
std::string plain_name(const std::string& path) {
  constexpr std::size_t longest = 100;
  std::string name = content::valid_utf8(fs::path(path).stem().string().substr(0, longest));
  if (content::printable(name) != name)
    std::ranges::replace_if(
        name, [](char c) { return (c & 0x80) != 0; }, '_');
  const auto unsafe = [](char c) { return (c & 0x80) == 0 && std::isalnum(c) == 0 && c != '-' && c != '.'; };
  std::ranges::replace_if(name, unsafe, '_');
  return name.empty() || name.front() == '.' || name.front() == '-' ? "pack" + name : name;
}

bool same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  if (fs::exists(a, ignored)) return fs::is_regular_file(a, ignored) && fs::equivalent(a, b, ignored);
  return fs::absolute(a, ignored).lexically_normal() == fs::absolute(b, ignored).lexically_normal();
}

} // namespace

std::ifstream open_file(const std::string& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) fail("read", path, std::make_error_code(std::errc::is_a_directory));
  std::ifstream file(path, std::ios::binary);
  if (!file) fail("read", path, last_error());
  return file;
}

std::string read_pack_file(const std::string& path) {
  std::ifstream file = open_file(path);
  std::string bytes;
  std::array<char, 65536> block{};
  while (file && bytes.size() <= content::capacity::file_bytes) {
    file.read(block.data(), block.size());
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (file.bad()) fail("read", path, last_error());
  return bytes;
}

AtomicFile::AtomicFile(std::string path, Existing existing) : path_(std::move(path)) {
  static std::atomic<unsigned> serial = 0;
  const fs::path folder = fs::path(path_).parent_path();
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error) fail("write", path_, error);

  const fs::file_status status = fs::symlink_status(path_, error);
  if (existing == Existing::replace || !fs::exists(status) || fs::is_regular_file(status)) {
    temporary_ = folder / fmt::format(".muster-{}-{}.part", getpid(), serial++);
  }
  file_ = temporary_.empty() ? std::fopen(path_.c_str(), "wb") : std::fopen(temporary_.c_str(), "wbx");
  if (file_ == nullptr) fail("write", path_, last_error());
}

AtomicFile::~AtomicFile() {
  if (file_ != nullptr) std::fclose(file_);
  if (!temporary_.empty()) std::remove(temporary_.c_str());
}

void AtomicFile::write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), file_) != text.size()) fail("write", path_, last_error());
}

void AtomicFile::take_permissions_of_target() {
  std::error_code error;
  const fs::perms permissions = fs::status(path_, error).permissions();
  if (!error) fs::permissions(temporary_, permissions, error);
  if (error) fail("write", path_, error);
}

void AtomicFile::finish() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0) fail("write", path_, last_error());
  std::error_code error;
  if (!temporary_.empty()) fs::rename(temporary_, path_, error);
  if (error) fail("write", path_, error);
  temporary_.clear();
}

void write_file(const std::string& path, std::string_view text) {
  AtomicFile file(path, Existing::replace);
  file.write(text);
  file.finish();
}

void protect(std::string_view flag, const std::optional<std::string>& output,
             const std::vector<std::pair<const char*, std::optional<std::string>>>& others) {
  if (!output) return;
  if (output->empty()) throw Unusable(fmt::format("{} takes the name of a file", flag));
  for (const auto& [what, other] : others) {
    if (other && same_file(*output, *other))
      throw Unusable(fmt::format("{} {} would overwrite {}", flag, content::printable(*output), what));
  }
}

void require_rewritable(const std::string& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) fail("read", path, error);
  const bool is_plain = fs::is_regular_file(status);
  if (!is_plain || (status.permissions() & fs::perms::owner_write) == fs::perms::none)
    throw Unusable(fmt::format("cannot write {}: it is {}", content::printable(path),
                               is_plain ? "read-only" : "not a plain file"));
}

void rewrite_file(const std::string& path, std::string_view before, std::string_view after) {
  std::error_code error;
  const fs::path target = fs::canonical(path, error);
  if (error) fail("write", path, error);
  AtomicFile file(target, Existing::replace);
  file.take_permissions_of_target();
  file.write(after);
  if (read_pack_file(target) != before)
    throw Unusable(fmt::format("{} has changed since it was read, so it was left alone", content::printable(path)));
  file.finish();
}

std::vector<std::string> pack_files(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  std::set<fs::path> seen;
  for (const std::string& path : paths) {
    std::error_code ignored;
    for (std::string& file : fs::is_directory(path, ignored) ? packs_under(path) : std::vector{path}) {
      if (seen.insert(fs::absolute(file, ignored).lexically_normal()).second) files.push_back(std::move(file));
    }
  }
  return files;
}

std::vector<std::string> output_stems(const std::vector<std::string>& paths) {
  std::vector<std::string> stems;
  std::set<std::string> taken; // in lower case, as some file systems ignore it
  for (const std::string& path : paths) {
    const std::string name = plain_name(path);
    std::string stem = name;
    for (int copy = 2; !taken.insert(lower_case(stem)).second; ++copy) stem = fmt::format("{}-{}", name, copy);
    stems.push_back(std::move(stem));
  }
  return stems;
}

} // namespace muster::cli
