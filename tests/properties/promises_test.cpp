// The five promises, as RapidCheck properties over generated packs and generated sequences of commands.
// Each test states its promise about the lines of a run. The monitor of that guarantee must then agree.
#include "engine/trace/write.hpp"
#include "for_all.hpp"
#include "properties/monitors/restated_rules.hpp"
#include "sound_packs.hpp"

#include <set>

namespace muster::properties {
namespace {

using engine::Line;
using Lines = std::vector<Line>;

constexpr int cases_for_each_promise = 600;
constexpr int fewest_cases_in_each_situation = 5;

rc::Gen<std::pair<GeneratedHost, PackText>> hosts_and_packs() {
  const auto any_pack = rc::gen::oneOf(
      pack_texts(PackSize::tiny, Features::purchasing), pack_texts(PackSize::ordinary, Features::purchasing),
      pack_texts(PackSize::ordinary, Features::all), pack_texts(PackSize::odd, Features::all),
      pack_texts(PackSize::ordinary, Features::directing), pack_texts(PackSize::odd, Features::directing));
  const auto styles = rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, host_styles));
  const auto any_host = rc::gen::mapcat(rc::gen::noShrink(styles),
                                        [](std::size_t style) { return hosts(static_cast<HostStyle>(style)); });
  return rc::gen::pair(any_host, any_pack);
}

/// A promise is easy to keep where nothing happens, so enough of the cases must reach each of the `hard` situations.
void check_promise(Guarantee guarantee, const std::vector<Situation>& hard,
                   void (*promise)(const Pack&, const Lines&)) {
  Coverage cases_reaching;
  for_all(cases_for_each_promise, [&] {
    const auto [host, text] = *hosts_and_packs().as("host and pack");
    Pack pack = read_or_discard(text);
    testing::lift_entry_budgets(pack);
    const MonitoredRun run = play_commands(pack, host);
    const Lines lines = engine::play(pack, script_of(run.recording()));
    for (const Line& line : lines) RC_LOG() << engine::input_text(pack, line.in) << '\n';

    promise(pack, lines);
    if (const std::optional<FirstBreach>& breach = run.breach_of(guarantee)) RC_FAIL(breach->message);
    for (const Situation situation : hard) cases_reaching[situation] += run.coverage()[situation] > 0 ? 1 : 0;
  });
  for (const Situation situation : hard) {
    if (::testing::Test::HasFatalFailure()) return;
    EXPECT_GE(cases_reaching[situation], fewest_cases_in_each_situation) << situations[index_of(situation)].text;
  }
}

TEST(Promises, HardExclusionsHoldInAnyDrawOrder) {
  check_promise(Guarantee::hard_exclusions, {Situation::exclusion_mattered}, [](const Pack& pack, const Lines& lines) {
    for (const Line& line : lines) {
      const auto* group = find_event<event::Purchased>(line);
      if (group == nullptr || group->choice.mode != Mode::procedural) continue;
      for (const event::Member& first : group->members) {
        for (const event::Member& second : group->members) {
          RC_ASSERT_FALSE(first.id != second.id && excluded_pair(pack, first.kind, second.kind));
        }
      }
    }
  });
}

TEST(Promises, AKillIsNeverRefunded) {
  const std::vector hard{Situation::death, Situation::kill_during_arrival};
  check_promise(Guarantee::no_kill_refund, hard, [](const Pack& /*pack*/, const Lines& lines) {
    engine::Totals before;
    for (const Line& line : lines) {
      // The boss's defeat starts a profile, which has a bank of its own.
      if (find_event<event::Died>(line) != nullptr && find_event<event::ProfileStarted>(line) == nullptr) {
        RC_ASSERT(line.totals.bank.value == before.bank.value);
        RC_ASSERT(std::ranges::equal(line.totals.banks, before.banks));
      }
      before = line.totals;
    }
  });
}

TEST(Promises, TheCapIsNeverExceeded) {
  const std::vector hard{Situation::no_room, Situation::descendant, Situation::boss_beside_survivors};
  check_promise(Guarantee::hard_cap, hard, [](const Pack& pack, const Lines& lines) {
    RC_PRE(!testing::can_exceed_its_cap(pack));
    for (const Line& line : lines) RC_ASSERT(line.totals.alive + line.totals.pending <= pack.population.hard_cap);
  });
}

// Nothing that was saved or bought before the fight is left to be spent in it. Whether the fight's own profile keeps
// within `entry_burst` depends on the pack, and `muster check` decides that.
TEST(Promises, BossEntryCausesNoBurst) {
  const std::vector hard{Situation::pending_at_entry, Situation::birth_in_entry_window};
  check_promise(Guarantee::boss_no_burst, hard, [](const Pack& pack, const Lines& lines) {
    for (const Line& line : lines) {
      const auto* fight = find_event<event::ProfileStarted>(line);
      if (fight == nullptr || !std::holds_alternative<input::BossEntered>(line.in.action)) continue;
      RC_ASSERT(line.totals.pending == 0);
      RC_ASSERT(line.totals.bank.value == pack.profiles[fight->profile.value()].start_credits.value);
      const auto fresh_bank = [&](ProfileId side) { return pack.profiles[side].start_credits; };
      RC_ASSERT(std::ranges::equal(line.totals.banks, pack.profiles[*fight->profile].alongside, {},
                                   &engine::OtherBank::bank, fresh_bank));
    }
  });
}

TEST(Promises, AForwardedReportNeverGetsYounger) {
  const std::vector hard{Situation::report_loop, Situation::report_outlives_observer};
  check_promise(Guarantee::report_age, hard, [](const Pack& /*pack*/, const Lines& lines) {
    std::set<std::tuple<EnemyId, PlayerId, Int>> sightings; // who saw whom, and when
    for (const Line& line : lines) {
      const auto* observe = std::get_if<input::Observe>(&line.in.action);
      for (const input::View& view : observe != nullptr ? observe->enemies : std::vector<input::View>{}) {
        for (const PlayerId player : view.sees) sightings.emplace(view.id, player, line.totals.t.value);
      }
      for (const Event& event : line.out) {
        const auto* report = std::get_if<event::Report>(&event);
        if (report != nullptr) RC_ASSERT(sightings.contains({report->observer, report->player, report->seen_at.value}));
      }
    }
  });
}

} // namespace
} // namespace muster::properties
