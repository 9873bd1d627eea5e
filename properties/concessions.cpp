// Of the fields that read a meter, only those whose meter is fed by kills or by the game are looked for. Indirect
// effects, such as a phase that resets a drifting meter, need no search: they begin with such a field, which already
// gives up all that they could.
#include "concessions.hpp"

#include "rules/offer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::properties {
namespace {

using Field = std::vector<std::string>;

Field operator+(Field field, const Field& more) {
  field.insert(field.end(), more.begin(), more.end());
  return field;
}

/// When a profile can be active. Only the lead gives way to a successor, and only outside a boss fight.
enum class Use { never, without_successors, freely };

std::vector<Use> uses_of(const Pack& pack) {
  std::vector<Use> uses(pack.profiles.size(), Use::never);
  const auto runs = [&](ProfileId owner) {
    const auto mark = [&](ProfileId id) { uses[index_of(id)] = std::max(uses[index_of(id)], Use::without_successors); };
    mark(owner);
    std::ranges::for_each(pack.profiles[owner].alongside, mark);
  };
  std::vector<ProfileId> open;
  for (const Stage& stage : pack.stages) {
    open.push_back(stage.profile);
    std::ranges::for_each(stage.encounters, runs, &Encounter::profile);
    if (!stage.boss) continue;
    runs(stage.boss->profile);
    std::ranges::for_each(stage.boss->phases, runs, &BossPhase::profile);
    if (stage.boss->after) open.push_back(*stage.boss->after);
  }
  while (!open.empty()) {
    const ProfileId profile = open.back();
    open.pop_back();
    if (std::exchange(uses[index_of(profile)], Use::freely) == Use::freely) continue;
    runs(profile);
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
  std::vector<KindId> brought; ///< the kinds that a purchase, a cue or a boss's entry can bring

  void brings(const std::vector<KindCount>& members) {
    for (const KindCount& member : members) brought.push_back(member.kind);
  }

  void add(Guarantee guarantee, const Field& field, std::string cause, std::string remedy = {}) {
    const auto is_the_same = [&](const Concession& one) { return one.guarantee == guarantee && one.field == field; };
    if (std::ranges::none_of(found, is_the_same))
      found.push_back({guarantee, field, std::move(cause), std::move(remedy)});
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

/// Whether the test holds at some level, for some party size and on some difficulty.
bool in_some_form(const Profile& profile, auto test) {
  return std::ranges::any_of(forms_of(profile), [&](const Profile* form) { return test(*form); });
}

Credits fullest_bank(const Profile& profile) {
  return profile.income > Rate{0} ? profile.ceiling : profile.start_credits;
}

void check_promotions(Findings& findings, const Profile& profile, const PoolEntry& entry) {
  for (const Promotion& promotion : entry.promotions) {
    findings.brought.push_back(promotion.kind);
    const Field row{"profiles", profile.name, "promote", std::to_string(promotion.rule), "when", "meters"};
    findings.reads_each({row, fmt::format("promotion in profile `{}`", profile.name)},
                        profile.promote[promotion.rule].when.meters);
  }
}

/// Notes the offers and promotions that depend on a meter. Returns whether the profile can buy anything.
bool check_offers(Findings& findings, const Profile& profile) {
  const Pack& pack = findings.pack;
  bool buys = false;
  for (const Mode mode : all_modes) {
    for (std::size_t index = 0; index < choice_count(profile, mode); ++index) {
      const Choice choice{mode, index};
      if (!in_some_form(profile, [&](const Profile& form) { return offerable(pack, form, choice); })) continue;
      buys = buys || in_some_form(profile, [&](const Profile& form) {
               return offerable(pack, form, choice) && smallest_price(pack, form, choice).cost <= fullest_bank(form);
             });
      findings.brings(smallest_group(pack, profile, choice));
      if (mode == Mode::single) check_promotions(findings, profile, profile.pool[index]);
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

/// Whether the bank can make the cheapest choice too cheap, and there is a dearer one.
bool can_be_too_cheap(const Pack& pack, const Profile& form) {
  Range<Credits> prices{limits::credits, Credits{}};
  for (const Mode mode : all_modes) {
    for (std::size_t index = 0; index < choice_count(form, mode); ++index) {
      if (!offerable(pack, form, {mode, index})) continue;
      const Credits price = smallest_price(pack, form, {mode, index}).cost;
      prices = {std::min(prices.min, price), std::max(prices.max, price)};
    }
  }
  return form.too_cheap && prices.min < prices.max && prices.min * *form.too_cheap < fullest_bank(form);
}

/// A range that is the same as the cadence still counts, since its draw moves every later draw of a cadence.
bool has_another_wait(const Profile& form) {
  return form.after_purchase && (form.after_purchase != form.cadence || form.cadence.min < form.cadence.max);
}

void check_spending(Findings& findings, const Profile& profile) {
  const Field field{"profiles", profile.name};
  if (in_some_form(profile, has_another_wait)) {
    for (const Guarantee guarantee : {Guarantee::no_adaptation, Guarantee::earned_space}) {
      findings.add(
          guarantee, field + Field{"after_purchase_s"},
          fmt::format("profile `{}` has another wait after a purchase, and kills free the room for one", profile.name),
          "remove `after_purchase_s`");
    }
  }
  if (profile.too_cheap &&
      in_some_form(profile, [&](const Profile& form) { return can_be_too_cheap(findings.pack, form); })) {
    findings.add(Guarantee::progress, field + Field{"too_cheap"},
                 fmt::format("profile `{}` drops a choice that fits, if it is too cheap for the bank", profile.name),
                 "remove `too_cheap`");
  }
}

/// Follows splits and summons from the kinds that are brought, and notes the summons that depend on a meter.
void check_summons(Findings& findings) {
  const Pack& pack = findings.pack;
  std::vector<bool> seen(pack.kinds.size());
  while (!findings.brought.empty()) {
    const KindId kind = findings.brought.back();
    findings.brought.pop_back();
    if (seen[index_of(kind)]) continue;
    seen[index_of(kind)] = true;
    findings.brings(pack.kinds[kind].splits_into);
    for (const TemplateId id : pack.kinds[kind].summons) {
      const Template& group = pack.templates[id];
      findings.brings(group.members);
      findings.reads_each({{"templates", group.name, "when", "meters"}, fmt::format("the summon of `{}`", group.name)},
                          group.when.meters);
    }
  }
}

void check_stage(Findings& findings, StageId id) {
  const Pack& pack = findings.pack;
  const Stage& stage = pack.stages[id];
  if (stage.boss) findings.brought.push_back(stage.boss->kind);
  for (const CueId listed : stage.cues) {
    const Cue& cue = pack.cues[listed];
    findings.brings(cue.members);
    findings.reads_each({{"cues", cue.name, "when", "meters"}, fmt::format("cue `{}`", cue.name)}, cue.when.meters);
  }
  for (std::size_t index = 0; index < stage.encounters.size(); ++index) {
    const Encounter& encounter = stage.encounters[index];
    const Field field{"stages", std::to_string(number_of(id)), "encounters", std::to_string(index), "when", "meters"};
    findings.reads_each(
        {field, fmt::format("the start of encounter `{}`", pack.profiles[encounter.profile].name), true},
        encounter.when.meters);
  }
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
  if (!check_offers(findings, profile)) return;
  check_spending(findings, profile);
  if (profile.anchor) {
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
  for (const StageId id : pack.stages.ids()) check_stage(findings, id);
  check_summons(findings);
  const std::optional<Command>& command = pack.tactics.command;
  if (command && command->skill_by_meter && varies(pack, *command->skill_by_meter)) {
    findings.reads({{"tactics", "command", "skill_by"}, "the squads' skill"},
                   pack.meters[command->skill_by_meter->meter]);
  }
  return std::move(findings.found);
}

} // namespace muster::properties
