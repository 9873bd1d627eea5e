// `offer-gap`: a hole in the offers of a lead and its side directors together. Of the meters it follows only those
// that are clocks. It takes each stage to start the run, so the stage's time is the run's.
#include "passes.hpp"

#include "solver/model/kills.hpp"

#include <fmt/format.h>

#include <array>
#include <set>

namespace muster::solver {
namespace {

enum Axis : std::size_t { stage_axis, time_axis, party_axis, difficulty_axis };

using Point = std::array<Int, 4>;

/// A window without its meters, and with one difficulty.
using Box = std::array<std::pair<Int, Int>, 4>;

/// The window's times, less those at which a meter that only drifts is outside its range.
Range<Millis> times_of(const Pack& pack, const Window& window) {
  Range<Millis> times = times_on(Clock::both, window);
  for (const auto& [id, range] : window.meters) {
    const Meter& meter = pack.meters[id];
    const auto resets_it = [meter_id = id](const Profile& one) { return resets(one, meter_id); };
    if (!meter.drift || meter.host || meter.kills || meter.per_stage != 0 ||
        std::ranges::any_of(pack.profiles, resets_it))
      continue;
    const Range<Int> beyond =
        meter.drift->by > 0 ? Range<Int>{range.max + 1, limits::meter} : Range<Int>{-limits::meter, range.min - 1};
    times.min = greatest(times.min, soonest_in(pack, {{id, range}}, 1).value_or(limits::run_time));
    if (const auto leaves = soonest_in(pack, {{id, beyond}}, 1)) times.max = least(times.max, *leaves - Millis{1});
  }
  return times;
}

/// Every level of a lead, and then those of its side directors.
using Team = std::vector<std::reference_wrapper<const LiveChoices>>;

std::set<Box> boxes_of(const Pack& pack, const Team& team) {
  std::set<Box> boxes;
  for (const LiveChoices& level : team) {
    for (const Choice choice : level.live) {
      Window window = offer_of(level.model, choice).window;
      window.time = times_of(pack, window);
      if (is_empty(window.time)) continue;
      for (const DifficultyId id : pack.difficulties.ids()) {
        if (!window.difficulties[index_of(id)]) continue;
        // An offer that is open at the first opportunity counts as open from the start.
        const Int from = window.time.min == level.model.open.time.min ? 0 : window.time.min.value;
        boxes.insert({{{window.stage_number.min, window.stage_number.max},
                       {from, window.time.max.value},
                       {window.players.min, window.players.max},
                       {number_of(id), number_of(id)}}});
      }
    }
  }
  return boxes;
}

/// The stretch of one axis around the point that has no offer. An end is absent if no offer lies beyond it.
struct Hole {
  std::optional<Int> first;
  std::optional<Int> last;
};

std::optional<Hole> hole_at(const std::set<Box>& boxes, const Point& point, Axis axis) {
  Hole hole;
  for (const Box& box : boxes) {
    bool in_line = true;
    for (std::size_t other = 0; other < point.size(); ++other)
      in_line = in_line && (other == axis || (box[other].first <= point[other] && point[other] <= box[other].second));
    if (!in_line) continue;
    const auto [first, last] = box[axis];
    if (first <= point[axis] && point[axis] <= last) return std::nullopt;
    if (last < point[axis]) hole.first = std::max(hole.first.value_or(0), last + 1);
    if (first > point[axis]) hole.last = std::min(hole.last.value_or(first - 1), first - 1);
  }
  return hole;
}

class GapFinder {
public:
  GapFinder(const Model& model, ProfileId lead, const Profile& blamed, const Team& team, Findings& findings)
      : model_(model), pack_(model.pack()), lead_(lead), profile_(blamed), boxes_(boxes_of(pack_, team)),
        findings_(findings) {}

  /// Offers change only at the edges of boxes, so the corners that those make stand for every point.
  void run() {
    std::array<std::set<Int>, 4> edges{{{1}, {0}, {1}, {}}};
    for (const DifficultyId id : pack_.difficulties.ids()) edges[difficulty_axis].insert(number_of(id));
    const Point last{limits::stage_number, limits::run_time.value, pack_.max_players, 0};
    for (const Box& box : boxes_) {
      for (const Axis axis : {stage_axis, time_axis, party_axis}) {
        edges[axis].insert(box[axis].first);
        if (box[axis].second < last[axis]) edges[axis].insert(box[axis].second + 1);
      }
    }
    for (auto number = edges[stage_axis].begin(); number != edges[stage_axis].end(); ++number) {
      const Int next = std::next(number) == edges[stage_axis].end() ? limits::stage_number + 1 : *std::next(number);
      const std::vector<Use> uses = uses_within({*number, next - 1});
      for (const Int time : edges[time_axis]) {
        for (const Int players : edges[party_axis]) {
          for (const Int difficulty : edges[difficulty_axis]) {
            budget_ -= 1 + std::ssize(boxes_);
            if (budget_ < 0) return;
            look_at({*number, time, players, difficulty}, uses);
          }
        }
      }
    }
  }

private:
  struct Use {
    const StageModel* stage = nullptr;
    const StagePhase* phase = nullptr;
    Int number = 0;
    Window entry;                ///< when the profile can start
    Millis soonest;              ///< of that start
    bool follows_offers = false; ///< it takes over from a phase that buys
  };

  /// Whether an encounter can be running during those times, which may be why the lead makes way.
  [[nodiscard]] static bool makes_way(const Use& use, Range<Millis> times) {
    return use.phase->part != StagePart::fight &&
           std::ranges::any_of(use.stage->encounters, [&](const EncounterModel& encounter) {
             const Millis start = encounter.window.time.min;
             return start <= times.max &&
                    start + encounter.directors.front().lasts.value_or(limits::run_time) > times.min;
           });
  }

  /// The part of a hole in time that the use must sit through. The phases before and after it may be what ends it.
  [[nodiscard]] std::optional<Hole> time_lost(Hole hole, const Use& use) const {
    const StagePhase& phase = *use.phase;
    if (!hole.first && use.follows_offers) hole.first = 0;
    const auto next =
        std::ranges::min_element(phase.exits, {}, [&](const Exit& exit) { return due_at(exit, use.soonest).value; });
    if (!hole.last && phase.part != StagePart::fight && next != phase.exits.end() &&
        has_offers(use.stage->phases[next->phase]))
      hole.last = due_at(*next, use.soonest).value - 1;
    if (!hole.first || !hole.last) return std::nullopt;
    const Range<Millis> lost = longest_active(pack_, {*use.stage, phase, phase}, Clock::both, use.soonest,
                                              {Millis{*hole.first}, Millis{*hole.last}});
    if (lost.max + Millis{1} - lost.min < phase.first_cadence || makes_way(use, lost)) return std::nullopt;
    return Hole{lost.min.value, lost.max.value};
  }

  /// Where the profile can be active at one of those stage numbers, if the stages are played in turn.
  [[nodiscard]] std::vector<Use> uses_within(Range<Int> numbers) const {
    const auto stages = static_cast<Int>(pack_.stages.size());
    std::vector<Use> uses;
    for (const StageModel& stage : model_.levels()) {
      const Range<Int> both = common(numbers, stage.setting.stage_number);
      const Int number = both.min + ((number_of(stage.setting.stage) + 1 - both.min) % stages + stages) % stages;
      if (number > both.max) continue;
      const std::vector<std::optional<Way>> ways = ways_in(stage);
      const auto add = [&](std::size_t index, const Window& entry, Millis soonest, bool follows_offers) {
        const StagePhase& phase = stage.phases[index];
        if (phase.profile == lead_) uses.push_back({&stage, &phase, number, entry, soonest, follows_offers});
      };
      for (std::size_t index = 0; index < stage.phases.size(); ++index) {
        const StagePhase& from = stage.phases[index];
        if (!ways[index]) continue;
        if (index == index_of(from.part) || from.boss_phases > 0) add(index, {}, Millis{0}, false);
        if (from.part == StagePart::fight) continue;
        for (const Exit& exit : from.exits) {
          add(exit.phase, window_of(profile_of(pack_, from).next[exit.listed].when), due_at(exit, ways[index]->soonest),
              has_offers(from));
        }
      }
    }
    return uses;
  }

  /// A stage in the middle of the game that has nothing but this profile lies between others, whatever they use.
  [[nodiscard]] bool is_all_of_a_middle_stage(const Use& use) const {
    return use.number > 1 && std::cmp_less(use.number, pack_.stages.size()) && use.stage->phases.size() == 1 &&
           use.stage->cues.empty() && use.stage->encounters.empty();
  }

  /// Absent if the hole does not lie between offers.
  [[nodiscard]] std::optional<Hole> gap_in(const Hole& hole, Axis axis, const Use& use) const {
    if (axis == time_axis) return time_lost(hole, use);
    // Difficulties have no order that matters, so any other one will do.
    const bool is_between =
        (hole.first && hole.last) || axis == difficulty_axis || (axis == stage_axis && is_all_of_a_middle_stage(use));
    return is_between ? std::optional(hole) : std::nullopt;
  }

  /// An override that leaves nothing to offer has a `limit` of 0 on purpose, or has a finding of its own.
  [[nodiscard]] bool is_turned_off(const Point& point, const Use& use) const {
    if (!has_overrides(profile_)) return false;
    const Profile& form = in_force(profile_, use.number, DifficultyId{point[difficulty_axis]}, point[party_axis]);
    for (const Mode mode : all_modes) {
      for (std::size_t index = 0; index < choice_count(form, mode); ++index) {
        if (offerable(pack_, form, {mode, index})) return false;
      }
    }
    return true;
  }

  void look_at(const Point& point, const std::vector<Use>& uses) {
    for (const Axis axis : {stage_axis, time_axis, party_axis, difficulty_axis}) {
      const std::optional<Hole> hole = hole_at(boxes_, point, axis);
      if (!hole) return;
      // With no offer on either side, the hole lies along another axis.
      if (!hole->first && !hole->last) continue;
      for (const Use& use : uses) {
        if (!use.entry.difficulties[index_of(point[difficulty_axis])] || !use.entry.stage_number.contains(use.number))
          continue;
        const std::optional<Hole> gap = gap_in(*hole, axis, use);
        if (gap && !is_turned_off(point, use) && reported_.emplace(axis, use.stage->setting.stage).second)
          report(point, axis, *gap, use);
      }
    }
  }

  void report(Point point, Axis axis, const Hole& hole, const Use& use) {
    if (axis == time_axis) point[time_axis] = *hole.first;
    const std::array where{fmt::format("at stage number {}", use.number),
                           fmt::format("from {} s until {} s", format_seconds(Millis{hole.first.value_or(0)}),
                                       format_seconds(Millis{hole.last.value_or(0) + 1})),
                           "with " + counted(point[party_axis], "player"),
                           "on " + ticked(pack_.difficulties[DifficultyId{point[difficulty_axis]}].name)};
    const std::string& stage = pack_.stages[use.stage->setting.stage].name;
    Window window{.time = {Millis{point[time_axis]}, limits::run_time},
                  .players = {point[party_axis], point[party_axis]},
                  .stage_number = {use.number, use.number}};
    window.difficulties.reset().set(index_of(point[difficulty_axis]));
    if (reads_stage_time(pack_, pack_.stages[use.stage->setting.stage])) window.stage_time = window.time;
    const auto nothing_on_offer = [from = window.time.min](ScriptedHost& host, const Events& events) {
      const auto* skipped = find_event<event::Skipped>(events);
      return skipped != nullptr && skipped->reason == SkipReason::nothing_on_offer && host.now() >= from;
    };
    // The same gap in several stages is one finding, with a case for each.
    const std::string& note =
        notes_
            .try_emplace(where[axis], fmt::format("every `when` is closed in stage {} (number {}) at {} s, {}, {}",
                                                  ticked(stage), use.number, format_seconds(window.time.min),
                                                  where[party_axis], where[difficulty_axis]))
            .first->second;
    findings_.add({"offer-gap",
                   Severity::warning,
                   findings_.locations().find_key({"profiles", profile_.name, "pool"}),
                   "nothing is on offer " + where[axis],
                   {note},
                   "widen a `when` to cover the gap, or add an entry that has none",
                   {stage}},
                  &profile_, {scene_in(*use.stage, *use.phase, window), nothing_on_offer});
  }

  const Model& model_;
  const Pack& pack_;
  ProfileId lead_;
  const Profile& profile_; ///< the first of the team that buys
  std::set<Box> boxes_;
  Findings& findings_;
  std::set<std::pair<Axis, StageId>> reported_;
  std::map<std::string, std::string> notes_;
  Int budget_ = 2'000'000;
};

} // namespace

void lint_offer_gaps(const Model& model, const LiveProfiles& profiles, Findings& findings) {
  const Pack& pack = model.pack();
  const auto is_always_on_offer = [](const LiveChoices& level) {
    return std::ranges::any_of(
        level.live, [&](Choice choice) { return covers(offer_of(level.model, choice).window, level.model.open); });
  };
  for (const auto& [lead, own] : profiles) {
    std::vector<ProfileId> ids = pack.profiles[lead].alongside;
    ids.insert(ids.begin(), lead);
    std::erase_if(ids, [&](ProfileId id) { return !may_buy(profiles.at(id)); });
    const auto has_no_gap = [&](ProfileId id) { return std::ranges::all_of(profiles.at(id), is_always_on_offer); };
    if (ids.empty() || std::ranges::any_of(ids, has_no_gap)) continue;
    Team team;
    for (const ProfileId id : ids) team.insert(team.end(), profiles.at(id).begin(), profiles.at(id).end());
    GapFinder(model, lead, pack.profiles[ids.front()], team, findings).run();
  }
}

} // namespace muster::solver
