// Commands for a pack's opt-in features: meters, phases, cues and squads under command.
#include "commands.hpp"
#include "properties/monitors/terms.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

constexpr Int most_stoking = 24; ///< purchases that one `stoke` waits for

/// A value at which something that reads the meter changes, or else one of its bounds.
Int telling_value(const World& world, MeterId meter, Dice& dice) {
  const Range<Int> bounds = world.pack->meters[meter].bounds;
  std::vector<Int> values{bounds.min, bounds.max, dice.between(bounds.min, bounds.max)};
  const auto add_ends = [&](const When& when) {
    for (const MeterRange& range : when.meters) {
      if (range.meter == meter) values.insert(values.end(), {range.values.min, range.values.max});
    }
  };
  for (const Scripted& cue : world.cues) add_ends(world.pack->cues[cue.id].when);
  if (!world.profile) return dice.among(values);
  const Profile& profile = active_profile(world);
  for (const Successor& next : profile.next) add_ends(next.when);
  for (const PoolEntry& entry : profile.pool) add_ends(entry.when);
  for (const TemplateId id : profile.templates) add_ends(world.pack->templates[id].when);
  for (const auto* scales : {&profile.scale.meters, &profile.cadence_scale}) {
    for (const MeterScale& scale : *scales) {
      if (scale.meter == meter) values.push_back(dice.among(scale.rows).from);
    }
  }
  return dice.among(values);
}

void add_stage_deadlines(const World& world, Dice& dice, std::vector<Millis>& moments) {
  const Pack& pack = *world.pack;
  if (!world.cues.empty()) {
    const Scripted& cue = dice.among(world.cues);
    moments.insert(moments.end(),
                   {world.stage_started_at + pack.cues[cue.id].at, pack.cues[cue.id].when.time.min, cue.retry_at});
  }
  if (pack.tactics.timetable.empty()) return;
  Millis end = world.stage_started_at;
  for (const Millis period : dice.among(pack.tactics.timetable).periods) moments.push_back(end += period);
}

} // namespace

bool has_meters(const Pack& pack) { return !pack.meters.empty(); }
bool has_cues(const Pack& pack) { return !pack.cues.empty(); }
bool has_command(const Pack& pack) { return pack.tactics.command.has_value(); }

bool has_pacing(const Pack& pack) {
  return has_meters(pack) || has_cues(pack) || !pack.tactics.timetable.empty() ||
         std::ranges::any_of(pack.profiles, [](const Profile& profile) { return !profile.next.empty(); });
}

void set_meter(Session& session, Dice& dice) {
  const auto meter = static_cast<MeterId>(dice.below(session.pack().meters.size()));
  input::Meter change{session.pack().meters[meter].name};
  if (!dice.one_in(4)) change.set = telling_value(session.world(), meter, dice);
  if (dice.one_in(2)) change.add = dice.either<Int>({-1, 1, dice.between(-50, 50)});
  if (dice.one_in(16)) dice.either({&change.set, &change.add})->emplace(dice.either<Int>({INT64_MIN, INT64_MAX}));
  session.play(std::move(change));
}

void stoke(Session& session, Dice& dice) {
  const World& world = session.world();
  for (Int round = dice.between(1, most_stoking); round > 0 && world.profile; --round) {
    serve(session, dice);
    for (auto left = std::ssize(world.ordinary); left > 0 && !world.party.empty(); --left) {
      const Player player = dice.among(world.party).player;
      session.play(input::Killed{.id = world.ordinary.back().id, .pos = player.pos, .by = player.id, .in_sight = true});
    }
    if (std::ranges::none_of(session.pack().meters, [](const Meter& meter) { return meter.kills.has_value(); })) return;
  }
}

void await_pacing(Session& session, Dice& dice) {
  const World& world = session.world();
  std::vector<Millis> moments;
  add_stage_deadlines(world, dice, moments);
  for (const Meter& meter : session.pack().meters) {
    if (meter.drift) moments.push_back(meter.drift->every * (world.now.value / meter.drift->every.value + 1));
  }
  if (world.profile && !active_profile(world).next.empty()) {
    const Successor& next = dice.among(active_profile(world).next);
    if (dice.one_in(2)) moments.clear();
    moments.push_back(std::max(world.profile_started_at + next.after, next.when.time.min));
  }
  advance_to_one_of(session, std::move(moments), dice);
}

void visit_a_cue(Session& session, Dice& dice) {
  const World& world = session.world();
  if (world.cues.empty() || world.party.empty()) return;
  const Cue& cue = session.pack().cues[dice.among(world.cues).id];
  if (!cue.anchor) return;
  const Int sleep = cue.sleep.value_or(Length{0}).value;
  const Int region = session.pack().squads.region.value;
  const Int near = cue.near.value_or(Length{0}).value;
  // There and away again: on the edge of waking it, and then round the edge of its sleep.
  for (const Int distance : {near + dice.between(-1, 1), sleep + dice.between(0, 3 * region)}) {
    input::Party party{players_of(world)};
    for (Player& player : party.players)
      player.pos = moved(session.pack().anchors[*cue.anchor].pos, &Position::x, distance);
    session.play(std::move(party));
    if (dice.one_in(3)) observe(session, dice);
    dice.either({pass_a_frame, await_pacing})(session, dice);
    if (!world.queue.empty()) serve(session, dice);
  }
}

void give_orders(Session& session, Dice& dice) {
  const World& world = session.world();
  std::optional<GroupId> group;
  if (!world.squads.empty() && dice.one_in(2))
    group = GroupId{number_of(world.squads.rbegin()->first) + dice.between(-2, 1)};
  if (dice.one_in(2)) {
    session.play(input::Order{dice.either({Directive::attack, Directive::retreat, Directive::regroup}), group});
  } else {
    const Posture posture =
        dice.either({Posture::offensive, Posture::offensive, Posture::defensive, Posture::hold_position});
    session.play(input::Stance{posture, group});
  }
}

} // namespace muster::properties
