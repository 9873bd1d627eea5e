#include "content/compile.hpp"
#include "engine/snapshot/snapshot.hpp"
#include "engine/trace/read.hpp"
#include "engine/trace/write.hpp"
#include "port/include/muster/rules.hpp"
#include "properties/hosts/generated.hpp"
#include "properties/packs.hpp"
#include "tests/support/packs.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <functional>
#include <map>
#include <sstream>

namespace muster::engine {
namespace {

using testing::file_text;
using testing::source_path;

/// A run, and the snapshot before each of its inputs.
struct Played {
  std::vector<Input> inputs;
  std::vector<Snapshot> before;
};

Played play_generated(const Pack& pack, Int host) {
  Script script = properties::script_of(properties::play_host(pack, {.seed = 1, .index = host}).recording());
  if (script.inputs.size() > 600) script.inputs.resize(600); // a pack of a thousand enemies has very long hosts
  Played played{std::move(script.inputs), {first_snapshot(pack, script.seed, script.difficulty)}};
  for (const Input& input : played.inputs) played.before.push_back(step(pack, played.before.back(), input).next);
  return played;
}

/// The parts of a snapshot that are often empty, and whether this one has each.
std::map<std::string, bool> parts_of(const Snapshot& state) {
  const auto any = [](const auto& list, auto test) { return std::any_of(list.begin(), list.end(), test); };
  return {{"request", state.request.has_value()},
          {"saved choice", state.director.saved.has_value()},
          {"tie", any(state.enemies, [](const Enemy& enemy) { return !enemy.ties.empty(); })},
          {"support", any(state.enemies, [](const Enemy& enemy) { return !enemy.supports.empty(); })},
          {"knowledge", any(state.enemies, [](const Enemy& enemy) { return !enemy.knows.empty(); })},
          {"lane", any(state.enemies, [](const Enemy& enemy) { return enemy.lane.has_value(); })},
          {"cue", any(state.groups, [](const Group& group) { return group.cue.has_value(); })},
          {"manoeuvre", any(state.groups, [](const Group& group) { return group.manoeuvre.has_value(); })}};
}

/// Restores before every input, and plays on from what was restored.
void expect_restored_throughout(const Pack& pack, Int hosts) {
  const std::string hash = content::pack_hash(pack);
  for (Int host = 0; host < hosts; ++host) {
    const Played played = play_generated(pack, host);
    for (std::size_t index = 0; index < played.inputs.size(); ++index) {
      const Snapshot restored = restore(pack, hash, save(pack, hash, played.before[index]));
      ASSERT_TRUE(restored == played.before[index]) << pack.name << ", host " << host << ", input " << index;
      ASSERT_TRUE(step(pack, restored, played.inputs[index]).events ==
                  step(pack, played.before[index], played.inputs[index]).events);
    }
  }
}

TEST(Snapshots, RestoreAnywhereInAShippedPack) {
  expect_restored_throughout(testing::pack_at("tests/snapshots/pack.json"), 12);
  for (const char* folder : {"content/packs", "content/examples"}) {
    for (const auto& file : std::filesystem::directory_iterator(source_path(folder))) {
      expect_restored_throughout(testing::pack_from(file_text(file)), 2);
    }
  }
}

TEST(Snapshots, RestoreAnywhereInAGeneratedPack) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const std::string text =
        properties::generated_pack(seed, static_cast<properties::PackSize>(seed % 3), properties::Features::all);
    SCOPED_TRACE(text);
    expect_restored_throughout(testing::pack_from(text), 2);
  }
}

/// The released snapshot, which has every part, and the trace that follows it.
class Released : public ::testing::Test {
protected:
  static std::filesystem::path file(Int format, const char* extension) {
    return source_path("tests/snapshots/" + std::to_string(format) + extension);
  }

  static std::vector<std::string> lines_after(Int format) {
    std::vector<std::string> lines;
    std::istringstream text(file_text(file(format, ".jsonl")));
    for (std::string line; std::getline(text, line);) lines.push_back(line);
    return lines;
  }

  void SetUp() override {
    if (std::getenv("MUSTER_REWRITE") != nullptr && !exists(file(snapshot_format, ".snapshot"))) add_present_format();
    bytes = file_text(file(snapshot_format, ".snapshot"));
  }

  void add_present_format() const {
    constexpr std::size_t following = 40;
    for (Int host = 0; host < 2000; ++host) {
      const Played played = play_generated(pack, host);
      for (std::size_t start = 0; start + following < played.inputs.size(); ++start) {
        if (!std::ranges::all_of(parts_of(played.before[start]), [](const auto& part) { return part.second; }))
          continue;
        std::ofstream(file(snapshot_format, ".snapshot"), std::ios::binary) << save(pack, hash, played.before[start]);
        std::ofstream trace(file(snapshot_format, ".jsonl"));
        Snapshot state = played.before[start];
        for (const Input& input : std::span(played.inputs).subspan(start, following)) {
          trace << line_text(pack, play_on(state, input)) << '\n';
        }
        return;
      }
    }
  }

  Line play_on(Snapshot& state, const Input& input) const {
    Step result = step(pack, state, input);
    state = result.next;
    return {input,
            result.events,
            {state.now, state.director.purse.bank, std::ssize(state.enemies), std::ssize(state.queue)}};
  }

  [[nodiscard]] std::string body() const { return bytes.substr(0, bytes.size() - checksum_bytes); }

  void expect_refusal(const std::string& damaged, const std::string& words) const {
    const std::string error = restore_snapshot(pack, damaged).error;
    EXPECT_NE(error.find(words), std::string::npos) << "wanted: " << words << "\ngot: " << error;
  }

  const Pack pack = testing::pack_at("tests/snapshots/pack.json");
  const std::string hash = content::pack_hash(pack);
  std::string bytes;
};

TEST_F(Released, SnapshotsOfEveryFormatStillPlayTheirTraces) {
  for (Int format = 1; format <= snapshot_format; ++format) {
    Snapshot state = restore(pack, hash, file_text(file(format, ".snapshot")));
    for (const auto& [part, present] : parts_of(state)) EXPECT_TRUE(present) << part;
    ASSERT_FALSE(lines_after(format).empty());
    for (const std::string& line : lines_after(format)) {
      ASSERT_EQ(difference(pack, line, play_on(state, read_input(line))).value_or(""), "") << line;
    }
  }
  EXPECT_EQ(save_snapshot(pack, restore(pack, hash, bytes)), bytes);
}

TEST_F(Released, SnapshotIsRefusedWithAnyByteChangedOrAnyEndCutOff) {
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string changed = bytes;
    changed[at] = static_cast<char>(changed[at] ^ (1 << at % 8));
    EXPECT_THROW(restore(pack, hash, changed), BadSnapshot) << at;
    EXPECT_THROW(restore(pack, hash, bytes.substr(0, at)), BadSnapshot) << at;
    if (at < body().size()) {
      EXPECT_THROW(restore(pack, hash, sealed(bytes.substr(0, at))), BadSnapshot) << at;
    }
  }
}

TEST_F(Released, SnapshotOfSomethingElseSaysOfWhat) {
  const auto with = [&](std::size_t at, const std::string& put) { return sealed(body().replace(at, 1, put)); };
  expect_refusal("", "empty");
  expect_refusal(R"({"format": 1})", "not a muster snapshot");
  expect_refusal(bytes + "\n", "damaged");
  expect_refusal(with(8, {2 * 63}), "format 63");
  expect_refusal(with(9, {2 * 63}), "rules version 63");
  expect_refusal(with(8, std::string(10, '\xFF')), "too long");
  expect_refusal(with(11, "\x1B"), "not 16 hex digits");
  expect_refusal(sealed(body() + '\0'), "past its end");
  const Pack other = testing::pack_at("content/packs/baseline.json");
  expect_refusal(save_snapshot(other, first_snapshot(other, 1, {})), content::pack_hash(other) + ", not " + hash);
}

TEST_F(Released, SnapshotThatBreaksAnInvariantSaysWhich) {
  const Snapshot whole = restore(pack, hash, file_text(file(1, ".snapshot")));
  const auto refused = [&](const char* words, const std::function<void(Snapshot&)>& change) {
    Snapshot state = whole;
    change(state);
    expect_refusal(save_without_legend(state, hash), words);
  };
  const auto each = [](auto& list, auto change) { std::for_each(list.begin(), list.end(), change); };
  refused("neither the pack nor", [](Snapshot& s) { s.difficulty = DifficultyId{2}; });
  refused("neither the pack nor", [](Snapshot& s) { s.cues.back().owed = {KindId{-1}}; });
  refused("neither the pack nor", [](Snapshot& s) { s.posture = static_cast<Posture>(3); });
  refused("out of bounds", [](Snapshot& s) { s.enemies[0].pos.y = limits::coordinate.value + 1; });
  refused("sum of credits", [](Snapshot& s) { s.director.purse.bank = Credits{-1}; });
  refused("counter", [](Snapshot& s) { s.issued.request = INT64_MAX; });
  refused("run's time", [](Snapshot& s) { s.now = limits::run_time + Millis{1}; });
  refused("meters are not", [](Snapshot& s) { s.meters.clear(); });
  refused("never made", [](Snapshot& s) { s.queue.clear(); });
  refused("outside a stage", [](Snapshot& s) { s.stage.reset(); });
  refused("stage's number", [](Snapshot& s) { s.stage->number = 0; });
  refused("cues are not", [](Snapshot& s) { s.cues.pop_back(); });
  refused("a cue waits", [](Snapshot& s) { s.cues.back().waits = true; });
  refused("entry window", [](Snapshot& s) { s.stage->window_end = Millis{1}; });
  refused("boss's family", [](Snapshot& s) { s.population.boss = {1, 3}; });
  refused("saves for", [](Snapshot& s) { s.director.saved->choice = {Mode::premade, 1}; });
  refused("saves for", [](Snapshot& s) { s.director.profile.reset(); });
  refused("party is out of order", [](Snapshot& s) { s.party = {s.party[0], s.party[0]}; });
  refused("cannot reach", [](Snapshot& s) { s.groups[0].recipient = PlayerId{-77}; });
  refused("first assignment", [](Snapshot& s) { s.groups[0].assignment.reset(); });
  refused("without a cue", [&](Snapshot& s) { each(s.groups, [](Group& group) { group.cue.reset(); }); });
  refused("no group", [](Snapshot& s) { s.groups.pop_back(); });
  refused("used twice", [](Snapshot& s) { s.queue[0].body.id = s.enemies[0].body.id; });
  refused("slots or cost", [](Snapshot& s) { s.enemies[0].body.ticket.slots += 1; });
  refused("present profile", [](Snapshot& s) { s.director.purse.starts += 1; });
  refused("its counts", [](Snapshot& s) { s.counted.clear(); });
  refused("a group's counts", [](Snapshot& s) { s.groups[0].squad.push_back(EnemyId{99999}); });
  refused("ceiling", [](Snapshot& s) { s.director.purse.bank = one_credit * 60 + Credits{1}; });
  refused("sighting", [](Snapshot& s) { s.issued.sighting = 0; });
  refused("bearing", [](Snapshot& s) { s.enemies[0].lane = Lane{16}; });
  refused("route", [](Snapshot& s) { s.enemies[0].patrol.point = 2; });
  refused("not received", [&](Snapshot& s) { each(s.enemies, [](Enemy& enemy) { enemy.supported_by.clear(); }); });
  refused("never joins", [&](Snapshot& s) { each(s.enemies, [](Enemy& enemy) { enemy.ties = {Tie{}}; }); });
  refused("guests", [&](Snapshot& s) { each(s.groups, [](Group& group) { group.guests.clear(); }); });
}

// What is accepted must play on, and stay acceptable. Under the sanitizers, this is also the test that it is safe.
TEST_F(Released, SnapshotChangedUnderAGoodChecksumIsRefusedOrPlaysOn) {
  std::vector<Input> inputs{{input::Advance{Millis{700}}}};
  for (const std::string& line : lines_after(snapshot_format)) inputs.push_back(read_input(line));
  Int accepted = 0;
  Int refused = 0;
  for (std::size_t at = 0; at < body().size(); ++at) {
    for (const int change : {-2, 1, 2}) {
      std::string changed = body();
      changed[at] = static_cast<char>(changed[at] + change);
      Loaded<Snapshot> loaded = restore_snapshot(pack, sealed(changed));
      ++(loaded.value ? accepted : refused);
      if (!loaded.value) continue;
      Snapshot state = std::move(*loaded.value);
      for (const Input& input : inputs) state = step(pack, std::move(state), input).next;
      ASSERT_NO_THROW(restore(pack, hash, save(pack, hash, state))) << "byte " << at << " changed by " << change;
    }
  }
  EXPECT_GT(accepted, 100);
  EXPECT_GT(refused, 100);
}

} // namespace
} // namespace muster::engine
