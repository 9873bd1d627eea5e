// Twin runs that compare opportunities and purchases.
#include "twins.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace muster::properties {
namespace {

/// Drops what could mean something else in the twin: stale ids could name a living enemy, and rolls could be illegal.
/// Sight and attacks are dropped too, since they have no part in purchasing.
std::optional<RecordedInput> for_purchasing(RecordedInput recorded) {
  if (recorded.ignored || is_a<input::Observe, input::Attack>(recorded)) return std::nullopt;
  recorded.input.rolls.reset();
  return recorded;
}

bool has_opportunity(const engine::Line& line) {
  return find_event<event::Purchased>(line) != nullptr || find_event<event::Skipped>(line) != nullptr;
}

bool same_times(const engine::Line& a, const engine::Line& b) { return has_opportunity(a) == has_opportunity(b); }

/// Ids are not compared, since they depend on what was bought and requested earlier.
bool same_outcome(const engine::Line& a, const engine::Line& b) {
  if (a.totals != b.totals || !same_times(a, b)) return false;
  const auto* first = find_event<event::Purchased>(a);
  const auto* second = find_event<event::Purchased>(b);
  if (first == nullptr || second == nullptr) return first == second;
  return first->choice == second->choice && first->area == second->area &&
         std::ranges::equal(first->members, second->members, {}, &event::Member::kind, &event::Member::kind);
}

struct TwinRuns {
  const Pack& pack;
  const Recording& recording;
  MonitoredRun run{pack, recording.seed, recording.difficulty};
  MonitoredRun twin{pack, recording.seed, recording.difficulty};
  std::size_t next = 0; ///< an index into the recording's inputs
};

struct Comparison {
  const engine::Line* (*play_twin)(MonitoredRun&, const RecordedInput&);
  bool (*agree)(const engine::Line&, const engine::Line&);
  std::string_view message;
};

PropertyResult in_lockstep(TwinRuns pair, const Comparison& comparison) {
  std::optional<Failure> failure;
  while (!failure && pair.next < pair.recording.inputs.size()) {
    const std::optional<RecordedInput> recorded = for_purchasing(pair.recording.inputs[pair.next++]);
    if (!recorded) continue;
    const engine::Line* line = pair.run.replay(*recorded);
    const engine::Line* twin_line = comparison.play_twin(pair.twin, *recorded);
    if (line == nullptr || twin_line == nullptr || comparison.agree(*line, *twin_line)) continue;
    failure = Failure{fmt::format("at {} ms, {}", line->totals.t.value, comparison.message),
                      script_of(pair.run.recording()), script_of(pair.twin.recording())};
  }
  return {std::move(failure), pair.run.steps() + pair.twin.steps(), pair.next};
}

const engine::Line* unchanged(MonitoredRun& twin, const RecordedInput& recorded) { return twin.replay(recorded); }

const engine::Line* without_kills(MonitoredRun& twin, const RecordedInput& recorded) {
  const bool ordinary_death = recorded.ranks.size() == 1 && !recorded.ranks[0].second.in_family;
  return ordinary_death ? nullptr : twin.replay(recorded);
}

const engine::Line* with_party_unharmed(MonitoredRun& twin, const RecordedInput& recorded) {
  const auto* party = std::get_if<input::Party>(&recorded.input.action);
  if (party == nullptr || std::ranges::none_of(party->players, &Player::alive)) return twin.replay(recorded);
  input::Party together = *party;
  for (Player& player : together.players) player = {player.id, LifeId{1}, true, {}, AreaId{1}};
  return &twin.play(std::move(together));
}

/// Cuts an advance into slices, of which all but the last end before an opportunity can be due.
const engine::Line* in_slices(MonitoredRun& twin, const RecordedInput& recorded) {
  const auto* advance = std::get_if<input::Advance>(&recorded.input.action);
  const World& world = twin.world();
  if (advance == nullptr || advance->ms > limits::run_time - world.now) return twin.replay(recorded);
  const Millis end = world.now + advance->ms;
  const Millis quiet = (std::min(end, world.interval.due.min) - world.now) - Millis{1};
  if (quiet > Millis{0}) {
    const Millis third{quiet.value / 3};
    for (const Millis slice : {Millis{1}, third, quiet - third - Millis{1}}) {
      if (slice > Millis{0}) twin.play(input::Advance{slice});
    }
  }
  return &twin.play(input::Advance{end - world.now});
}

/// Plays up to boss entry with every placement failing, which leaves a bank, a timer and a queue but no survivor.
void build_a_past(TwinRuns& pair) {
  while (pair.next < pair.recording.inputs.size() && !pair.run.world().boss_entry) {
    std::optional<RecordedInput> recorded = for_purchasing(pair.recording.inputs[pair.next++]);
    if (recorded && is_a<input::Placed>(*recorded)) recorded->input.action = input::PlacementFailed{};
    if (recorded) pair.run.replay(*recorded);
  }
}

/// Brings the twin to the same boss entry through the same stage starts, but spends all the time before the last start.
void skip_the_past(TwinRuns& pair) {
  std::vector<RecordedInput> inputs = pair.run.recording().inputs;
  std::erase_if(inputs, [](const RecordedInput& recorded) {
    return recorded.ignored || is_a<input::Advance, input::PlacementFailed>(recorded);
  });
  const auto last_start = std::find_if(inputs.rbegin(), inputs.rend(), is_a<input::StartStage>);
  const Input all_the_time{input::Advance{pair.run.world().now}};
  if (last_start != inputs.rend()) inputs.insert(std::prev(last_start.base()), RecordedInput{all_the_time});
  for (const RecordedInput& recorded : inputs) pair.twin.replay(recorded);
}

/// Ends the players' waits for a group, which may last through boss entry, by having them all leave and come back.
void forget_waits(MonitoredRun& run) {
  const std::vector<Player> party = run.world().party;
  Player stand_in{.alive = anyone_lives(run.world())};
  while (std::ranges::count(party, stand_in.id, &Player::id) > 0) stand_in.id = PlayerId{number_of(stand_in.id) + 1};
  run.play(input::Party{{stand_in}});
  run.play(input::Party{party});
}

} // namespace

PropertyResult compare_without_kills(const Pack& pack, const Recording& recording) {
  return in_lockstep({pack, recording}, {without_kills, same_times,
                                         "an opportunity comes in only one of two runs that differ only in kills"});
}

PropertyResult compare_with_party_unharmed(const Pack& pack, const Recording& recording) {
  return in_lockstep({pack, recording},
                     {with_party_unharmed, same_times,
                      "an opportunity comes in only one of two runs that differ only in how the party fares"});
}

PropertyResult compare_in_slices(const Pack& pack, const Recording& recording) {
  return in_lockstep({pack, recording}, {in_slices, same_outcome,
                                         "two runs part that differ only in how time is sliced between opportunities"});
}

PropertyResult compare_with_another_past(const Pack& pack, const Recording& recording) {
  TwinRuns pair{pack, recording};
  build_a_past(pair);
  if (!pair.run.world().boss_entry) return {.steps = pair.run.steps()};
  skip_the_past(pair);
  if (pack.population.keep_waits) {
    forget_waits(pair.run);
    forget_waits(pair.twin);
  }
  return in_lockstep(
      std::move(pair),
      {unchanged, same_outcome, "two runs part that differ only in the bank, timer and queue before boss entry"});
}

} // namespace muster::properties
