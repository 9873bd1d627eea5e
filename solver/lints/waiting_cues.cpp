// `starved-cue` and `instant-refill`: what becomes of a cue that has fired and does not fit.
#include "passes.hpp"
#include "solver/model/offers.hpp"
#include "solver/model/summons.hpp"

#include <fmt/format.h>

#include <array>

namespace muster::solver {
namespace {

/// The first part that a cue releases (`CUE-4`), and the second, which may be empty.
std::array<Demand, 2> first_parts(const Pack& pack, StageId stage, const Cue& cue) {
  const Room room = empty_cue_room(pack, stage);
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

std::vector<Contested> contests(const Pack& pack, const DirectorModel& director, const Demand& part,
                                const Demand& bought) {
  const Int slots = bought.price.bodies.slots;
  Int purchases = director.room.slots / slots;
  for (const auto& [rule, count] : bought.counted)
    purchases = std::min(purchases, places_left(pack, director.room, rule) / count);
  std::vector<Contested> all{{std::nullopt, part.price.bodies.slots,
                              ordinary_slots(pack, director.stage) - purchases * slots, slots, purchases}};
  for (const auto& [rule, needed] : part.counted) {
    if (const Int each = count_of(bought.counted, rule); each > 0)
      all.push_back({rule, needed, places_left(pack, director.room, rule) - purchases * each, each, purchases});
  }
  return all;
}

/// Whether purchases can shut the cue out before it fires. One that waits for the host can fire as late as it likes.
bool can_get_ahead(const Pack& pack, const Posting& posting, const Cue& cue, const Buyable& offer,
                   const Contested& contest) {
  if (cue.near || !cue.when.meters.empty() || cue.when.players.min > 1) return true;
  const DirectorModel& director = posting.director;
  const Millis time = greatest(cue.at, window_of(cue.when).time.min) -
                      (posting.encounter != nullptr ? posting.soonest_in_stage : Millis{0});
  if (time < Millis{0}) return false;
  const Int enough = contest.purchases - (contest.needed - contest.left - 1) / contest.each;
  const Int largest = std::max<Int>(most_born_of_one(pack, director) / offer.demand.price.bodies.count, 1);
  return time.value / director.cadence.min.value * largest >= enough &&
         offer.demand.price.cost * enough <=
             profile_of(pack, director).start_credits +
                 earned_between({{{Millis{0}, top_rate(director.earnings)}}}, Millis{0}, time);
}

const CueInPlay* waiting_cue(const ScriptedHost& host, CueId id) {
  const auto found = std::ranges::find(host.state().cues, id, &CueInPlay::id);
  return found != host.state().cues.end() && found->fired && !found->owed.empty() ? &*found : nullptr;
}

bool is_full(const Events& events, DirectorId director) {
  const auto* skipped = event_of<event::Skipped>(events, director);
  return skipped != nullptr && (skipped->reason == SkipReason::no_room || skipped->reason == SkipReason::max_alive);
}

void kill_one(ScriptedHost& host) {
  if (const auto id = host.find_living([](const Body& body) { return body.ticket.of_boss == 0; }))
    host.kill_for_points(*id, true);
}

/// The party keeps clear of the cue until it is told to invite it.
void time_the_cue(ScriptedHost& host, const Pack& pack, const Cue& cue, bool invite_now) {
  if (invite_now) return invite(host, pack, cue);
  if (!cue.near || host.place() != Position{} || host.now() > host.state().director.started_at) return;
  const Position anchor = pack.anchors[*cue.anchor].pos;
  const Int away = cue.near->value + 1;
  host.walk_to({anchor.x > 0 ? anchor.x - away : anchor.x + away, anchor.y, anchor.z});
}

/// One enemy dies whenever no more of the `rival` choice can be bought.
Watcher until_it_starves(const Pack& pack, CueId id, DirectorId director, Choice rival, bool invite_at_once) {
  return [&pack, id, director, rival, invite_at_once, jumped = 0](ScriptedHost& host, const Events& events) mutable {
    constexpr int enough = 8;
    time_the_cue(host, pack, pack.cues[id], invite_at_once || is_full(events, director));
    if (waiting_cue(host, id) == nullptr || find_event<event::Cued>(events) != nullptr) jumped = 0;
    if (waiting_cue(host, id) == nullptr) return false;
    const auto* bought = event_of<event::Purchased>(events, director);
    if (is_full(events, director) || (bought != nullptr && bought->choice != rival)) kill_one(host);
    return bought != nullptr && bought->choice == rival && ++jumped == enough;
  };
}

Watcher until_it_refills(const Pack& pack, CueId id, DirectorId director, bool invite_at_once) {
  return [&pack, id, director, invite_at_once](ScriptedHost& host, const Events& events) {
    time_the_cue(host, pack, pack.cues[id], invite_at_once || is_full(events, director));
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
      : pack_(pack), stage_(stage), id_(id), cue_(pack.cues[id]), parts_(first_parts(pack, stage.setting.stage, cue_)),
        findings_(findings) {}

  void run() {
    if (parts_[1].price.bodies.count > 0)
      report_refill(scene_in(stage_, stage_.phases.front(), on_its_terms({})), true,
                    "it holds more than can live at once");
    for (const Posting& posting : postings_in(pack_, stage_)) {
      if (posting.director.part == StagePart::fight) continue;
      for (const Buyable& offer : buyable_in(pack_, posting.director)) {
        if (compete(posting, offer, 0) || compete(posting, offer, 1)) return;
      }
    }
    for (const SummonWindow& summon : stage_.summons) compete(summon);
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
  bool compete(const Posting& posting, const Buyable& offer, std::size_t part) {
    const DirectorModel& director = posting.director;
    const Profile& profile = profile_of(pack_, director);
    Scene scene = scene_in(stage_, posting.phase, on_its_terms(offer.window), director.id);
    if (parts_[part].price.bodies.count == 0 || is_empty(scene.window)) return false;
    scene.rolls = smallest_rolls(profile, offer.choice);
    const bool runs_dry = director.lifetime_credits && offer.demand.price.cost > Credits{0};
    const bool goes_on =
        times_on(Clock::both, offer.window).max == limits::run_time && !most_times(pack_, profile, offer.choice) &&
        ((!runs_dry && !director.lasts) || (posting.encounter == nullptr && comes_again(stage_, posting.phase)));
    for (const Contested& contest : contests(pack_, director, parts_[part], offer.demand)) {
      if (contest.left >= contest.needed || (part == 0 && !can_get_ahead(pack_, posting, cue_, offer, contest)))
        continue;
      if (!shut_out_ && parts_[1].price.bodies.count == 0) shut_out_ = scene;
      // A cue that waits for an opportunity stops purchases while it lacks slots.
      if (!goes_on || contest.left + contest.each >= contest.needed || (cue_.wait_for_opportunity && !contest.rule))
        continue;
      report_starved(scene, profile, offer.choice, contest, part == 1);
      return true;
    }
    return false;
  }

  /// A summon needs no opportunity, so `wait_for_opportunity` does not hold it back.
  void compete(const SummonWindow& summon) {
    const Template& group = pack_.templates[summon.premade];
    const bool goes_on = times_on(Clock::both, summon.window).max == limits::run_time &&
                         !(group.ration && pack_.rations[*group.ration].max_times);
    const bool fires_at_once = !cue_.near && cue_.at == Millis{0} && window_of(cue_.when) == Window{};
    const Demand& part = parts_[fires_at_once ? 1 : 0];
    if (!goes_on || !summon.parts[index_of(StagePart::explore)] || part.price.bodies.count == 0) return;
    SummonWindow exploring = summon;
    exploring.parts = {true};
    for (const Contested& contest :
         contests(pack_, as_director(pack_, stage_, exploring), part, demand_of(pack_, group.members))) {
      if (contest.left + contest.each >= contest.needed) continue;
      return findings_.add(
          {"starved-cue",
           Severity::warning,
           findings_.locations().find_key({"cues", cue_.name}),
           fmt::format("summons of {} can keep cue {} waiting for ever", ticked(group.name), ticked(cue_.name)),
           {fmt::format("it needs {} at once, and a summon can take what each kill frees", room_in_words(contest))},
           "give the template `max_times`, make the cue smaller, or lower the profile's `limit`",
           {cue_.name, group.name, pack_.stages[stage_.setting.stage].name}});
    }
  }

  [[nodiscard]] std::string room_in_words(const Contested& contest) const {
    if (!contest.rule) return counted(contest.needed, "slot");
    return fmt::format("{} under `max_alive` of {}", counted(contest.needed, "place"),
                       ticked(pack_.labels[pack_.population.max_alive[*contest.rule].label].name));
  }

  void report_starved(const Scene& scene, const Profile& buyer, Choice rival, const Contested& contest,
                      bool is_later_part) {
    findings_.add(
        {"starved-cue",
         Severity::warning,
         findings_.locations().find_key({"cues", cue_.name}),
         fmt::format("purchases can keep cue {} waiting for ever", ticked(cue_.name)),
         {fmt::format("it needs {} at once, and a purchase can take what each kill frees", room_in_words(contest))},
         contest.rule ? "split it into smaller cues, or give its members a label of their own"
                      : "set its `wait_for_opportunity` to true, as format 2 does, or lower the profile's `limit`",
         {cue_.name, buyer.name, pack_.stages[stage_.setting.stage].name}},
        nullptr, {scene, until_it_starves(pack_, id_, scene.director, rival, is_later_part)});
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
                  nullptr, {scene, until_it_refills(pack_, id_, scene.director, invite_at_once)});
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
