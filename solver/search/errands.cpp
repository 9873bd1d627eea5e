#include "errands.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

constexpr Int set_attempts = 8;

Habits habits_at(Int attempt) {
  if (attempt < set_attempts) return {.patient = attempt % 2 == 0, .frugal = attempt % 8 == 6, .passes_over = true};
  Pcg32 random = seed_pcg32(static_cast<std::uint64_t>(attempt), 1);
  const auto one_in = [&](Int count) { return draw_in(random, {1, count}) == 1; };
  return {one_in(2), one_in(3), !one_in(4), !one_in(3), one_in(2) ? draw_in(random, {5, 50}) : 0};
}

} // namespace

Errands::Errands(const Venture& venture, Int attempt, Int budget, std::function<bool(const Snapshot&)> done)
    : venture_(venture), attempt_(attempt), budget_(budget), done_(std::move(done)),
      steward_(venture, habits_at(attempt), static_cast<std::uint64_t>(attempt)) {}

bool Errands::has_habit(int bit) {
  return attempt_ < set_attempts ? (attempt_ >> bit) % 2 == 1 : steward_.below(2) == 0;
}

void Errands::begin(Millis time) {
  const Route& route = venture_.route;
  const Profile& first = profile_of(venture_.pack, route.legs.front());
  Puppet& puppet = steward_.puppet();
  puppet.seat(route.setting.players.min);
  if (time > Millis{0}) puppet.play({input::Advance{time}});
  const bool eager = attempt_ < set_attempts || steward_.below(4) > 0;
  if (eager) puppet.set_meters(briskest(venture_.pack, first, route.setting.stage_number.min, {}));
  puppet.start_stage(route.setting, eager || has_habit(0), Rolls{.cadence = first.cadence.min});
  spent_ += std::ssize(puppet.script().inputs);
}

Int Errands::hoard() const {
  Int worth = 0;
  for (const Enemy& enemy : state().enemies) worth += venture_.worth[index_of(enemy.body.kind)];
  return worth;
}

void Errands::pursue(const Wish& wish, Int patience, const std::function<bool()>& until) {
  Int best = hoard();
  for (Int idle = 0; idle < patience && !is_over() && !until(); ++idle) {
    spent_ +=
        1 + (std::ssize(state().enemies) + std::ssize(state().queue) + std::ssize(venture_.menus[steward_.leg()])) / 16;
    if (!steward_.tick(wish)) return;
    if (!venture_.keeps || hoard() <= best) continue;
    best = hoard();
    idle = 0;
  }
}

Wish Errands::wish_for(const Exit& exit, Wish wish) const {
  wish.window = exit.window;
  wish.may_kill = true;
  wish.not_before =
      greatest(greatest(state().director.started_at + exit.after, exit.window.time.min), now() + Millis{1});
  return wish;
}

bool Errands::go_to(std::size_t leg, const Wish& wish) {
  constexpr Int patience = 600;
  const Route& route = venture_.route;
  if (route.legs[steward_.leg()].phase < route.legs[leg].phase && !is_over())
    steward_.reach_phase(route.legs[leg].phase);
  for (std::size_t hops = 0; steward_.leg() != leg && hops < 2 * route.legs.size(); ++hops) {
    const Exit* best = nullptr;
    Millis least_lag;
    for (const Exit& exit : route.legs[steward_.leg()].exits) {
      const std::optional<Millis> lag = lags_from(route, exit.leg)[leg];
      if (!lag || (best != nullptr && *lag + exit.after >= least_lag && !has_habit(2))) continue;
      best = &exit;
      least_lag = *lag + exit.after;
    }
    if (best == nullptr) return false;
    const Int starts = state().director.purse.starts;
    const auto has_left = [&] { return state().director.purse.starts != starts; };
    pursue(wish_for(*best, wish), patience, has_left);
    pursue(wish_for(*best, wish), 2, has_left); // the last kill is noticed only at the next advance
    if (!has_left()) return false;
  }
  return steward_.leg() == leg;
}

void Errands::fire(const Call& call) {
  constexpr Int patience = 200;
  const Cue& cue = venture_.pack.cues[call.cue];
  const auto in_play = [&] { return std::ranges::find(state().cues, call.cue, &CueInPlay::id); };
  if (in_play()->owed.empty() || state().population.boss.count > 0 || is_over()) return;
  if (cue.near && !in_play()->fired) steward_.puppet().walk_to(venture_.pack.anchors[*cue.anchor].pos);
  const auto has_fired = [&] { return in_play()->fired; };
  pursue({.window = call.window, .not_before = now() + Millis{1}, .may_kill = true}, patience, has_fired);
  pursue({.window = call.window, .not_before = now() + Millis{1}}, 2, [&] { return in_play()->owed.empty(); });
}

} // namespace muster::solver
