// The host of a quick match. Its party never dies, and each area's players shoot one enemy at a time.
#include "match.hpp"

#include "due.hpp"
#include "places.hpp"
#include "rules/geometry.hpp"
#include "rules/overloaded.hpp"

#include <algorithm>
#include <utility>

namespace muster::quick {
namespace {

using sim::some_time;

// These stand for the walking and the cover of a match on a stage. They were fitted to `sim` on the shipped packs.
constexpr Range<Int> approach_ms{1000, 9000}; ///< from a group's birth until the party can shoot at it
constexpr Factor straggles{200};              ///< the chance that a group takes longer
constexpr Range<Int> straggle_ms{0, 60'000};  ///< how much longer, for one player; a larger party finds it sooner
constexpr Length usual_distance{40'000}; ///< both times are for a ring with this middle, and in proportion for others
constexpr Range<Int> trip_ms{10'000, 30'000}; ///< between the party's choices of where to go
constexpr Range<Int> kill_distance_mm{5000, 23'000};

constexpr Int work_per_ms = unit_factor.value; ///< health is kept in thousandths, since skill is

struct Foe {
  EnemyId id{};
  KindId kind{};
  GroupId group{};
  std::size_t player = 0; ///< the index of the player to whom it comes
  Millis approach;
  Millis in_sight_at;
  bool of_boss = false;
  Int health = 0;
  sim::Summoner summoner{};
};

/// One area's players, shooting at one enemy.
struct Fire {
  std::size_t foe = 0;
  Int rate = 0;
  Millis from;
};

Int rounded_up(Int amount, Int step) { return (amount + step - 1) / step; }

class QuickHost : public sim::Host {
public:
  QuickHost(const Pack& given_pack, const sim::Plan& given_plan, std::uint64_t seed, const Observer& watcher)
      : Host(given_pack, given_plan, seed,
             [this, &watcher](const engine::Line& line) {
               calendar_.note(line);
               return watcher(line, run.snapshot());
             }),
        calendar_(pack), home_(home_of(pack)) {
    for (Int id = 1; id <= plan.players; ++id)
      party_.push_back({PlayerId{id}, LifeId{1}, true, home_, AreaId{1}, plan.behaviour.force});
  }

  void play() {
    begin_stage(*this, plan.first_stage, plan.first_number);
    while (now(*this) < plan.length && !stopped) {
      run_stages(*this);
      move_party();
      Millis due = least(plan.length, next_in_course(*this));
      for (Foe& foe : foes_) {
        try_summon(*this, foe.id, foe.kind, foe.summoner);
        due = least(due, foe.summoner.next.value_or(due));
      }
      due = least(least(due, aim()), calendar_.next(run.snapshot()));
      if (party_.size() > 1 && next_split_ > now(*this)) due = least(due, next_split_);
      if (!pack.anchors.empty() && next_trip_ > now(*this)) due = least(due, next_trip_);
      advance_to(greatest(due, now(*this) + Millis{1}));
    }
  }

  void apply(const Event& event) override {
    const auto forget = [&](EnemyId id) { foes_.erase(std::ranges::find(foes_, id, &Foe::id)); };
    std::visit(Overloaded{[&](const event::PlacementRequested& request) { request_ = request; },
                          [&](const event::PlacementRefused&) { stand_at(home_); },
                          [&](const event::Born& born) { add_foe(born); },
                          [&](const event::Died& died) { forget(died.id); },
                          [&](const event::Removed& removed) { forget(removed.id); }, [](const auto&) {}},
               event);
  }

  void gather_party() override {
    stand_at(home_);
    send_party();
  }

  bool enter_boss(const Boss& boss) override {
    for (Player& player : party_) player.area = AreaId{1};
    send_party();
    input::BossEntered entered{progress.number};
    for (Int body = 0; body < boss.count; ++body) entered.positions.push_back(on_the_ring(pack, party_[0].pos, body));
    send_input(*this, std::move(entered));
    return true;
  }

private:
  void stand_at(Position pos) {
    for (Player& player : party_) player.pos = pos;
  }

  void send_party() {
    if (!std::ranges::equal(party_, run.snapshot().party, {}, {}, &PartyMember::player))
      send_input(*this, input::Party{party_});
  }

  /// The party stays together against a boss, and stays put while a group is arriving.
  void move_party() {
    if (party_.size() > 1 && now(*this) >= next_split_) {
      next_split_ = now(*this) + some_time(*this, sim::split_every_ms);
      for (Player& player : std::span(party_).subspan(1)) {
        const bool alone = chance(*this, plan.behaviour.split) && progress.activity != sim::Activity::boss_fight;
        player.area = AreaId{alone ? number_of(player.id) : 1};
      }
    }
    if (!pack.anchors.empty() && now(*this) >= next_trip_ && run.snapshot().queue.empty()) {
      next_trip_ = now(*this) + some_time(*this, trip_ms);
      const AnchorId anchor{draw_in(random, {0, std::ssize(pack.anchors.rows) - 1})};
      stand_at(chance(*this, sim::visits_anchor) ? approach_to(pack, anchor) : home_);
    }
    send_party();
  }

  Millis draw_approach() {
    const Millis straggle = chance(*this, straggles) ? some_time(*this, straggle_ms) : Millis{0};
    const Int usual = some_time(*this, approach_ms).value + straggle.value * 2 / (plan.players + 1);
    return {usual * (pack.arrival.ring.min + pack.arrival.ring.max).value / (usual_distance.value * 2)};
  }

  /// A group comes as one, and descendants are born where their parent was shot.
  void add_foe(const event::Born& born) {
    const Snapshot& state = run.snapshot();
    const Group& group = *std::ranges::lower_bound(state.groups, born.group, std::less{}, &Group::id);
    const auto mate = std::ranges::find(foes_, born.group, &Foe::group);
    Foe foe{born.id, born.kind, born.group, group.recipient ? index_of(*group.recipient) - 1 : 0};
    foe.approach = mate != foes_.end() ? mate->approach : draw_approach();
    foe.in_sight_at = state.now + (born.source == BirthSource::descendant ? Millis{0} : foe.approach);
    foe.of_boss = !group.recipient;
    foe.health = full_health(*this, born.kind, born.source).value * work_per_ms;
    foes_.insert(std::ranges::upper_bound(foes_, foe.in_sight_at, std::less{}, &Foe::in_sight_at), foe);
  }

  /// The enemy that has been in sight longest, or that will come first. The boss's family is shot only while no other
  /// enemy is in sight, so `due` is brought forward to when the next one is.
  [[nodiscard]] auto target_in(AreaId area, Millis& due) const {
    const auto is_here = [&](const Foe& foe) { return party_[foe.player].area == area; };
    const auto first = std::ranges::find_if(foes_, is_here);
    const auto other = std::find_if(first, foes_.end(), [&](const Foe& foe) { return !foe.of_boss && is_here(foe); });
    if (other == first || other == foes_.end()) return first;
    if (other->in_sight_at <= now(*this)) return other;
    due = least(due, other->in_sight_at);
    return first;
  }

  /// Gives each area its target. Returns the time of the next kill or boss phase.
  Millis aim() {
    fires_.clear();
    Millis due = limits::run_time;
    for (const Player& player : party_) {
      if (number_of(*player.area) != number_of(player.id) || plan.behaviour.skill == Factor{0}) continue;
      const auto foe = target_in(*player.area, due);
      if (foe == foes_.end()) continue;
      const Int shooters = std::ranges::count(party_, player.area, &Player::area) * force_of(*this);
      const Fire& fire = fires_.emplace_back(Fire{index_of(foe - foes_.cbegin()), shooters * plan.behaviour.skill.value,
                                                  greatest(now(*this), foe->in_sight_at)});
      const std::optional<Millis> to_phase = foe->of_boss ? damage_to_next_phase(*this) : std::nullopt;
      const Int work = to_phase ? std::min(foe->health, to_phase->value * work_per_ms) : foe->health;
      due = least(due, fire.from + Millis{rounded_up(work, fire.rate)});
    }
    return due;
  }

  void advance_to(Millis due) {
    Millis to_boss;
    killed_.clear();
    for (const Fire& fire : fires_) {
      Foe& foe = foes_[fire.foe];
      const Int left = std::max<Int>(foe.health - greatest(due - fire.from, Millis{0}).value * fire.rate, 0);
      if (foe.of_boss) to_boss.value += rounded_up(foe.health, work_per_ms) - rounded_up(left, work_per_ms);
      foe.health = left;
      if (left == 0) killed_.emplace_back(foe.id, party_[foe.player].id);
    }
    send_input(*this, input::Advance{due - now(*this)});
    if (const auto asked = std::exchange(request_, std::nullopt))
      send_input(*this, input::Placed{asked->request, place_for(pack, party_[0].pos, *asked)});
    if (to_boss > Millis{0}) weaken_boss(*this, to_boss);
    for (const auto& [id, by] : killed_) {
      if (std::ranges::count(foes_, id, &Foe::id) == 0) continue; // it has just gone to sleep
      const Position pos = on_bearing(party_[0].pos, number_of(id) % bearings, {draw_in(random, kill_distance_mm)});
      send_input(*this, input::Killed{id, clamped(pos), by, true});
    }
  }

  Calendar calendar_;
  Position home_;
  std::vector<Player> party_; ///< the first player's area is the party's, and one who is alone has their id for an area
  std::vector<Foe> foes_;     ///< in the order in which they come into sight
  std::vector<Fire> fires_;
  std::vector<std::pair<EnemyId, PlayerId>> killed_;
  std::optional<event::PlacementRequested> request_;
  Millis next_split_;
  Millis next_trip_;
};

} // namespace

Int play_match(const Pack& pack, const sim::Plan& plan, std::uint64_t seed, const Observer& observer) {
  QuickHost host(pack, plan, seed, observer);
  host.play();
  return host.inputs;
}

} // namespace muster::quick
