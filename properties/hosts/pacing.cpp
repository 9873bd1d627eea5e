// Commands for a pack's opt-in features: meters, phases, cues and squads under command.
#include "commands.hpp"
#include "properties/monitors/restated_rules.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

constexpr Int most_feeding_rounds = 24; ///< the most purchases that `feed_meters_with_kills` waits for

/// A value of the meter at which some condition or scale changes, or one of the meter's bounds, or any value between.
Int threshold_value(const World& world, MeterId meter, Random& random) {
  const Range<Int> bounds = world.pack->meters[meter].bounds;
  std::vector<Int> values{bounds.min, bounds.max, random.between(bounds.min, bounds.max)};
  const auto add_ends = [&](const When& when) {
    for (const MeterRange& range : when.meters) {
      if (range.meter == meter) values.insert(values.end(), {range.values.min, range.values.max});
    }
  };
  for (const CueState& cue : world.cues) add_ends(world.pack->cues[cue.id].when);
  if (world.stage) {
    for (const Encounter& encounter : world.pack->stages[*world.stage].encounters) add_ends(encounter.when);
  }
  const Director& director = some_director(world, random);
  if (!director.profile) return random.among(values);
  const Profile& profile = active_profile(world, director);
  for (const Promote& row : profile.promote) add_ends(row.when);
  for (const Successor& next : profile.next) add_ends(next.when);
  for (const PoolEntry& entry : profile.pool) add_ends(entry.when);
  for (const TemplateId id : profile.templates) add_ends(world.pack->templates[id].when);
  for (const auto* scales : {&profile.scale.meters, &profile.cadence_scale}) {
    for (const MeterScale& scale : *scales) {
      if (scale.meter == meter) values.push_back(random.among(scale.rows).from);
    }
  }
  return random.among(values);
}

void add_stage_deadlines(const World& world, Random& random, std::vector<Millis>& moments) {
  const Pack& pack = *world.pack;
  if (!world.cues.empty()) {
    const CueState& cue = random.among(world.cues);
    moments.insert(moments.end(),
                   {world.stage_started_at + pack.cues[cue.id].at, pack.cues[cue.id].when.time.min, cue.retry_at});
    add_stage_time_edges(world, pack.cues[cue.id].when, moments);
  }
  if (pack.tactics.timetable.empty()) return;
  Millis end = world.stage_started_at;
  for (const Millis period : random.among(pack.tactics.timetable).periods) moments.push_back(end += period);
}

} // namespace

bool has_meters(const Pack& pack) { return !pack.meters.empty(); }
bool has_cues(const Pack& pack) { return !pack.cues.empty(); }
bool has_command(const Pack& pack) { return pack.tactics.command.has_value(); }

bool has_pacing(const Pack& pack) {
  return has_meters(pack) || has_cues(pack) || !pack.tactics.timetable.empty() ||
         std::ranges::any_of(pack.profiles, [](const Profile& profile) { return !profile.next.empty(); });
}

void set_meter(MonitoredRun& run, Random& random) {
  const auto meter = static_cast<MeterId>(random.below(run.pack().meters.size()));
  input::Meter change{run.pack().meters[meter].name};
  if (!random.one_in(4)) change.set = threshold_value(run.world(), meter, random);
  if (random.one_in(2)) change.add = random.either<Int>({-1, 1, random.between(-50, 50)});
  if (random.one_in(16)) random.either({&change.set, &change.add})->emplace(random.either<Int>({INT64_MIN, INT64_MAX}));
  run.play(std::move(change));
}

void feed_meters_with_kills(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  for (Int round = random.between(1, most_feeding_rounds); round > 0 && world.directors.back().profile; --round) {
    place_next_group(run, random);
    for (auto left = std::ssize(world.ordinary); left > 0 && !world.party.empty(); --left) {
      const Player player = random.among(world.party);
      run.play(input::Killed{.id = world.ordinary.back().id, .pos = player.pos, .by = player.id, .in_sight = true});
    }
    if (std::ranges::none_of(run.pack().meters, [](const Meter& meter) { return meter.kills.has_value(); })) return;
  }
}

void await_pacing(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  std::vector<Millis> moments;
  add_stage_deadlines(world, random, moments);
  for (const Meter& meter : run.pack().meters) {
    if (meter.drift) moments.push_back(meter.drift->every * (world.now.value / meter.drift->every.value + 1));
  }
  if (world.lead().profile && !active_profile(world, world.lead()).next.empty()) {
    const Successor& next = random.among(active_profile(world, world.lead()).next);
    if (random.one_in(2)) moments.clear();
    moments.push_back(std::max(world.lead().started_at + next.after, next.when.time.min));
    add_stage_time_edges(world, next.when, moments);
  }
  advance_to_one_of(run, std::move(moments), random);
}

void visit_a_cue(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  if (world.cues.empty() || world.party.empty()) return;
  const Cue& cue = run.pack().cues[random.among(world.cues).id];
  if (!cue.anchor) return;
  const Int sleep = cue.sleep.value_or(Length{0}).value;
  const Int region = run.pack().squads.region.value;
  const Int near = cue.near.value_or(Length{0}).value;
  // The party goes to the distance at which the cue wakes, and then to about the distance at which it sleeps.
  for (const Int distance : {near + random.between(-1, 1), sleep + random.between(0, 3 * region)}) {
    input::Party party{world.party};
    for (Player& player : party.players)
      player.pos = moved(run.pack().anchors[*cue.anchor].pos, &Position::x, distance);
    run.play(std::move(party));
    if (random.one_in(3)) observe(run, random);
    random.either({pass_a_frame, await_pacing})(run, random);
    if (!world.queue.empty()) place_next_group(run, random);
  }
}

void give_orders(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  std::optional<GroupId> group;
  if (!world.squads.empty() && random.one_in(2))
    group = GroupId{number_of(world.squads.rbegin()->first) + random.between(-2, 1)};
  if (random.one_in(2)) {
    run.play(input::Order{random.either({Directive::attack, Directive::retreat, Directive::regroup}), group});
  } else {
    const Posture posture =
        random.either({Posture::offensive, Posture::offensive, Posture::defensive, Posture::hold_position});
    run.play(input::Stance{posture, group});
  }
}

} // namespace muster::properties
