#include "scene.hpp"

#include <algorithm>
#include <ranges>

namespace muster::page {
namespace {

constexpr std::size_t most_deaths = 64;

struct Context {
  Scene& scene;
  const Pack& pack;
};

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

// Inputs

void update(Context context, const input::Party& party) {
  context.scene.players.clear();
  for (const Player& player : party.players) {
    context.scene.players.push_back({index_of_player(context.scene, player.id), centimetres(player.pos.x),
                                     centimetres(player.pos.z), flag(player.alive), flag(player.area.has_value())});
  }
}

void enter_stage(Scene& scene, std::optional<StageId> stage, Int number) {
  scene.figures.stage = stage ? number_of(*stage) : none;
  scene.figures.stage_number = number;
  scene.cues.clear();
  scene.deaths.clear();
}

void update(Context context, const input::StartStage& start) {
  enter_stage(context.scene, context.pack.stages.find(start.stage), start.number);
}

void update(Context context, const input::Reset& /*reset*/) { enter_stage(context.scene, std::nullopt, 0); }

void update(Context context, const input::Killed& killed) {
  EnemyRow* enemy = find(context.scene.enemies, killed.id);
  if (enemy != nullptr && killed.pos) put(enemy->x, enemy->z, *killed.pos);
}

void update(Context context, const input::Observe& observe) {
  for (EnemyRow& enemy : context.scene.enemies | std::views::values) enemy.sees = 0;
  for (const input::View& view : observe.enemies) {
    EnemyRow* enemy = find(context.scene.enemies, view.id);
    if (enemy == nullptr) continue;
    enemy->sees = flag(!view.sees.empty());
    if (!view.pos) continue;
    put(enemy->x, enemy->z, *view.pos);
    context.scene.moved = true;
  }
}

// Events

void update(Context context, const event::ProfileStarted& started) {
  Figures& figures = context.scene.figures;
  figures.profile = started.profile ? number_of(*started.profile) : none;
  figures.ceiling = figures.limit = 0;
  if (!started.profile) return;
  const Profile& profile = at_level(context.pack.profiles[*started.profile], std::max(figures.stage_number, Int{1}));
  figures.ceiling = profile.ceiling.value;
  figures.limit = profile.limit;
}

void update(Context context, const event::Purchased& purchased) {
  for (const event::Member& member : purchased.members)
    add_member(context.scene, member.id, {member.kind, purchased.group});
}

void update(Context context, const event::Cued& cued) {
  for (const event::Member& member : cued.members) add_member(context.scene, member.id, {member.kind, cued.group});
}

void update(Context context, const event::Born& born) {
  add_member(context.scene, born.id, {born.kind, born.group});
  if (born.source == BirthSource::boss) context.scene.boss_group = born.group;
  context.scene.enemies[born.id] = {.id = number_of(born.id),
                                    .x = centimetres(born.pos.x),
                                    .z = centimetres(born.pos.z),
                                    .kind = number_of(born.kind),
                                    .squad = number_of(born.group),
                                    .born_at = context.scene.figures.t,
                                    .ready_at = born.ready_at.value,
                                    .source = number_of(born.source)};
}

void update(Context context, const event::Died& died) {
  Scene& scene = context.scene;
  if (const EnemyRow* enemy = find(scene.enemies, died.id)) {
    scene.deaths.push_back({enemy->id, enemy->x, enemy->z, scene.figures.t, enemy->kind});
    if (scene.deaths.size() > most_deaths) scene.deaths.pop_front();
  }
  remove_member(scene, died.id);
}

void update(Context context, const event::Cancelled& cancelled) { remove_member(context.scene, cancelled.id); }
void update(Context context, const event::Removed& removed) { remove_member(context.scene, removed.id); }

void update(Context context, const event::Report& report) {
  const Member* listener = find(context.scene.members, report.to);
  if (listener == nullptr) return;
  const Int player_index = index_of_player(context.scene, report.player);
  ReportRow& held = context.scene.squads[listener->group].reports[player_index];
  if (report.seen_at.value < held.seen_at) return;
  held = {number_of(listener->group), report.seen_at.value,       centimetres(report.pos.x),
          centimetres(report.pos.z),  number_of(report.observer), player_index};
}

void update(Context context, const event::AttackAllowed& attack) {
  if (EnemyRow* enemy = find(context.scene.enemies, attack.id)) {
    enemy->attacked_at = context.scene.figures.t;
    enemy->victim = index_of_player(context.scene, attack.player);
  }
}

void update(Context context, const event::Intends& intends) {
  EnemyRow* enemy = find(context.scene.enemies, intends.id);
  if (enemy == nullptr) return;
  const Intent& intent = intends.intent;
  enemy->goal = number_of(intent.goal);
  put(enemy->goal_x, enemy->goal_z, intent.pos);
  enemy->intent_player = intent.player ? index_of_player(context.scene, *intent.player) : none;
  enemy->ally = intent.ally ? number_of(*intent.ally) : none;
  enemy->until = intent.until ? intent.until->value : none;
}

void update(Context context, const event::Assigned& assigned) {
  if (Squad* squad = find(context.scene.squads, assigned.group)) {
    squad->row.objective = number_of(assigned.assignment.objective);
    put(squad->row.region_x, squad->row.region_z, assigned.assignment.region);
  }
}

void update(Context context, const event::SquadChanged& changed) {
  if (Squad* squad = find(context.scene.squads, changed.group)) {
    if (squad->row.state != number_of(changed.state)) squad->changed_at = context.scene.figures.line;
    squad->row.state = number_of(changed.state);
    squad->row.spacing = centimetres(changed.spacing.value);
    put(squad->row.x, squad->row.z, changed.pos);
  }
}

void update(Context context, const event::Joined& tie) {
  context.scene.ties.push_back({number_of(tie.id), number_of(tie.group)});
}
void update(Context context, const event::Left& tie) {
  unlink(context.scene.ties, number_of(tie.id), number_of(tie.group));
}

void update(Context context, const event::SupportStarted& link) {
  context.scene.supports.push_back({number_of(link.id), number_of(link.ally)});
}

void update(Context context, const event::SupportEnded& link) {
  unlink(context.scene.supports, number_of(link.id), number_of(link.ally));
}

void update(Context context, const event::MeterChanged& changed) {
  context.scene.meters[index_of(changed.meter)].value = changed.value;
}

void update(Context context, const event::CueFired& fired) {
  context.scene.cues[fired.cue] = Millis{context.scene.figures.t};
}

/// Other inputs and events change nothing that is drawn.
void update(Context /*context*/, const auto& /*other*/) {}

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
  const auto apply = [&](const auto& what) { update(Context{scene, pack}, what); };
  std::visit(apply, line.in.action);
  for (const Event& event : line.out) std::visit(apply, event);
  // Empty squads are erased only after all events, because descendants join the squad of a parent that has just died.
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
