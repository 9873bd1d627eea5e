#include "crowd.hpp"

#include "rules/fit.hpp"
#include "rules/step.hpp"

namespace muster::engine::patch {
namespace {

/// `max_alive` bounds a kind that splits only if its descendants, which the rule need not count, split no further.
Int most_bodies_of(const Pack& pack, const Kind& kind, Int limit) {
  const auto splits = [&](const KindCount& child) { return pack.kinds[child.kind].peak > 1; };
  if (std::ranges::any_of(kind.splits_into, splits)) return limit;
  for (const std::size_t rule : kind.max_alive) limit = least(limit, pack.population.max_alive[rule].most);
  return limit;
}

const Group& group_with(const Snapshot& state, const Body& body) {
  return *std::ranges::lower_bound(state.groups, body.group, std::less{}, &Group::id);
}

/// A run whose players stand together and kill nobody.
class FreshRun {
public:
  FreshRun(const Pack& pack, const Snapshot& saved) : pack_(pack), state_(first_snapshot(pack, 1, saved.difficulty)) {
    input::Party party;
    for (Int id = 1; id <= pack.max_players; ++id)
      party.players.push_back({PlayerId{id}, LifeId{1}, true, {}, AreaId{0}});
    send(party);
    send(input::StartStage{pack.stages[saved.stage->id].name, saved.stage->number});
  }

  void enter(const Boss& boss) {
    send(input::BossEntered{state_.stage->number, std::vector<Position>(index_of(boss.count))});
  }

  /// Whether the living, once all have split, come to leave the boss's family too little room.
  bool overruns(Int boss_slots) {
    const Int cap = pack_.population.hard_cap;
    const bool ignores_cap = pack_.population.descendants == Descendants::ignore_cap;
    for (Int frames = 50 + 4 * least<Int>(cap, 250); frames > 0; --frames) {
      play_frame();
      Int grown = 0;
      for (const Enemy& enemy : state_.enemies) grown += enemy.body.ticket.of_boss == 1 ? 0 : peak_of(enemy);
      if ((ignores_cap ? grown : least(grown, ordinary_slots(pack_, state_.stage->id))) + boss_slots > cap) return true;
    }
    return false;
  }

private:
  void send(Action action) { step_in_place(pack_, state_, {std::move(action)}); }

  [[nodiscard]] Int peak_of(const Enemy& enemy) const { return pack_.kinds[enemy.body.kind].peak; }

  /// When a long wait brings nobody, the smallest family leaves, so that a larger one may take its place.
  void play_frame() {
    const Millis long_wait = greatest(Millis{30'000}, state_.director.purse.next_opportunity - state_.now);
    const bool was_idle = state_.queue.empty();
    send(input::Advance{was_idle ? long_wait : pack_.arrival.stagger});
    if (state_.request) {
      const Group& group = group_with(state_, state_.queue.front().body);
      const Position on_ring = group.origin.value_or(Position{pack_.arrival.ring.max.value, 0, 0});
      send(input::Placed{state_.request->id, group.anchor ? pack_.anchors[*group.anchor].pos : on_ring});
    } else if (was_idle && state_.queue.empty()) {
      const Enemy* smallest = nullptr;
      for (const Enemy& enemy : state_.enemies) {
        if (enemy.body.ticket.of_boss == 0 && (smallest == nullptr || peak_of(enemy) < peak_of(*smallest)))
          smallest = &enemy;
      }
      if (smallest != nullptr) send(input::Retired{smallest->body.id});
    }
  }

  const Pack& pack_;
  Snapshot state_;
};

} // namespace

Crowd::Crowd(const Pack& pack, const Snapshot& state, Int boss_slots)
    : pack_(pack), ordinary_slots_(ordinary_slots(pack, state.stage->id)), boss_entered_(state.stage->boss_entered) {
  for (const CueInPlay& cue : state.cues) {
    for (const KindId kind : cue.owed) count(kind, true, 1);
  }
  for (const Pending& member : state.queue) {
    if (group_with(state, member.body).cue) count(member.body.kind, true, 1);
  }
  // Unless descendants ignore the cap, the rules keep it from the boss's entry on.
  const bool ignores_cap = pack.population.descendants == Descendants::ignore_cap;
  const bool fights = ignores_cap && boss_slots > 0;
  if (boss_slots > 0) add_outlook(state, {!boss_entered_, fights, false}, boss_slots);
  if (ignores_cap) add_outlook(state, {!boss_entered_, fights, true}, 0);
}

void Crowd::add_outlook(const Snapshot& state, Parts parts, Int boss_slots) {
  const Stage& stage = pack_.stages[state.stage->id];
  const std::set<ProfileId> profiles = profiles_in(pack_, stage, parts);
  Outlook& outlook = outlooks_.emplace_back(Outlook{boss_slots});
  for (const ProfileId id : profiles) {
    for (const Profile* form : forms_in_run(pack_, state, id)) outlook.limit = greatest(outlook.limit, form->limit);
  }
  outlook.limit = least(outlook.limit, ordinary_slots_);
  std::set<KindId> present = kinds_in(state);
  if (parts.fight) present.insert(stage.boss->kind);
  for (const KindId id : cast_of(pack_, profiles, present).ordered) {
    const Kind& kind = pack_.kinds[id];
    if (kind.peak > kind.slots) outlook.most[id] = most_bodies_of(pack_, kind, outlook.limit);
  }
}

void Crowd::count(KindId kind, bool is_cued, Int change) {
  const Int growth = pack_.kinds[kind].peak - pack_.kinds[kind].slots;
  Size& size = is_cued ? cued_ : others_;
  size.peaks += change * pack_.kinds[kind].peak;
  size.growth += change * growth;
  if (!is_cued && growth > 0) splitters_[kind] += change;
}

bool Crowd::admit(KindId kind, bool returns) {
  count(kind, returns, 1);
  if (keeps_cap()) return true;
  count(kind, returns, -1);
  return false;
}

/// At most `limit` bodies are there, and the worst case is that they are those which grow the most.
Int Crowd::growth_after_purchase(const Outlook& outlook) const {
  std::map<KindId, Int> most = outlook.most;
  for (const auto& [kind, carried] : splitters_) most[kind] = greatest(most[kind], carried);
  std::map<Int, Int, std::greater<>> by_growth;
  for (const auto& [kind, bodies] : most) by_growth[pack_.kinds[kind].peak - 1] += bodies;
  Int left = outlook.limit;
  Int growth = 0;
  for (const auto& [each, bodies] : by_growth) {
    growth += each * least(bodies, left);
    left -= least(bodies, left);
  }
  return growth;
}

// No death raises a sum of peaks or of growth, so each is at its highest now or just after an arrival. That gives two
// bounds, and either will do. A purchase or a summon leaves at most `limit` slots taken, and the cues come on top. Or:
// any arrival leaves at most the ordinary slots taken, and, once the boss is in, the cap whole.
bool Crowd::keeps_cap() const {
  const Int cap = pack_.population.hard_cap;
  return std::ranges::all_of(outlooks_, [&](const Outlook& outlook) {
    const Int growth = growth_after_purchase(outlook);
    const Int by_limit = greatest(others_.peaks, outlook.limit + growth) + cued_.peaks + outlook.boss_slots;
    const Int slots = ordinary_slots_ + outlook.boss_slots;
    const Int by_cap = (boss_entered_ ? least(slots, cap) : slots) + greatest(others_.growth, growth) + cued_.growth;
    return least(by_limit, by_cap) <= cap;
  });
}

bool fresh_run_breaks_cap(const Pack& pack, const Snapshot& saved) {
  const std::optional<Boss>& boss = pack.stages[saved.stage->id].boss;
  const Int boss_slots = boss ? family_slots(pack, *boss) : 0;
  FreshRun run(pack, saved);
  if (run.overruns(boss_slots)) return true;
  if (!boss || pack.population.descendants != Descendants::ignore_cap) return false;
  run.enter(*boss);
  return run.overruns(boss_slots);
}

} // namespace muster::engine::patch
