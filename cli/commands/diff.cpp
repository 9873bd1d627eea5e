#include "commands.hpp"

#include "cli/diff/compare.hpp"
#include "cli/diff/run.hpp"
#include "cli/formats/changes.hpp"
#include "cli/output/file.hpp"
#include "cli/revision.hpp"
#include "content/compile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace muster::cli {
namespace {

Version version_of(parts::PackFiles files, parts::Reading reading) {
  return {std::move(files), std::move(*reading.document), std::move(reading.text)};
}

Version load_version(parts::PackFiles files, const Console& console) {
  parts::Reading reading = load_reading(files, console);
  return version_of(std::move(files), std::move(reading));
}

/// Compares the versions, and writes the page if one is asked for.
Compared compare_and_draw(Both<Version>& versions, const DiffCommand& command, const DiffOptions& options,
                          const Console& console) {
  // Opened first, so that a bad path is reported before any work is done.
  std::optional<OutputFile> html(console.files->claim_if("--html", command.html, "the page"));
  Compared compared = compare_versions(versions, options, console);
  if (html) {
    html->write(changes_html(compared.comparison, compared.curves));
    html->finish();
  }
  return compared;
}

Status diff_two(const DiffCommand& command, const DiffOptions& options, const Console& console) {
  if (command.paths.size() != 2 || !command.excludes.empty())
    throw Unusable("diff takes two packs, OLD and NEW, or else --git REF with any packs, folders and --exclude");
  Both<Version> versions{load_version(open_pack(command.paths[0], command.root), console),
                         load_version(open_pack(command.paths[1], command.root), console)};
  const auto [comparison, curves, status] = compare_and_draw(versions, command, options, console);
  if (command.format == Format::json) {
    console.out << printed(changes_json(comparison));
  } else {
    console.out << (command.format == Format::markdown ? changes_markdown(comparison)
                                                       : changes_text(comparison, console.colour_out));
  }
  return status;
}

/// The files that differ, or that only one version has. They are matched by their paths from the pack's folder.
std::vector<ChangedFile> changed_files(const parts::PackFiles& before, const parts::PackFiles& after) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::path(after.path()).parent_path();
  const fs::path old_folder = fs::path(before.path()).parent_path();
  std::map<fs::path, const parts::File*> old_files;
  for (const parts::File& file : before.files)
    old_files[(folder / fs::path(file.path).lexically_proximate(old_folder)).lexically_normal()] = &file;
  std::vector<ChangedFile> changed;
  for (const parts::File& file : after.files) {
    const auto old_file = old_files.extract(fs::path(file.path).lexically_normal());
    if (!old_file || old_file.mapped()->bytes != file.bytes) changed.push_back({file.path, file.layer > 0});
  }
  for (const auto& [path, file] : old_files) changed.push_back({path.generic_string(), file->layer > 0});
  return changed;
}

/// Compares each pack with what it was at a revision.
class Review {
public:
  Review(const DiffCommand& command, const DiffOptions& options, const Console& console)
      : command_(command), options_(options), console_(console) {}

  Status run() {
    Search search = search_of(command_.paths.empty() ? std::vector<std::string>{"."} : command_.paths,
                              command_.excludes, command_.root);
    std::map<std::string, parts::PackFiles> old_packs = packs_at_revision(*command_.git, search);
    search.skips_missing = true;
    const Found found = find_packs(search);
    console_.err << passed_over_text(found.passed_over, console_.colour_err);
    for (const PassedOver& file : found.passed_over) console_.files->protect(file.path, "a file among the packs");
    if (old_packs.empty()) require_packs(found, search);
    if (command_.html && found.packs.size() != 1) throw Unusable("--html draws one pack: name only that one");
    for (const FoundPack& pack : found.packs) {
      auto old_pack = old_packs.extract(pack.path);
      packs_.push_back({pack.path, Fate::malformed});
      try {
        if (!pack.unreadable.empty()) throw Unusable(pack.unreadable);
        review(old_pack ? &old_pack.mapped() : nullptr, load_version(pack.files, console_), packs_.back());
      } catch (const Unusable& problem) {
        print_error(console_, problem.what());
        status_ = Status::unusable;
      }
    }
    for (const auto& [path, files] : old_packs) packs_.push_back({path, Fate::removed});
    console_.out << review_report(*command_.git, packs_, command_.format, console_.colour_out);
    return status_;
  }

private:
  void review(parts::PackFiles* old_files, Version after, Reviewed& reviewed) {
    parts::Reading old_reading = old_files != nullptr ? parts::read(*old_files) : parts::Reading{};
    if (!old_reading.document) {
      reviewed.fate = old_files != nullptr ? Fate::mended : Fate::added;
      reviewed.verdict = check_pack(after.files, "", options_.check).card.result;
      status_ = worse(status_, status_of(*reviewed.verdict));
      return;
    }
    std::vector<ChangedFile> files = changed_files(*old_files, after.files);
    Both<Version> versions{version_of(std::move(*old_files), std::move(old_reading)), std::move(after)};
    const bool is_same = field_changes(versions).empty() && content::compile_json(versions.before.document.pack) ==
                                                                content::compile_json(versions.after.document.pack);
    reviewed.fate = is_same ? Fate::unchanged : Fate::changed;
    if (is_same && !command_.html) return;
    Compared compared = compare_and_draw(versions, command_, options_, console_);
    compared.comparison.files = std::move(files);
    status_ = worse(status_, compared.status);
    reviewed.verdict = compared.comparison.verdicts.after;
    reviewed.comparison = std::move(compared.comparison);
  }

  const DiffCommand& command_;
  const DiffOptions& options_;
  const Console& console_;
  std::vector<Reviewed> packs_;
  Status status_ = Status::ok;
};

} // namespace

Status run(const DiffCommand& command, const Console& console) {
  const DiffOptions options = diff_options(command);
  return command.git ? Review(command, options, console).run() : diff_two(command, options, console);
}

} // namespace muster::cli
