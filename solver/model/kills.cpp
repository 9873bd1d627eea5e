#include "kills.hpp"

#include "offers.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

Int capped(Int kills) { return std::min(kills, countless); }

Int times(Int count, Int kills) { return capped(capped(count) * kills); }

/// The most deaths that one start of the director can buy.
Int deaths_bought(const Pack& pack, const DirectorModel& director, const std::vector<Int>& deaths) {
  Int most = 0;
  for (const KindId kind : kinds_offered(pack, director)) most = std::max(most, deaths[index_of(kind)]);
  const Credits cost = least_member(pack, director).cost;
  if (most == 0) return 0;
  return director.lifetime_credits && cost > Credits{0} ? times(director.lifetime_credits->value / cost.value, most)
                                                        : countless;
}

/// The deaths that come once in the stage, whatever its phases: those of cues, encounters and summons.
Int deaths_cued(const Pack& pack, const StageModel& stage, const std::vector<Int>& deaths) {
  Int cued = 0;
  for (const CueWindow& cue : stage.cues) {
    for (const KindCount& member : pack.cues[cue.cue].members)
      cued = capped(cued + times(member.count, deaths[index_of(member.kind)]));
  }
  for (const EncounterModel& encounter : stage.encounters) {
    for (const DirectorModel& director : encounter.directors)
      cued = capped(cued + deaths_bought(pack, director, deaths));
  }
  for (const SummonWindow& summon : stage.summons) {
    const Template& group = pack.templates[summon.premade];
    const Int summons = group.ration ? pack.rations[*group.ration].max_times.value_or(countless) : countless;
    for (const KindCount& member : group.members)
      cued = capped(cued + times(times(summons, member.count), deaths[index_of(member.kind)]));
  }
  return cued;
}

Int deaths_bought_by_all(const Pack& pack, const StagePhase& phase, const std::vector<Int>& deaths) {
  Int total = deaths_bought(pack, phase, deaths);
  for (const DirectorModel& side : phase.sides) total = capped(total + deaths_bought(pack, side, deaths));
  return total;
}

/// For each phase, the most kills that the meter can show during it; -1 if the phase is never reached. A start that
/// resets the meter keeps only the enemies that were not killed to get there.
std::vector<Int> kills_possible(const Pack& pack, const StageModel& stage, MeterId meter, bool opens_the_run) {
  const std::vector<Int> deaths = family_deaths(pack);
  const Int in_store = most_deaths_in_store(pack, deaths);
  const Int cued = deaths_cued(pack, stage, deaths);
  const Int of_boss = stage.boss ? times(stage.boss->count, deaths[index_of(stage.boss->kind)]) : 0;

  std::vector<Int> possible(stage.phases.size(), -1);
  std::vector<Int> rises(stage.phases.size());
  std::vector<std::size_t> open;
  const auto start = [&](std::size_t to, Int shown, Int killed) {
    const StagePhase& phase = stage.phases[to];
    const Int carried = resets(pack, phase, meter) ? std::min(shown - killed, capped(in_store + cued)) : shown;
    const Int kills =
        capped(carried + (phase.part == StagePart::fight ? of_boss : 0) + deaths_bought_by_all(pack, phase, deaths));
    if (kills <= possible[to]) return;
    possible[to] = ++rises[to] > std::ssize(stage.phases) ? countless : kills; // a cycle of phases can gain for ever
    open.push_back(to);
  };
  // An earlier stage may have left the meter at any value, but it leaves no enemy.
  start(0, opens_the_run || resets(pack, stage.phases[0], meter) ? cued : countless, 0);
  while (!open.empty()) {
    const std::size_t from = open.back();
    open.pop_back();
    for (const Exit& exit : stage.phases[from].exits) {
      const Int needed = kills_needed(pack, meter, exit.window.meters, stage.setting.stage_number.max);
      if (needed <= possible[from]) start(exit.phase, possible[from], possible[from] < countless ? needed : 0);
    }
    const StagePart part = stage.phases[from].part;
    if (stage.boss && part != StagePart::aftermath) start(index_of(part) + 1, possible[from], 0);
  }
  return possible;
}

void drop_for_meter(const Pack& pack, StageModel& stage, MeterId meter, bool opens_the_run) {
  const std::vector<Int> possible = kills_possible(pack, stage, meter, opens_the_run);
  const auto lacks = [&](const Window& window, ShortOfKills row) {
    row.meter = meter;
    row.needed = kills_needed(pack, meter, window.meters, stage.setting.stage_number.max);
    if (row.possible >= 0 && row.needed > row.possible) stage.short_of_kills.push_back(row);
    return row.needed > row.possible;
  };
  for (std::size_t index = 0; index < possible.size(); ++index) {
    StagePhase& phase = stage.phases[index];
    std::erase_if(phase.exits, [&](const Exit& exit) {
      return lacks(exit.window, {index, exit.listed, possible[index]});
    });
    std::erase_if(phase.offers, [&](const Offer& offer) {
      return lacks(offer.window, {index, offer.choice, possible[index]});
    });
    const auto lacks_too = [&](const Offer& offer) {
      return kills_needed(pack, meter, offer.window.meters, stage.setting.stage_number.max) > possible[index];
    };
    for (DirectorModel& one : phase.by_party) std::erase_if(one.offers, lacks_too);
  }
  std::erase_if(stage.cues, [&](const CueWindow& cue) {
    return lacks(cue.window, {0, cue.cue, std::ranges::max(possible)});
  });
}

} // namespace

Int kills_needed(const Pack& pack, MeterId meter, const MeterBox& box, Int stage_number) {
  const Meter& row = pack.meters[meter];
  const auto wanted = box.find(meter);
  if (wanted == box.end() || row.host || !row.kills || row.kills->points == 0) return 0;
  const Int sign = row.kills->points > 0 ? 1 : -1;
  if (row.drift && row.drift->by * sign > 0) return 0;
  const Int way = sign > 0 ? wanted->second.min - row.start : row.start - wanted->second.max;
  const Int left = way - std::max<Int>(row.per_stage * sign, 0) * (stage_number - 1);
  const Int points = row.kills->points * sign;
  return std::max<Int>((left + points - 1) / points, 0); // rounds up
}

bool needs_kills(const Pack& pack, const MeterBox& box, Int stage_number) {
  return std::ranges::any_of(box,
                             [&](const auto& one) { return kills_needed(pack, one.first, box, stage_number) > 0; });
}

std::vector<Int> family_deaths(const Pack& pack) {
  std::vector<Int> deaths(pack.kinds.size(), 1);
  for (const KindId id : children_first(pack)) {
    for (const KindCount& child : pack.kinds[id].splits_into)
      deaths[index_of(id)] = capped(deaths[index_of(id)] + times(child.count, deaths[index_of(child.kind)]));
  }
  return deaths;
}

// Each enemy is of the family of one that was bought or cued. A family whose descendants ignore the cap may have split
// since it took its slot, but then it has fewer deaths left.
Int most_deaths_in_store(const Pack& pack, const std::vector<Int>& deaths) {
  return times(ordinary_slots(pack), deaths.empty() ? 0 : std::ranges::max(deaths));
}

Int most_kills_needed(const Pack& pack, const StageModel& stage, MeterId meter) {
  Int most = 0;
  const auto note = [&](const auto& rows) {
    for (const auto& row : rows)
      most = std::max(most, kills_needed(pack, meter, row.window.meters, stage.setting.stage_number.max));
  };
  for (const StagePhase& phase : stage.phases) {
    note(phase.exits);
  }
  for (const DirectorModel* director : directors_of(stage)) note(director->offers);
  note(stage.cues);
  note(stage.encounters);
  note(stage.summons);
  return most;
}

bool resets(const Profile& profile, MeterId meter) { return std::ranges::count(profile.resets, meter) > 0; }

bool resets(const Pack& pack, const StagePhase& phase, MeterId meter) {
  return phase.profile && resets(pack.profiles[*phase.profile], meter);
}

bool is_inherited(const Pack& pack, StageId stage, Int stage_number, MeterId meter) {
  return stage_number > 1 && !resets(pack.profiles[pack.stages[stage].profile], meter);
}

void drop_what_lacks_kills(const Pack& pack, StageModel& stage, bool opens_the_run) {
  for (const MeterId meter : pack.meters.ids()) {
    if (most_kills_needed(pack, stage, meter) > 0) drop_for_meter(pack, stage, meter, opens_the_run);
  }
}

} // namespace muster::solver
