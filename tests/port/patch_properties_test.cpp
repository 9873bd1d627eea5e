// Saved games of generated packs, carried onto generated patches. The judge here shares no code with the carrying.
#include "content/compile.hpp"
#include "engine/snapshot/snapshot.hpp"
#include "properties/hosts/random.hpp"
#include "rules/step.hpp"
#include "tests/port/patches/patches.hpp"
#include "tests/properties/sound_packs.hpp"

#include <gtest/gtest.h>

namespace muster::testing {
namespace {

using Tally = std::map<std::string, Int>;

Credits credits_in(const Snapshot& state) {
  Credits total = state.director.purse.bank;
  for (const DirectorState& other : state.others) total += other.purse.bank;
  for (const Pending& member : state.queue) total += member.body.ticket.cost;
  return total;
}

std::map<Int, std::string> kinds_by_id(const Pack& pack, const auto& rows) {
  std::map<Int, std::string> kinds;
  for (const auto& row : rows) kinds[number_of(row.body.id)] = pack.kinds[row.body.kind].name;
  return kinds;
}

/// A game that acts on the changes has just the enemies, the request and the credits that the director has.
void expect_all_reported(const Pack& old_pack, const Snapshot& before, const Pack& pack, const Carried& carried) {
  auto living = kinds_by_id(old_pack, before.enemies);
  auto pending = kinds_by_id(old_pack, before.queue);
  std::optional<Request> request = before.request;
  Credits credits = credits_in(before);
  for (const Change& change : carried.changes) {
    if (change.what == ChangeSort::despawned) living.erase(living.at(change.id) == change.name ? change.id : 0);
    if (change.what == ChangeSort::cancelled) pending.erase(pending.at(change.id) == change.name ? change.id : 0);
    if (change.what == ChangeSort::request_voided && number_of(request.value().id) == change.id) request.reset();
    if (change.what == ChangeSort::bank_cut || change.what == ChangeSort::director_stopped) {
      credits -= Credits{std::max<Int>(change.before - change.after, 0)};
    }
  }
  const Snapshot& after = carried.snapshot;
  EXPECT_EQ(kinds_by_id(pack, after.enemies), living);
  EXPECT_EQ(kinds_by_id(pack, after.queue), pending);
  EXPECT_TRUE(after.request == request && (!request || after.queue[0].body.id == before.queue[0].body.id));
  EXPECT_EQ(credits_in(after).value, credits.value);
  EXPECT_TRUE(after.now == before.now && after.issued == before.issued && after.party == before.party);
  for (const Enemy& enemy : after.enemies) {
    const auto was = std::ranges::find(before.enemies, enemy.body.id, [](const Enemy& one) { return one.body.id; });
    EXPECT_TRUE(enemy.knows == was->knows && enemy.ready_at == was->ready_at && enemy.cooled_at == was->cooled_at);
  }
}

std::optional<Millis> end_of_hold(const Carried& carried) {
  const auto hold = std::ranges::find(carried.changes, ChangeSort::births_held, &Change::what);
  return hold != carried.changes.end() ? std::optional(Millis{hold->after}) : std::nullopt;
}

/// The figures that most plainly bound the births of the entry window.
auto opening_of(const Pack& pack, const Snapshot& state) {
  const Boss& boss = pack.stages[state.stage->id].boss.value();
  const Profile& profile = in_force(pack.profiles[boss.profile], state.stage->number, state.difficulty, 1);
  std::vector<Int> figures{boss.entry_burst.window.value, pack.arrival.stagger.value, profile.income.value,
                           profile.start_credits.value,   profile.cadence.min.value,  profile.limit,
                           std::ssize(profile.alongside)};
  for (const PoolEntry& entry : profile.pool) figures.push_back(pack.kinds[entry.kind].cost.value);
  return figures;
}

/// A save inside the entry window is held, unless the fight opens as it did. One whose boss is dead may not know when
/// that entered, and then counts from the start of the stage.
void expect_window_kept(const Pack& old_pack, const SavedGame& game, const Pack& pack, const Carried& carried) {
  const Snapshot& after = carried.snapshot;
  if (!game.boss_entered_at || !after.stage->boss_entered) {
    EXPECT_FALSE(end_of_hold(carried));
    return;
  }
  const EntryBurst& burst = pack.stages[after.stage->id].boss->entry_burst;
  const bool in_fight = after.population.boss.count > 0;
  const Millis entry = in_fight || game.state.stage->window_end ? *game.boss_entered_at : after.stage->started_at;
  const bool is_open = after.now <= entry + burst.window && (in_fight || burst.outlast_boss);
  if (end_of_hold(carried)) {
    EXPECT_TRUE(is_open && end_of_hold(carried) == entry + burst.window);
  } else if (is_open) {
    EXPECT_EQ(opening_of(pack, after), opening_of(old_pack, game.state));
  }
}

/// Plays on from a carried snapshot, and holds it to the five promises.
class PatchedRun {
public:
  PatchedRun(const Pack& pack, const SavedGame& game, const Carried& carried, Tally& reached)
      : pack_(pack), game_(game), state_(carried.snapshot), reached_(reached), random_{state_.seed},
        held_until_(end_of_hold(carried)),
        keeps_cap_(!can_exceed_its_cap(pack) || cap_kept_by_limits(pack) <= pack.population.hard_cap) {
    for (const Enemy& enemy : game.state.enemies) note_sightings(enemy);
    for (const Pending& member : game.state.queue) refundable_[member.body.id] = member.body.ticket.cost;
    EXPECT_TRUE(!keeps_cap_ || headcount() <= pack.population.hard_cap);
    judge_groups();
  }

  [[nodiscard]] const Snapshot& state() const { return state_; }

  /// The host keeps everyone alive for the first half, so that the cap fills, and then kills.
  void play(Int frames) {
    for (Int frame = 0; frame < frames && state_.stage; ++frame) {
      send(input::Advance{Millis{random_.either<Int>({1, 300, 300, 1000})}});
      if (state_.request) place();
      if (frame == 1) wipe_and_return();
      if (frame == frames / 2) crowd_in();
      if (!state_.enemies.empty()) act_for(random_.among(state_.enemies).body.id, frame > frames / 2);
    }
  }

private:
  [[nodiscard]] Int headcount() const { return std::ssize(state_.enemies) + std::ssize(state_.queue); }

  [[nodiscard]] const Boss* boss() const {
    const std::optional<Boss>& boss = pack_.stages[state_.stage->id].boss;
    return boss ? &*boss : nullptr;
  }

  /// The boss enters, often just after everyone has split.
  void crowd_in() {
    const auto splits = [&](const Enemy& enemy) {
      return enemy.body.ticket.of_boss == 0 && pack_.kinds[enemy.body.kind].peak > 1;
    };
    for (Int left = random_.either<Int>({0, 50}); left > 0 && std::ranges::any_of(state_.enemies, splits); --left) {
      send(input::Killed{std::ranges::find_if(state_.enemies, splits)->body.id});
    }
    if (boss() != nullptr)
      send(input::BossEntered{state_.stage->number, std::vector<Position>(index_of(boss()->count))});
  }

  /// This draws every timer afresh, so no timer can still hold a birth back.
  void wipe_and_return() {
    if (!random_.one_in(3)) return;
    input::Party party;
    for (const PartyMember& member : state_.party) party.players.push_back(member.player);
    send(input::Party{});
    send(party);
  }

  void place() {
    const auto group = std::ranges::find(state_.groups, state_.queue[0].body.group, &Group::id);
    Position pos;
    for (const PartyMember& member : state_.party) {
      if (member.player.alive && member.player.area == state_.request->area) pos = member.player.pos;
    }
    pos.x += random_.either<Int>({-1, 1}) * pack_.arrival.ring.max.value;
    send(input::Placed{state_.request->id,
                       group->anchor ? pack_.anchors[*group->anchor].pos : group->origin.value_or(pos)});
  }

  void act_for(EnemyId id, bool kills) {
    if (!state_.party.empty() && random_.one_in(3)) {
      send(input::Observe{{{id, std::nullopt, {random_.among(state_.party).player.id}}}});
      for (const Enemy& enemy : state_.enemies) {
        if (enemy.body.id == id) note_sightings(enemy);
      }
    }
    if (!pack_.templates.empty() && random_.one_in(3))
      send(input::Summon{id, random_.among(pack_.templates.rows).name});
    if (!kills) return;
    const Credits before = credits_in(state_);
    const bool ends_fight = std::ranges::any_of(send(input::Killed{id}), [](const Event& event) {
      return std::holds_alternative<event::ProfileStarted>(event);
    });
    EXPECT_TRUE(ends_fight || credits_in(state_) == before) << "a kill changed the credits";
  }

  void note_sightings(const Enemy& enemy) {
    for (const Knowledge& known : enemy.knows) {
      sightings_.insert({known.latest.observer, known.latest.player, known.latest.seen_at.value, known.latest.x});
    }
  }

  Events send(Action action) {
    Events events = step_in_place(pack_, state_, {std::move(action)});
    if (keeps_cap_) {
      EXPECT_LE(headcount(), pack_.population.hard_cap);
      const bool by_limits = can_exceed_its_cap(pack_);
      reached_[by_limits ? "step at a cap that rests on limits" : "step at the cap"] +=
          headcount() == pack_.population.hard_cap ? 1 : 0;
    }
    for (const Event& event : events) std::visit([this](const auto& one) { this->judge(one); }, event);
    return events;
  }

  void judge(const auto& /*event*/) {}

  void judge(const event::Born& born) {
    reached_["birth of a carried member"] += static_cast<Int>(refundable_.erase(born.id));
    if (born.source != BirthSource::purchase && born.source != BirthSource::summon) return;
    if (!held_until_) return;
    const bool is_guarded = state_.population.boss.count > 0 || boss()->entry_burst.outlast_boss;
    EXPECT_FALSE(is_guarded && state_.now <= *held_until_) << "a birth in the entry window";
    ++reached_["birth after a carried window"];
  }

  void judge(const event::Cancelled& cancelled) {
    if (number_of(cancelled.id) > game_.state.issued.enemy) return;
    EXPECT_LE(cancelled.refund.value, refundable_.at(cancelled.id).value);
    refundable_.erase(cancelled.id);
    reached_["refund of a carried member"] += cancelled.refund > Credits{} ? 1 : 0;
  }

  void judge(const event::Report& report) {
    EXPECT_TRUE(sightings_.contains(
        {number_of(report.observer), number_of(report.player), report.seen_at.value, report.pos.x}));
    reached_["report of a carried sighting"] += report.seen_at <= game_.state.now ? 1 : 0;
  }

  /// No member that is still to come makes an excluded pair with another that was drawn for its group.
  void judge_groups() {
    std::vector<Body> bodies;
    for (const Enemy& enemy : state_.enemies) bodies.push_back(enemy.body);
    for (const Pending& member : state_.queue) {
      for (const Body& other : bodies) {
        if (other.group != member.body.group || !game_.drawn.contains(other.id)) continue;
        ++reached_["pair in a pending procedural group"];
        EXPECT_FALSE(excludes(other.kind, member.body.kind) || excludes(member.body.kind, other.kind));
      }
      bodies.push_back(member.body);
    }
  }

  [[nodiscard]] bool excludes(KindId first, KindId second) const {
    return std::ranges::any_of(pack_.exclude, [&](const Exclusion& rule) {
      return has_label(pack_.kinds[first], rule.first) && has_label(pack_.kinds[second], rule.second);
    });
  }

  const Pack& pack_;
  const SavedGame& game_;
  Snapshot state_;
  Tally& reached_;
  properties::Random random_;
  std::optional<Millis> held_until_;
  bool keeps_cap_; ///< in a fresh run
  std::set<std::array<Int, 4>> sightings_;
  std::map<EnemyId, Credits> refundable_;
};

/// Whether the patch took away something that docs/saved-games.md says a save cannot do without.
bool must_refuse(const Pack& old_pack, const Snapshot& state, const Pack& pack) {
  if (!pack.difficulties.find(old_pack.difficulties[state.difficulty].name)) return true;
  if (std::ssize(state.party) > pack.max_players) return true;
  if (!state.stage) return false;
  const std::optional<StageId> stage = pack.stages.find(old_pack.stages[state.stage->id].name);
  if (!stage || state.population.boss.count == 0) return !stage;
  const std::optional<Boss>& boss = pack.stages[*stage].boss;
  return !boss || std::ranges::none_of(state.enemies, [&](const Enemy& enemy) {
    return enemy.body.ticket.of_boss == 1 && pack.kinds.find(old_pack.kinds[enemy.body.kind].name);
  });
}

/// Whether the refusal is for a cap that the pack gives cause to doubt.
bool is_for_the_cap(const std::string& refusal, const Pack& old_pack, const Snapshot& state, const Pack& pack) {
  if (refusal.find("limits alone") != std::string::npos) return can_exceed_its_cap(pack);
  return refusal.find("splits into") != std::string::npos &&
         std::ranges::none_of(state.enemies, [&](const Enemy& enemy) {
           const std::optional<KindId> kind = pack.kinds.find(old_pack.kinds[enemy.body.kind].name);
           return enemy.body.ticket.of_boss == 1 && kind && pack.kinds[*kind].peak <= pack.population.hard_cap;
         });
}

class GeneratedPatches : public ::testing::Test {
protected:
  void try_pair(const PatchCase& made, const SavedGame& game, const Pack& pack, const std::string& edit) {
    ++tried[edit];
    const std::string bytes = engine::save(made.pack, old_hash, game.state);
    if (must_refuse(made.pack, game.state, pack)) {
      EXPECT_THROW(engine::restore_onto(pack, hash, bytes, nullptr, ""), engine::BadSnapshot);
      ++refused[edit];
      return;
    }
    Carried carried;
    try {
      carried = engine::restore_onto(pack, hash, bytes, nullptr, "");
    } catch (const engine::BadSnapshot& refusal) {
      if (!is_for_the_cap(refusal.what(), made.pack, game.state, pack)) throw;
      ++refused[edit];
      ++reached["refusal for a cap that is not sure"];
      return;
    }
    const Carried nameless =
        engine::restore_onto(pack, hash, engine::save_without_legend(game.state, old_hash), &made.pack, old_hash);
    EXPECT_TRUE(nameless.snapshot == carried.snapshot && nameless.changes == carried.changes);
    for (const Change& change : carried.changes) ++reached[std::string(name_of(change.what))];
    expect_all_reported(made.pack, game.state, pack, carried);
    expect_window_kept(made.pack, game, pack, carried);

    PatchedRun run(pack, game, carried, reached);
    expect_restorable(pack, run.state());
    run.play(40);
    expect_restorable(pack, run.state());
  }

  void expect_restorable(const Pack& pack, const Snapshot& state) const {
    EXPECT_TRUE(engine::restore(pack, hash, engine::save(pack, hash, state)) == state);
  }

  std::string old_hash;
  std::string hash;
  Tally tried;
  Tally refused;
  Tally reached;
};

std::uint64_t patch_cases() {
  const char* asked = std::getenv("MUSTER_PATCH_CASES");
  return asked != nullptr ? std::stoull(asked) : 60;
}

TEST_F(GeneratedPatches, CarrySavedGamesAndKeepThePromises) {
  for (std::uint64_t seed = 0; seed < patch_cases() && !HasFailure(); ++seed) {
    const PatchCase made = patch_case(seed);
    old_hash = content::pack_hash(made.pack);
    for (const Patched& patched : made.patches) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", " + patched.edit);
      hash = content::pack_hash(patched.pack);
      for (const SavedGame& game : made.saves) ASSERT_NO_THROW(try_pair(made, game, patched.pack, patched.edit));
    }
  }
  Int all = 0;
  Int carried = 0;
  for (const auto& [edit, count] : tried) {
    std::cout << edit << ": " << count - refused[edit] << " of " << count << " carried\n";
    all += count;
    carried += count - refused[edit];
  }
  std::cout << "in all: " << carried << " of " << all << " carried\n";
  EXPECT_GT(carried * 100, all * 85);
  EXPECT_LT(reached["refusal for a cap that is not sure"] * 100, all * 6);
  EXPECT_EQ(tried.size(), 37);
  for (const auto& [situation, count] : reached) std::cout << situation << ": " << count << '\n';
  for (const std::string_view sort : names(ChangeSort{})) EXPECT_GT(reached[std::string(sort)], 0) << sort;
  for (const char* situation : {"step at the cap", "step at a cap that rests on limits", "birth of a carried member",
                                "birth after a carried window", "refund of a carried member",
                                "report of a carried sighting", "pair in a pending procedural group"}) {
    EXPECT_GT(reached[situation], 20) << situation;
  }
}

// The same pack is restored without being carried. Under another name it takes every step, and none may find work.
TEST_F(GeneratedPatches, ChangeNothingThatTheyDoNotTouch) {
  Int compared = 0;
  for (std::uint64_t seed = 0; seed < patch_cases(); ++seed) {
    const PatchCase made = patch_case(seed, Patches::none);
    Pack renamed = made.pack;
    renamed.name = "renamed";
    old_hash = content::pack_hash(made.pack);
    hash = content::pack_hash(renamed);
    for (const SavedGame& game : made.saves) {
      const std::string bytes = engine::save(made.pack, old_hash, game.state);
      const Carried same = engine::restore_onto(made.pack, old_hash, bytes, nullptr, "");
      EXPECT_TRUE(same.snapshot == game.state && same.changes.empty()) << seed;
      Carried carried = engine::restore_onto(renamed, hash, bytes, nullptr, "");
      carried.snapshot.squads_due = game.state.squads_due;
      EXPECT_TRUE(carried.snapshot == game.state && carried.changes.empty()) << seed;
      ++compared;
    }
  }
  EXPECT_GT(compared, 50);
}

} // namespace
} // namespace muster::testing
