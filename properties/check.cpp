#include "check.hpp"

#include "hosts/generated.hpp"
#include "hosts/scripted.hpp"
#include "shrink.hpp"
#include "twins.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// While a required situation or a witness is missing, up to this many times the hosts that were asked for are played.
constexpr Int extra_hosts_factor = 3;

/// Steps are slower in a long or crowded run. For every so many steps or living enemies, shrinking pays for each step
/// once more.
constexpr Int steps_per_extra_cost = 200;
constexpr Int enemies_per_extra_cost = 10;

struct PackTest {
  const Pack& pack;
  Results results;
  Coverage coverage;
  Coverage required; ///< how many scripted hosts are sure to reach each situation
};

Tested& tested_of(PackTest& test, Guarantee guarantee) { return test.results.guarantees[index_of(guarantee)]; }

/// The property that the monitors find nothing of one kind: `breach_of` or `concession_of` the guarantee.
Property monitors_find_no(decltype(&MonitoredRun::breach_of) finding, Guarantee guarantee) {
  return [=](const Pack& pack, const Recording& recording) {
    MonitoredRun run(pack, recording.seed, recording.difficulty);
    const std::optional<FirstBreach>& found = (run.*finding)(guarantee);
    PropertyResult result;
    while (result.inputs_used < recording.inputs.size() && !found) run.replay(recording.inputs[result.inputs_used++]);
    result.steps = run.steps();
    result.alive = alive(run.world());
    if (found) result.failure = Failure{found->message, script_of(run.recording())};
    return result;
  };
}

/// Absent if the property holds for the recording.
std::optional<Failure> shrunk_failure(const Pack& pack, const Recording& recording, const Property& property) {
  const std::optional<Recording> smallest = shrink(pack, recording, [&](const Recording& candidate) {
    const PropertyResult result = property(pack, candidate);
    Attempt attempt{.cost = (result.steps + 1) *
                            (1 + result.steps / steps_per_extra_cost + result.alive / enemies_per_extra_cost)};
    if (result.failure) attempt.failing.emplace(candidate).inputs.resize(result.inputs_used);
    return attempt;
  });
  return smallest ? property(pack, *smallest).failure : std::nullopt;
}

/// Two runs whose opportunities differ with the kills, where the monitors can also tell from the first run alone.
PropertyResult kills_move_no_opportunity(const Pack& pack, const Recording& recording) {
  PropertyResult result = compare_without_kills(pack, recording);
  if (result.failure && !first_breach(pack, result.failure->script, Guarantee::earned_space)) result.failure.reset();
  return result;
}

/// Twins whose opportunities differ with the kills show adaptation too. The runs that show `after_purchase` must fill
/// the limit, so they are slow to shrink, and one witness serves for both guarantees.
std::optional<Failure> shared_witness(PackTest& test) {
  const std::optional<Failure>& witness = tested_of(test, Guarantee::earned_space).witness;
  const bool serves = witness && std::ranges::count(additions_of(test.pack), Addition::after_purchase) > 0 &&
                      first_breach(test.pack, witness->script, Guarantee::no_adaptation);
  return serves ? witness : std::nullopt;
}

/// If a run gives up a guarantee and no field of the pack accounts for that, the guarantee has failed. So the monitors
/// check `concessions_of` too.
void seek_witness(PackTest& test, const MonitoredRun& run, Guarantee guarantee) {
  Tested& tested = tested_of(test, guarantee);
  std::optional<Failure>& found = tested.concessions.empty() ? tested.failure : tested.witness;
  if (found || !run.concession_of(guarantee)) return;
  if (guarantee == Guarantee::no_adaptation && !tested.concessions.empty()) found = shared_witness(test);
  if (found) return;
  const bool needs_twin = guarantee == Guarantee::earned_space && !tested.concessions.empty();
  found = shrunk_failure(test.pack, run.recording(),
                         needs_twin ? kills_move_no_opportunity
                                    : monitors_find_no(&MonitoredRun::concession_of, guarantee));
}

void add_run(PackTest& test, const MonitoredRun& run) {
  ++test.results.runs;
  test.results.steps += run.steps();
  for (const SituationRow& row : situations) test.coverage[row.situation] += run.coverage()[row.situation];

  for (Tested& tested : test.results.guarantees) {
    seek_witness(test, run, tested.guarantee);
    if (tested.failure || !run.breach_of(tested.guarantee)) continue;
    tested.failure =
        shrunk_failure(test.pack, run.recording(), monitors_find_no(&MonitoredRun::breach_of, tested.guarantee));
  }
}

void play_twins(PackTest& test, const Recording& recording, const Twin& twin) {
  Tested& tested = tested_of(test, twin.guarantee);
  if (tested.failure || !tested.concessions.empty()) return;
  const PropertyResult result = twin.compare(test.pack, recording);
  test.results.steps += result.steps;
  if (result.failure) tested.failure = shrunk_failure(test.pack, recording, twin.compare);
}

bool something_is_missing(const PackTest& test) {
  const auto is_unreached = [&](const SituationRow& row) {
    return test.required[row.situation] > 0 && test.coverage[row.situation] == 0;
  };
  const auto lacks_witness = [](const Tested& tested) { return !tested.concessions.empty() && !tested.witness; };
  return std::ranges::any_of(situations, is_unreached) || std::ranges::any_of(test.results.guarantees, lacks_witness);
}

void add_scripted_host(PackTest& test, const ScriptedHost& host, std::uint64_t seed) {
  const MonitoredRun run = play_scripted_host(test.pack, host, seed);
  add_run(test, run);
  for (const Situation situation : host.reaches) ++test.required[situation];
  // Only a twin run can judge a move within a region, so reaching that situation is of no use without one.
  if (std::ranges::count(host.reaches, Situation::move_in_region) > 0) {
    play_twins(test, run.recording(), {Guarantee::no_hidden_tracking, compare_with_players_elsewhere});
  }
}

} // namespace

bool covered(const Tested& tested) {
  return std::ranges::all_of(tested.situations,
                             [](const Reached& reached) { return !reached.required || reached.times > 0; });
}

Results test_pack(const Pack& pack, const Settings& settings) {
  PackTest test{pack};
  for (const Promise& promise : promises) test.results.guarantees.push_back({promise.guarantee});
  for (Concession& concession : concessions_of(pack)) {
    tested_of(test, concession.guarantee).concessions.push_back(std::move(concession));
  }

  for (const ScriptedHost& host : scripted_hosts_for(pack)) add_scripted_host(test, host, settings.seed);

  const Int count = std::max<Int>(settings.runs, std::ssize(pack.stages));
  for (Int index = 0; index < count || (index / extra_hosts_factor < count && something_is_missing(test)); ++index) {
    const MonitoredRun run = play_host(pack, {settings.seed, index});
    add_run(test, run);
    play_twins(test, run.recording(), twins[index_of(index) % twins.size()]);
  }

  const Additions additions = additions_of(pack);
  for (const SituationRow& row : situations) {
    if (row.needs && std::ranges::count(additions, *row.needs) == 0) continue;
    tested_of(test, row.guarantee)
        .situations.push_back({std::string(row.text), test.coverage[row.situation], test.required[row.situation] > 0});
  }
  return std::move(test.results);
}

} // namespace muster::properties
