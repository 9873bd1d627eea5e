#include "series.hpp"

#include "cli/files.hpp"
#include "cli/parallel.hpp"
#include "content/text.hpp"
#include "engine/trace/write.hpp"
#include "properties/monitors/monitors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <numeric>

namespace muster::cli {
namespace {

void write_header(Draft& trace, const Series& series, std::uint64_t seed) {
  trace.write(engine::header_text(series.document.pack, seed, series.plan.difficulty) + '\n');
}

MatchFault stranded_fault(const Pack& pack, const sim::Stranded& stranded, std::uint64_t seed) {
  const Position pos = stranded.pos;
  return {.id = "route",
          .message = fmt::format("a full path query finds no route for the {} born at [{}, {}, {}]",
                                 content::ticked(pack.kinds[stranded.kind].name), pos.x, pos.y, pos.z),
          .seed = seed,
          .line = stranded.input + 1,
          .t = stranded.t};
}

Outcome play_one(const Series& series, std::uint64_t seed, Keepers keepers) {
  const Pack& pack = series.document.pack;
  Outcome outcome;
  sim::Tally tally(pack, series.plan.difficulty);
  properties::Monitors monitors(pack, series.plan.difficulty);
  if (keepers.trace != nullptr) write_header(*keepers.trace, series, seed);

  const auto watch = [&](const engine::Line& line) {
    ++outcome.inputs;
    tally.add(line);
    if (keepers.trace != nullptr) keepers.trace->write(engine::line_text(pack, line) + '\n');
    if (keepers.page != nullptr) keepers.page->record(line);
    for (const properties::Breach& breach : monitors.watch(line)) {
      const std::string id(promise_of(breach.guarantee).id);
      if (std::ranges::count(outcome.faults, id, &MatchFault::id) > 0) continue;
      const bool waived = std::ranges::count(series.document.waivers, id, &content::Waiver::id) > 0;
      outcome.faults.push_back({id, breach.message, seed, outcome.inputs + 1, line.totals.t, waived});
      if (keepers.page != nullptr) keepers.page->mark({id, breach.message, waived});
    }
    return true;
  };
  const sim::HostLog log = sim::play_match(pack, series.stage, series.plan, seed, watch);

  if (log.stranded) outcome.faults.push_back(stranded_fault(pack, *log.stranded, seed));
  outcome.sheets = sim::sheets_of(pack, tally.counts(), log);
  outcome.most_alive = tally.counts().most_alive;
  outcome.refused = tally.counts().refused;
  const auto& skipped = tally.counts().skipped;
  outcome.opportunities = std::accumulate(skipped.begin(), skipped.end(), tally.counts().purchases);
  outcome.without_area = skipped[index_of(SkipReason::no_area)];
  outcome.host = log.counts;
  return outcome;
}

void add(Outcome& total, const Outcome& run) {
  sim::add_sheets(total.sheets, run.sheets);
  for (const MatchFault& fault : run.faults) {
    const auto known = std::ranges::find(total.faults, fault.id, &MatchFault::id);
    if (known == total.faults.end()) {
      total.faults.push_back(fault);
    } else {
      ++known->runs;
    }
  }
  total.inputs += run.inputs;
  total.most_alive = std::max(total.most_alive, run.most_alive);
  total.refused += run.refused;
  total.opportunities += run.opportunities;
  total.without_area += run.without_area;
  total.host = total.host + run.host;
}

} // namespace

Outcome play_series(const Series& series, Keepers keepers, std::size_t jobs, const Console& console) {
  Outcome total;
  std::mutex mutex;
  // Sums of reals depend on their order, so a match that ends early waits for those before it.
  std::map<std::size_t, Outcome> waiting;
  std::size_t added = 0;
  const auto play = [&](std::size_t run) {
    Outcome outcome = play_one(series, series.seed + run, run == 0 ? keepers : Keepers{});
    const std::scoped_lock lock(mutex);
    waiting.emplace(run, std::move(outcome));
    for (; waiting.contains(added); ++added) add(total, waiting.extract(added).mapped());
  };
  for_each_in_parallel(index_of(series.runs), jobs, console, play, "played");
  total.sheets = sim::pruned(std::move(total.sheets));
  return total;
}

void write_witness(const Series& series, const MatchFault& fault, const std::string& path) {
  const Pack& pack = series.document.pack;
  Draft trace(path, Existing::replace);
  write_header(trace, series, fault.seed);
  Int written = 1;
  sim::play_match(pack, series.stage, series.plan, fault.seed, [&](const engine::Line& line) {
    trace.write(engine::line_text(pack, line) + '\n');
    return ++written < fault.line;
  });
  trace.finish();
}

} // namespace muster::cli
