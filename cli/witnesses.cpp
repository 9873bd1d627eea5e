#include "witnesses.hpp"

#include "engine/trace/write.hpp"
#include "files.hpp"

#include <fmt/core.h>

#include <filesystem>

namespace muster::cli {

std::optional<std::string> WitnessFolder::save(std::string_view subject, const engine::Script& script) {
  std::string path = std::filesystem::path(folder_.value_or("out")) / fmt::format("{}.{}.jsonl", stem_, subject);
  try {
    write_file(path, engine::trace_text(*pack_, script));
    return path;
  } catch (const Unusable& problem) {
    problems_.push_back(fmt::format("{}; choose another folder with --witness-dir", problem.what()));
    return std::nullopt;
  }
}

void report_problems(const Console& console, const std::vector<std::string>& problems, Status status) {
  for (const std::string& problem : problems) (status == Status::ok ? print_warning : print_error)(console, problem);
}

std::string replay_command(const std::string& pack_path, const std::string& witness_path) {
  return fmt::format("muster replay {} {}", shell_word(pack_path), shell_word(witness_path));
}

} // namespace muster::cli
