#include "files.hpp"

#include "console.hpp"
#include "content/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <deque>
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
  std::error_code error;
  std::string bytes = parts::read_bytes(path, error);
  if (error) fail("read", path, error);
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

void AtomicFile::close() {
  if (file_ != nullptr && std::fclose(std::exchange(file_, nullptr)) != 0) fail("write", path_, last_error());
}

void AtomicFile::finish() {
  close();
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

void protect(std::string_view flag, const std::optional<std::string>& output, const content::FileNames& pack,
             std::vector<std::pair<const char*, std::optional<std::string>>> others) {
  for (const std::string& file : pack)
    others.emplace_back(file == pack.front() ? "the pack" : "a file of the pack", file);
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

void rewrite_files(const parts::PackFiles& before, const parts::PackFiles& after) {
  std::deque<AtomicFile> drafts;
  for (std::size_t index = 0; index < after.files.size(); ++index) {
    const parts::File& file = after.files[index];
    if (file == before.files[index]) continue;
    require_rewritable(file.path);
    std::error_code error;
    const fs::path target = fs::canonical(file.path, error);
    if (error) fail("write", file.path, error);
    drafts.emplace_back(target, Existing::replace).take_permissions_of_target();
    drafts.back().write(file.bytes);
    drafts.back().close();
  }
  for (const parts::File& file : before.files) {
    if (read_pack_file(file.path) != file.bytes)
      throw Unusable(
          fmt::format("{} has changed since it was read, so the edit was not made", content::printable(file.path)));
  }
  for (AtomicFile& draft : drafts) draft.finish();
}

std::vector<std::string> output_stems(const std::vector<std::string>& paths) {
  std::vector<std::string> stems;
  std::set<std::string> taken; // in lower case, as some file systems ignore it
  for (const std::string& path : paths) {
    const std::string name = plain_name(path);
    std::string stem = name;
    for (int copy = 2; !taken.insert(content::lower_case(stem)).second; ++copy) stem = fmt::format("{}-{}", name, copy);
    stems.push_back(std::move(stem));
  }
  return stems;
}

} // namespace muster::cli
