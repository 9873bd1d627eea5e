// Long runs of generated packs under the monitors. The program fails on a breach, or on a snapshot that keeps anything
// that it should not. usage: muster_soak STEPS
#include "properties/hosts/generated.hpp"
#include "properties/packs.hpp"
#include "tests/properties/sound_packs.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

namespace muster::testing {
namespace {

using properties::RecordedInput;

constexpr Int steps_for_a_pack = 100'000;
constexpr Int hosts_for_a_pack = 24;

/// Absent if the pack could break a guarantee by its own numbers.
std::optional<Pack> sound_pack(std::uint64_t seed) {
  const auto size = seed % 4 == 0 ? properties::PackSize::odd : properties::PackSize::ordinary;
  const auto features = seed % 3 == 0 ? properties::Features::all : properties::Features::directing;
  Pack pack = pack_from(properties::generated_pack(seed, size, features));
  if (can_exceed_its_cap(pack)) return std::nullopt;
  for (Kind& kind : pack.kinds.rows) kind.reaction = greatest(kind.reaction, Millis{1});
  lift_entry_budgets(pack);
  return pack;
}

/// Plays the inputs of short hosts one after another as one run. Most stage starts and resets are left out, since they
/// would clear whatever had built up.
class LongRun {
public:
  LongRun(const Pack& pack, std::uint64_t seed) : monitored_(pack, seed, DifficultyId{0}) {}

  void play(RecordedInput recorded, bool may_restart) {
    recorded.input.rolls.reset();
    Action& action = recorded.input.action;
    const std::optional<StageInPlay>& stage = state().stage;
    if (auto* start = std::get_if<input::StartStage>(&action)) {
      if (stage && !may_restart) return;
      start->number = stage ? stage->number + 1 : 1;
    }
    if (auto* entry = std::get_if<input::BossEntered>(&action)) entry->number = stage ? stage->number : 1;
    if (auto* phase = std::get_if<input::BossPhase>(&action)) phase->number = stage ? stage->number : 1;
    if (std::holds_alternative<input::Reset>(action) && !may_restart) return;
    if (auto* advance = std::get_if<input::Advance>(&action)) advance->ms = least(advance->ms, Millis{3'600'000});
    monitored_.replay(recorded);
  }

  /// Removes every player and enemy, without the help of a stage start or a reset.
  void clear_the_field() {
    play({{input::Party{}}}, false);
    while (!state().enemies.empty()) play({{input::Killed{state().enemies.front().body.id}}}, false);
  }

  [[nodiscard]] const Snapshot& state() const { return monitored_.snapshot(); }
  [[nodiscard]] const properties::MonitoredRun& monitored() const { return monitored_; }

private:
  properties::MonitoredRun monitored_;
};

/// Each list has a bound that does not depend on how long the run has been.
bool is_bounded(const Pack& pack, const Snapshot& state) {
  const auto most = index_of(pack.population.hard_cap);
  const auto enemy_is_bounded = [&](const Enemy& enemy) {
    return enemy.knows.size() <= index_of(limits::players) && enemy.ties.size() <= most &&
           enemy.supports.size() <= most && enemy.supported_by.size() <= most;
  };
  const auto cue_is_bounded = [&](const CueInPlay& cue) {
    Int members = 0;
    for (const KindCount& member : pack.cues[cue.id].members) members += member.count * pack.kinds[member.kind].peak;
    return std::ssize(cue.owed) <= members;
  };
  const std::size_t encounters = state.stage ? pack.stages[state.stage->id].encounters.size() : 0;
  if (state.stage && state.stage->encounters.size() > encounters) return false;
  return state.others.size() < (encounters + 1) * pack.profiles.size() &&
         state.groups.size() <= state.enemies.size() + state.queue.size() &&
         std::ranges::all_of(state.groups, [&](const Group& group) { return group.guests.size() <= most; }) &&
         std::ranges::all_of(state.enemies, enemy_is_bounded) && std::ranges::all_of(state.cues, cue_is_bounded);
}

bool is_as_new(const Snapshot& state) {
  const Ledger<Int> ledger = ledger_of(state);
  return state.groups.empty() && state.queue.empty() && state.party.empty() &&
         ledger.population.living + ledger.population.pending + ledger.population.boss == Bodies<Int>{} &&
         std::ranges::count(state.counted, 0) == std::ssize(state.counted);
}

/// Returns how many steps were played. Throws if anything went wrong.
Int soak(const Pack& pack, std::uint64_t seed) {
  const auto fail = [&](std::string_view why) { throw std::runtime_error(fmt::format("pack {}: {}", seed, why)); };
  std::vector<properties::Recording> hosts;
  hosts.reserve(hosts_for_a_pack);
  for (Int index = 0; index < hosts_for_a_pack; ++index)
    hosts.push_back(properties::play_host(pack, {seed, index}).recording());

  LongRun long_run(pack, seed);
  Pcg32 random = seed_pcg32(seed, 0);
  while (long_run.monitored().steps() < steps_for_a_pack) {
    const bool may_restart = draw_in(random, {0, 19}) == 0;
    for (const RecordedInput& recorded : hosts[index_of(draw_in(random, {0, hosts_for_a_pack - 1}))].inputs)
      long_run.play(recorded, may_restart);
    if (!is_bounded(pack, long_run.state())) fail("a list in the snapshot has outgrown its bound");
  }
  long_run.clear_the_field();
  if (!is_as_new(long_run.state())) fail("the snapshot still holds something with nobody left");
  for (const Promise& promise : promises) {
    if (const auto& breach = long_run.monitored().breach_of(promise.guarantee)) {
      fail(fmt::format("`{}` broke at step {}: {}", promise.id, breach->index, breach->message));
    }
  }
  return long_run.monitored().steps();
}

void soak_all(Int wanted) {
  std::atomic<std::uint64_t> next_seed = 0;
  std::atomic<Int> steps = 0;
  std::atomic<Int> packs = 0;
  std::atomic<bool> failed = false;
  const auto work = [&] {
    while (steps < wanted && !failed) {
      const std::uint64_t seed = next_seed++;
      const std::optional<Pack> pack = sound_pack(seed);
      if (!pack) continue;
      try {
        steps += soak(*pack, seed);
      } catch (...) {
        failed = true;
        throw;
      }
      ++packs;
    }
  };
  std::vector<std::future<void>> workers(std::max(std::thread::hardware_concurrency(), 1U));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();
  fmt::print("{} monitored steps on {} packs: no breach, and no snapshot grew\n", steps.load(), packs.load());
}

} // namespace
} // namespace muster::testing

int main(int count, char** words) try {
  if (count != 2) throw std::runtime_error("usage: muster_soak STEPS");
  muster::testing::soak_all(std::stoll(words[1]));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
