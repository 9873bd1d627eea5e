// What several passes ask about a pack.
#include "passes.hpp"

#include "rules/offer.hpp"
#include "solver/model/offers.hpp"

namespace muster::solver {

std::set<KindId> kinds_listed(const Pack& pack) {
  std::set<KindId> listed;
  const auto note = [&](const auto& list) {
    for (const auto& item : list) listed.insert(item.kind);
  };
  for (const Profile& profile : pack.profiles) note(profile.pool);
  for (const Template& premade : pack.templates) note(premade.members);
  for (const Cue& cue : pack.cues) note(cue.members);
  return listed;
}

std::set<KindId> with_families(const Pack& pack, std::set<KindId> kinds) {
  std::vector<KindId> parents_first = children_first(pack);
  std::ranges::reverse(parents_first);
  for (const KindId id : parents_first) {
    if (!kinds.contains(id)) continue;
    for (const KindCount& child : pack.kinds[id].splits_into) kinds.insert(child.kind);
  }
  return kinds;
}

Range<Millis> longest_active(const Pack& pack, const StageModel& stage, const StagePhase& phase, Millis soonest,
                             Range<Millis> times) {
  std::vector<Range<Millis>> due{{limits::run_time + Millis{1}, limits::run_time + Millis{1}}};
  for (const Exit& exit : phase.exits) {
    When timeless = profile_of(pack, phase).next[exit.listed].when;
    const Range<Millis> time = std::exchange(timeless.time, When{}.time);
    if (exit.after <= phase.cadence.min && always_holds(pack, timeless, stage.setting)) due.push_back(time);
  }
  std::ranges::sort(due, {}, [](const Range<Millis>& time) { return time.min.value; });
  Range<Millis> longest{Millis{1}, Millis{0}};
  for (const Range<Millis>& time : due) {
    const Range<Millis> part = common(times, {soonest, time.min - Millis{1}});
    if (part.max - part.min > longest.max - longest.min) longest = part;
    soonest = greatest(soonest, time.max + Millis{1});
  }
  return longest;
}

std::vector<Buyable> buyable_in(const Pack& pack, const StagePhase& phase) {
  const Profile& profile = profile_of(pack, phase);
  std::vector<Buyable> all;
  for (const Offer& offer : phase.offers) {
    std::vector<KindCount> members = smallest_group(pack, profile, offer.choice);
    if (offer.choice.mode == Mode::procedural) members.front().count = profile.group_size.min;
    Buyable one{offer.choice, demand_of(pack, members),
                meet(offer.window, window_of(when_of(pack, profile, offer.choice)))};
    if (!misfit(pack, phase.room, one.demand)) all.push_back(std::move(one));
  }
  return all;
}

} // namespace muster::solver
