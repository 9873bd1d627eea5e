// Saves witnesses as traces. If a witness cannot be saved, its answer is still printed.
#pragma once

#include "console.hpp"
#include "engine/trace/run.hpp"
#include "engine/trace/shows.hpp"
#include "parts/files.hpp"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace muster::cli {

class OutputFile;

inline constexpr const char* usual_witness_dir = "out";

/// The flags that make a question what it is. Two askings with the same flags share a witness's name.
class Flags {
public:
  /// Ignores a flag that was not given. `name` has no dashes before it, and is empty for an operand.
  Flags& add(std::string_view name, const std::optional<std::string>& value);
  Flags& add_each(std::string_view name, const std::vector<std::string>& values);
  Flags& add_if(std::string_view name, bool given);

  std::string words; ///< for a file's name, as in ".of-elite.players-4"
  std::string exact; ///< differs whenever the flags do
};

/// A witness is called STEM.SUBJECT.jsonl. Its header has an `origin`, a hash of the pack's place and the flags. If the
/// name is held by a witness of another origin, or by anything else that may not be replaced, the flags are added to
/// it, and then a number.
class WitnessFolder {
public:
  /// The guard and the pack must outlive this object.
  WitnessFolder(FileGuard& guard, const Pack& pack, std::optional<std::string> folder, std::string stem)
      : guard_(&guard), pack_(&pack), folder_(std::move(folder)), stem_(std::move(stem)) {}

  /// Says where the pack was read. If that was a pipe, each witness gets a copy of it.
  WitnessFolder& of(const parts::File& source);
  /// Saves the pack's text beside each witness.
  void copy_pack(std::string text) { copy_ = std::move(text); }

  /// The witness's path, if it was written.
  std::optional<std::string> save(std::string_view subject, const Flags& flags, const engine::Script& script,
                                  engine::Shows shows);
  /// The same for a trace that is too long to hold. `write_rest` writes the lines after the header.
  std::optional<std::string> save(std::string_view subject, const Flags& flags, std::string header,
                                  const std::function<void(OutputFile&)>& write_rest);

  [[nodiscard]] const std::vector<std::string>& problems() const { return problems_; }

  /// A failed write is an error only if the user named the folder.
  [[nodiscard]] Status status() const { return folder_ && !problems_.empty() ? Status::unusable : Status::ok; }

private:
  enum class Holder { nobody, same, other };

  [[nodiscard]] Holder holder_of(const std::string& path, std::string_view origin) const;
  [[nodiscard]] std::string choose_name(std::string_view subject, const Flags& flags, std::string_view origin) const;

  FileGuard* guard_;
  const Pack* pack_;
  std::optional<std::string> folder_;
  std::string stem_;
  std::string source_; ///< tells the pack from others with its stem
  std::optional<std::string> copy_;
  std::vector<std::string> problems_;
};

void report_problems(const Console& console, const std::vector<std::string>& problems, Status status);

/// Where a witness's copy of its pack is.
std::string pack_beside(const std::string& trace);

/// The words that name a pack in a command, quoted for a shell.
std::string pack_words(const std::string& pack_path, const std::optional<std::string>& root);

/// The `muster replay` command for a witness. For a pack that came from a pipe it names the witness's copy.
std::string replay_command(const std::string& pack_path, const std::optional<std::string>& root,
                           const std::string& witness_path);

} // namespace muster::cli
