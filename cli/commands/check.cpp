#include "commands.hpp"

#include "cli/card/check_pack.hpp"
#include "cli/files.hpp"
#include "cli/formats/formats.hpp"
#include "cli/load.hpp"
#include "cli/output/guard.hpp"
#include "cli/parallel.hpp"
#include "cli/witnesses.hpp"
#include "content/text.hpp"
#include "watch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace muster::cli {
namespace {

constexpr Int most_shards = 1'000'000;

/// The indexes of the files that this shard checks. Dealing them out in turn spreads a folder of large packs.
std::vector<std::size_t> share_of(std::size_t files, const OptionValue& shard) {
  Int first = 1;
  Int shards = 1;
  if (shard) {
    const std::size_t slash = shard->find('/');
    if (slash == std::string::npos) throw Unusable("--shard takes I/N, such as 2/4, not " + content::ticked(*shard));
    shards = whole_number("the N of --shard I/N", shard->substr(slash + 1), {1, most_shards});
    first = whole_number("the I of --shard I/N", shard->substr(0, slash), {1, shards});
  }
  std::vector<std::size_t> share;
  for (std::size_t index = index_of(first - 1); index < files; index += index_of(shards)) share.push_back(index);
  return share;
}

std::string report_of(const Checked& checked, const CheckCommand& command, const Console& console) {
  const TextStyle style{console.colour_out, command.coverage};
  if (command.format == Format::sarif) return sarif_report(checked);
  if (command.format == Format::junit) return junit_report(checked);
  if (command.format == Format::github) return github_report(checked, style);
  if (checked.cards.empty() && !checked.unread.empty()) return ""; // the errors are already on stderr
  return command.format == Format::json ? json_report(checked) : text_report(checked.cards, style);
}

} // namespace

Status run(const CheckCommand& command, const Console& console) {
  const std::size_t jobs = job_count(command.jobs);
  CheckOptions options{.properties = test_settings(command.seed, command.runs),
                       .strict = command.strict,
                       .jobs = jobs,
                       .files = console.files,
                       .witness_dir = command.witness_dir,
                       .smt2_dir = command.smt2_dir};
  const Search search = search_of(command.paths, command.excludes, command.root);
  if (command.watch) return watch(command, search, options, console);
  const Found found = find_packs(search);
  // That format has the words in its report, where the runner cannot take a file's name for a command.
  if (command.format != Format::github || found.packs.empty())
    console.err << passed_over_text(found.passed_over, console.colour_err);
  require_packs(found, search);
  for (const FoundPack& pack : found.packs) console.files->protect(pack.files);
  const std::vector<std::string> stems = output_stems(found.paths()); // from all packs, so shards can share a folder
  const std::vector<std::size_t> share = share_of(found.packs.size(), command.shard);
  options.jobs = (jobs + share.size() - 1) / std::max<std::size_t>(share.size(), 1);

  std::vector<std::optional<CheckedPack>> results(share.size());
  for_each_in_parallel(share.size(), jobs, console, [&](std::size_t task) {
    const FoundPack& pack = found.packs[share[task]];
    if (pack.unreadable.empty()) results[task] = check_pack(pack.files, stems[share[task]], options);
  });

  Status status = Status::ok;
  Checked checked{.passed_over = found.passed_over, .strict = command.strict};
  for (std::size_t task = 0; task < share.size(); ++task) {
    if (!results[task]) {
      const FoundPack& pack = found.packs[share[task]];
      print_error(console, pack.unreadable);
      checked.unread.push_back({pack.path, pack.unreadable});
      status = Status::unusable;
      continue;
    }
    report_problems(console, results[task]->problems, results[task]->file_status);
    status = worse(worse(status, results[task]->file_status), status_of(results[task]->card.result));
    checked.cards.push_back(std::move(results[task]->card));
  }
  (command.format == Format::github ? console.raw_out : console.out) << report_of(checked, command, console);
  return status;
}

} // namespace muster::cli
