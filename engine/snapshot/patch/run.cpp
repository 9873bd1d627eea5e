// What lasts through a run: the difficulty, the party, meters and rations.
#include "carry.hpp"

#include <utility>

namespace muster::engine::patch {
namespace {

void carry_meters(Carry& carry) {
  const std::vector<Int> before = std::exchange(carry.state.meters, {});
  const auto report = [&](ChangeSort what, const std::string& name, Int from, Int to, const std::string& text) {
    carry.changes.push_back({what, 0, name, from, to, "meter " + ticked(name) + text});
  };
  for (std::size_t index = 0; index < before.size(); ++index) {
    const std::string& name = carry.legend.meters[index];
    if (carry.pack.meters.find(name)) continue;
    report(ChangeSort::meter_removed, name, before[index], 0, " is gone; it stood at " + std::to_string(before[index]));
  }
  for (const Meter& meter : carry.pack.meters) {
    const std::optional<std::size_t> old = place_in(carry.legend.meters, meter.name);
    const Int value = old ? std::clamp(before[*old], meter.bounds.min, meter.bounds.max) : meter.start;
    carry.state.meters.push_back(value);
    if (!old) {
      report(ChangeSort::meter_added, meter.name, 0, value, " is new, and starts at " + std::to_string(value));
    } else if (value != before[*old]) {
      report(ChangeSort::meter_clamped, meter.name, before[*old], value,
             " goes from " + std::to_string(before[*old]) + " to " + std::to_string(value) + ", within its new bounds");
    }
  }
}

/// Of a profile's entries for one enemy, the conditions tell most. But a rationed entry in the old one's place is a
/// better match than an unrationed one that has only its conditions.
Int ration_likeness(const RationLegend& old, const RationLegend& now) {
  if (old.row.name != now.row.name || old.profile != now.profile) return 0;
  return (old.when == now.when ? 4 : 0) + (now.terms != 0 ? 3 : 0) + (old.terms == now.terms ? 2 : 0) +
         (old.row.nth == now.row.nth ? 2 : 0);
}

/// The new pack's ration for each of the legend's rows, if it still has one.
std::map<std::size_t, std::size_t> new_rations(const Carry& carry) {
  std::set<std::pair<std::string, std::string>> taken;
  for (const RationLegend& old : carry.legend.rations) taken.emplace(old.profile, old.row.name);
  std::vector<RationLegend> rows = ration_legends(carry.pack, carry.state.difficulty);
  std::erase_if(rows, [&](const RationLegend& row) { return !taken.contains({row.profile, row.row.name}); });
  const auto was = pair_rows(carry.legend.rations, rows, 11, ration_likeness);
  std::map<std::size_t, std::size_t> rations;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (was[index] && rows[index].terms != 0) rations[*was[index]] = rows[index].ration;
  }
  return rations;
}

/// Entries that now share a ration give it the latest of their cooldowns and the highest of their counts.
void carry_rations(Carry& carry) {
  Snapshot& state = carry.state;
  const std::vector<RationUse> before = std::exchange(state.rations, std::vector<RationUse>(carry.pack.rations.size()));
  const std::map<std::size_t, std::size_t> rationed = new_rations(carry);
  for (std::size_t old = 0; old < carry.legend.rations.size(); ++old) {
    const RationLegend& owner = carry.legend.rations[old];
    const RationUse was = before[owner.ration];
    RationUse kept;
    if (const auto found = rationed.find(old); found != rationed.end()) {
      const Ration& ration = carry.pack.rations.rows[found->second];
      kept = {least(was.ready_at, state.now + ration.cooldown), least(was.times, ration.max_times.value_or(was.times))};
      RationUse& use = state.rations[found->second];
      use = {greatest(use.ready_at, kept.ready_at), greatest(use.times, kept.times)};
    }
    const Millis wait = greatest(was.ready_at - state.now, Millis{0});
    const Millis wait_left = greatest(kept.ready_at - state.now, Millis{0});
    if (wait == wait_left && was.times == kept.times) continue;
    const std::string subject = owner.profile.empty() ? "template " + ticked(owner.row.name)
                                                      : ticked(owner.row.name) + " in profile " + ticked(owner.profile);
    carry.changes.push_back({ChangeSort::ration_cut, 0, owner.row.name, wait.value, wait_left.value,
                             subject + " is rationed less, or not at all: its cooldown goes from " +
                                 std::to_string(wait.value) + " to " + std::to_string(wait_left.value) +
                                 " ms, and its count from " + std::to_string(was.times) + " to " +
                                 std::to_string(kept.times)});
  }
}

} // namespace

void carry_run(Carry& carry) {
  const Pack& pack = carry.pack;
  Snapshot& state = carry.state;
  const std::optional<DifficultyId> difficulty = pack.difficulties.find(carry.legend.difficulty);
  if (!difficulty) refuse("the run is on difficulty " + ticked(carry.legend.difficulty) + ", which the pack lacks");
  state.difficulty = *difficulty;
  if (std::ssize(state.party) > pack.max_players) {
    refuse("the party has " + std::to_string(state.party.size()) + " players, and `max_players` is " +
           std::to_string(pack.max_players));
  }
  carry_meters(carry);
  carry_rations(carry);
}

} // namespace muster::engine::patch
