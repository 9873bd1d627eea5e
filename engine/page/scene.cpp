#include "scene.hpp"

#include "engine/trace/clears.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

namespace muster::page {
namespace {

constexpr std::size_t most_deaths = 64;

Int flag(bool value) { return value ? 1 : 0; }

Int index_of_player(Scene& scene, PlayerId player) {
  return scene.player_indexes.try_emplace(player, std::ssize(scene.player_indexes)).first->second;
}

void put(Int& x, Int& z, Position pos) {
  x = centimetres(pos.x);
  z = centimetres(pos.z);
}

template <class Id, class Value> Value* find(std::map<Id, Value>& all, Id id) {
  const auto found = all.find(id);
  return found != all.end() ? &found->second : nullptr;
}

void add_member(Scene& scene, EnemyId id, Member member) {
  if (!scene.members.try_emplace(id, member).second) return;
  Squad& squad = scene.squads[member.group];
  squad.row.id = number_of(member.group);
  ++squad.members;
}

void remove_member(Scene& scene, EnemyId id) {
  const Member* member = find(scene.members, id);
  if (member == nullptr) return;
  --scene.squads[member->group].members;
  scene.members.erase(id);
  scene.enemies.erase(id);
  const Int gone = number_of(id);
  std::erase_if(scene.ties, [&](LinkRow tie) { return tie.id == gone; });
  std::erase_if(scene.supports, [&](LinkRow link) { return link.id == gone || link.to == gone; });
}

void unlink(std::vector<LinkRow>& links, Int id, Int to) {
  std::erase_if(links, [&](LinkRow link) { return link.id == id && link.to == to; });
}

void enter_stage(Scene& scene, std::optional<StageId> stage, Int number) {
  scene.figures.stage = stage ? number_of(*stage) : none;
  scene.figures.stage_number = number;
  scene.figures.boss_phase = none;
  scene.cues.clear();
  scene.deaths.clear();
}

std::vector<PlayerId> without(std::vector<PlayerId> players, const std::vector<PlayerId>& others) {
  std::erase_if(players, [&](PlayerId player) { return std::ranges::count(others, player) > 0; });
  return players;
}

/// The parts of the scene that the page's timeline shows, and whose changes no event need tell of.
auto phase_of(const Scene& scene) {
  const bool boss_lives = scene.boss_group && scene.squads.contains(*scene.boss_group);
  const bool wiped = std::ranges::count(scene.players, 1, &PlayerRow::alive) == 0;
  return std::tuple(scene.figures.boss_phase, boss_lives, wiped);
}

Rank rank_of(const engine::Line& line, bool phase_changed) {
  if (is_any<input::StartStage, input::BossEntered, input::Reset>(line.in.action)) return Rank::stage;
  const bool told = std::ranges::any_of(line.out, [](const Event& happened) {
    return is_any<event::ProfileStarted, event::DirectorStarted, event::DirectorStopped, event::CueFired>(happened);
  });
  return told || phase_changed ? Rank::phase : Rank::plain;
}

/// Applies one input or one event to the scene.
struct Update {
  Scene& scene;
  const Pack& pack;

  void operator()(const input::Party& party) const {
    std::vector<PlayerId> ids;
    std::ranges::transform(party.players, std::back_inserter(ids), &Player::id);
    if (!scene.player_indexes.empty()) scene.joined = without(ids, scene.party);
    scene.left = without(scene.party, ids);
    scene.party = std::move(ids);
    scene.players.clear();
    for (const Player& player : party.players) {
      scene.players.push_back({index_of_player(scene, player.id), centimetres(player.pos.x), centimetres(player.pos.z),
                               flag(player.alive), flag(player.area.has_value())});
    }
  }

  void operator()(const input::StartStage& start) const {
    enter_stage(scene, pack.stages.find(start.stage), start.number);
  }

  void operator()(const input::Reset& /*reset*/) const { enter_stage(scene, std::nullopt, 0); }

  void operator()(const input::Killed& killed) const {
    EnemyRow* enemy = find(scene.enemies, killed.id);
    if (enemy != nullptr && killed.pos) put(enemy->x, enemy->z, *killed.pos);
  }

  void operator()(const input::Observe& observe) const {
    for (EnemyRow& enemy : scene.enemies | std::views::values) enemy.sees = 0;
    for (const input::View& view : observe.enemies) {
      EnemyRow* enemy = find(scene.enemies, view.id);
      if (enemy == nullptr) continue;
      enemy->sees = flag(!view.sees.empty());
      if (!view.pos) continue;
      put(enemy->x, enemy->z, *view.pos);
      scene.moved = true;
    }
  }

  void operator()(const input::BossPhase& change) const {
    const std::vector<BossPhase>& phases = pack.stages[static_cast<StageId>(scene.figures.stage)].boss->phases;
    scene.figures.boss_phase = std::ranges::find(phases, change.phase, &BossPhase::name) - phases.begin();
  }

  void operator()(const event::ProfileStarted& started) const {
    scene.figures.profile = started.profile ? number_of(*started.profile) : none;
    scene.directors[lead_director].profile = scene.figures.profile;
  }

  void operator()(const event::DirectorStarted& started) const {
    scene.directors[started.director] = {.id = number_of(started.director),
                                         .profile = number_of(started.profile),
                                         .encounter = flag(encounter_of(started.director).has_value())};
  }

  void operator()(const event::DirectorStopped& stopped) const { scene.directors.erase(stopped.director); }

  void operator()(const event::Purchased& purchased) const {
    for (const event::Member& member : purchased.members)
      add_member(scene, member.id, {member.kind, purchased.group, number_of(purchased.profile)});
  }

  void operator()(const event::Summoned& summoned) const {
    const Member* summoner = find(scene.members, summoned.id);
    const Int kind = summoner != nullptr ? number_of(summoner->kind) : none;
    for (const event::Member& member : summoned.members)
      add_member(scene, member.id, {member.kind, summoned.group, none, number_of(summoned.id), kind});
  }

  void operator()(const event::Cued& cued) const {
    for (const event::Member& member : cued.members) add_member(scene, member.id, {member.kind, cued.group});
  }

  void operator()(const event::Born& born) const {
    add_member(scene, born.id, {born.kind, born.group});
    if (born.source == BirthSource::boss) scene.boss_group = born.group;
    const Member& member = scene.members[born.id];
    scene.enemies[born.id] = {.id = number_of(born.id),
                              .x = centimetres(born.pos.x),
                              .z = centimetres(born.pos.z),
                              .kind = number_of(born.kind),
                              .squad = number_of(born.group),
                              .born_at = scene.figures.t,
                              .ready_at = born.ready_at.value,
                              .source = number_of(born.source),
                              .buyer = member.buyer,
                              .summoner = member.summoner,
                              .summoner_kind = member.summoner_kind};
  }

  void operator()(const event::Died& died) const {
    if (const EnemyRow* enemy = find(scene.enemies, died.id)) {
      scene.deaths.push_back({enemy->id, enemy->x, enemy->z, scene.figures.t, enemy->kind});
      if (scene.deaths.size() > most_deaths) scene.deaths.pop_front();
    }
    remove_member(scene, died.id);
  }

  void operator()(const event::Cancelled& cancelled) const { remove_member(scene, cancelled.id); }
  void operator()(const event::Removed& removed) const { remove_member(scene, removed.id); }

  void operator()(const event::Report& report) const {
    const Member* listener = find(scene.members, report.to);
    if (listener == nullptr) return;
    const Int player_index = index_of_player(scene, report.player);
    ReportRow& held = scene.squads[listener->group].reports[player_index];
    if (report.seen_at.value < held.seen_at) return;
    held = {number_of(listener->group), report.seen_at.value,       centimetres(report.pos.x),
            centimetres(report.pos.z),  number_of(report.observer), player_index};
  }

  void operator()(const event::AttackAllowed& attack) const {
    if (EnemyRow* enemy = find(scene.enemies, attack.id)) {
      enemy->attacked_at = scene.figures.t;
      enemy->victim = index_of_player(scene, attack.player);
    }
  }

  void operator()(const event::Intends& intends) const {
    EnemyRow* enemy = find(scene.enemies, intends.id);
    if (enemy == nullptr) return;
    const Intent& intent = intends.intent;
    enemy->goal = number_of(intent.goal);
    put(enemy->goal_x, enemy->goal_z, intent.pos);
    enemy->intent_player = intent.player ? index_of_player(scene, *intent.player) : none;
    enemy->ally = intent.ally ? number_of(*intent.ally) : none;
    enemy->until = intent.until ? intent.until->value : none;
  }

  void operator()(const event::Assigned& assigned) const {
    if (Squad* squad = find(scene.squads, assigned.group)) {
      squad->row.objective = number_of(assigned.assignment.objective);
      put(squad->row.region_x, squad->row.region_z, assigned.assignment.region);
    }
  }

  void operator()(const event::SquadChanged& changed) const {
    if (Squad* squad = find(scene.squads, changed.group)) {
      if (squad->row.state != number_of(changed.state)) squad->changed_at = scene.figures.line;
      squad->row.state = number_of(changed.state);
      squad->row.spacing = centimetres(changed.spacing.value);
      put(squad->row.x, squad->row.z, changed.pos);
    }
  }

  void operator()(const event::Joined& tie) const { scene.ties.push_back({number_of(tie.id), number_of(tie.group)}); }
  void operator()(const event::Left& tie) const { unlink(scene.ties, number_of(tie.id), number_of(tie.group)); }

  void operator()(const event::SupportStarted& link) const {
    scene.supports.push_back({number_of(link.id), number_of(link.ally)});
  }

  void operator()(const event::SupportEnded& link) const {
    unlink(scene.supports, number_of(link.id), number_of(link.ally));
  }

  void operator()(const event::MeterChanged& changed) const {
    scene.meters[index_of(changed.meter)].value = changed.value;
  }

  void operator()(const event::CueFired& fired) const { scene.cues[fired.cue] = Millis{scene.figures.t}; }

  /// Other inputs and events change nothing that is drawn.
  void operator()(const auto& /*other*/) const {}
};

void take_totals(Figures& figures, const engine::Totals& totals) {
  figures.elapsed += std::max(totals.t.value - figures.t, Int{0});
  figures.t = totals.t.value;
  figures.alive = totals.alive;
  figures.pending = totals.pending;
  figures.peak_alive = std::max(figures.peak_alive, figures.alive);
  figures.peak_total = std::max(figures.peak_total, figures.alive + figures.pending);
}

void take_banks(Scene& scene, const engine::Totals& totals) {
  const auto take = [&](DirectorId id, Credits bank) {
    DirectorRow& director = scene.directors[id];
    director.bank = bank.value;
    director.peak_bank = std::max(director.peak_bank, bank.value);
  };
  take(lead_director, totals.bank);
  for (const engine::OtherBank& other : totals.banks) take(other.director, other.bank);
}

/// Adds each director with its profile as it is in force, and works out the limit from those.
void add_directors(Frame& frame, const Scene& scene, const Pack& pack) {
  Figures& figures = frame.figures;
  for (const DirectorRow& director : scene.directors | std::views::values) {
    DirectorRow& row = frame.directors.emplace_back(director);
    if (row.profile == none || figures.stage == none) continue;
    const Profile& profile = in_force(pack.profiles[ProfileId{row.profile}], figures.stage_number, scene.difficulty,
                                      std::ssize(scene.players));
    row.ceiling = profile.ceiling.value;
    row.resting = flag(scene.rests_from && Millis{figures.t} - *scene.rests_from < profile.rest);
    const Tuning<Int> tuning = tuning_of(pack, &profile, static_cast<StageId>(figures.stage));
    figures.limit = std::max(figures.limit, slots_for_purchase<Int>({}, tuning));
  }
}

} // namespace

Scene opening_scene(const Pack& pack, DifficultyId difficulty) {
  Scene scene{.difficulty = difficulty, .directors = {{lead_director, DirectorRow{}}}};
  for (const MeterId id : pack.meters.ids()) scene.meters.push_back({number_of(id), pack.meters[id].start});
  return scene;
}

void follow(Scene& scene, const Pack& pack, const engine::Line& line, Int number) {
  scene.figures.line = number;
  take_totals(scene.figures, line.totals);
  scene.rank = Rank::plain;
  scene.joined.clear();
  scene.left.clear();
  if (was_ignored(line)) return;
  const auto phase = phase_of(scene);
  scene.rests_from = engine::last_clear(scene.rests_from, line);
  const Update update{scene, pack};
  std::visit(update, line.in.action);
  for (const Event& event : line.out) std::visit(update, event);
  take_banks(scene, line.totals);
  // Empty squads are erased only after all events, because descendants join the squad of a parent that has just died.
  if (!line.out.empty()) {
    std::erase_if(scene.squads, [](const auto& squad) { return squad.second.members == 0; });
  }
  scene.rank = rank_of(line, phase_of(scene) != phase || !scene.joined.empty() || !scene.left.empty());
}

Frame frame_of(const Scene& scene, const Pack& pack) {
  Frame frame{.figures = scene.figures,
              .players = scene.players,
              .ties = scene.ties,
              .supports = scene.supports,
              .meters = scene.meters,
              .rank = scene.rank};
  add_directors(frame, scene, pack);
  const Int now = scene.figures.t;
  for (const Member& member : scene.members | std::views::values) {
    if (member.group == scene.boss_group) {
      ++frame.figures.boss;
    } else {
      frame.figures.slots += pack.kinds[member.kind].slots;
    }
  }
  for (const EnemyRow& enemy : scene.enemies | std::views::values) frame.enemies.push_back(enemy);
  for (const Squad& squad : scene.squads | std::views::values) {
    frame.squads.push_back(squad.row);
    for (const ReportRow& report : squad.reports | std::views::values) {
      if (now - report.seen_at <= pack.squads.memory.value) frame.reports.push_back(report);
    }
  }
  for (const DeathRow& death : scene.deaths) {
    if (now - death.at < death_shown.value) frame.deaths.push_back(death);
  }
  for (const auto& [cue, fired_at] : scene.cues) frame.cues.push_back({number_of(cue), fired_at.value});
  return frame;
}

void forget_peaks(Scene& scene) {
  scene.figures.peak_alive = scene.figures.peak_total = 0;
  for (DirectorRow& director : scene.directors | std::views::values) director.peak_bank = 0;
}

} // namespace muster::page
