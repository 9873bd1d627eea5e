// Only fields that read a meter fed by kills or by the game are looked for. Indirect effects, such as a phase that
// resets a drifting meter, need no search: they begin with such a field, which already gives up all that they could.
#include "concessions.hpp"

#include "rules/offer.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace muster::properties {
namespace {

using Field = std::vector<std::string>;

Field operator+(Field field, const Field& more) {
  field.insert(field.end(), more.begin(), more.end());
  return field;
}

/// When a profile can be active. A profile that is active only in a boss fight never gives way to a successor.
enum class Use { never, in_a_fight, freely };

std::vector<Use> uses_of(const Pack& pack) {
  std::vector<Use> uses(pack.profiles.size(), Use::never);
  std::vector<ProfileId> open;
  for (const Stage& stage : pack.stages) {
    open.push_back(stage.profile);
    if (stage.boss) uses[index_of(stage.boss->profile)] = Use::in_a_fight;
    if (stage.boss && stage.boss->after) open.push_back(*stage.boss->after);
  }
  while (!open.empty()) {
    const ProfileId profile = open.back();
    open.pop_back();
    if (std::exchange(uses[index_of(profile)], Use::freely) == Use::freely) continue;
    for (const Successor& next : pack.profiles[profile].next) open.push_back(next.profile);
  }
  return uses;
}

Int points_of(const Meter& meter) { return meter.kills ? meter.kills->points : 0; }

/// A range that contains every value that the meter can take.
Range<Int> possible_values(const Meter& meter) {
  const auto [least, most] = std::minmax({points_of(meter), meter.per_stage, meter.drift ? meter.drift->by : 0});
  return {meter.host || least < 0 ? meter.bounds.min : meter.start,
          meter.host || most > 0 ? meter.bounds.max : meter.start};
}

template <class T> bool varies(const Pack& pack, const Steps<T>& steps) {
  const Range<Int> possible = possible_values(pack.meters[steps.meter]);
  const auto is_a_step = [&](const auto& below, const auto& above) {
    return below.value != above.value && possible.min < above.from && above.from <= possible.max;
  };
  return std::ranges::adjacent_find(steps.rows, is_a_step) != steps.rows.end();
}

bool varies(const Pack& pack, const MeterRange& range) {
  const Range<Int> possible = possible_values(pack.meters[range.meter]);
  const bool can_hold = range.values.min <= possible.max && possible.min <= range.values.max;
  return can_hold && !(range.values.contains(possible.min) && range.values.contains(possible.max));
}

struct MeterReader {
  Field field;
  std::string subject;
  bool moves_opportunities = false;
};

struct Findings {
  const Pack& pack;
  std::vector<Concession> found;

  void add(Guarantee guarantee, const Field& field, std::string cause) {
    const auto is_the_same = [&](const Concession& one) { return one.guarantee == guarantee && one.field == field; };
    if (std::ranges::none_of(found, is_the_same)) found.push_back({guarantee, field, std::move(cause)});
  }

  void reads(const MeterReader& reader, const Meter& meter) {
    const bool by_kills = points_of(meter) != 0;
    if (!by_kills && !meter.host) return;
    const std::string cause = fmt::format("{} follows meter `{}`, which {}", reader.subject, meter.name,
                                          by_kills ? "kills feed" : "the game sets");
    add(Guarantee::no_adaptation, reader.field, cause);
    if (by_kills && reader.moves_opportunities) add(Guarantee::earned_space, reader.field, cause);
  }

  /// Notes each of `tests` whose result can vary. `reader.field` is the map from meters to those tests.
  void reads_each(const MeterReader& reader, const auto& tests) {
    for (const auto& test : tests) {
      const Meter& meter = pack.meters[test.meter];
      if (varies(pack, test))
        reads({reader.field + Field{meter.name}, reader.subject, reader.moves_opportunities}, meter);
    }
  }
};

bool at_some_level(const Profile& profile, auto test) {
  return profile.levels.empty() ? test(profile) : std::ranges::any_of(profile.levels, test);
}

/// Notes the offers that depend on a meter. Returns whether the profile can buy anything.
bool check_offers(Findings& findings, const Profile& profile) {
  const Pack& pack = findings.pack;
  bool buys = false;
  for (const Mode mode : all_modes) {
    for (std::size_t index = 0; index < choice_count(profile, mode); ++index) {
      const Choice choice{mode, index};
      if (!at_some_level(profile, [&](const Profile& level) { return offerable(pack, level, choice); })) continue;
      buys = buys || at_some_level(profile, [&](const Profile& level) {
               return offerable(pack, level, choice) &&
                      (level.income > Rate{0} || smallest_price(pack, level, choice).cost <= level.start_credits);
             });
      const When& when = when_of(pack, profile, choice);
      if (when.meters.empty()) continue;
      const std::string& name = name_of_choice(pack, profile, choice);
      const Field entry = mode == Mode::premade ? Field{"templates", name}
                                                : Field{"profiles", profile.name, "pool", std::to_string(index)};
      findings.reads_each({entry + Field{"when", "meters"}, fmt::format("the offer of `{}`", name)}, when.meters);
    }
  }
  return buys;
}

void check_profile(Findings& findings, const Profile& profile, Use use) {
  const Field field{"profiles", profile.name};
  const auto part_of_profile = [&](std::string_view part) {
    return fmt::format("the {} of profile `{}`", part, profile.name);
  };
  findings.reads_each({field + Field{"cadence_scale"}, part_of_profile("cadence"), true}, profile.cadence_scale);
  for (std::size_t index = 0; use == Use::freely && index < profile.next.size(); ++index) {
    findings.reads_each({field + Field{"next", std::to_string(index), "when", "meters"}, part_of_profile("end"), true},
                        profile.next[index].when.meters);
  }
  if (profile.income > Rate{0}) {
    findings.reads_each({field + Field{"scale", "meters"}, part_of_profile("income")}, profile.scale.meters);
  }
  if (check_offers(findings, profile) && profile.anchor) {
    findings.add(Guarantee::safe_placement, field + Field{"anchor"},
                 fmt::format("what profile `{}` buys is born at anchor `{}`, wherever the players stand", profile.name,
                             findings.pack.anchors[*profile.anchor].name));
  }
}

} // namespace

std::vector<Concession> concessions_of(const Pack& pack) {
  Findings findings{pack};
  const std::vector<Use> uses = uses_of(pack);
  for (const ProfileId id : pack.profiles.ids()) {
    if (uses[index_of(id)] != Use::never) check_profile(findings, pack.profiles[id], uses[index_of(id)]);
  }
  for (const Stage& stage : pack.stages) {
    for (const CueId id : stage.cues) {
      const Cue& cue = pack.cues[id];
      findings.reads_each({{"cues", cue.name, "when", "meters"}, fmt::format("cue `{}`", cue.name)}, cue.when.meters);
    }
  }
  const std::optional<Command>& command = pack.tactics.command;
  if (command && command->skill_by_meter && varies(pack, *command->skill_by_meter)) {
    findings.reads({{"tactics", "command", "skill_by"}, "the squads' skill"},
                   pack.meters[command->skill_by_meter->meter]);
  }
  return std::move(findings.found);
}

} // namespace muster::properties
