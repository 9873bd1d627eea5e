#include "scene.hpp"

#include <algorithm>
#include <ranges>

namespace muster::page {
namespace {

constexpr std::size_t most_deaths = 64;

struct Take {
  Scene& scene;
  const Pack& pack;
};

Int flag(bool value) { return value ? 1 : 0; }

Int seat_of(Scene& scene, PlayerId player) {
  return scene.seats.try_emplace(player, std::ssize(scene.seats)).first->second;
}

void put(Int& x, Int& z, Position pos) {
  x = centimetres(pos.x);
  z = centimetres(pos.z);
}

template <class Id, class Value> Value* find(std::map<Id, Value>& all, Id id) {
  const auto found = all.find(id);
  return found != all.end() ? &found->second : nullptr;
}

void enrol(Scene& scene, EnemyId id, Member member) {
  if (!scene.members.try_emplace(id, member).second) return;
  Squad& squad = scene.squads[member.group];
  squad.row.id = number_of(member.group);
  ++squad.members;
}

void strike_off(Scene& scene, EnemyId id) {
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

// Inputs

void note(Take take, const input::Party& party) {
  take.scene.players.clear();
  for (const Player& player : party.players) {
    take.scene.players.push_back({seat_of(take.scene, player.id), centimetres(player.pos.x), centimetres(player.pos.z),
                                  flag(player.alive), flag(player.area.has_value())});
  }
}

void enter_stage(Scene& scene, std::optional<StageId> stage, Int number) {
  scene.figures.stage = stage ? number_of(*stage) : none;
  scene.figures.stage_number = number;
  scene.cues.clear();
  scene.deaths.clear();
}

void note(Take take, const input::StartStage& start) {
  enter_stage(take.scene, take.pack.stages.find(start.stage), start.number);
}

void note(Take take, const input::Reset& /*reset*/) { enter_stage(take.scene, std::nullopt, 0); }

void note(Take take, const input::Killed& killed) {
  EnemyRow* enemy = find(take.scene.enemies, killed.id);
  if (enemy != nullptr && killed.pos) put(enemy->x, enemy->z, *killed.pos);
}

void note(Take take, const input::Observe& observe) {
  for (EnemyRow& enemy : take.scene.enemies | std::views::values) enemy.sees = 0;
  for (const input::View& view : observe.enemies) {
    EnemyRow* enemy = find(take.scene.enemies, view.id);
    if (enemy == nullptr) continue;
    enemy->sees = flag(!view.sees.empty());
    if (!view.pos) continue;
    put(enemy->x, enemy->z, *view.pos);
    take.scene.moved = true;
  }
}

// Events

void note(Take take, const event::ProfileStarted& started) {
  Figures& figures = take.scene.figures;
  figures.profile = started.profile ? number_of(*started.profile) : none;
  figures.ceiling = figures.limit = 0;
  if (!started.profile) return;
  const Profile& profile = at_level(take.pack.profiles[*started.profile], std::max(figures.stage_number, Int{1}));
  figures.ceiling = profile.ceiling.value;
  figures.limit = profile.limit;
}

void note(Take take, const event::Purchased& purchased) {
  for (const event::Member& member : purchased.members) enrol(take.scene, member.id, {member.kind, purchased.group});
}

void note(Take take, const event::Cued& cued) {
  for (const event::Member& member : cued.members) enrol(take.scene, member.id, {member.kind, cued.group});
}

void note(Take take, const event::Born& born) {
  enrol(take.scene, born.id, {born.kind, born.group});
  if (born.source == BirthSource::boss) take.scene.boss_group = born.group;
  take.scene.enemies[born.id] = {.id = number_of(born.id),
                                 .x = centimetres(born.pos.x),
                                 .z = centimetres(born.pos.z),
                                 .kind = number_of(born.kind),
                                 .squad = number_of(born.group),
                                 .born_at = take.scene.figures.t,
                                 .ready_at = born.ready_at.value,
                                 .source = number_of(born.source)};
}

void note(Take take, const event::Died& died) {
  Scene& scene = take.scene;
  if (const EnemyRow* enemy = find(scene.enemies, died.id)) {
    scene.deaths.push_back({enemy->id, enemy->x, enemy->z, scene.figures.t, enemy->kind});
    if (scene.deaths.size() > most_deaths) scene.deaths.pop_front();
  }
  strike_off(scene, died.id);
}

void note(Take take, const event::Cancelled& cancelled) { strike_off(take.scene, cancelled.id); }
void note(Take take, const event::Removed& removed) { strike_off(take.scene, removed.id); }

void note(Take take, const event::Report& report) {
  const Member* listener = find(take.scene.members, report.to);
  if (listener == nullptr) return;
  const Int seat = seat_of(take.scene, report.player);
  ReportRow& held = take.scene.squads[listener->group].reports[seat];
  if (report.seen_at.value < held.seen_at) return;
  held = {number_of(listener->group), report.seen_at.value,       centimetres(report.pos.x),
          centimetres(report.pos.z),  number_of(report.observer), seat};
}

void note(Take take, const event::AttackAllowed& attack) {
  if (EnemyRow* enemy = find(take.scene.enemies, attack.id)) {
    enemy->attacked_at = take.scene.figures.t;
    enemy->victim = seat_of(take.scene, attack.player);
  }
}

void note(Take take, const event::Intends& intends) {
  EnemyRow* enemy = find(take.scene.enemies, intends.id);
  if (enemy == nullptr) return;
  const Intent& intent = intends.intent;
  enemy->goal = number_of(intent.goal);
  put(enemy->goal_x, enemy->goal_z, intent.pos);
  enemy->quarry = intent.player ? seat_of(take.scene, *intent.player) : none;
  enemy->ally = intent.ally ? number_of(*intent.ally) : none;
  enemy->until = intent.until ? intent.until->value : none;
}

void note(Take take, const event::Assigned& assigned) {
  if (Squad* squad = find(take.scene.squads, assigned.group)) {
    squad->row.objective = number_of(assigned.assignment.objective);
    put(squad->row.region_x, squad->row.region_z, assigned.assignment.region);
  }
}

void note(Take take, const event::SquadChanged& changed) {
  if (Squad* squad = find(take.scene.squads, changed.group)) {
    if (squad->row.state != number_of(changed.state)) squad->changed_at = take.scene.figures.line;
    squad->row.state = number_of(changed.state);
    squad->row.spacing = centimetres(changed.spacing.value);
    put(squad->row.x, squad->row.z, changed.pos);
  }
}

void note(Take take, const event::Joined& tie) { take.scene.ties.push_back({number_of(tie.id), number_of(tie.group)}); }
void note(Take take, const event::Left& tie) { unlink(take.scene.ties, number_of(tie.id), number_of(tie.group)); }

void note(Take take, const event::SupportStarted& link) {
  take.scene.supports.push_back({number_of(link.id), number_of(link.ally)});
}

void note(Take take, const event::SupportEnded& link) {
  unlink(take.scene.supports, number_of(link.id), number_of(link.ally));
}

void note(Take take, const event::MeterChanged& changed) {
  take.scene.meters[index_of(changed.meter)].value = changed.value;
}

void note(Take take, const event::CueFired& fired) { take.scene.cues[fired.cue] = Millis{take.scene.figures.t}; }

/// The rest change nothing that is drawn.
void note(Take /*take*/, const auto& /*other*/) {}

void take_totals(Figures& figures, const engine::Totals& totals) {
  figures.elapsed += std::max(totals.t.value - figures.t, Int{0});
  figures.t = totals.t.value;
  figures.bank = totals.bank.value;
  figures.alive = totals.alive;
  figures.pending = totals.pending;
  figures.peak_bank = std::max(figures.peak_bank, figures.bank);
  figures.peak_alive = std::max(figures.peak_alive, figures.alive);
  figures.peak_total = std::max(figures.peak_total, figures.alive + figures.pending);
}

} // namespace

Scene opening_scene(const Pack& pack) {
  Scene scene;
  for (const MeterId id : pack.meters.ids()) scene.meters.push_back({number_of(id), pack.meters[id].start});
  return scene;
}

void follow(Scene& scene, const Pack& pack, const engine::Line& line, Int number) {
  scene.figures.line = number;
  take_totals(scene.figures, line.totals);
  if (!line.out.empty() && std::holds_alternative<event::Ignored>(line.out.front())) return;
  const auto take = [&](const auto& what) { note(Take{scene, pack}, what); };
  std::visit(take, line.in.action);
  for (const Event& event : line.out) std::visit(take, event);
  // Only now, since descendants join the squad of a parent that has just left it.
  if (!line.out.empty()) {
    std::erase_if(scene.squads, [](const auto& squad) { return squad.second.members == 0; });
  }
}

Frame frame_of(const Scene& scene, const Pack& pack) {
  Frame frame{.figures = scene.figures,
              .players = scene.players,
              .ties = scene.ties,
              .supports = scene.supports,
              .meters = scene.meters};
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

void restart_peaks(Figures& figures) { figures.peak_bank = figures.peak_alive = figures.peak_total = 0; }

} // namespace muster::page
