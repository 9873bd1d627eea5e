// `neglect` and `kill-credit`: what a circle of successors does each time it starts a profile afresh.
#include "passes.hpp"

#include "solver/model/kills.hpp"
#include "solver/model/offers.hpp"

#include <fmt/format.h>

#include <set>

namespace muster::solver {
namespace {

using ExitFilter = std::function<bool(const StagePhase&, const Exit&)>;

/// The phases of a shortest circle that begins with the exit, and otherwise takes only exits that `allowed` accepts.
/// The exit's own phase is first. Empty if there is none.
std::vector<std::size_t> circle_by(const StageModel& stage, std::size_t from, const Exit& first,
                                   const ExitFilter& allowed) {
  const auto stays_open = [](const Exit& exit) { return times_on(Clock::both, exit.window).max == limits::run_time; };
  if (!stays_open(first)) return {};
  std::map<std::size_t, std::size_t> reached_from{{first.phase, from}};
  std::vector<std::size_t> queue{first.phase};
  for (std::size_t next = 0; next < queue.size() && !reached_from.contains(from); ++next) {
    const StagePhase& phase = stage.phases[queue[next]];
    for (const Exit& exit : phase.exits) {
      if (stays_open(exit) && allowed(phase, exit) && reached_from.emplace(exit.phase, queue[next]).second)
        queue.push_back(exit.phase);
    }
  }
  if (!reached_from.contains(from)) return {};
  std::vector<std::size_t> circle;
  for (std::size_t at = reached_from[from]; at != from; at = reached_from[at]) circle.push_back(at);
  circle.push_back(from);
  std::ranges::reverse(circle);
  return circle;
}

bool any_exit(const StagePhase& /*phase*/, const Exit& /*exit*/) { return true; }

FieldPath field_of(const Pack& pack, const StagePhase& phase, const Exit& exit) {
  return {"profiles", profile_of(pack, phase).name, "next", std::to_string(exit.listed)};
}

/// A finding about the circle, at the exit that begins it.
Finding about_circle(const Pack& pack, const StageModel& stage, const std::vector<std::size_t>& circle,
                     const Exit& exit, const Findings& findings) {
  Finding finding{.severity = Severity::warning,
                  .span = findings.locations().find(field_of(pack, stage.phases[circle.front()], exit))};
  finding.subjects.reserve(circle.size() + 1);
  for (const std::size_t phase : circle) finding.subjects.push_back(profile_of(pack, stage.phases[phase]).name);
  finding.notes = {"the circle is " + some_of({finding.subjects.begin(), finding.subjects.end()})};
  finding.subjects.push_back(pack.stages[stage.setting.stage].name);
  return finding;
}

/// How many purchases a director makes in that time, at its slowest.
Int purchases_within(const Pack& pack, const DirectorModel& director, Millis time) {
  if (director.offers.empty()) return 0;
  const Int opportunities = std::max<Int>(time.value - 1, 0) / director.cadence.max.value;
  const Credits cheapest = least_member(pack, director).cost;
  const Credits funds = profile_of(pack, director).start_credits + earned_between(director.earnings, Millis{0}, time);
  return cheapest > Credits{0} ? std::min(opportunities, funds.value / cheapest.value) : opportunities;
}

/// Whether the phase can end by the exit before a player who was passed over at each purchase is served.
bool ends_before_serving(const Pack& pack, const StagePhase& phase, const Exit& exit) {
  Int purchases = purchases_within(pack, phase, exit.after);
  for (const DirectorModel& side : phase.sides) purchases += purchases_within(pack, side, exit.after);
  return purchases <= longest_wait;
}

/// An advance follows the kills closely, before a meter can drift back. It stays clear of the next opportunity.
Events kill_and_follow_up(ScriptedHost& host) {
  if (host.state().enemies.empty() || host.state().request) return {};
  kill_everyone(host);
  if (host.now() + Millis{1} >= next_opportunity_of_any(host.state())) return {};
  return host.play({input::Advance{Millis{1}}});
}

Watcher until_neglected() {
  return [passed_over = Int{0}](ScriptedHost& host, const Events& events) mutable {
    if (host.state().party.size() < 2 || host.state().party[1].player.area == AreaId{0}) {
      input::Party party{{host.state().party[0].player, host.state().party[0].player}};
      party.players[1].id = PlayerId{2};
      party.players[1].area = AreaId{1};
      host.play({std::move(party)});
    }
    kill_and_follow_up(host);
    if (const auto* bought = find_event<event::Purchased>(events))
      passed_over = bought->area == AreaId{0} ? passed_over + 1 : 0;
    return passed_over >= 3 * longest_wait;
  };
}

Watcher until_restarted(ProfileId profile) {
  return [profile, starts = 0](ScriptedHost& host, const Events& events) mutable {
    const auto count = [&](const Events& some) {
      const auto* started = find_event<event::ProfileStarted>(some);
      starts += started != nullptr && started->profile == profile ? 1 : 0;
    };
    count(events);
    count(kill_and_follow_up(host));
    return starts >= 3;
  };
}

} // namespace

bool comes_again(const StageModel& stage, const StagePhase& phase) {
  const std::size_t index = index_of(&phase - stage.phases.data());
  return std::ranges::any_of(phase.exits,
                             [&](const Exit& exit) { return !circle_by(stage, index, exit, any_exit).empty(); });
}

const Profile* first_with_credits(const Pack& pack, const StagePhase& phase) {
  const auto has_credits = [&](const DirectorModel& director) {
    return !director.offers.empty() && profile_of(pack, director).start_credits > Credits{0};
  };
  if (has_credits(phase)) return &profile_of(pack, phase);
  const auto side = std::ranges::find_if(phase.sides, has_credits);
  return side != phase.sides.end() ? &profile_of(pack, *side) : nullptr;
}

bool kills_open(const Pack& pack, const Window& window) {
  return std::ranges::any_of(window.meters, [&](const auto& entry) {
    const Meter& meter = pack.meters[entry.first];
    return meter.kills && (meter.kills->points > 0 ? entry.second.min > meter.bounds.min
                                                   : meter.kills->points < 0 && entry.second.max < meter.bounds.max);
  });
}

void lint_neglect(const Pack& pack, const StageModel& stage, Findings& findings) {
  if (pack.population.keep_waits || pack.max_players < 2) return;
  const ExitFilter is_short = [&](const StagePhase& phase, const Exit& exit) {
    return ends_before_serving(pack, phase, exit);
  };
  for (std::size_t index = 0; index < stage.phases.size(); ++index) {
    const StagePhase& phase = stage.phases[index];
    for (const Exit& exit : phase.exits) {
      if (!has_offers(phase) || !is_short(phase, exit)) continue;
      const std::vector<std::size_t> circle = circle_by(stage, index, exit, is_short);
      if (circle.empty()) continue;
      Finding finding = about_circle(pack, stage, circle, exit, findings);
      finding.code = "neglect";
      finding.message = "a reachable player can be passed over without end";
      finding.notes.push_back(fmt::format("a player is served after {} purchases for others, but each start of a "
                                          "profile forgets the count, and each of these can end by then",
                                          longest_wait));
      finding.help = "set `population.keep_waits` to true, as format 2 does";
      Scene scene = scene_in(stage, phase);
      scene.rolls.area = AreaId{0};
      scene.slowest = true;
      return findings.add(std::move(finding), nullptr, {scene, until_neglected()});
    }
  }
}

void lint_kill_credit(const Pack& pack, const StageModel& stage, Findings& findings) {
  const auto brings_credits = [&](std::size_t phase) {
    return first_with_credits(pack, stage.phases[phase]) != nullptr;
  };
  // Once a meter that nothing takes back is high enough, the circle turns without kills.
  const auto closes_again = [&](const Exit& exit) {
    return std::ranges::any_of(exit.window.meters, [&](const auto& entry) {
      const auto resets_it = [&](const DirectorModel* director) {
        return resets(profile_of(pack, *director), entry.first);
      };
      const Meter& meter = pack.meters[entry.first];
      return meter.host || meter.drift || std::ranges::any_of(directors_of(stage), resets_it);
    });
  };
  std::set<std::size_t> reported;
  for (std::size_t index = 0; index < stage.phases.size(); ++index) {
    for (const Exit& exit : stage.phases[index].exits) {
      if (reported.contains(index) || !kills_open(pack, exit.window) || !closes_again(exit)) continue;
      const std::vector<std::size_t> circle = circle_by(stage, index, exit, any_exit);
      const auto paid = std::ranges::find_if(circle, brings_credits);
      if (paid == circle.end()) continue;
      reported.insert(circle.begin(), circle.end());
      const StagePhase& phase = stage.phases[*paid];
      const Profile& profile = *first_with_credits(pack, phase);
      Finding finding = about_circle(pack, stage, circle, exit, findings);
      finding.code = "kill-credit";
      finding.subjects.push_back(profile.name);
      finding.message = fmt::format("kills can start {} again and again, and each start fills the bank to {}",
                                    ticked(profile.name), content::format_credits(profile.start_credits));
      finding.notes.emplace_back("so a kill pays for the next enemy, though nothing is refunded");
      finding.help = fmt::format("set `start_credits` of {} to 0, or waive `kill-credit` if waves are meant to repeat",
                                 ticked(profile.name));
      findings.add(std::move(finding), nullptr,
                   {scene_in(stage, stage.phases[index]), until_restarted(*phase.profile)});
    }
  }
}

} // namespace muster::solver
