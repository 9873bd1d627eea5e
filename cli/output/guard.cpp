#include "guard.hpp"

#include "cli/console.hpp"
#include "cli/files.hpp"

#include <fmt/format.h>

#include <iostream>

namespace muster::cli {
namespace {

namespace fs = std::filesystem;
using platform::file_id;
using platform::FileId;
using platform::is_device;
using platform::stream_id;

/// The file that opening the path would reach once its folders are made, even by a link that leads nowhere yet.
fs::path file_behind(const std::string& name) {
  constexpr int most_links = 40;
  std::error_code error;
  fs::path path = fs::absolute(name, error);
  for (int links = 0; links < most_links && !error; ++links) {
    fs::path next = fs::weakly_canonical(path, error);
    if (std::error_code missing; fs::is_symlink(next, missing))
      next = next.parent_path() / fs::read_symlink(next, error);
    if (!error && next == path) return path;
    path = next;
  }
  refuse_file("write", name, error ? error : std::make_error_code(std::errc::too_many_symbolic_link_levels));
}

/// Tests run commands with streams of their own, which are no files.
std::optional<FileId> id_if_standard(const std::ios& stream) {
  if (&stream == &std::cin) return stream_id(0);
  if (&stream == &std::cout) return stream_id(1);
  return &stream == &std::cerr ? stream_id(2) : std::nullopt;
}

} // namespace

std::string head_of(const std::string& path) {
  constexpr std::streamsize most_bytes = 65'536;
  std::string head(most_bytes, '\0');
  std::ifstream file(path, std::ios::binary);
  head.resize(static_cast<std::size_t>(file.read(head.data(), most_bytes).gcount()));
  return head;
}

void FileGuard::protect(const fs::path& path, std::string_view what) {
  if (path == "/dev/stdin") protect_stdin(what);
  std::error_code missing;
  const std::optional<FileId> id = fs::is_regular_file(path, missing) ? file_id(path) : std::nullopt;
  const std::scoped_lock lock(mutex_);
  if (id) existing_.try_emplace(*id, Use{std::string(what)});
}

void FileGuard::protect(const parts::PackFiles& pack) {
  for (const parts::File& file : pack.files)
    protect(file.path, file.path == pack.path() ? "the pack" : "a file of the pack");
}

void FileGuard::protect_stdin(std::string_view what) {
  const std::optional<FileId> id = id_if_standard(console_.in);
  const std::scoped_lock lock(mutex_);
  if (id && !is_device(0)) existing_.try_emplace(*id, Use{fmt::format("{}, which is stdin", what)});
}

std::string FileGuard::clash(const fs::path& file, const std::string& claim) const {
  const std::optional<FileId> id = file_id(file);
  const std::scoped_lock lock(mutex_);
  const auto other_in = [&](const auto& uses, const auto& key) {
    const auto use = uses.find(key);
    return use == uses.end() || (!claim.empty() && use->second.claim == claim) ? "" : use->second.what;
  };
  const std::string there = id ? other_in(existing_, *id) : "";
  return there.empty() ? other_in(to_come_, file) : there;
}

Target FileGuard::vet(std::string_view flag, const std::string& path) const {
  if (path.empty()) throw Unusable(fmt::format("{} takes the name of a file", flag));
  std::error_code missing;
  const bool is_stream = is_descriptor(path) || fs::is_other(path, missing);
  const fs::path file = is_stream ? fs::path(path) : file_behind(path);
  if (fs::is_directory(file, missing) || !fs::path(path).has_filename())
    refuse_file("write", path, std::make_error_code(std::errc::is_a_directory));
  const auto refuse = [&](std::string_view what) {
    throw Unusable(fmt::format("{} {} would overwrite {}", flag, path, what));
  };
  if (const std::string what = clash(file, fmt::format("{} {}", flag, path)); !what.empty()) refuse(what);

  const std::optional<FileId> id = file_id(file);
  const bool is_stdout = id && id == id_if_standard(console_.raw_out);
  const bool is_stderr = id && id == id_if_standard(console_.raw_err);
  if (!is_stream && (is_stdout || is_stderr)) refuse(is_stdout ? "the file of stdout" : "the file of stderr");
  if (is_stdout) return {path, {}, standard_output().stream};
  if (is_stderr) return {path, {}, is_device(2) ? &console_.err : &console_.raw_err};
  if (is_stream || fs::is_other(file, missing)) return {path};
  if (id) require_rewritable(path, file);
  return {path, file};
}

Target FileGuard::claim(std::string_view flag, const std::string& path, std::string_view what) {
  Target target = vet(flag, path);
  if (target.file.empty()) return target;
  const Use use{std::string(what), fmt::format("{} {}", flag, path)};
  const std::optional<FileId> id = file_id(target.file);
  const std::scoped_lock lock(mutex_);
  if (id) existing_.try_emplace(*id, use);
  to_come_.try_emplace(target.file, use);
  return target;
}

std::string FileGuard::obstacle(const std::string& path, Signature signature) const {
  const fs::path name = path;
  const fs::path file = file_behind((name.parent_path() / ".").string()) / name.filename();
  if (std::string what = clash(file, ""); !what.empty()) return what;
  std::error_code missing;
  const fs::file_status status = fs::symlink_status(file, missing);
  if (!fs::exists(status) || fs::is_directory(status)) return ""; // writing will say what is wrong with a folder
  const std::string head = fs::is_regular_file(status) ? head_of(file.string()) : "";
  if (!head.starts_with(signature.start) || head.find(signature.within) == std::string::npos)
    return "a file that Muster did not write";
  return (status.permissions() & fs::perms::owner_write) == fs::perms::none ? "a read-only file" : "";
}

Target FileGuard::vet(std::string_view flag, const std::string& path, Signature signature) const {
  if (const std::string what = obstacle(path, signature); !what.empty())
    throw Unusable(fmt::format("{} would overwrite {}, {}; move it, or name another folder", flag, path, what));
  return vet(flag, path);
}

Target FileGuard::standard_output() const {
  const bool is_terminal = console_.colour_out || (&console_.raw_out == &std::cout && is_device(1));
  return {"stdout", {}, is_terminal ? &console_.out : &console_.raw_out};
}

} // namespace muster::cli
