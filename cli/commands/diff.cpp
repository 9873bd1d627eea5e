#include "commands.hpp"

#include "cli/card/check_pack.hpp"
#include "cli/diff/compare.hpp"
#include "cli/diff/pace.hpp"
#include "cli/files.hpp"
#include "cli/formats/changes.hpp"
#include "cli/load.hpp"
#include "cli/parallel.hpp"
#include "content/compile.hpp"
#include "solver/questions/questions.hpp"
#include "solver/smt/watch.hpp"

#include <algorithm>
#include <atomic>
#include <fmt/core.h>
#include <ostream>

namespace muster::cli {
namespace {

constexpr Millis default_window{5000};

/// Loads one version of the pack. Only the path and text of its card are filled in.
Version version_at(const std::string& path, const Console& console) {
  content::Reading reading = load_reading(path, console);
  return {std::move(*reading.document), {.path = path, .text = std::move(reading.text)}};
}

/// How many questions of each topic to ask. The default is lower for a larger pack, where each question costs more.
Int limit_of(const DiffCommand& command, const Packs& packs) {
  if (command.limit) return whole_number("--limit", *command.limit, {1, 1'000'000});
  const std::size_t enemies = std::max({packs.before->kinds.size(), packs.after->kinds.size(), std::size_t{1}});
  return std::clamp<Int>(20'000 / static_cast<Int>(enemies), 40, 200);
}

PaceOptions pace_options(const DiffCommand& command, Sampling sampling) {
  PaceOptions options{sampling};
  if (command.minutes) options.length = match_length(*command.minutes);
  if (command.matches)
    options.matches =
        *command.matches == "0" ? 0 : whole_number("--matches, unless it is 0,", *command.matches, {30, 100'000});
  return options;
}

Figure figure_of(const Pack& pack, const std::optional<Asked>& asked) {
  if (!asked) return {};
  const solver::Bracket answer = solver::answer(pack, asked->question, asked->scope);
  return Range<Int>{answer.low, answer.high};
}

/// Equal brackets are still shown unless they are exact, because the true value may have moved inside them.
bool may_have_changed(const Change& change) {
  const auto* before = std::get_if<Range<Int>>(&change.figures.before);
  const auto* after = std::get_if<Range<Int>>(&change.figures.after);
  const Int none = change.topic == Topic::earliest ? solver::never : 0;
  const auto or_none = [none](const Range<Int>* ends) { return ends != nullptr ? *ends : Range<Int>{none, none}; };
  return or_none(before) != or_none(after) || or_none(after).min != or_none(after).max;
}

Status status_of(const Card& before, const Card& after) {
  const auto newly = [&](Result result, RowVerdict verdict) {
    const auto no_newer = [&](const Row& was, const Row& is) {
      return is.verdict != verdict || was.verdict == verdict;
    };
    return after.result == result &&
           (before.result != result || !std::ranges::equal(before.rows, after.rows, no_newer));
  };
  if (newly(Result::fail, RowVerdict::violated)) return Status::failed;
  return newly(Result::undecided, RowVerdict::unknown) ? Status::undecided : Status::ok;
}

std::string report_of(const Comparison& comparison, Format format, const Console& console) {
  if (format == Format::json) return changes_json(comparison);
  return format == Format::markdown ? changes_markdown(comparison) : changes_text(comparison, console.colour_out);
}

} // namespace

Status run(const DiffCommand& command, const Console& console) {
  const Millis window = command.window ? seconds("--window", *command.window) : default_window;
  const Deadline deadline = deadline_of(command.time_limit);
  const std::size_t jobs = job_count(command.jobs);
  const CheckOptions options{.properties = test_settings(command.seed, command.runs),
                             .strict = command.strict,
                             .jobs = (jobs + 1) / 2,
                             .save_witnesses = false};
  const PaceOptions pace = pace_options(command, {options.properties.seed, jobs});
  protect("--html", command.html, {{"the old pack", command.before}, {"the new pack", command.after}});
  Both<Version> versions{version_at(command.before, console), version_at(command.after, console)};
  const Packs packs{&versions.before.document.pack, &versions.after.document.pack};
  const Int limit = limit_of(command, packs);
  std::optional<AtomicFile> html; // opened first, so that a bad path is reported before any work is done
  if (command.html) html.emplace(*command.html, Existing::write_through);

  Comparison comparison{.paths = {command.before, command.after},
                        .identical = content::compile_json(*packs.before) == content::compile_json(*packs.after)};
  std::vector<Query> queries;
  if (!comparison.identical) {
    compare_odds(packs, comparison);
    queries = queries_for(packs, window, limit, comparison);
  }
  std::ranges::move(field_changes(versions), std::back_inserter(comparison.changes));

  // The two cards take longest, so they go first.
  const std::array cards{&versions.before.card, &versions.after.card};
  std::atomic<Int> cut_short = 0;
  for_each_in_parallel(cards.size() + queries.size(), jobs, console, [&](std::size_t task) {
    if (task < cards.size()) {
      *cards[task] = check_pack(cards[task]->path, cards[task]->text, "", options).card;
      return;
    }
    Query& query = queries[task - cards.size()];
    const solver::Watch watch(deadline);
    if (!solver::out_of_time())
      query.change.figures = {figure_of(*packs.before, query.asked.before), figure_of(*packs.after, query.asked.after)};
    if (watch.has_stopped_work()) ++cut_short;
  });
  if (cut_short > 0)
    comparison.caveats.push_back(fmt::format("the time limit cut short or left out {} of {}", cut_short.load(),
                                             counted(std::ssize(queries), "question")));

  comparison.verdicts = {versions.before.card.result, versions.after.card.result};
  std::ranges::move(card_changes(versions), std::back_inserter(comparison.changes));
  for (Query& query : queries) {
    if (may_have_changed(query.change)) comparison.changes.push_back(std::move(query.change));
  }
  std::ranges::stable_sort(comparison.changes, std::less{}, &Change::topic);
  std::vector<page::ManyMatches> curves;
  if (pace.matches != 0 && (html || !comparison.identical)) curves = compare_pace(packs, pace, comparison);
  console.out << report_of(comparison, command.format, console);
  if (html) {
    html->write(changes_html(comparison, curves));
    html->finish();
  }
  return status_of(versions.before.card, versions.after.card);
}

} // namespace muster::cli
