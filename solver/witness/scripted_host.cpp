#include "scripted_host.hpp"

#include <algorithm>
#include <utility>

namespace muster::solver {
namespace {

input::Party party_of(Int players, Int life, bool alive, Position place) {
  input::Party party;
  for (Int id = 1; id <= players; ++id) party.players.push_back({PlayerId{id}, LifeId{life}, alive, place, AreaId{0}});
  return party;
}

/// Whether a change in that direction brings the value nearer to the range.
bool leads_into(Range<Int> range, Int value, Int change) {
  return change > 0 ? value < range.min : change < 0 && value > range.max;
}

} // namespace

Rolls smallest_rolls(const Profile& profile, Choice choice) {
  Rolls rolls{.mode = choice.mode, .choice = static_cast<Int>(choice.index)};
  if (choice.mode == Mode::single) rolls.size = profile.pool[choice.index].group_size.min;
  if (choice.mode == Mode::procedural) rolls.size = profile.group_size.min;
  return rolls;
}

std::optional<Rolls> joined(std::vector<Rolls> each) {
  if (each.empty()) return std::nullopt;
  const auto lead = std::ranges::find(each, lead_director, &Rolls::director);
  Rolls rolls = lead != each.end() ? *lead : Rolls{};
  if (lead != each.end()) each.erase(lead);
  rolls.others = std::move(each);
  return rolls;
}

bool is_active(const Snapshot& state, ProfileId profile) {
  return state.director.profile == profile || std::ranges::count(state.others, profile, &DirectorState::profile) > 0;
}

ScriptedHost::ScriptedHost(const Pack& pack, DifficultyId difficulty)
    : pack_(&pack), script_{.difficulty = difficulty}, run_(pack, script_.seed, difficulty) {}

Events ScriptedHost::play(Input input) {
  engine::Line line = run_.play(std::move(input));
  script_.inputs.push_back(std::move(line.in));
  return std::move(line.out);
}

std::optional<Events> ScriptedHost::play_if_legal(Input input) {
  Events events = play(std::move(input));
  if (is_legal(events)) return events;
  script_.inputs.pop_back();
  return std::nullopt;
}

void ScriptedHost::set_party_size(Int players) {
  if (players != std::ssize(state().party)) play({party_of(players, life_, true, place_)});
}

void ScriptedHost::set_best_party(Range<Int> sizes) {
  std::optional<std::tuple<Int, Int, Int>> best;
  Int best_size = sizes.min;
  Circumstances then = circumstances();
  for (then.players = sizes.min; then.players <= sizes.max; ++then.players) {
    std::tuple<Int, Int, Int> merit;
    const auto note = [&](const DirectorState& director) {
      if (!director.profile) return;
      const Profile& profile =
          in_force(pack_->profiles[*director.profile], then.stage_number, then.difficulty, then.players);
      std::get<0>(merit) -= profile.cadence.min.value;
      std::get<1>(merit) += profile.scale.coefficient ? income_rate(profile, then).value : 0;
      std::get<2>(merit) += held_row(profile.scale.players, then.players).value;
    };
    note(state().director);
    std::ranges::for_each(state().others, note);
    if (best && *best >= merit) continue;
    best = merit;
    best_size = then.players;
  }
  set_party_size(best_size);
}

void ScriptedHost::invite(const EncounterModel& encounter) {
  const Encounter& row = pack_->stages[state().stage->id].encounters[encounter.listed];
  const Window& window = encounter.window;
  if (row.anchor) walk_to(pack_->anchors[*row.anchor].pos);
  if (!window.players.contains(std::ssize(state().party))) set_party_size(window.players.min);
  set_meters(window.meters);
}

Millis ScriptedHost::soonest_start(const EncounterModel& encounter) const {
  const Encounter& row = pack_->stages[state().stage->id].encounters[encounter.listed];
  const Window& window = encounter.window;
  Millis time = greatest(greatest(now() + Millis{1}, opening_of(window)), state().stage->started_at + row.at);
  for (const auto& [id, range] : window.meters) time = greatest(time, drifts_in_at(id, range).value_or(time));
  return greatest(time, state().stage->window_end.value_or(now()) + Millis{1});
}

std::vector<Rolls> ScriptedHost::quickest_start(ProfileId profile, DirectorId id, Int stage_number) const {
  const auto quickest = [&](ProfileId one, DirectorId director) {
    const Profile& active = in_force(pack_->profiles[one], stage_number, state().difficulty, std::ssize(state().party));
    return Rolls{.cadence = active.cadence.min, .director = director};
  };
  std::vector<Rolls> each{quickest(profile, id)};
  for (const ProfileId side : pack_->profiles[profile].alongside)
    each.push_back(quickest(side, side_director(id, each.size() - 1)));
  return each;
}

std::vector<Rolls> ScriptedHost::quickest_encounters() const {
  const StageInPlay& stage = *state().stage;
  const std::vector<Encounter>& encounters = pack_->stages[stage.id].encounters;
  std::vector<Rolls> each;
  for (std::size_t index = 0; index < encounters.size(); ++index) {
    if (std::ranges::count(stage.encounters, encounter_director(index)) == 0)
      std::ranges::move(quickest_start(encounters[index].profile, encounter_director(index), stage.number),
                        std::back_inserter(each));
  }
  return each;
}

Millis ScriptedHost::opening_of(const Window& window) const {
  return window.stage_time.min > Millis{0}
             ? greatest(window.time.min, state().stage->started_at + window.stage_time.min)
             : window.time.min;
}

std::optional<Millis> ScriptedHost::rations_ready_at(std::span<const RationId> rations) const {
  Millis ready;
  for (const RationId id : rations) {
    const RationUse& use = state().rations[index_of(id)];
    if (is_used_up(pack_->rations[id], use)) return std::nullopt;
    ready = greatest(ready, use.ready_at);
  }
  return ready;
}

std::optional<EnemyId> ScriptedHost::find_summoner(TemplateId premade) const {
  return find_living(
      [&](const Body& body) { return std::ranges::binary_search(pack_->kinds[body.kind].summons, premade); });
}

std::optional<Millis> ScriptedHost::summon_allowed_at(TemplateId premade) const {
  const Template& group = pack_->templates[premade];
  const std::optional<Millis> ready = group.ration ? rations_ready_at({&*group.ration, 1}) : Millis{0};
  if (!ready) return std::nullopt;
  const std::optional<Millis> window_end = state().stage->window_end;
  return greatest(greatest(*ready, opening_of(window_of(group.when))),
                  window_end ? *window_end + Millis{1} : Millis{0});
}

Circumstances ScriptedHost::circumstances() const {
  return {now(),          state().stage->number,    state().difficulty, std::ssize(state().party),
          state().meters, state().stage->started_at};
}

void ScriptedHost::set_reachable(bool reachable) {
  input::Party party = party_of(std::ssize(state().party), life_, true, place_);
  for (Player& player : party.players) player.area = reachable ? player.area : std::nullopt;
  play({std::move(party)});
}

void ScriptedHost::walk_to(Position place) {
  if (std::exchange(place_, place) != place) play({party_of(std::ssize(state().party), life_, true, place_)});
}

void ScriptedHost::start_stage(const Setting& setting, bool in_turn, const std::optional<Rolls>& rolls) {
  constexpr Int most_starts = 2000;
  const std::string& name = pack_->stages[setting.stage].name;
  const Int number = setting.stage_number.min;
  const Int starts = in_turn ? std::min({number, last_distinct_number(*pack_), most_starts}) : 1;
  for (Int earlier = 1; earlier < starts; ++earlier) play({input::StartStage{name, earlier}});
  play({input::StartStage{name, number}, rolls});
}

void ScriptedHost::set_meters(const MeterBox& wanted) {
  for (const auto& [id, range] : wanted) {
    const Meter& meter = pack_->meters[id];
    const Int present = state().meters[index_of(id)];
    const Int value = std::clamp(std::clamp(present, range.min, range.max), meter.bounds.min, meter.bounds.max);
    if (meter.host && value != present) play({input::Meter{meter.name, value, std::nullopt}});
  }
}

Position ScriptedHost::legal_position() const {
  if (!state().queue.empty()) {
    const Group& group = group_of(state().queue.front().body);
    if (group.anchor) return pack_->anchors[*group.anchor].pos;
    if (group.origin) return *group.origin;
  }
  const Int ring = pack_->arrival.ring.min.value;
  return {place_.x > 0 ? place_.x - ring : place_.x + ring, place_.y, place_.z};
}

const Profile& ScriptedHost::level_of(ProfileId id) const {
  return in_force(pack_->profiles[id], state().stage->number, state().difficulty, std::ssize(state().party));
}

const Group& ScriptedHost::group_of(const Body& body) const {
  return *std::ranges::lower_bound(state().groups, body.group, std::less{}, &Group::id);
}

Earnings ScriptedHost::earnings_with(Int players) const {
  return earnings_of(level_of(*state().director.profile),
                     {now(), state().stage->number, state().difficulty, players, state().meters});
}

void ScriptedHost::wipe(const Rolls& rolls) {
  const Int players = std::ssize(state().party);
  play({party_of(players, life_, false, place_)});
  play({party_of(players, ++life_, true, place_), rolls});
}

std::optional<EnemyId> ScriptedHost::find_living(const std::function<bool(const Body&)>& test) const {
  const auto found = std::ranges::find_if(state().enemies, test, &Enemy::body);
  return found != state().enemies.end() ? std::optional(found->body.id) : std::nullopt;
}

void ScriptedHost::retire(EnemyId id) {
  if (find_living([id](const Body& body) { return body.id == id && body.ticket.of_boss == 0; }))
    play({input::Retired{id}});
}

Events ScriptedHost::kill(EnemyId id, const std::optional<Rolls>& at_defeat) {
  const auto is_the_last = [&](const Body& body) {
    return body.id == id && body.ticket.of_boss == 1 && pack_->kinds[body.kind].splits_into.empty();
  };
  const bool ends_fight = at_defeat && state().population.boss.count == 1 && find_living(is_the_last);
  return play({input::Killed{id}, ends_fight ? at_defeat : std::nullopt});
}

Events ScriptedHost::kill_for_points(EnemyId id, bool scoring) {
  const Position remote{place_.x > 0 ? -limits::coordinate.value : limits::coordinate.value, 0, 0};
  const bool matters = std::ranges::any_of(pack_->meters, [](const Meter& meter) { return !!meter.kills; });
  return play({matters ? input::Killed{id, scoring ? place_ : remote, std::nullopt, scoring} : input::Killed{id}});
}

bool ScriptedHost::a_kill_helps(const MeterBox& wanted) const {
  return std::ranges::any_of(wanted, [&](const auto& entry) {
    const Meter& meter = pack_->meters[entry.first];
    return meter.kills && leads_into(entry.second, state().meters[index_of(entry.first)], meter.kills->points);
  });
}

std::optional<Millis> ScriptedHost::drifts_in_at(MeterId id, Range<Int> range) const {
  const std::optional<Drift>& drift = pack_->meters[id].drift;
  const Int value = state().meters[index_of(id)];
  if (!drift || !leads_into(range, value, drift->by)) return std::nullopt;
  const Int step = std::abs(drift->by);
  const Int every = drift->every.value;
  const Int ticks = (std::max(range.min - value, value - range.max) + step - 1) / step + now().value / every;
  return ticks <= limits::run_time.value / every ? std::optional(Millis{ticks * every}) : std::nullopt;
}

Events ScriptedHost::place_next() {
  const Position pos = legal_position();
  const std::optional<CueId> id = group_of(state().queue.front().body).cue;
  const Cue* cue = id ? &pack_->cues[*id] : nullptr;
  const Int ring = pack_->arrival.ring.min.value;
  if (cue != nullptr && cue->anchor && cue->keep_inner_radius && distance_squared(place_, pos) < ring * ring)
    walk_to({pos.x > 0 ? pos.x - ring : pos.x + ring, pos.y, pos.z});
  Events events = play({input::Placed{state().request->id, pos}});
  if (cue == nullptr || !cue->sleep) return events;
  input::Observe watching;
  for (const Enemy& enemy : state().enemies) {
    if (group_of(enemy.body).cue) watching.enemies.push_back({.id = enemy.body.id, .watched = true});
  }
  play({std::move(watching)});
  return events;
}

bool ScriptedHost::kill_boss_family(std::optional<EnemyId> spared, const std::optional<Rolls>& at_defeat) {
  while (const auto id = find_living([&](const Body& body) { return body.ticket.of_boss == 1 && body.id != spared; })) {
    if (find_event<event::Died>(kill(*id, at_defeat)) == nullptr) return false;
  }
  return true;
}

bool ScriptedHost::thin_boss_to(KindId survivor) {
  std::vector<bool> leads_there(pack_->kinds.size());
  const auto is_on_the_way = [&](const KindCount& child) { return leads_there[index_of(child.kind)]; };
  for (const KindId kind : children_first(*pack_)) {
    leads_there[index_of(kind)] =
        kind == survivor || std::ranges::any_of(pack_->kinds[kind].splits_into, is_on_the_way);
  }
  const auto of_boss = [&](auto test) {
    return find_living([&](const Body& body) { return body.ticket.of_boss == 1 && test(body.kind); });
  };
  while (const auto ancestor = of_boss([&](KindId kind) { return leads_there[index_of(kind)]; })) {
    if (const auto spared = of_boss([&](KindId kind) { return kind == survivor; }))
      return kill_boss_family(spared, std::nullopt);
    if (find_event<event::Died>(kill(*ancestor, std::nullopt)) == nullptr) break;
  }
  return false;
}

} // namespace muster::solver
