#include "random_host.hpp"

#include "rules/income.hpp"

#include <algorithm>

namespace muster::testing {
namespace {

class RandomHost {
public:
  RandomHost(const Pack& pack, std::uint64_t seed, Freedom freedom)
      : pack_(pack), free_(freedom == Freedom::any),
        random_(seed_pcg32(seed, 1)), script_{seed, DifficultyId{free_ ? below(std::ssize(pack.difficulties)) : 0}},
        run_(pack, seed, script_.difficulty) {}

  engine::Script play() {
    // Each run has a style of its own: some never kill, some stall, some wait for a full bank.
    const Int killing = below(3) * 15;
    const Int stalling = below(4) == 0 ? 50 : 0;
    const Int waiting = below(3) * 10;
    const Int boss_step = below(150);
    const bool stalls_in_turns = below(3) == 0; // it lets the queue fill, and then drains it
    bool holding = false;
    const Stage& stage = begin();
    const Int number = state().stage->number;

    for (Int step = 0; step < 200; ++step) {
      play_opt_in_inputs(stage);
      if (stalls_in_turns && chance(holding ? 35 : 12)) holding = !holding;
      if (free_ && stage.boss && step == boss_step) {
        const std::vector<Position> positions(index_of(stage.boss->count));
        send({input::BossEntered{state().stage->number, positions}, shortest_cadence(stage.boss->profile, number)});
      } else if (stalls_in_turns && retire_someone()) {
        continue;
      } else if (state().request && !holding && !chance(stalling)) {
        answer();
      } else if (!state().enemies.empty() && chance(killing)) {
        remove_someone();
      } else if (chance(2)) {
        set_party_size(chance(50));
        set_party_size(true);
      } else {
        advance(chance(waiting) ? a_while() : next_deadline());
      }
    }
    return std::move(script_);
  }

private:
  void play_opt_in_inputs(const Stage& stage) {
    if (!pack_.meters.empty() && chance(10)) set_meter_or_move();
    if (is_directed_) direct(stage);
  }

  const Stage& begin() {
    set_party_size(true);
    if (free_ && chance(30)) send({input::Advance{Millis{below(130'000)}}});
    const Stage& stage = pack_.stages.rows[index_of(free_ ? below(std::ssize(pack_.stages)) : 0)];
    const Int number = free_ ? 1 + below(4) : 1;
    for (Int earlier = 1; earlier < number && !pack_.meters.empty(); ++earlier)
      send({input::StartStage{stage.name, earlier}});
    if (!pack_.meters.empty()) set_meter_or_move();
    send({input::StartStage{stage.name, number}, shortest_cadence(stage.profile, number)});
    return stage;
  }

  Int below(Int count) { return draw_in(random_, {0, count - 1}); }
  bool chance(Int percent) { return below(100) < percent; }
  [[nodiscard]] const Snapshot& state() const { return run_.snapshot(); }

  bool send(Input input) {
    const Events out = run_.play(input).out;
    if (!out.empty() && std::holds_alternative<event::Ignored>(out.front())) return false;
    script_.inputs.push_back(std::move(input));
    return true;
  }

  [[nodiscard]] Rolls shortest_cadence(ProfileId profile, Int number, DirectorId id = lead_director) const {
    const Profile& started = in_force(pack_.profiles[profile], number, state().difficulty, std::ssize(state().party));
    Rolls rolls{.cadence = started.cadence.min, .director = id};
    if (id != lead_director) return rolls;
    for (const ProfileId side : started.alongside)
      rolls.others.push_back(shortest_cadence(side, number, side_director(id, rolls.others.size())));
    return rolls;
  }

  [[nodiscard]] const Profile& active() const { return profile_of(pack_, state(), state().director); }

  /// Summons, starts phases of the boss, and walks to encounters.
  void direct(const Stage& stage) {
    for (const Enemy& enemy : std::vector(state().enemies)) {
      for (const TemplateId id : pack_.kinds[enemy.body.kind].summons) {
        if (chance(40)) send({input::Summon{enemy.body.id, pack_.templates[id].name}});
      }
    }
    if (stage.boss && !stage.boss->phases.empty() && chance(8)) {
      const BossPhase& phase = stage.boss->phases[index_of(below(std::ssize(stage.boss->phases)))];
      send({input::BossPhase{state().stage->number, phase.name},
            shortest_cadence(phase.profile, state().stage->number)});
    }
    if (pack_.anchors.empty() || !chance(5)) return;
    place_ = pack_.anchors.rows.front().pos;
    set_party_size(true);
  }

  /// The party moves only to anchors.
  void set_meter_or_move() {
    const Meter& meter = pack_.meters.rows[index_of(below(std::ssize(pack_.meters)))];
    if (meter.host) send({input::Meter{meter.name, draw_in(random_, meter.bounds), std::nullopt}});
    if (pack_.anchors.empty() || chance(50)) return;
    place_ = pack_.anchors.rows[index_of(below(std::ssize(pack_.anchors)))].pos;
    set_party_size(true);
  }

  void set_party_size(bool alive) {
    input::Party party;
    for (Int id = free_ ? below(pack_.max_players) : 0; id >= 0; --id)
      party.players.push_back({PlayerId{id}, {}, alive, place_, AreaId{}});
    send({party});
  }

  void answer() {
    const RequestId request = state().request->id;
    const Group& group = *std::ranges::find(state().groups, state().queue.front().body.group, &Group::id);
    const Position on_ring =
        group.origin.value_or(Position{place_.x + pack_.arrival.ring.min.value, place_.y, place_.z});
    const Position pos = group.anchor ? pack_.anchors[*group.anchor].pos : on_ring;
    send(chance(8) ? Input{input::PlacementFailed{request}} : Input{input::Placed{request, pos}});
  }

  bool retire_someone() {
    return std::ranges::any_of(std::vector(state().enemies),
                               [&](const Enemy& enemy) { return send({input::Retired{enemy.body.id}}); });
  }

  void remove_someone() {
    const EnemyId id = state().enemies[index_of(below(std::ssize(state().enemies)))].body.id;
    send(chance(75) ? Input{input::Killed{id}} : Input{input::Retired{id}});
  }

  Millis next_deadline() {
    const Ledger<Int> ledger = ledger_of(state());
    const bool birth_first =
        !state().queue.empty() && !state().request && ledger.population.next_birth < ledger.purse.next_opportunity;
    Millis deadline = birth_first ? ledger.population.next_birth : ledger.purse.next_opportunity;
    const auto stop_at = [&](Millis time) { deadline = time > ledger.now ? least(deadline, time) : deadline; };
    for (const DirectorState& other : state().others)
      stop_at(greatest(other.purse.next_opportunity, ledger.now + Millis{1}));
    for (const Encounter& encounter : pack_.stages[state().stage->id].encounters)
      stop_at(state().stage->started_at + greatest(encounter.at, Millis{1}));
    for (const RationUse& use : state().rations) stop_at(use.ready_at);
    for (const CueInPlay& cue : state().cues)
      stop_at(state().stage->started_at + greatest(pack_.cues[cue.id].at, Millis{1}));
    if (state().director.profile) {
      for (const Successor& next : active().next)
        stop_at(state().director.started_at + greatest(next.after, Millis{1}));
    }
    return greatest(deadline - ledger.now, Millis{1});
  }

  /// To a whole second, where offers open; until the bank holds a round sum; or a long time.
  Millis a_while() {
    const Ledger<Int> ledger = ledger_of(state());
    if (!state().director.profile || chance(40)) return Millis{1000 * (1 + below(30)) - ledger.now.value % 1000};
    const Circumstances now{ledger.now, state().stage->number, state().difficulty, std::ssize(state().party),
                            state().meters};
    const Int rate = income_rate(active(), now).value;
    const Int missing = one_credit.value * 5 * (1 + below(12)) - ledger.purse.bank.value;
    return Millis{rate > 0 && missing > 0 ? (missing + rate - 1) / rate : below(100'000) + 1};
  }

  void advance(Millis ms) {
    if (state().director.profile) {
      const Profile& profile = active();
      for (int tries = 0; tries < 4; ++tries) {
        Rolls rolls{.cadence = chance(80) ? profile.cadence.min : profile.cadence.max};
        if (chance(70)) rolls.size = 1 + below(5);
        if (profile.after_purchase) rolls.after_purchase = profile.after_purchase->min;
        for (const DirectorState& other : state().others) {
          const Profile& side = profile_of(pack_, state(), other);
          rolls.others.push_back({.cadence = side.cadence.min, .size = side.group_size.max, .director = other.id});
        }
        if (send({input::Advance{ms}, rolls})) return;
      }
    }
    send({input::Advance{ms}});
  }

  const Pack& pack_;
  bool free_;
  bool is_directed_ = pack_.name == "directed";
  Pcg32 random_;
  Position place_;
  engine::Script script_;
  engine::Run run_;
};

} // namespace

engine::Script random_play(const Pack& pack, std::uint64_t seed, Freedom freedom) {
  return RandomHost(pack, seed, freedom).play();
}

} // namespace muster::testing
