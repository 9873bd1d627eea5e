// `starved-cue` and `instant-refill`: what becomes of a cue that has fired and does not fit.
#include "passes.hpp"
#include "solver/model/offers.hpp"

#include <fmt/core.h>

#include <array>

namespace muster::solver {
namespace {

/// The first part that a cue releases (`CUE-4`), and the second, which may be empty.
std::array<Demand, 2> first_parts(const Pack& pack, const Cue& cue) {
  const Room room = empty_cue_room(pack);
  std::array<Demand, 2> parts;
  std::size_t part = 0;
  for (const KindCount& member : releasable(pack, cue)) {
    for (Int left = member.count; left > 0 && part < parts.size();) {
      if (misfit_with(pack, room, parts[part], pack.kinds[member.kind])) {
        ++part;
      } else {
        add(parts[part], pack.kinds[member.kind], 1);
        --left;
      }
    }
  }
  return parts;
}

/// Slots, or the places under one `max_alive` rule.
struct Contested {
  std::optional<std::size_t> rule;
  Int needed = 0;
  Int left = 0; ///< once purchases have taken all they can
  Int each = 0; ///< what one purchase takes
  Int purchases = 0;
};

std::vector<Contested> contests(const Pack& pack, const StagePhase& phase, const Demand& part, const Demand& bought) {
  const Int slots = bought.price.bodies.slots;
  Int purchases = phase.room.slots / slots;
  for (const auto& [rule, count] : bought.counted)
    purchases = std::min(purchases, places_left(pack, phase.room, rule) / count);
  std::vector<Contested> all{
      {std::nullopt, part.price.bodies.slots, ordinary_slots(pack) - purchases * slots, slots, purchases}};
  for (const auto& [rule, needed] : part.counted) {
    if (const Int each = count_of(bought.counted, rule); each > 0)
      all.push_back({rule, needed, places_left(pack, phase.room, rule) - purchases * each, each, purchases});
  }
  return all;
}

/// Whether purchases can shut the cue out before it fires. One that waits for the host can fire as late as it likes.
bool can_get_ahead(const Pack& pack, const StagePhase& phase, const Cue& cue, const Buyable& offer,
                   const Contested& contest) {
  if (cue.near || !cue.when.meters.empty() || cue.when.players.min > 1) return true;
  const Millis time = greatest(cue.at, cue.when.time.min);
  const Int enough = contest.purchases - (contest.needed - contest.left - 1) / contest.each;
  const Int largest = std::max<Int>(most_born_of_one(pack, phase) / offer.demand.price.bodies.count, 1);
  return time.value / phase.cadence.min.value * largest >= enough &&
         offer.demand.price.cost * enough <=
             profile_of(pack, phase).start_credits +
                 earned_between({{{Millis{0}, top_rate(phase.earnings)}}}, Millis{0}, time);
}

const CueInPlay* waiting_cue(const ScriptedHost& host, CueId id) {
  const auto found = std::ranges::find(host.state().cues, id, &CueInPlay::id);
  return found != host.state().cues.end() && found->fired && !found->owed.empty() ? &*found : nullptr;
}

bool is_full(const Events& events) {
  const auto* skipped = find_event<event::Skipped>(events);
  return skipped != nullptr && (skipped->reason == SkipReason::no_room || skipped->reason == SkipReason::max_alive);
}

void kill_one(ScriptedHost& host) {
  if (const auto id = host.find_living([](const Body& body) { return body.ticket.of_boss == 0; }))
    host.kill_for_points(*id, true);
}

/// The party keeps clear of the cue until nothing more can be bought.
void time_the_cue(ScriptedHost& host, const Pack& pack, const Cue& cue, const Events& events, bool invite_at_once) {
  if (invite_at_once || is_full(events)) return invite(host, pack, cue);
  if (!cue.near || host.place() != Position{} || host.now() > host.state().director.started_at) return;
  const Position anchor = pack.anchors[*cue.anchor].pos;
  const Int away = cue.near->value + 1;
  host.walk_to({anchor.x > 0 ? anchor.x - away : anchor.x + away, anchor.y, anchor.z});
}

/// One enemy dies whenever no more of the `rival` choice can be bought.
Watcher until_it_starves(const Pack& pack, CueId id, Choice rival, bool invite_at_once) {
  return [&pack, id, rival, invite_at_once, jumped = 0](ScriptedHost& host, const Events& events) mutable {
    constexpr int enough = 8;
    time_the_cue(host, pack, pack.cues[id], events, invite_at_once);
    if (waiting_cue(host, id) == nullptr || find_event<event::Cued>(events) != nullptr) jumped = 0;
    if (waiting_cue(host, id) == nullptr) return false;
    const auto* bought = find_event<event::Purchased>(events);
    if (is_full(events) || (bought != nullptr && bought->choice != rival)) kill_one(host);
    return bought != nullptr && bought->choice == rival && ++jumped == enough;
  };
}

Watcher until_it_refills(const Pack& pack, CueId id, bool invite_at_once) {
  return [&pack, id, invite_at_once](ScriptedHost& host, const Events& events) {
    time_the_cue(host, pack, pack.cues[id], events, invite_at_once);
    while (waiting_cue(host, id) != nullptr && host.state().queue.empty() && !host.state().enemies.empty()) {
      const std::size_t before = host.script().inputs.size();
      kill_one(host);
      if (host.script().inputs.size() == before) break;
      if (find_event<event::Cued>(host.play({input::Advance{Millis{1}}})) != nullptr) return true;
    }
    return false;
  };
}

class CueLint {
public:
  CueLint(const Pack& pack, const StageModel& stage, CueId id, Findings& findings)
      : pack_(pack), stage_(stage), id_(id), cue_(pack.cues[id]), parts_(first_parts(pack, cue_)), findings_(findings) {
  }

  void run() {
    if (parts_[1].price.bodies.count > 0)
      report_refill(scene_in(stage_, stage_.phases.front(), on_its_terms({})), true,
                    "it holds more than can live at once");
    for (const StagePhase& phase : stage_.phases) {
      if (!phase.profile || phase.part == StagePart::fight) continue;
      for (const Buyable& offer : buyable_in(pack_, phase)) {
        if (compete(phase, offer, 0) || compete(phase, offer, 1)) return;
      }
    }
    if (shut_out_) report_refill(*shut_out_, false, "purchases can fill the room that it needs");
  }

private:
  [[nodiscard]] Window on_its_terms(Window window) const {
    const Window own = window_of(cue_.when);
    window.difficulties &= own.difficulties;
    window.stage_number = common(window.stage_number, own.stage_number);
    return window;
  }

  /// Gives true if the offer can starve that part.
  bool compete(const StagePhase& phase, const Buyable& offer, std::size_t part) {
    Scene scene = scene_in(stage_, phase, on_its_terms(offer.window));
    if (parts_[part].price.bodies.count == 0 || is_empty(scene.window)) return false;
    scene.rolls = smallest_rolls(profile_of(pack_, phase), offer.choice);
    const bool goes_on =
        offer.window.time.max == limits::run_time &&
        (!phase.lifetime_credits || offer.demand.price.cost == Credits{0} || comes_again(stage_, phase)) &&
        (!phase.lasts || comes_again(stage_, phase));
    for (const Contested& contest : contests(pack_, phase, parts_[part], offer.demand)) {
      if (contest.left >= contest.needed || (part == 0 && !can_get_ahead(pack_, phase, cue_, offer, contest))) continue;
      if (!shut_out_ && parts_[1].price.bodies.count == 0) shut_out_ = scene;
      // A cue that waits for an opportunity stops purchases while it lacks slots.
      if (!goes_on || contest.left + contest.each >= contest.needed || (cue_.wait_for_opportunity && !contest.rule))
        continue;
      report_starved(scene, offer.choice, contest, part == 1);
      return true;
    }
    return false;
  }

  void report_starved(const Scene& scene, Choice rival, const Contested& contest, bool is_later_part) {
    const std::string room =
        contest.rule ? fmt::format("{} under `max_alive` of {}", counted(contest.needed, "place"),
                                   ticked(pack_.labels[pack_.population.max_alive[*contest.rule].label].name))
                     : counted(contest.needed, "slot");
    findings_.add({"starved-cue",
                   Severity::warning,
                   findings_.locations().find_key({"cues", cue_.name}),
                   fmt::format("purchases can keep cue {} waiting for ever", ticked(cue_.name)),
                   {fmt::format("it needs {} at once, and a purchase can take what each kill frees", room)},
                   contest.rule
                       ? "split it into smaller cues, or give its members a label of their own"
                       : "set its `wait_for_opportunity` to true, as format 2 does, or lower the profile's `limit`",
                   {cue_.name, pack_.profiles[scene.profile].name, pack_.stages[stage_.setting.stage].name}},
                  nullptr, {scene, until_it_starves(pack_, id_, rival, is_later_part)});
  }

  void report_refill(const Scene& scene, bool invite_at_once, const char* why) {
    if (cue_.wait_for_opportunity || findings_.locations().is_set({"cues", cue_.name, "wait_for_opportunity"})) return;
    findings_.add({"instant-refill",
                   Severity::warning,
                   findings_.locations().find_key({"cues", cue_.name}),
                   fmt::format("cue {} can replace a kill at once", ticked(cue_.name)),
                   {fmt::format("{}, and what does not fit is tried again at every step", why)},
                   "set its `wait_for_opportunity` to true, as format 2 does, or to false if this is meant",
                   {cue_.name, pack_.stages[stage_.setting.stage].name}},
                  nullptr, {scene, until_it_refills(pack_, id_, invite_at_once)});
  }

  const Pack& pack_;
  const StageModel& stage_;
  CueId id_;
  const Cue& cue_;
  std::array<Demand, 2> parts_;
  Findings& findings_;
  std::optional<Scene> shut_out_; ///< in which purchases keep the cue's only part out for a time
};

} // namespace

void lint_waiting_cues(const Pack& pack, const StageModel& stage, Findings& findings) {
  for (const CueWindow& cue : stage.cues) CueLint(pack, stage, cue.cue, findings).run();
}

} // namespace muster::solver
