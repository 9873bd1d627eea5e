#include "carry.hpp"

#include "rules/spawning/roster.hpp"

namespace muster::engine::patch {
namespace {

void each_body(Snapshot& state, auto visit) {
  for (Pending& member : state.queue) visit(member.body);
  for (Enemy& enemy : state.enemies) visit(enemy.body);
}

/// What the steps rely on: each lookup finds its row, and no sum leaves 64 bits.
void require_carriable(const Legend& legend, Snapshot& state) {
  require(legend.directors.size() == state.others.size() + 1 && legend.cues.size() == state.cues.size() &&
              legend.meters.size() == state.meters.size() && std::ssize(legend.encounters) <= limits::encounters &&
              std::ranges::all_of(legend.rations, [&](const auto& one) { return one.ration < state.rations.size(); }),
          legend_mismatch);
  require_order(state);
  require(state.stage || (state.others.empty() && state.groups.empty() && state.cues.empty()), play_outside_stage);
  Credits total;
  each_body(state, [&](const Body& body) {
    require(rules::find_group(state, body.group) != nullptr, no_group);
    total += greatest(body.pressure, body.ticket.cost);
    require(total <= most_pressure, too_costly);
  });
  for (const Pending& member : state.queue) {
    require(find_director(state, rules::group_of(state, member.body.group).director) != nullptr, no_payer);
  }
}

} // namespace

void refuse(const std::string& why) { throw BadSnapshot("the snapshot cannot be carried onto this pack: " + why); }

std::string ticked(const std::string& name) { return "`" + name + "`"; }

std::string credits_text(Credits credits) {
  std::string fraction = std::to_string(one_credit.value + credits.value % one_credit.value).substr(1);
  fraction.erase(fraction.find_last_not_of('0') + 1);
  return std::to_string(credits.value / one_credit.value) + (fraction.empty() ? "" : "." + fraction);
}

std::optional<std::size_t> heir_of(const std::string& name, const std::vector<std::string>& before,
                                   const std::vector<std::string>& now) {
  if (const std::optional<std::size_t> kept = place_in(now, name)) return kept;
  const std::optional<std::size_t> place = place_in(before, name);
  return place && before.size() == now.size() && !place_in(before, now[*place]) ? place : std::nullopt;
}

void report_timer(Carry& carry, Int id, const std::string& name, const std::string& subject, Millis before,
                  Millis after) {
  if (after >= before) return;
  const Int was = (before - carry.state.now).value;
  const Int wait = (after - carry.state.now).value;
  carry.changes.push_back({ChangeSort::timer_cut, id, name, was, wait,
                           subject + " is cut from " + std::to_string(was) + " to " + std::to_string(wait) +
                               " ms, the longest that the pack now allows"});
}

void void_request(Carry& carry, const std::string& why) {
  if (!carry.state.request) return;
  const RequestId id = carry.state.request->id;
  carry.state.request.reset();
  carry.changes.push_back({.what = ChangeSort::request_voided,
                           .id = number_of(id),
                           .text = numbered("placement request", id) + " is void: " + why});
}

void cancel(Carry& carry, const Body& body, const std::string& name, const std::string& why) {
  rules::payer_of(carry.state, body.group).purse.bank += body.ticket.cost;
  carry.changes.push_back({ChangeSort::cancelled, number_of(body.id), name, 0, body.ticket.cost.value,
                           numbered("pending enemy", body.id) + ", " + ticked(name) +
                               ", is cancelled with a refund of " + credits_text(body.ticket.cost) + ": " + why});
  if (carry.state.queue.front().body.id == body.id) void_request(carry, "its enemy is cancelled");
}

void cancel_where(Carry& carry, const std::string& why, const std::function<bool(const Body&)>& leaves) {
  std::vector<Pending> kept;
  for (const Pending& member : carry.state.queue) {
    leaves(member.body) ? cancel(carry, member.body, carry.pack.kinds[member.body.kind].name, why)
                        : kept.push_back(member);
  }
  carry.state.queue = std::move(kept);
}

void recount(Carry& carry) {
  Snapshot& state = carry.state;
  PopulationState<Int>& population = state.population = {.next_birth = state.population.next_birth};
  state.counted.assign(carry.pack.population.max_alive.size(), 0);
  for (Group& group : state.groups) {
    group.members = 0;
    group.pressure = {};
    group.squad.clear();
  }
  each_body(state, [&](const Body& body) {
    Group& group = rules::group_of(state, body.group);
    const bool is_born = body.ticket.status != ticket_status::pending;
    Bodies<Int>& living = body.ticket.of_boss == 1 ? population.boss : population.living;
    Bodies<Int>& bodies = is_born ? living : population.pending;
    bodies = bodies + Bodies<Int>{1, body.ticket.slots};
    group.members += 1;
    group.pressure += body.pressure;
    if (is_born) group.squad.push_back(body.id);
    for (const std::size_t rule : carry.pack.kinds[body.kind].max_alive) state.counted[rule] += 1;
  });
  std::erase_if(state.groups, [](const Group& group) { return group.members == 0; });
}

Carried carry_onto(const Pack& pack, const Legend& legend, Snapshot state) {
  require_carriable(legend, state);
  std::vector<Change> changes;
  const auto of_boss = [](const Enemy& enemy) { return enemy.body.ticket.of_boss == 1; };
  Carry carry{pack, legend, state, changes, std::ranges::any_of(state.enemies, of_boss)};
  carry_run(carry);
  if (state.stage) {
    carry_stage(carry);
    carry_boss(carry);
    carry_encounters(carry);
    carry_kinds(carry);
    keep_exclusions(carry);
    carry_cues(carry);
    carry_directors(carry);
    keep_cap(carry);
    keep_ceilings(carry);
    keep_entry_window(carry);
    keep_timers(carry);
  }
  recount(carry);
  carry_squads(carry);
  require_invariants(pack, state);
  return {std::move(state), std::move(changes)};
}

} // namespace muster::engine::patch
