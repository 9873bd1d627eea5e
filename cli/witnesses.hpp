// Saves witnesses as traces. If a witness cannot be saved, its answer is still printed.
#pragma once

#include "console.hpp"
#include "engine/trace/run.hpp"
#include "engine/trace/shows.hpp"

#include <optional>
#include <string>
#include <vector>

namespace muster::cli {

class WitnessFolder {
public:
  /// The default folder is `out`. The pack must outlive this object.
  WitnessFolder(const Pack& pack, std::optional<std::string> folder, std::string stem)
      : pack_(&pack), folder_(std::move(folder)), stem_(std::move(stem)) {}

  /// The path of STEM.`subject`.jsonl, if it was written.
  std::optional<std::string> save(std::string_view subject, const engine::Script& script, engine::Shows shows);

  [[nodiscard]] const std::vector<std::string>& problems() const { return problems_; }

  /// A failed write is an error only if the user named the folder.
  [[nodiscard]] Status status() const { return folder_ && !problems_.empty() ? Status::unusable : Status::ok; }

private:
  const Pack* pack_;
  std::optional<std::string> folder_;
  std::string stem_;
  std::vector<std::string> problems_;
};

void report_problems(const Console& console, const std::vector<std::string>& problems, Status status);

/// Changes with the `expect`, `waive` and `warn` of a pack's text, which `pack_hash` leaves out, and with nothing else.
std::string checks_hash(std::string_view pack_text);

/// The words that name a pack in a command, quoted for a shell.
std::string pack_words(const std::string& pack_path, const std::optional<std::string>& root);

/// The `muster replay` command for a witness.
std::string replay_command(const std::string& pack_path, const std::optional<std::string>& root,
                           const std::string& witness_path);

} // namespace muster::cli
