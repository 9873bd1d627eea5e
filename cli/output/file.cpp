#include "file.hpp"

#include "cli/console.hpp"
#include "cli/files.hpp"

#include <fmt/format.h>

#include <atomic>
#include <deque>
#include <random>
#include <utility>

namespace muster::cli {

namespace fs = std::filesystem;

OutputFile::OutputFile(Target target) : target_(std::move(target)) {
  if (target_.stream != nullptr) return;
  if (target_.file.empty()) {
    file_ = std::fopen(target_.name.c_str(), "ab");
    if (file_ == nullptr) refuse_file("write", target_.name);
    return;
  }
  std::error_code error;
  if (const fs::path folder = fs::path(target_.name).parent_path(); !folder.empty())
    fs::create_directories(folder, error);
  if (error) refuse_file("write", target_.name, error);

  static const unsigned process = std::random_device()();
  static std::atomic<unsigned> serial = 0;
  draft_ = target_.file.parent_path() / fmt::format(".muster-{:08x}-{}.part", process, serial++);
  file_ = platform::open_draft(draft_);
  if (file_ == nullptr) refuse_file("write", target_.name);
  if (const fs::file_status before = fs::status(target_.file, error); !error)
    fs::permissions(draft_, before.permissions(), error); // a file system that refuses this has none to keep
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
  if (!draft_.empty()) platform::delete_draft(draft_);
}

void OutputFile::write(std::string_view text) {
  const bool has_worked = target_.stream != nullptr ? !(*target_.stream << text).fail()
                                                    : std::fwrite(text.data(), 1, text.size(), file_) == text.size();
  if (!has_worked) refuse_file("write", target_.name);
}

void OutputFile::close() {
  if (file_ != nullptr && std::fclose(std::exchange(file_, nullptr)) != 0) refuse_file("write", target_.name);
}

void OutputFile::finish() {
  close();
  std::error_code error;
  if (!draft_.empty()) fs::rename(draft_, target_.file, error);
  if (error) refuse_file("write", target_.name, error);
}

bool OutputFile::finish_if_new() {
  close();
  std::error_code error;
  fs::create_hard_link(draft_, target_.file, error); // unlike a rename, this replaces nothing
  if (error == std::errc::file_exists) return false;
  if (error) finish(); // some file systems have no links
  return true;
}

void write_file(Target target, std::string_view text) {
  OutputFile file(std::move(target));
  file.write(text);
  file.finish();
}

void rewrite_files(const parts::PackFiles& before, const parts::PackFiles& after) {
  std::deque<OutputFile> drafts;
  for (std::size_t index = 0; index < after.files.size(); ++index) {
    const parts::File& file = after.files[index];
    if (file == before.files[index]) continue;
    require_rewritable(file.path, file.path);
    drafts.emplace_back(Target{file.path, parts::real_path(file.path)}).write(file.bytes);
    drafts.back().close();
  }
  for (const parts::File& file : before.files) {
    if (read_pack_file(file.path) != file.bytes)
      throw Unusable(file.path + " has changed since it was read, so the edit was not made");
  }
  for (OutputFile& draft : drafts) draft.finish();
}

} // namespace muster::cli
