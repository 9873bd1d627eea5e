// What writing a file safely needs of the operating system, beyond the standard library.
#pragma once

#include <compare>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>

namespace muster::platform {

/// The same for every name of one file.
struct FileId {
  std::uint64_t device = 0;
  std::uint64_t index = 0;

  auto operator<=>(const FileId&) const = default;
};

/// Follows links. Absent if there is no such file.
std::optional<FileId> file_id(const std::filesystem::path& path);

/// The file or pipe behind stdin, stdout or stderr, which are 0, 1 and 2.
std::optional<FileId> stream_id(int stream);

/// Whether that stream is a terminal, or another device that is read and written a character at a time.
bool is_device(int stream);

/// From now on, a signal that ends the program, such as Ctrl-C's, first deletes every draft. A signal that is ignored
/// or already has a handler is left alone.
void delete_drafts_on_signals();

/// Such a signal waits until this object is gone. So do `open_draft` and `delete_draft`, on any thread.
struct SignalsHeld {
  SignalsHeld();
  ~SignalsHeld();
  SignalsHeld(const SignalsHeld&) = delete;
  SignalsHeld& operator=(const SignalsHeld&) = delete;

  static bool has_one();
};

/// Makes a new file, which is a draft until `delete_draft`. Returns null, and sets `errno`, if it cannot.
std::FILE* open_draft(const std::filesystem::path& path);

/// The draft may have been renamed already.
void delete_draft(const std::filesystem::path& path);

} // namespace muster::platform
