// Summons: groups that a living enemy asks for. Nobody pays, and a group comes whole or not at all.
#include "inputs.hpp"

#include "../offer.hpp"
#include "areas.hpp"
#include "roster.hpp"

#include <algorithm>

namespace muster::rules {
namespace {

std::optional<SummonDenial> denial_of_summon(const Turn& turn, const Kind& summoner, TemplateId id,
                                             const Demand& demand) {
  const Snapshot& state = turn.state;
  const Template& group = turn.pack.templates[id];
  if (!std::ranges::binary_search(summoner.summons, id)) return SummonDenial::not_listed;
  if (in_entry_window(turn)) return SummonDenial::entry_window;
  if (!anyone_reachable(state)) return SummonDenial::no_area;
  if (!holds(group.when, circumstances(turn))) return SummonDenial::not_on_offer;
  if (is_rationed(turn, group.ration)) return SummonDenial::rationed;
  const std::optional<Misfit> failed =
      misfit(turn.pack, summon_room_in(state.population, tuning(turn), state.counted), demand);
  if (!failed) return std::nullopt;
  return failed->no_room ? SummonDenial::no_room : SummonDenial::max_alive;
}

} // namespace

void apply(Turn& turn, const input::Summon& summon) {
  Snapshot& state = turn.state;
  const std::optional<TemplateId> id = turn.pack.templates.find(summon.premade);
  if (!id) return ignore(turn, IgnoreReason::unknown_template);
  const Enemy* summoner = find_enemy(state, summon.id);
  if (summoner == nullptr) return ignore(turn, IgnoreReason::not_alive);

  const Template& group = turn.pack.templates[*id];
  const Demand demand = demand_of(turn.pack, group.members);
  if (const std::optional<SummonDenial> reason = denial_of_summon(turn, kind_of(turn, *summoner), *id, demand)) {
    turn.events.emplace_back(event::SummonDenied{summon.id, *id, *reason});
    return;
  }
  state.population = asserted(queue_summoned(state.population, tuning(turn), demand.price.bodies), "queue_summoned");
  if (group.ration) take_ration(turn, *group.ration);

  const Player recipient = least_pressed(state);
  event::Summoned summoned{summon.id, *id, open_group(state, recipient.id), *recipient.area, {}};
  state.groups.back().summoned = true;
  for (const KindId kind : one_by_one(group.members))
    summoned.members.push_back(enqueue(turn, kind, summoned.group, Credits{0}));
  turn.events.emplace_back(std::move(summoned));
}

} // namespace muster::rules
