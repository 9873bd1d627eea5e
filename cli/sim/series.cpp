#include "series.hpp"

#include "cli/breaches.hpp"
#include "cli/chance/charts.hpp"
#include "cli/output/file.hpp"
#include "cli/parallel.hpp"
#include "content/text.hpp"
#include "engine/trace/write.hpp"
#include "options.hpp"
#include "properties/monitors/monitors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

namespace muster::cli {
namespace {

MatchFault route_fault(const Pack& pack, const sim::UnroutedBirth& unrouted, std::uint64_t seed) {
  const Position pos = unrouted.pos;
  return {.id = "route",
          .message = fmt::format("a full path query finds no route for the {} born at [{}, {}, {}]",
                                 content::ticked(pack.kinds[unrouted.kind].name), pos.x, pos.y, pos.z),
          .seed = seed,
          .line = unrouted.input + 1,
          .t = unrouted.t,
          .cause = "the stage's quick test of a route accepted the place, and the two should agree",
          .fix = "look at the mesh round that position, and report it as a fault in Muster if nothing is amiss there"};
}

Outcome play_one(const Series& series, std::uint64_t seed, const MatchOutputs& outputs) {
  const Pack& pack = series.document.pack;
  Outcome outcome;
  quick::Census& census = outcome.censuses.emplace_back(series.plan.length);
  sim::RunCounter counter(pack, series.plan.difficulty);
  properties::Monitors monitors(pack, series.plan.difficulty);
  if (outputs.trace != nullptr) outputs.trace->write(engine::header_text(pack, seed, series.plan.difficulty) + '\n');

  const auto watch = [&](const engine::Line& line) {
    ++outcome.inputs;
    counter.add(line);
    census.take(line.totals);
    if (outputs.trace != nullptr) outputs.trace->write(engine::line_text(pack, line) + '\n');
    if (outputs.page != nullptr) outputs.page->record(line);
    for (const properties::Breach& breach : monitors.watch(line)) {
      const std::string id(promise_of(breach.guarantee).id);
      if (std::ranges::count(outcome.faults, id, &MatchFault::id) > 0) continue;
      const bool waived = std::ranges::count(series.document.waivers, id, &content::Waiver::id) > 0;
      outcome.faults.push_back({id, breach.message, seed, outcome.inputs + 1, line.totals.t, waived});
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

Outcome play_later(const Series& series, std::uint64_t seed, const TraceFiles* traces) {
  std::optional<OutputFile> trace(traces != nullptr ? traces->claim(seed) : std::nullopt);
  Outcome outcome = play_one(series, seed, {trace ? &*trace : nullptr});
  if (trace) trace->finish();
  return outcome;
}

/// Plays the fault's match again, as far as the fault, because the advice may depend on the director's state there.
void add_advice(const Series& series, MatchFault& fault) {
  if (!find_guarantee(fault.id)) return;
  engine::Run run(series.document.pack, fault.seed, series.plan.difficulty);
  BreachAdviser adviser(series.document);
  Int number = 1;
  sim::play_match(series.document.pack, series.stage, series.plan, fault.seed, [&](const engine::Line& line) {
    adviser.follow(run.play(line.in));
    return ++number < fault.line;
  });
  solver::Advice advice = adviser.advice_on(fault.id, run.snapshot());
  fault.cause = std::move(advice.cause);
  fault.fix = std::move(advice.help);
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
  if (total.censuses.size() < most_censuses) total.censuses.push_back(run.censuses.front());
  total.inputs += run.inputs;
  total.most_alive = std::max(total.most_alive, run.most_alive);
  total.refused += run.refused;
  total.opportunities += run.opportunities;
  total.without_area += run.without_area;
  total.host = total.host + run.host;
}

} // namespace

Outcome play_series(const Series& series, const MatchOutputs& outputs, std::size_t jobs, const Console& console) {
  Outcome total;
  std::mutex mutex;
  // Floating-point sums depend on their order, so matches are added in order, whichever finishes first.
  std::map<std::size_t, Outcome> waiting;
  std::size_t added = 0;
  const auto play = [&](std::size_t run) {
    Outcome outcome =
        run == 0 ? play_one(series, series.seed, outputs) : play_later(series, series.seed + run, outputs.later_traces);
    const std::scoped_lock lock(mutex);
    waiting.emplace(run, std::move(outcome));
    for (; waiting.contains(added); ++added) add(total, waiting.extract(added).mapped());
  };
  for_each_in_parallel(index_of(series.runs), jobs, console, play, "played");
  total.sheets = sim::pruned(std::move(total.sheets));
  for (MatchFault& fault : total.faults) add_advice(series, fault);
  return total;
}

void record_match(const Series& series, std::uint64_t seed, const std::vector<MatchFault>& faults,
                  page::Recorder& recorder) {
  properties::Monitors monitors(series.document.pack, series.plan.difficulty);
  Int number = 1;
  sim::play_match(series.document.pack, series.stage, series.plan, seed, [&](const engine::Line& line) {
    recorder.record(line);
    ++number;
    const std::vector<properties::Breach> breaches = monitors.watch(line);
    for (const MatchFault& fault : faults) {
      // A waived guarantee may have broken first in an earlier match, at another line.
      const auto breach = std::ranges::find(
          breaches, fault.id, [](const properties::Breach& each) { return promise_of(each.guarantee).id; });
      if (breach == breaches.end() && (fault.seed != seed || fault.line != number)) continue;
      recorder.mark(
          {fault.id, breach != breaches.end() ? breach->message : fault.message, fault.waived, fault.cause, fault.fix});
    }
    return true;
  });
}

void save_witness(const Series& series, MatchFault& fault, WitnessFolder& folder, const Flags& flags) {
  const Pack& pack = series.document.pack;
  const engine::Shows shows{engine::Gravity::error, fault.id, fault.message, fault.cause, fault.fix, fault.line};
  const auto write_rest = [&](OutputFile& trace) {
    Int written = 1;
    sim::play_match(pack, series.stage, series.plan, fault.seed, [&](const engine::Line& line) {
      trace.write(engine::line_text(pack, line) + '\n');
      return ++written < fault.line;
    });
  };
  fault.witness = folder.save("sim-" + fault.id, flags,
                              engine::header_text(pack, fault.seed, series.plan.difficulty, shows), write_rest);
}

} // namespace muster::cli
