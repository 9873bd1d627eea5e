// The one way in which a file is written. Everything here throws `Unusable` with the path and the cause.
#pragma once

#include "guard.hpp"

namespace muster::cli {

/// A plain file is written as a draft beside it, which `finish` renames, so it appears whole or not at all. It keeps
/// the permissions of the file that it replaces. A pipe or a device is written as it goes.
class OutputFile {
public:
  /// Makes the folder if need be.
  explicit OutputFile(Target target);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view text);
  /// Finds any failure to write, while the target is still as it was.
  void close();
  void finish();
  /// As `finish`, but returns false if the target exists, as when another process has just taken its name.
  [[nodiscard]] bool finish_if_new();

private:
  Target target_;
  std::filesystem::path draft_; ///< empty for a pipe or a device
  std::FILE* file_ = nullptr;
};

/// Writes the text, and finishes the file.
void write_file(Target target, std::string_view text);

/// Replaces those of a pack's files that differ, each whole. None is replaced if one cannot be written, or if any file
/// no longer holds what `before` does. Links to them stay. Only this replaces an input, as `tune --write` asks.
void rewrite_files(const parts::PackFiles& before, const parts::PackFiles& after);

} // namespace muster::cli
