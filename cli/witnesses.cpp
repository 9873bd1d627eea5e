#include "witnesses.hpp"

#include "content/json/parse.hpp"
#include "engine/trace/write.hpp"
#include "files.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace muster::cli {
namespace {

/// 64-bit FNV-1a, over the value's keys and literals.
void add_to_hash(std::uint64_t& hash, const content::json::Value& value) {
  for (const char byte : fmt::format("{}:{}:{};", value.key, value.text, value.children.size()))
    hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
  for (const content::json::Value* child : value.children) add_to_hash(hash, *child);
}

} // namespace

std::optional<std::string> WitnessFolder::save(std::string_view subject, const engine::Script& script,
                                               engine::Shows shows) {
  std::string path = std::filesystem::path(folder_.value_or("out")) / fmt::format("{}.{}.jsonl", stem_, subject);
  try {
    write_file(path, engine::trace_text(*pack_, script, std::move(shows)));
    return path;
  } catch (const Unusable& problem) {
    problems_.push_back(fmt::format("{}; choose another folder with --witness-dir", problem.what()));
    return std::nullopt;
  }
}

void report_problems(const Console& console, const std::vector<std::string>& problems, Status status) {
  for (const std::string& problem : problems) (status == Status::ok ? print_warning : print_error)(console, problem);
}

std::string checks_hash(std::string_view pack_text) {
  content::json::ValueStore values;
  content::Report report;
  const content::json::Value* root = content::json::parse(pack_text, values, report);
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const char* key : {"expect", "waive", "warn"}) {
    if (const content::json::Value* value = root != nullptr ? root->find(key) : nullptr) add_to_hash(hash, *value);
  }
  return fmt::format("{:016x}", hash);
}

std::string pack_words(const std::string& pack_path, const std::optional<std::string>& root) {
  return shell_path(pack_path) + (root ? " --root " + shell_path(*root) : "");
}

std::string replay_command(const std::string& pack_path, const std::optional<std::string>& root,
                           const std::string& witness_path) {
  return fmt::format("muster replay {} {}", pack_words(pack_path, root), shell_path(witness_path));
}

} // namespace muster::cli
