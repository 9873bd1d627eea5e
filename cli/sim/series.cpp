#include "series.hpp"

#include "cli/files.hpp"
#include "cli/parallel.hpp"
#include "content/text.hpp"
#include "engine/trace/write.hpp"
#include "properties/monitors/monitors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

namespace muster::cli {
namespace {

void write_header(AtomicFile& trace, const Series& series, std::uint64_t seed) {
  trace.write(engine::header_text(series.document.pack, seed, series.plan.difficulty) + '\n');
}

MatchFault route_fault(const Pack& pack, const sim::UnroutedBirth& unrouted, std::uint64_t seed) {
  const Position pos = unrouted.pos;
  return {.id = "route",
          .message = fmt::format("a full path query finds no route for the {} born at [{}, {}, {}]",
                                 content::ticked(pack.kinds[unrouted.kind].name), pos.x, pos.y, pos.z),
          .seed = seed,
          .line = unrouted.input + 1,
          .t = unrouted.t};
}

Outcome play_one(const Series& series, std::uint64_t seed, MatchOutputs outputs) {
  const Pack& pack = series.document.pack;
  Outcome outcome;
  sim::RunCounter counter(pack, series.plan.difficulty);
  properties::Monitors monitors(pack, series.plan.difficulty);
  if (outputs.trace != nullptr) write_header(*outputs.trace, series, seed);

  const auto watch = [&](const engine::Line& line) {
    ++outcome.inputs;
    counter.add(line);
    if (outputs.trace != nullptr) outputs.trace->write(engine::line_text(pack, line) + '\n');
    if (outputs.page != nullptr) outputs.page->record(line);
    for (const properties::Breach& breach : monitors.watch(line)) {
      const std::string id(promise_of(breach.guarantee).id);
      if (std::ranges::count(outcome.faults, id, &MatchFault::id) > 0) continue;
      const bool waived = std::ranges::count(series.document.waivers, id, &content::Waiver::id) > 0;
      outcome.faults.push_back({id, breach.message, seed, outcome.inputs + 1, line.totals.t, waived});
      if (outputs.page != nullptr) outputs.page->mark({id, breach.message, waived});
    }
    return true;
  };
  const sim::HostLog log = sim::play_match(pack, series.stage, series.plan, seed, watch);

  if (log.unrouted) outcome.faults.push_back(route_fault(pack, *log.unrouted, seed));
  outcome.sheets = sim::sheets_of(pack, counter.counts(), log);
  outcome.most_alive = counter.counts().most_alive;
  outcome.refused = counter.counts().refused;
  const sim::Spending& spending = counter.counts().spending;
  outcome.opportunities = sim::opportunities_of(spending);
  outcome.without_area = spending.skipped[index_of(SkipReason::no_area)];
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

Outcome play_series(const Series& series, MatchOutputs outputs, std::size_t jobs, const Console& console) {
  Outcome total;
  std::mutex mutex;
  // Floating-point sums depend on their order, so matches are added in order, whichever finishes first.
  std::map<std::size_t, Outcome> waiting;
  std::size_t added = 0;
  const auto play = [&](std::size_t run) {
    Outcome outcome = play_one(series, series.seed + run, run == 0 ? outputs : MatchOutputs{});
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
  AtomicFile trace(path, Existing::replace);
  write_header(trace, series, fault.seed);
  Int written = 1;
  sim::play_match(pack, series.stage, series.plan, fault.seed, [&](const engine::Line& line) {
    trace.write(engine::line_text(pack, line) + '\n');
    return ++written < fault.line;
  });
  trace.finish();
}

} // namespace muster::cli
