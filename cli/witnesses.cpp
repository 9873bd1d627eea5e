#include "witnesses.hpp"

#include "content/compile.hpp"
#include "engine/trace/write.hpp"
#include "files.hpp"
#include "hashes.hpp"
#include "output/file.hpp"
#include "output/shell.hpp"
#include "parts/read.hpp"

#include <fmt/format.h>

namespace muster::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view origin_field = R"(,"origin":")";

/// A copy of a pack has no signature. It is Muster's if the header of the witness beside it has the pack's hash.
bool is_copy_for(const std::string& path, std::string_view header) {
  std::error_code error;
  const parts::Reading reading = parts::read({{{path, parts::read_bytes(path, error)}}});
  return reading.document && header.find(content::pack_hash(reading.document->pack)) != std::string_view::npos;
}

} // namespace

Flags& Flags::add(std::string_view name, const std::optional<std::string>& value) {
  constexpr std::size_t longest_value = 24;
  constexpr std::size_t longest = 72;
  if (!value) return *this;
  exact += fmt::format("{}={}:{};", name, value->size(), *value);
  const std::string word = fmt::format(".{}{}{}", name, name.empty() || value->empty() ? "" : "-",
                                       plain_name(fs::path(*value).filename().string(), longest_value));
  if (words.size() + word.size() <= longest) words += word;
  return *this;
}

Flags& Flags::add_each(std::string_view name, const std::vector<std::string>& values) {
  for (const std::string& value : values) add(name, value);
  return *this;
}

Flags& Flags::add_if(std::string_view name, bool given) { return given ? add(name, "") : *this; }

WitnessFolder& WitnessFolder::of(const parts::File& source) {
  if (is_lasting(source.path)) {
    // The path is relative, so that a project can be moved or cloned with its witnesses.
    std::error_code ignored;
    const fs::path folder =
        parts::real_path(fs::absolute(fs::path(folder_.value_or(usual_witness_dir)) / ".", ignored));
    source_ = parts::real_path(source.path).lexically_proximate(folder).generic_string();
  } else {
    source_ = source.bytes;
    copy_pack(source.bytes);
  }
  return *this;
}

WitnessFolder::Holder WitnessFolder::holder_of(const std::string& path, std::string_view origin) const {
  if (!guard_->obstacle(path, trace_signature).empty()) return Holder::other;
  std::error_code missing;
  const bool exists = fs::is_regular_file(path, missing);
  const std::string head = exists ? head_of(path) : "";
  if (const std::string copy = pack_beside(path); copy_) {
    if (!guard_->obstacle(copy, {}).empty()) return Holder::other;
    if (const fs::file_status there = fs::symlink_status(copy, missing);
        fs::exists(there) && !(fs::is_regular_file(there) && is_copy_for(copy, head)))
      return Holder::other;
  }
  if (head.find(origin) != std::string::npos) return Holder::same;
  return head.find(origin_field) == std::string::npos ? Holder::nobody : Holder::other; // older releases gave none
}

std::string WitnessFolder::choose_name(std::string_view subject, const Flags& flags, std::string_view origin) const {
  const auto named = [&](std::string_view more) {
    return path_in(folder_.value_or(usual_witness_dir), fmt::format("{}.{}{}.jsonl", stem_, subject, more));
  };
  std::optional<std::string> free;
  for (int number = 0;; ++number) {
    std::string path = named((number > 0 ? flags.words : "") + (number > 1 ? fmt::format(".{}", number) : ""));
    const Holder holder = holder_of(path, origin);
    if (holder == Holder::same) return path;
    if (holder != Holder::nobody) continue;
    if (!free) free = path;
    if (number > 1) return *free; // a later name may still be this question's, though an earlier one has been freed
  }
}

std::optional<std::string> WitnessFolder::save(std::string_view subject, const Flags& flags, std::string header,
                                               const std::function<void(OutputFile&)>& write_rest) {
  const std::string origin =
      fmt::format("{}{}\"", origin_field, hash_of(fmt::format("{}\n{}\n{}", source_, subject, flags.exact)));
  header.insert(header.find(trace_signature.within), origin);
  try {
    for (;;) {
      std::string path = choose_name(subject, flags, origin);
      OutputFile file(guard_->vet("--witness-dir", path));
      std::error_code missing;
      const bool is_new = !fs::exists(path, missing);
      if (holder_of(path, origin) == Holder::other) continue; // another process has just taken the name
      file.write(header + '\n');
      write_rest(file);
      if (is_new && !file.finish_if_new()) continue;
      if (!is_new) file.finish();
      if (copy_) write_file(guard_->vet("--witness-dir", pack_beside(path)), *copy_);
      return path;
    }
  } catch (const Unusable& problem) {
    problems_.push_back(fmt::format("{}; choose another folder with --witness-dir", problem.what()));
    return std::nullopt;
  }
}

std::optional<std::string> WitnessFolder::save(std::string_view subject, const Flags& flags,
                                               const engine::Script& script, engine::Shows shows) {
  const std::string text = engine::trace_text(*pack_, script, std::move(shows));
  const std::size_t end = text.find('\n');
  return save(subject, flags, text.substr(0, end),
              [&](OutputFile& file) { file.write(std::string_view(text).substr(end + 1)); });
}

void report_problems(const Console& console, const std::vector<std::string>& problems, Status status) {
  for (const std::string& problem : problems) (status == Status::ok ? print_warning : print_error)(console, problem);
}

std::string pack_beside(const std::string& trace) {
  fs::path path = trace;
  if (path.extension() == ".gz") path.replace_extension();
  return path.replace_extension(".pack.json").generic_string();
}

std::string pack_words(const std::string& pack_path, const std::optional<std::string>& root) {
  return shell_path(pack_path) + (root ? " --root " + shell_path(*root) : "");
}

std::string replay_command(const std::string& pack_path, const std::optional<std::string>& root,
                           const std::string& witness_path) {
  return fmt::format("muster replay {} {}",
                     is_lasting(pack_path) ? pack_words(pack_path, root) : shell_path(pack_beside(witness_path)),
                     shell_path(witness_path));
}

} // namespace muster::cli
