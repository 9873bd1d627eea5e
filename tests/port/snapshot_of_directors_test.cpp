// Snapshots of several directors, boss phases, summons, rations and repeats.
#include "content/compile.hpp"
#include "engine/snapshot/snapshot.hpp"
#include "engine/trace/read.hpp"
#include "engine/trace/write.hpp"
#include "port/include/muster/rules.hpp"
#include "tests/support/packs.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <functional>
#include <sstream>

namespace muster::engine {
namespace {

bool has_pending_summon(const Snapshot& state) {
  return std::ranges::any_of(
      state.groups, [](const Group& group) { return group.summoned && group.members > std::ssize(group.squad); });
}

/// A director is in a promoted series, an encounter and its side director run, and a cooldown is on.
bool has_busy_directors(const Snapshot& state) {
  if (find_director(state, DirectorId{101}) == nullptr) return false;
  const auto in_series = [](const DirectorState& other) {
    return other.saved && other.saved->bought > 0 && other.saved->choice.promotion &&
           other.purse.pending_cost > Credits{};
  };
  return std::ranges::any_of(state.others, in_series) && has_pending_summon(state) && state.stage->cleared_at &&
         state.rations.front().ready_at > state.now;
}

/// A run that goes through the stage twice, and the snapshot before each of its inputs.
class SeveralDirectors : public ::testing::Test {
protected:
  void SetUp() override {
    send(input::Party{{Player{PlayerId{1}, LifeId{1}, true, {}, AreaId{0}}}});
    for (const Int number : {1, 2}) {
      send(input::StartStage{"keep", number});
      play_frames(50);
      send(input::BossEntered{number, {Position{}}});
      play_frames(5);
      send(input::BossPhase{number, "angry"});
      play_frames(40);
    }
  }

  void send(Action action) {
    inputs.push_back({std::move(action)});
    before.push_back(step(pack, before.back(), inputs.back()).next);
  }

  /// The host places at once, kills all but the boss for the first 3 s, and then summons.
  void play_frames(Int frames) {
    for (Int frame = 1; frame <= frames; ++frame) {
      send(input::Advance{Millis{200}});
      if (const auto request = before.back().request) send(input::Placed{request->id, {30'000, 0, 0}});
      const std::vector<Enemy> living = before.back().enemies;
      for (const Enemy& enemy : living) {
        if (frame > 15) send(input::Summon{enemy.body.id, "swarm"});
        if (enemy.body.ticket.of_boss == 0 && frame <= 15) send(input::Killed{enemy.body.id});
      }
    }
  }

  /// The index of the first snapshot that passes the test.
  [[nodiscard]] std::size_t first_that(bool (*test)(const Snapshot&)) const {
    const auto found = std::ranges::find_if(before, test);
    if (found == before.end()) throw std::logic_error("the run never has the wanted parts at once");
    return index_of(found - before.begin());
  }

  [[nodiscard]] std::size_t in_encounter() const { return first_that(has_busy_directors); }

  [[nodiscard]] std::size_t in_phase() const {
    return first_that([](const Snapshot& state) { return has_pending_summon(state) && state.stage->boss_phases > 0; });
  }

  [[nodiscard]] std::span<const Input> following(std::size_t start) const {
    return std::span(inputs).subspan(start, std::min<std::size_t>(60, inputs.size() - start));
  }

  const Pack pack = testing::pack_at("tests/snapshots/directors.json");
  const std::string hash = content::pack_hash(pack);
  std::vector<Input> inputs;
  std::vector<Snapshot> before{first_snapshot(pack, 1, DifficultyId{0})};
};

TEST_F(SeveralDirectors, RestoreAnywhere) {
  EXPECT_LT(in_encounter(), in_phase());
  for (const Snapshot& state : before) ASSERT_TRUE(restore(pack, hash, save(pack, hash, state)) == state);
}

TEST_F(SeveralDirectors, ReleasedSnapshotsStillPlayTheirTraces) {
  const auto file = [](Int format, const char* extension) {
    return testing::source_path("tests/snapshots/directors." + std::to_string(format) + extension);
  };
  const auto play_on = [&](Snapshot& state, const Input& input) {
    Step result = step(pack, state, input);
    state = result.next;
    return Line{input, result.events, totals_of(state)};
  };
  if (std::getenv("MUSTER_REWRITE") != nullptr && !exists(file(snapshot_format, ".snapshot"))) {
    Snapshot state = before[in_encounter()];
    std::ofstream(file(snapshot_format, ".snapshot"), std::ios::binary) << save(pack, hash, state);
    std::ofstream lines(file(snapshot_format, ".jsonl"));
    for (const Input& input : following(in_encounter())) lines << line_text(pack, play_on(state, input)) << '\n';
  }
  for (Int format = 3; format <= snapshot_format; ++format) {
    Snapshot state = restore(pack, hash, testing::file_text(file(format, ".snapshot")));
    EXPECT_TRUE(has_busy_directors(state));
    std::istringstream lines(testing::file_text(file(format, ".jsonl")));
    Int played = 0;
    for (std::string line; std::getline(lines, line); ++played)
      ASSERT_EQ(difference(pack, line, play_on(state, read_input(line))).value_or(""), "") << line;
    EXPECT_EQ(played, 60);
  }
}

TEST_F(SeveralDirectors, ForgedStateIsRefusedWithItsCause) {
  std::size_t start = in_encounter();
  const auto refused = [&](const char* words, const std::function<void(Snapshot&)>& change) {
    Snapshot state = before[start];
    change(state);
    const std::string error = restore_snapshot(pack, save_without_legend(state, hash)).error;
    EXPECT_NE(error.find(words), std::string::npos) << "wanted: " << words << "\ngot: " << error;
  };
  const auto saving = [](Choice choice, Int bought) {
    return [=](Snapshot& s) { s.others[0].saved = SavedChoice{choice, s.now, bought}; };
  };
  const auto summoned = [](Snapshot& s) -> Group& { return *std::ranges::find(s.groups, true, &Group::summoned); };
  refused("cooldowns", [](Snapshot& s) { s.rations.pop_back(); });
  refused("cooldowns", [](Snapshot& s) { s.rations[0].times = -1; });
  refused("cooldowns", [](Snapshot& s) { s.rations[0].times = 51; });
  refused("cooldowns", [](Snapshot& s) { s.rations[0].ready_at = s.now + Millis{2001}; });
  refused("cleared in the future", [](Snapshot& s) { s.stage->cleared_at = s.now + Millis{1}; });
  refused("a phase that it does not have", [](Snapshot& s) { s.stage->boss_phases = 1; });
  for (const Int id : {-100, 0, 100, 101, 300})
    refused("an encounter has started", [id](Snapshot& s) { s.stage->encounters.push_back(DirectorId{id}); });
  refused("its directors", [](Snapshot& s) { s.stage->encounters.clear(); });
  refused("its directors", [](Snapshot& s) { s.others.erase(s.others.begin()); });
  refused("its directors", [](Snapshot& s) { s.others.erase(s.others.begin() + 1); });
  refused("its directors", [](Snapshot& s) { s.others.push_back(s.others.back()); });
  refused("its directors", [](Snapshot& s) { std::swap(s.others[0], s.others[1]); });
  refused("its directors", [](Snapshot& s) { s.others[0].profile.reset(); });
  refused("its directors", [](Snapshot& s) { s.others[0].id = lead_director; });
  refused("ceiling", [](Snapshot& s) { s.others[1].purse.bank = one_credit * 9; });
  refused("its counts", [](Snapshot& s) { s.others[0].purse.pending_cost += Credits{1}; });
  refused("starts in the future", [](Snapshot& s) { s.others[1].started_at = s.now + Millis{1}; });
  refused("saves for", saving({Mode::single, 0}, 4));
  refused("saves for", saving({Mode::single, 0}, -1));
  refused("saves for", saving({Mode::single, 0, 1}, 1));
  refused("saves for", saving({Mode::single, 1, 0}, 1));
  refused("free group", [&](Snapshot& s) { summoned(s).director = DirectorId{1}; });
  refused("present profile", [](Snapshot& s) {
    for (Group& group : s.groups) group.director = group.summoned ? lead_director : DirectorId{7};
  });

  start = in_phase();
  refused("a phase that it does not have", [](Snapshot& s) { s.stage->boss_phases = 3; });
  refused("entry window", [](Snapshot& s) { s.stage->window_end.reset(); });
  refused("its directors", [](Snapshot& s) {
    s.others.push_back({s.others[0].profile, {}, {}, {}, {}, DirectorId{200}});
  });
}

TEST_F(SeveralDirectors, SnapshotChangedUnderAGoodChecksumIsRefusedOrPlaysOn) {
  Int accepted = 0;
  for (const std::size_t start : {in_encounter(), in_phase()}) {
    const std::string bytes = save(pack, hash, before[start]);
    for (std::size_t at = 0; at + checksum_bytes < bytes.size(); ++at) {
      for (const int change : {-2, 1, 2}) {
        std::string changed = bytes.substr(0, bytes.size() - checksum_bytes);
        changed[at] = static_cast<char>(changed[at] + change);
        std::optional<Snapshot> state = restore_snapshot(pack, sealed(changed)).value;
        if (!state) continue;
        ++accepted;
        for (const Input& input : following(start)) state = step(pack, std::move(*state), input).next;
        ASSERT_NO_THROW(restore(pack, hash, save(pack, hash, *state))) << "byte " << at << " changed by " << change;
      }
    }
  }
  EXPECT_GT(accepted, 100);
}

} // namespace
} // namespace muster::engine
