// Twin runs that compare opportunities and purchases.
#include "twins.hpp"

#include "hosts/commands.hpp"
#include "monitors/restated_rules.hpp"

#include <fmt/format.h>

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

/// The directors that have an opportunity in the line.
std::vector<DirectorId> served_in(const engine::Line& line) {
  std::vector<DirectorId> served;
  for (const Event& event : line.out) {
    if (const auto* bought = std::get_if<event::Purchased>(&event)) served.push_back(bought->director);
    if (const auto* skipped = std::get_if<event::Skipped>(&event)) served.push_back(skipped->director);
  }
  return served;
}

bool same_times(const engine::Line& a, const engine::Line& b) { return served_in(a) == served_in(b); }

/// Without their ids, which depend on what was bought and requested earlier.
std::vector<event::Purchased> purchases_in(const engine::Line& line) {
  std::vector<event::Purchased> purchases;
  for (const Event& event : line.out) {
    if (const auto* bought = std::get_if<event::Purchased>(&event)) purchases.push_back(*bought);
  }
  for (event::Purchased& purchase : purchases) {
    purchase.group = {};
    for (event::Member& member : purchase.members) member.id = {};
  }
  return purchases;
}

bool same_outcome(const engine::Line& a, const engine::Line& b) {
  return a.totals == b.totals && same_times(a, b) && purchases_in(a) == purchases_in(b);
}

/// Whether time alone can change what runs, what is owed or what a meter reads.
bool has_timed_changes(const Pack& pack) {
  return has_cues(pack) || has_encounters(pack) ||
         std::ranges::any_of(pack.profiles, [](const Profile& profile) { return !profile.next.empty(); }) ||
         std::ranges::any_of(pack.meters, [](const Meter& meter) { return meter.drift.has_value(); });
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
  /// Asked after each input. Once it holds, the runs differ in something that may rightly matter.
  std::function<bool(const TwinRuns&, const Input&)> have_parted{};
};

PropertyResult in_lockstep(TwinRuns pair, const Comparison& comparison) {
  std::optional<Failure> failure;
  while (!failure && pair.next < pair.recording.inputs.size()) {
    const std::optional<RecordedInput> recorded = for_purchasing(pair.recording.inputs[pair.next++]);
    if (!recorded) continue;
    const engine::Line* line = pair.run.replay(*recorded);
    const engine::Line* twin_line = comparison.play_twin(pair.twin, *recorded);
    if (comparison.have_parted && comparison.have_parted(pair, recorded->input)) break;
    if (line == nullptr || twin_line == nullptr || comparison.agree(*line, *twin_line)) continue;
    failure = Failure{fmt::format("at {} ms, {}", line->totals.t.value, comparison.message),
                      script_of(pair.run.recording()), script_of(pair.twin.recording())};
  }
  return {std::move(failure), pair.run.steps() + pair.twin.steps(), pair.next, alive(pair.twin.world())};
}

const engine::Line* unchanged(MonitoredRun& twin, const RecordedInput& recorded) { return twin.replay(recorded); }

const engine::Line* without_kills(MonitoredRun& twin, const RecordedInput& recorded) {
  const bool ordinary_death = is_a<input::Killed, input::Retired>(recorded) && recorded.ranks.size() == 1 &&
                              !recorded.ranks[0].second.in_family;
  return ordinary_death ? nullptr : twin.replay(recorded);
}

const engine::Line* with_party_unharmed(MonitoredRun& twin, const RecordedInput& recorded) {
  const auto* party = std::get_if<input::Party>(&recorded.input.action);
  if (party == nullptr || std::ranges::none_of(party->players, &Player::alive)) return twin.replay(recorded);
  input::Party together = *party;
  for (Player& player : together.players) player = {player.id, LifeId{1}, true, {}, AreaId{1}};
  return &twin.play(std::move(together));
}

/// An encounter at an anchor starts when a player comes near, so it may start in only one of the runs.
bool only_one_came_near(const TwinRuns& pair, const Input& /*input*/) {
  const World& world = pair.run.world();
  const std::vector<bool>& in_twin = pair.twin.world().encounter_started;
  for (std::size_t index = 0; index < std::min(world.encounter_started.size(), in_twin.size()); ++index) {
    const bool has_anchor = pair.pack.stages[world.stage.value()].encounters[index].anchor.has_value();
    if (has_anchor && world.encounter_started[index] != in_twin[index]) return true;
  }
  return false;
}

template <class... Wanted> bool is_one_of(const Event& event) { return (std::holds_alternative<Wanted>(event) || ...); }

/// Whether the slice would bring forward a phase, a cue, an encounter or a meter's drift. Each of those rightly happens
/// at the end of the first advance that reaches it.
bool brings_a_timed_change(const MonitoredRun& run, Millis slice) {
  if (!has_timed_changes(run.pack())) return false;
  const World& world = run.world();
  const auto is_tried = [](const CueState& cue) { return cue.fired && !cue.owed.empty(); };
  const auto is_cued = [](const PendingMember& member) { return member.squad->cue.has_value(); };
  if (std::ranges::any_of(world.cues, is_tried) || std::ranges::any_of(world.queue, is_cued)) return true;
  return std::ranges::any_of(step(run.pack(), run.snapshot(), {input::Advance{slice}}).events, [](const Event& event) {
    return is_one_of<event::ProfileStarted, event::DirectorStarted, event::DirectorStopped, event::MeterChanged,
                     event::CueFired, event::Removed>(event);
  });
}

/// Cuts an advance into slices, of which all but the last end before an opportunity can be due or a timed change comes.
const engine::Line* in_slices(MonitoredRun& twin, const RecordedInput& recorded) {
  const auto* advance = std::get_if<input::Advance>(&recorded.input.action);
  const World& world = twin.world();
  if (advance == nullptr || advance->ms > limits::run_time - world.now) return twin.replay(recorded);
  const Millis end = world.now + advance->ms;
  Millis first_due = end;
  for (const Director& director : world.directors) first_due = std::min(first_due, director.interval.due.min);
  const Millis quiet = first_due - world.now - Millis{1};
  if (quiet > Millis{0}) {
    const Millis third{quiet.value / 3};
    for (const Millis slice : {Millis{1}, third, quiet - third - Millis{1}}) {
      if (slice > Millis{0} && !brings_a_timed_change(twin, slice)) twin.play(input::Advance{slice});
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

/// Brings the twin to the same boss entry through the same times, phases and meters, for a pack on which those matter.
/// Until then its players are out of reach, so that it buys nothing, and its stages begin with the longest wait.
void sit_out_the_past(TwinRuns& pair) {
  const World& world = pair.twin.world();
  for (const RecordedInput& recorded : pair.run.recording().inputs) {
    if (recorded.ignored || is_a<input::PlacementFailed>(recorded)) continue;
    Input input = recorded.input;
    if (auto* party = std::get_if<input::Party>(&input.action)) {
      for (Player& player : party->players) player.area.reset();
    } else if (const auto* start = std::get_if<input::StartStage>(&input.action)) {
      const Profile& profile =
          pair.pack.profiles[pair.pack.stages[pair.pack.stages.find(start->stage).value()].profile];
      input.rolls = Rolls{
          .cadence = terms_of(level_of(profile, start->number), world.difficulty, std::ssize(world.party)).cadence.max};
    }
    pair.twin.play(std::move(input.action), std::move(input.rolls));
  }
  pair.twin.play(input::Party{pair.run.world().party});
}

/// What the past has used up is still used up: a ration in the fight, and a cue after it.
auto past_matters(const World& at_entry) {
  return [taken = at_entry.rations](const TwinRuns& pair, const Input& input) {
    const World& world = pair.run.world();
    const auto was_taken = [&](std::optional<RationId> id) {
      return id && (taken[index_of(*id)].times.max > 0 || taken[index_of(*id)].cools_until.max > Millis{0});
    };
    const auto reads_one = [&](const Director& director) {
      return director.profile &&
             any_choice(world, director, [&](Choice one) { return was_taken(ration_for(world, director, one)); });
    };
    const auto* summon = std::get_if<input::Summon>(&input.action);
    const std::optional<TemplateId> asked =
        summon != nullptr ? pair.pack.templates.find(summon->premade) : std::nullopt;
    if (asked && was_taken(pair.pack.templates[*asked].ration)) return true;
    return (world.family.empty() && !world.cues.empty()) ||
           (!taken.empty() && std::ranges::any_of(world.directors, reads_one));
  };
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
                      "an opportunity comes in only one of two runs that differ only in how the party fares",
                      only_one_came_near});
}

PropertyResult compare_in_slices(const Pack& pack, const Recording& recording) {
  return in_lockstep({pack, recording}, {in_slices, same_outcome,
                                         "two runs part that differ only in how time is sliced between opportunities"});
}

PropertyResult compare_with_another_past(const Pack& pack, const Recording& recording) {
  TwinRuns pair{pack, recording};
  build_a_past(pair);
  if (!pair.run.world().boss_entry) return {.steps = pair.run.steps()};
  (has_timed_changes(pack) || has_directing(pack) ? sit_out_the_past : skip_the_past)(pair);
  if (pack.population.keep_waits) {
    forget_waits(pair.run);
    forget_waits(pair.twin);
  }
  const Comparison comparison{unchanged, same_outcome,
                              "two runs part that differ only in the bank, timer and queue before boss entry",
                              past_matters(pair.run.world())};
  return in_lockstep(std::move(pair), comparison);
}

} // namespace muster::properties
