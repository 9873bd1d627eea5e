#include "run.hpp"

#include "cli/parallel.hpp"
#include "compare.hpp"
#include "content/compile.hpp"
#include "solver/questions/questions.hpp"
#include "solver/smt/watch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

namespace muster::cli {
namespace {

constexpr Millis default_window{5000};

/// How many questions of each topic to ask. The default is lower for a larger pack, where each question costs more.
Int usual_limit(const Packs& packs) {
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

} // namespace

DiffOptions diff_options(const DiffCommand& command) {
  const std::size_t jobs = job_count(command.jobs);
  const CheckOptions check{
      .properties = test_settings(command.seed, command.runs), .strict = command.strict, .jobs = (jobs + 1) / 2};
  return {.window = command.window ? seconds("--window", *command.window) : default_window,
          .limit =
              command.limit ? std::optional(whole_number("--limit", *command.limit, {1, 1'000'000})) : std::nullopt,
          .deadline = deadline_of(command.time_limit),
          .jobs = jobs,
          .check = check,
          .pace = pace_options(command, {check.properties.seed, jobs}),
          .wants_curves = command.html.has_value()};
}

Compared compare_versions(Both<Version>& versions, const DiffOptions& options, const Console& console) {
  const Packs packs{&versions.before.document.pack, &versions.after.document.pack};
  Comparison comparison{.paths = {versions.before.files.path(), versions.after.files.path()},
                        .identical = content::compile_json(*packs.before) == content::compile_json(*packs.after)};
  std::vector<Query> queries;
  if (!comparison.identical) {
    compare_odds(packs, comparison);
    queries = queries_for(packs, options.window, options.limit.value_or(usual_limit(packs)), comparison);
  }
  std::ranges::move(field_changes(versions), std::back_inserter(comparison.changes));

  // The two cards take longest, so they go first.
  const std::array both{&versions.before, &versions.after};
  std::atomic<Int> cut_short = 0;
  for_each_in_parallel(both.size() + queries.size(), options.jobs, console, [&](std::size_t task) {
    if (task < both.size()) {
      both[task]->card = check_pack(both[task]->files, "", options.check).card;
      return;
    }
    Query& query = queries[task - both.size()];
    const solver::Watch watch(options.deadline);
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
  if (options.pace.matches != 0 && (options.wants_curves || !comparison.identical))
    curves = compare_pace(packs, options.pace, comparison);
  return {std::move(comparison), std::move(curves), status_of(versions.before.card, versions.after.card)};
}

} // namespace muster::cli
