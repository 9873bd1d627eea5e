// What the generated runs of a default `conform` reach, as docs/conformance-strength.md lists it.
#include "properties/conformance/generate.hpp"

#include <gmock/gmock.h>

#include <limits>
#include <map>
#include <set>

namespace muster::testing {
namespace {

using conformance::Suite;

/// The greatest value of each measure, over the steps of some runs.
struct Reached {
  std::map<std::string, Int> most;
  std::set<Int> player_ids;

  void note(const std::string& measure, auto value) {
    most[measure] = std::max(most[measure], static_cast<Int>(value));
  }

  void note_state(const Snapshot& state) {
    note("enemy ids", state.issued.enemy);
    note("group ids", state.issued.group);
    note("request ids", state.issued.request);
    note("serials", state.issued.sighting);
    note("starts", state.director.purse.starts);
    note("time", state.now.value);
    note("bank", state.director.purse.bank.value);
    note("alive", state.enemies.size());
    note("queue", state.queue.size());
    note("groups", state.groups.size());
    note("players", state.party.size());
    for (const PartyMember& member : state.party) {
      player_ids.insert(number_of(member.player.id));
      note("coordinate", std::abs(member.player.pos.x));
    }
    for (const Group& group : state.groups) {
      note("squad", group.squad.size());
      note("guests", group.guests.size());
    }
    for (const Enemy& enemy : state.enemies) {
      note("knowledge", enemy.knows.size());
      note("ties", enemy.ties.size());
      note("supports", enemy.supports.size());
    }
  }
};

/// Also checks that each run keeps within the suite and the additions.
Reached reached_in(Suite suite, const Additions& additions, Range<Int> runs) {
  conformance::Generator generator(1, suite, additions);
  generator.skip(runs.min - 1);
  Reached reached;
  for (Int number = runs.min; number <= runs.max; ++number) {
    const auto play = std::get<conformance::Play>(generator.next().task);
    const Pack& played = play.content->pack;
    bool is_within_suite =
        conformance::suite_of(played) <= suite && std::ranges::includes(additions, additions_of(played));
    engine::Run run(played, play.script.seed, play.script.difficulty);
    for (const Input& input : play.script.inputs) {
      const engine::Line line = run.play(input);
      is_within_suite = is_within_suite && conformance::suite_of(input) <= suite && is_within(suite, line.out) &&
                        conformance::is_meant_for(played, input);
      if (play.script.inputs.size() > 5000) continue; // in the longest run, only the counters matter
      reached.note("events", cut_to(suite, line.out).size());
      reached.note_state(run.snapshot());
    }
    reached.note_state(run.snapshot());
    reached.note("steps", play.script.inputs.size());
    EXPECT_TRUE(is_within_suite) << "run " << number;
  }
  return reached;
}

constexpr Range<Int> long_runs{992, 1000};

void expect_beyond(Reached reached, const std::map<std::string, Int>& bounds) {
  for (const auto& [measure, bound] : bounds) EXPECT_GT(reached.most[measure], bound) << measure;
}

TEST(Reach, ShortRunsHaveTheWidestIdsTimesPlacesAndBanks) {
  for (const Suite suite : {Suite::income, Suite::draws, Suite::reports}) {
    const Reached reached = reached_in(suite, {}, {31, 130});
    EXPECT_THAT(reached.player_ids, ::testing::IsSupersetOf({std::numeric_limits<Int>::min(), Int{-1}, Int{0},
                                                             Int{1} << 32, std::numeric_limits<Int>::max()}));
    expect_beyond(reached,
                  {{"time", Int{1} << 39}, {"coordinate", 99'000'000}, {"bank", Int{1} << 44}, {"players", 32}});
    EXPECT_LT(reached.most.at("steps"), 3000);
  }
}

TEST(Reach, BeforeArrivalTheLongRunsFillTheQueueAndCountStarts) {
  expect_beyond(reached_in(Suite::groups, {}, long_runs), {{"starts", 65'536}, {"queue", 4096}, {"groups", 1024}});
}

const std::map<std::string, Int> crowds_and_counters{
    {"enemy ids", 65'536}, {"group ids", 65'536}, {"request ids", 65'536}, {"starts", 65'536}, {"alive", 4096},
    {"queue", 4096},       {"squad", 4096},       {"events", 4096},        {"groups", 1024}};

TEST(Reach, APortThatStopsAtArrivalMeetsTheCrowdsAndCounters) {
  expect_beyond(reached_in(Suite::arrival, {}, long_runs), crowds_and_counters);
}

TEST(Reach, APortThatStopsAtReportsMeetsTheSerials) {
  const Reached reached = reached_in(Suite::reports, {}, long_runs);
  expect_beyond(reached, crowds_and_counters);
  expect_beyond(reached, {{"serials", 131'072}, {"knowledge", 256}});
}

TEST(Reach, AWholePortMeetsLongListsOfAllies) {
  const Reached reached = reached_in(Suite::opt_in, all_additions(), long_runs);
  expect_beyond(reached, crowds_and_counters);
  expect_beyond(reached, {{"serials", 131'072}, {"knowledge", 256}, {"guests", 256}, {"ties", 256}, {"supports", 256}});
}

} // namespace
} // namespace muster::testing
