#include "invariants.hpp"

#include "rules/geometry.hpp"
#include "rules/offer.hpp"
#include "rules/spawning/areas.hpp"

#include <map>
#include <set>

namespace muster::engine {
namespace {

/// The top of this range is so far below an overflow that no run can count from there to one.
constexpr Range<Int> counts{0, Int{1} << 62};
constexpr Range<Int> forces{0, limits::population};

bool is_ascending(const auto& list, auto key) {
  return std::ranges::adjacent_find(list, std::greater_equal{}, key) == list.end();
}

bool was_issued(auto id, Int last) { return Range<Int>{1, last}.contains(number_of(id)); }

bool has_passed(const Snapshot& state, Millis time) { return Millis{0} <= time && time <= state.now; }

const Group* find_group(const Snapshot& state, GroupId id) {
  const auto place = std::ranges::lower_bound(state.groups, id, std::less{}, &Group::id);
  return place != state.groups.end() && place->id == id ? &*place : nullptr;
}

void check_run(const Pack& pack, const Snapshot& state) {
  const auto [enemy, group, request, sighting] = state.issued;
  for (const Int count : {enemy, group, request, sighting}) {
    require(counts.contains(count), "a counter is out of range");
  }
  require(Millis{0} <= state.now && state.now <= limits::run_time, "the run's time is out of range");
  const auto may_be_use_of = [&](const RationUse& use, const Ration& ration) {
    return Range<Int>{0, ration.max_times.value_or(counts.max)}.contains(use.times) &&
           use.ready_at <= state.now + ration.cooldown;
  };
  require(std::ranges::equal(state.rations, pack.rations.rows, may_be_use_of), "its cooldowns are not the pack's");
  require(state.meters.size() == pack.meters.size(), "its meters are not the pack's");
  for (const MeterId meter : pack.meters.ids()) {
    require(pack.meters[meter].bounds.contains(state.meters[index_of(meter)]), "a meter is out of its bounds");
  }
  require(!state.request || (!state.queue.empty() && was_issued(state.request->id, request)),
          "a request is open that was never made");
}

void check_stage(const Pack& pack, const Snapshot& state) {
  if (!state.stage) {
    return require(!state.director.profile && state.others.empty() && state.groups.empty() && state.cues.empty(),
                   play_outside_stage);
  }
  const Stage& stage = pack.stages[state.stage->id];
  require(Range<Int>{1, limits::stage_number}.contains(state.stage->number), bad_stage_number);
  require(has_passed(state, state.stage->started_at) && has_passed(state, state.stage->cleared_at.value_or(state.now)),
          "the stage starts or is cleared in the future");
  require(std::ranges::equal(state.cues, stage.cues, {}, &CueInPlay::id), "its cues are not the stage's");
  require(stage.boss || !state.stage->boss_entered, "a boss has entered a stage that has none");
  // A patch marks a boss without phases as having started one, to hold its entry window. See patch/boss.cpp.
  const bool has_window =
      state.stage->boss_entered && (reads_entry_window(pack, *stage.boss) || state.stage->boss_phases > 0);
  require(state.stage->window_end.has_value() == has_window &&
              (!has_window || has_passed(state, *state.stage->window_end - stage.boss->entry_burst.window)),
          "its entry window is not the boss's");
  for (const CueInPlay& cue : state.cues) {
    require(!cue.waits || (cue.fired && pack.cues[cue.id].wait_for_opportunity), "a cue waits that never does");
  }
  // After a patch, the boss that is being fought may be larger than the stage's.
  const Int boss_slots =
      state.stage->boss_entered ? greatest(family_slots(pack, *stage.boss), pack.population.hard_cap) : 0;
  require(state.population.boss.slots <= boss_slots, "more of a boss's family lives than has entered");
  const Int phases = state.stage->boss_entered ? greatest<Int>(std::ssize(stage.boss->phases), 1) : 0;
  require(Range<Int>{0, phases}.contains(state.stage->boss_phases), "its boss is in a phase that it does not have");
  for (const DirectorId id : state.stage->encounters) {
    const std::optional<std::size_t> index = encounter_of(id);
    require(index && *index < stage.encounters.size() && encounter_director(*index) == id &&
                std::ranges::count(state.stage->encounters, id) == 1,
            "an encounter has started that the stage does not have");
  }
}

/// Only the lead's side directors and whole encounters may run, and no encounter in the fight.
void check_others(const Pack& pack, const Snapshot& state) {
  std::map<DirectorId, std::optional<ProfileId>> wanted;
  const auto want_sides = [&](DirectorId of, ProfileId profile) {
    const std::vector<ProfileId>& sides = pack.profiles[profile].alongside;
    for (std::size_t index = 0; index < sides.size(); ++index) wanted[side_director(of, index)] = sides[index];
  };
  if (state.director.profile) want_sides(lead_director, *state.director.profile);
  for (const DirectorId id : state.stage->encounters) {
    if (find_director(state, id) == nullptr || state.population.boss.count > 0) continue;
    wanted[id] = pack.stages[state.stage->id].encounters[*encounter_of(id)].profile;
    want_sides(id, *wanted[id]);
  }
  const auto is_it = [](const DirectorState& other, const auto& one) {
    return other.id == one.first && other.profile == one.second;
  };
  require(std::ranges::equal(state.others, wanted, is_it), "its directors are not those of its profile and its stage");
}

void check_director(const Pack& pack, const Snapshot& state, const DirectorState& director) {
  const Purse<Int>& purse = director.purse;
  require(counts.contains(purse.starts), "a counter is out of range");
  require(purse.may_buy == 0 || purse.may_buy == 1, "an opportunity is neither open nor spent");
  require(!state.stage || has_passed(state, director.started_at), "a profile starts in the future");
  const Profile* level = director.profile ? &at_level(pack.profiles[*director.profile], state.stage->number) : nullptr;
  require(!director.saved || (level != nullptr && may_have_saved(pack, *level, *director.saved) &&
                              has_passed(state, director.saved->drawn_at)),
          "it saves for a choice that the profile cannot have drawn");
  require(purse.bank + purse.pending_cost <= tuning_of(pack, level).ceiling, "the bank is above its ceiling");
}

void check_party(const Pack& pack, const Snapshot& state) {
  require(std::ssize(state.party) <= pack.max_players, "the party is too large");
  require(is_ascending(state.party, [](const PartyMember& member) { return member.player.id; }),
          "the party is out of order");
  for (const PartyMember& member : state.party) {
    require(counts.contains(member.passed_over) && forces.contains(member.player.force.value_or(1)),
            "a player's wait or force is out of range");
  }
}

void check_group(const Pack& pack, const Snapshot& state, const Group& group) {
  require(was_issued(group.id, state.issued.group), "a group's id was never issued");
  if (group.recipient && rules::anyone_reachable(state)) {
    const Player* recipient = rules::find_player(state.party, *group.recipient);
    require(recipient != nullptr && rules::reachable(*recipient), "a group presses a player whom it cannot reach");
  }
  if (group.cue) {
    require(std::ranges::count(state.cues, *group.cue, &CueInPlay::id) > 0 &&
                group.anchor == pack.cues[*group.cue].anchor,
            "a group is of no cue of the stage");
  }
  require(group.director == lead_director || (!group.cue && !group.summoned), "a director paid for a free group");
  require(group.assignment || group.next_refresh == Millis{0}, "a squad waits for its first assignment");
  require(!group.assignment || group.assignment->objective != Objective::guard || group.cue,
          "a squad is on guard without a cue");
  require(!group.manoeuvre || pack.tactics.command, "a squad is under a command that the pack does not have");
}

/// The counts that the rules keep as they go, worked out again from the lists of pending and living enemies.
struct Recount {
  struct Members {
    Int count = 0;
    Credits pressure;
    std::vector<EnemyId> living;
  };

  PopulationState<Int> population;
  std::map<DirectorId, Credits> pending_cost;
  Credits pressure;
  std::vector<Int> counted;
  std::map<GroupId, Members> groups;
  std::set<EnemyId> ids;
};

void add_to_recount(const Pack& pack, const Snapshot& state, const Body& body, Int status, Recount& recount) {
  const Group* group = find_group(state, body.group);
  require(group != nullptr, no_group);
  require(was_issued(body.id, state.issued.enemy) && recount.ids.insert(body.id).second,
          "an enemy's id was never issued, or is used twice");
  const Kind& kind = pack.kinds[body.kind];
  const Ticket<Int>& ticket = body.ticket;
  const bool of_boss = !group->recipient;
  require(ticket.status == status && ticket.of_boss == (of_boss ? 1 : 0) &&
              ticket.slots == (of_boss ? kind.peak : kind.slots) && ticket.cost <= kind.cost,
          "an enemy's slots or cost are not those of its kind");

  Recount::Members& members = recount.groups[body.group];
  const Bodies<Int> one{1, ticket.slots};
  if (status == ticket_status::pending) {
    const DirectorState* payer = find_director(state, group->director);
    require(!of_boss && payer != nullptr && is_pending(payer->purse, ticket), no_payer);
    recount.population.pending = recount.population.pending + one;
    recount.pending_cost[group->director] += ticket.cost;
  } else {
    Bodies<Int>& family = of_boss ? recount.population.boss : recount.population.living;
    family = family + one;
    members.living.push_back(body.id);
  }
  members.count += 1;
  members.pressure += body.pressure;
  recount.pressure += body.pressure;
  require(recount.pressure <= most_pressure && recount.pending_cost[group->director] <= limits::credits, too_costly);
  for (const std::size_t rule : kind.max_alive) recount.counted[rule] += 1;
}

void check_counts(const Pack& pack, const Snapshot& state) {
  Recount recount{.counted = std::vector<Int>(pack.population.max_alive.size())};
  for (const Pending& member : state.queue) add_to_recount(pack, state, member.body, ticket_status::pending, recount);
  for (const Enemy& enemy : state.enemies) add_to_recount(pack, state, enemy.body, ticket_status::born, recount);

  const Ledger<Int> ledger = ledger_of(state);
  const auto owes_rightly = [&](const DirectorState& one) {
    return one.purse.pending_cost == recount.pending_cost[one.id];
  };
  require(ledger.population.pending == recount.population.pending && owes_rightly(state.director) &&
              std::ranges::all_of(state.others, owes_rightly) &&
              ledger.population.living == recount.population.living &&
              ledger.population.boss == recount.population.boss && state.counted == recount.counted,
          "its counts are not those of its enemies");
  for (const Group& group : state.groups) {
    const Recount::Members& members = recount.groups[group.id];
    require(members.count > 0 && group.members == members.count && group.pressure == members.pressure &&
                group.squad == members.living,
            "a group's counts are not those of its members");
  }

  require(pack.population.descendants == Descendants::ignore_cap ||
              committed(state.population) <= (state.stage ? ordinary_slots(pack, state.stage->id) : 0),
          "its enemies exceed the hard cap");
}

void check_knowledge(const Snapshot& state, const Enemy& enemy) {
  require(is_ascending(enemy.knows, &Knowledge::player), "an enemy's knowledge is out of order");
  for (const Knowledge& known : enemy.knows) {
    const Sighting<Int>& seen = known.latest;
    require(was_issued(seen.serial, state.issued.sighting) && seen.player == number_of(known.player) &&
                in_bounds({seen.x, seen.y, seen.z}) && forces.contains(seen.force) && has_passed(state, seen.seen_at),
            "an enemy knows of a sighting that cannot have been made");
  }
}

void check_route(const Pack& pack, const Snapshot& state, const Enemy& enemy) {
  require(!enemy.lane || Range<Int>{0, bearings - 1}.contains(enemy.lane->bearing), "a lane has no bearing");
  const std::optional<CueId> cue = find_group(state, enemy.body.group)->cue;
  const std::optional<Patrol> none;
  const std::optional<Patrol>& patrol = cue ? pack.cues[*cue].patrol : none;
  require(Range<Int>{0, patrol ? std::ssize(patrol->route) - 1 : 0}.contains(enemy.patrol.point),
          "an enemy is off its route");
}

/// Both enemies of a link record it. The set built from the givers must equal the set built from the receivers.
using Links = std::set<std::pair<Int, Int>>;

void link(Links& links, auto from, auto to) {
  require(links.emplace(number_of(from), number_of(to)).second, "a tie is listed twice");
}

void check_support(const Snapshot& state) {
  Links given;
  Links received;
  for (const Enemy& enemy : state.enemies) {
    for (const EnemyId ally : enemy.supports) link(given, enemy.body.id, ally);
    for (const EnemyId helper : enemy.supported_by) link(received, helper, enemy.body.id);
    require(!given.contains({number_of(enemy.body.id), number_of(enemy.body.id)}), "an enemy supports itself");
  }
  require(given == received, "support is given and not received");
}

/// A tie may outlast its group until the elite next updates its ties, so only an elite that cooperates may have one.
void check_cooperation(const Pack& pack, const Snapshot& state) {
  Links joined;
  Links hosted;
  for (const Enemy& enemy : state.enemies) {
    const Kind& kind = pack.kinds[enemy.body.kind];
    require(enemy.ties.empty() || (kind.elite && pack.roles[kind.role].cooperate),
            "an enemy that never joins has a tie");
    for (const Tie& tie : enemy.ties) {
      require(was_issued(tie.group, state.issued.group) && tie.group != enemy.body.group, "a tie is to no other group");
      if (find_group(state, tie.group) != nullptr) link(joined, enemy.body.id, tie.group);
    }
  }
  for (const Group& group : state.groups) {
    require(is_ascending(group.guests, std::identity{}), "a squad's guests are out of order");
    for (const EnemyId guest : group.guests) link(hosted, guest, group.id);
  }
  require(joined == hosted, "a squad's guests are not those who joined it");
}

} // namespace

void require(bool holds, const char* otherwise) {
  if (!holds) throw BadSnapshot(std::string("the snapshot is not a state of the director: ") + otherwise);
}

bool may_have_saved(const Pack& pack, const Profile& level, const SavedChoice& saved) {
  const Choice choice = saved.choice;
  if (choice.index >= choice_count(level, choice.mode) || !Range<Int>{0, level.repeat - 1}.contains(saved.bought))
    return false;
  if (choice.promotion &&
      (choice.mode != Mode::single || *choice.promotion >= level.pool[choice.index].promotions.size()))
    return false;
  return std::ranges::any_of(forms_of(level), [&](const Profile* form) {
    return offerable(pack, *form, {choice.mode, choice.index});
  });
}

void require_order(const Snapshot& state) {
  require(is_ascending(state.groups, &Group::id) &&
              is_ascending(state.enemies, [](const Enemy& enemy) { return enemy.body.id; }),
          "its groups or enemies are out of order");
}

// The order matters: each check may use an index or an id that an earlier check has validated.
void require_invariants(const Pack& pack, const Snapshot& state) {
  check_run(pack, state);
  check_stage(pack, state);
  if (state.stage) check_others(pack, state);
  check_director(pack, state, state.director);
  for (const DirectorState& other : state.others) check_director(pack, state, other);
  check_party(pack, state);
  require_order(state);
  for (const Group& group : state.groups) check_group(pack, state, group);
  check_counts(pack, state);
  for (const Enemy& enemy : state.enemies) {
    check_knowledge(state, enemy);
    check_route(pack, state, enemy);
  }
  check_support(state);
  check_cooperation(pack, state);
}

} // namespace muster::engine
