#include "levers.hpp"

#include "content/text.hpp"
#include "obstacle_advice.hpp"
#include "rules/offer.hpp"

#include <fmt/format.h>

namespace muster::solver {
namespace {

using content::FieldPath;
using content::format_credits;
using content::format_seconds;
using content::ticked;
using Sort = Lever::Sort;

/// A lever for each of thousands of entries or rules would take too long to try.
constexpr std::size_t most_of_a_sort = 12;

Millis halved(Millis time) { return {(time.value + 1) / 2}; }
Credits doubled(Credits credits) { return least(credits * 2 + one_credit, limits::credits); }

/// Whether the `when` depends on the moment or the party, which can change within a setting.
bool is_passing(const When& when) {
  return when.time != When{}.time || when.stage_time != When{}.stage_time || when.players != When{}.players ||
         !when.meters.empty();
}

void open_up(When& when) { when = {.stage_number = when.stage_number, .difficulties = when.difficulties}; }

class LeverList {
public:
  LeverList(const content::Document& document, const Setting& setting, bool sooner)
      : pack_(document.pack), locations_(document.locations), setting_(setting), sooner_(sooner) {}

  void add_population() {
    const Population& population = pack_.population;
    for (std::size_t rule = 0; rule < population.max_alive.size(); ++rule) {
      const std::string& label = pack_.labels[population.max_alive[rule].label].name;
      add({Sort::max_alive,
           {"population", "max_alive", label},
           ticked(label) + " in `population.max_alive`",
           fmt::format("`max_alive` allows {} of {}", population.max_alive[rule].most, ticked(label)),
           [rule](Pack& pack) { pack.population.max_alive[rule].most += pack.population.hard_cap; }});
    }
    std::vector<ProfileId> following; // whose `limit` is not written, and so follows the cap
    for (const ProfileId id : pack_.profiles.ids()) {
      if (!locations_.is_set(levelled(id, "limit"))) following.push_back(id);
    }
    const std::optional<Boss>& boss = pack_.stages[setting_.stage].boss;
    const Int reserve = boss_reserve(pack_, setting_.stage);
    add({Sort::hard_cap,
         {"population", "hard_cap"},
         "`population.hard_cap`",
         reserve == 0 ? fmt::format("`hard_cap` is {}", population.hard_cap)
                      : fmt::format("`hard_cap` {} less {} {} leaves {} slots", population.hard_cap,
                                    boss && boss->slots ? "the boss's `slots`" : "`boss_slots`", reserve,
                                    ordinary_slots(pack_, setting_.stage)),
         [following, number = setting_.stage_number.min](Pack& pack) {
           pack.population.hard_cap *= 2;
           for (const ProfileId id : following) level_in(pack, id, number).limit = ordinary_slots(pack);
         }});
  }

  void add_arrival() {
    add({Sort::stagger,
         {"arrival", "stagger_s"},
         "`arrival.stagger_s`",
         fmt::format("the stagger binds: births are at least {} s apart", format_seconds(pack_.arrival.stagger)),
         [](Pack& pack) { pack.arrival.stagger = halved(pack.arrival.stagger); }});
    add({Sort::expiry,
         {"arrival", "expiry_s"},
         "`arrival.expiry_s`",
         fmt::format("the expiry binds: a member waits at most {} s to be born", format_seconds(pack_.arrival.expiry)),
         [](Pack& pack) { pack.arrival.expiry = least(pack.arrival.expiry * 2 + Millis{1000}, limits::run_time); }});
  }

  void add_cue(CueId id) {
    const Cue& cue = pack_.cues[id];
    const std::string name = "cue " + ticked(cue.name);
    if (cue.at > Millis{1}) {
      add({Sort::cue,
           {"cues", cue.name, "at_s"},
           "`at_s` of " + name,
           fmt::format("{} waits {} s", name, format_seconds(cue.at)),
           [id](Pack& pack) { pack.cues[id].at = halved(pack.cues[id].at); }});
    }
    if (is_passing(cue.when))
      add_when({"cues", cue.name, "when"}, name, cue.when, [id](Pack& pack) { open_up(pack.cues[id].when); });
    add({Sort::cue,
         {"cues", cue.name, "members"},
         "`members` of " + name,
         name + " brings its `members` only once",
         [id](Pack& pack) {
           for (KindCount& member : pack.cues[id].members) member.count *= 2;
         }});
  }

  void add_encounter(std::size_t index) {
    const Encounter& encounter = pack_.stages[setting_.stage].encounters[index];
    const std::string name = "encounter " + ticked(pack_.profiles[encounter.profile].name);
    const auto field = [&](const char* last) {
      return FieldPath{"stages", std::to_string(number_of(setting_.stage)), "encounters", std::to_string(index), last};
    };
    const auto in_encounter = [stage = setting_.stage, index](auto loosen) {
      return [=](Pack& pack) { loosen(pack.stages[stage].encounters[index]); };
    };
    if (encounter.at > Millis{1}) {
      add({Sort::cue, field("at_s"), "`at_s` of " + name,
           fmt::format("{} waits {} s", name, format_seconds(encounter.at)),
           in_encounter([](Encounter& one) { one.at = halved(one.at); })});
    }
    if (is_passing(encounter.when))
      add_when(field("when"), name, encounter.when, in_encounter([](Encounter& one) { open_up(one.when); }));
    if (!encounter.lasts) return;
    add({Sort::cue, field("for_s"), "`for_s` of " + name,
         fmt::format("{} ends after {} s", name, format_seconds(*encounter.lasts)),
         in_encounter([](Encounter& one) { one.lasts.reset(); })});
  }

  /// Summons and the boss's later phases wait for the end of the entry window.
  void add_summons_and_phases(const StageModel& stage) {
    for (const SummonWindow& summon : stage.summons) add_template(summon.premade);
    has_summons_ = !stage.summons.empty();
    if (!sooner_ || !stage.boss || (!has_summons_ && stage.boss->phases.empty())) return;
    add({Sort::ration,
         {"stages", std::to_string(number_of(setting_.stage)), "boss", "entry_burst", "window_s"},
         "`entry_burst.window_s`",
         fmt::format("summons and the boss's phases wait out the entry window of {} s",
                     format_seconds(stage.boss->entry_burst.window)),
         [id = setting_.stage](Pack& pack) { pack.stages[id].boss->entry_burst.window = Millis{0}; }});
  }

  void add_budget(ProfileId id, bool leads) {
    const Profile& profile = at_level(pack_.profiles[id], setting_.stage_number.min);
    const std::string name = ticked(profile.name);
    if (!leads && profile.income == Rate{0}) {
      add_own(id, Sort::income, "start_credits",
              fmt::format("credits bind: {} has no income, and a budget of {}", name,
                          format_credits(profile.start_credits)),
              [](Profile& level) {
                level.start_credits = doubled(level.start_credits);
                level.ceiling = greatest(level.ceiling, level.start_credits);
              });
      if (profile.start_credits == profile.ceiling && levers.back().field == levelled(id, "start_credits"))
        levers.back().name = "`start_credits` and `ceiling` of " + name;
      return;
    }
    add_own(id, Sort::income, "income_per_s",
            fmt::format("credits bind: {} starts with {} and earns {} a second, before its `scale`", name,
                        format_credits(profile.start_credits), content::format_thousandths(profile.income.value)),
            [](Profile& level) { level.income.value = std::min(level.income.value * 2 + 1000, limits::rate.value); });
    add_own(id, Sort::ceiling, "ceiling",
            fmt::format("credits bind: the bank of {} holds at most {}", name, format_credits(profile.ceiling)),
            [](Profile& level) { level.ceiling = doubled(level.ceiling); });
    add_own(id, Sort::start, "start_credits",
            fmt::format("credits bind: {} starts with {}", name, format_credits(profile.start_credits)),
            [](Profile& level) { level.start_credits = level.ceiling; });
  }

  /// The three figures that `levels`, `by_players` and `by_difficulty` can replace.
  void add_figures(ProfileId id, bool leads) {
    const Profile& profile = at_level(pack_.profiles[id], setting_.stage_number.min);
    const std::string name = ticked(profile.name);
    add_figure(id, {Sort::limit, "limit",
                    [&](const Profile& form) {
                      return fmt::format("profile {} stops buying at its `limit` of {} slots{}", name, form.limit,
                                         leads && has_summons_ ? ", and summons stop there too" : "");
                    },
                    [](const Profile& form) { return form.limit; },
                    [](Overrides& row) { row.limit = *row.limit * 2 + 1; }});
    add_figure(id, {Sort::cadence, "cadence_s",
                    [&](const Profile& form) {
                      const char* scaled = form.cadence_scale.empty() ? "" : ", before its `cadence_scale`";
                      if (form.after_purchase)
                        return fmt::format(
                            "the cadence binds: {} waits at least {} s after a start, a failure or a series{}", name,
                            format_seconds(form.cadence.min), scaled);
                      return fmt::format("the cadence binds: {} buys at most one group in {} s{}", name,
                                         format_seconds(form.cadence.min), scaled);
                    },
                    [](const Profile& form) { return -form.cadence.min.value; },
                    [](Overrides& row) { row.cadence->min = halved(row.cadence->min); }});
    add_figure(id, {Sort::size, "group_size",
                    [&](const Profile& form) { return size_cause("a group of " + name, form.group_size); },
                    [](const Profile& form) { return form.group_size.max; },
                    [](Overrides& row) {
                      row.group_size = {1, row.group_size->max * 2};
                    }});
  }

  void add_spending(ProfileId id) {
    const Profile& profile = pack_.profiles[id];
    const std::string name = ticked(profile.name);
    if (profile.after_purchase) {
      add_own(id, Sort::cadence, "after_purchase_s",
              fmt::format("the cadence binds: {} waits at least {} s after a purchase", name,
                          format_seconds(profile.after_purchase->min)),
              [](Profile& level) {
                level.after_purchase->min = least(halved(level.after_purchase->min), level.cadence.min);
              });
    }
    if (profile.after_purchase && profile.repeat > 1) {
      add_own(id, Sort::cadence, "repeat",
              fmt::format("{} buys at most {} in a series", name, counted(profile.repeat, "group")),
              [](Profile& level) { level.repeat *= 2; });
    }
    for (std::size_t rule = 0; rule < profile.promote.size(); ++rule) {
      const Promote& row = profile.promote[rule];
      if (!is_passing(row.when)) continue;
      add_when({"profiles", profile.name, "promote", std::to_string(rule), "when"},
               fmt::format("promotion to {} in {}", ticked(pack_.labels[row.tier].name), name), row.when,
               in_profile(id, [rule](Profile& level) { open_up(level.promote[rule].when); }));
    }
  }

  void add_choices(ProfileId id) {
    const Profile& profile = at_level(pack_.profiles[id], setting_.stage_number.min);
    for (std::size_t index = 0; index < profile.pool.size(); ++index) {
      const PoolEntry& entry = profile.pool[index];
      const std::string name = fmt::format("{} in {}", ticked(pack_.kinds[entry.kind].name), ticked(profile.name));
      if (is_passing(entry.when)) {
        add_when(entry_field(profile, index, "when"), name, entry.when,
                 in_profile(id, [index](Profile& level) { open_up(level.pool[index].when); }));
      }
      if (entry.ration) add_ration(*entry.ration, {"profiles", profile.name, "pool", std::to_string(index)}, name);
      if (!locations_.is_set(entry_field(profile, index, "group_size"))) continue;
      add({Sort::size, entry_field(profile, index, "group_size"), "`group_size` of " + name,
           size_cause("a group of " + name, entry.group_size), in_profile(id, [index](Profile& level) {
             level.pool[index].group_size = {1, level.pool[index].group_size.max * 2};
           })});
    }
    for (const TemplateId premade : profile.templates) add_template(premade);
  }

  void add_successors(ProfileId id) {
    const Profile& profile = pack_.profiles[id];
    for (std::size_t index = 0; index < profile.next.size(); ++index) {
      const Successor& next = profile.next[index];
      const std::string name =
          fmt::format("the step from {} to {}", ticked(profile.name), ticked(pack_.profiles[next.profile].name));
      const auto field = [&](const char* last) {
        return FieldPath{"profiles", profile.name, "next", std::to_string(index), last};
      };
      const auto in_successor = [id, index](auto loosen) {
        return [=](Pack& pack) {
          loosen(pack.profiles[id].next[index]);
          for (Profile& level : pack.profiles[id].levels) loosen(level.next[index]); // each has a copy
        };
      };
      if (is_passing(next.when))
        add_when(field("when"), name, next.when, in_successor([](Successor& one) { open_up(one.when); }));
      if (next.after <= Millis{1}) continue;
      const Millis after = sooner_ ? halved(next.after) : least(next.after * 2, limits::run_time);
      add({Sort::successor, field("after_s"), "`after_s` of " + name,
           fmt::format("a successor binds: {} comes after {} s", name, format_seconds(next.after)),
           in_successor([after](Successor& one) { one.after = after; })});
    }
  }

  std::vector<Lever> levers;

private:
  /// One of the three figures of `Overrides`.
  struct Figure {
    Sort sort{};
    const char* name = nullptr;
    std::function<std::string(const Profile&)> cause;
    Int (*looseness)(const Profile&) = nullptr;
    void (*loosen)(Overrides&) = nullptr;
  };

  /// "`limit` in row 2 of the `levels` of `explore`".
  static std::string name_of_field(const FieldPath& field) {
    std::string row;
    if (field.size() > 3) {
      row = field[2] == "by_difficulty" ? fmt::format("for {} in the `by_difficulty` ", ticked(field[3]))
                                        : fmt::format("in row {} of the `{}` ", std::stoul(field[3]) + 1, field[2]);
    }
    return fmt::format("`{}` {}of {}", field.back(), row, ticked(field[1]));
  }

  void add_own(ProfileId id, Sort sort, const char* name, std::string cause,
               const std::function<void(Profile&)>& loosen) {
    const FieldPath field = levelled(id, name);
    add({sort, field, name_of_field(field), std::move(cause), in_profile(id, loosen)});
  }

  /// A lever for each row that sets the figure for some party of the setting, the loosest first.
  void add_figure(ProfileId id, const Figure& figure) {
    const Profile& base = pack_.profiles[id];
    const DifficultyId difficulty = setting_.difficulty.value_or(DifficultyId{0});
    const auto form = [&](Int players) -> const Profile& {
      return in_force(base, setting_.stage_number.min, difficulty, players);
    };
    std::vector<Int> parties;
    for (Int players = setting_.players.min; players <= setting_.players.max; ++players) parties.push_back(players);
    std::ranges::stable_sort(parties, std::greater{}, [&](Int players) { return figure.looseness(form(players)); });
    for (const Int players : parties) {
      const FieldPath field =
          overriding_field(pack_, base, figure.name, difficulty, players).value_or(levelled(id, figure.name));
      if (figure.sort == Sort::limit && !locations_.is_set(field)) continue; // it follows the cap
      add({figure.sort, field, name_of_field(field), figure.cause(form(players)),
           in_profile(id, edit_of(base, field, figure.loosen))});
    }
  }

  /// Loosens the figure in the row of a level that the field names, or else in the level itself.
  [[nodiscard]] std::function<void(Profile&)> edit_of(const Profile& base, const FieldPath& field,
                                                      void (*loosen)(Overrides&)) const {
    if (field[2] == "by_players") return [=](Profile& level) { loosen(level.by_players[std::stoul(field[3])]); };
    if (field[2] == "by_difficulty") {
      return [loosen, id = *pack_.difficulties.find(field[3])](Profile& level) {
        loosen(*std::ranges::find(level.by_difficulty, id, &DifficultyOverrides::difficulty));
      };
    }
    std::vector<std::size_t> following; // the entries that have no size of their own
    for (std::size_t index = 0; index < base.pool.size(); ++index) {
      if (!locations_.is_set(entry_field(base, index, "group_size"))) following.push_back(index);
    }
    return [=](Profile& level) {
      Overrides own{level.cadence, level.limit, level.group_size};
      loosen(own);
      std::tie(level.cadence, level.limit, level.group_size) = std::tie(*own.cadence, *own.limit, *own.group_size);
      for (const std::size_t index : following) level.pool[index].group_size = level.group_size;
    };
  }

  void add_template(TemplateId id) {
    const Template& row = pack_.templates[id];
    if (is_passing(row.when))
      add_when({"templates", row.name, "when"}, ticked(row.name), row.when,
               [id](Pack& pack) { open_up(pack.templates[id].when); });
    if (row.ration) add_ration(*row.ration, {"templates", row.name}, ticked(row.name));
  }

  void add_ration(RationId id, FieldPath field, const std::string& name) {
    const Ration& ration = pack_.rations[id];
    field.emplace_back("max_times");
    if (ration.max_times) {
      add({Sort::ration, field, "`max_times` of " + name,
           fmt::format("`max_times` binds: {} comes at most {} in a stage", name, counted(*ration.max_times, "time")),
           [id](Pack& pack) { pack.rations[id].max_times.reset(); }});
    }
    field.back() = "cooldown_s";
    if (ration.cooldown == Millis{0}) return;
    add({Sort::ration, field, "`cooldown_s` of " + name,
         fmt::format("a cooldown binds: {} comes at most once in {} s", name, format_seconds(ration.cooldown)),
         [id](Pack& pack) { pack.rations[id].cooldown = Millis{0}; }});
  }

  static Profile& level_in(Pack& pack, ProfileId id, Int number) {
    std::vector<Profile>& levels = pack.profiles[id].levels;
    return levels.empty() ? pack.profiles[id] : levels[std::min(index_of(number), levels.size()) - 1];
  }

  static FieldPath entry_field(const Profile& profile, std::size_t index, const char* name) {
    return {"profiles", profile.name, "pool", std::to_string(index), name};
  }

  static std::string size_cause(const std::string& group, Range<Int> size) {
    return size.min == size.max ? fmt::format("{} has {}", group, size.min)
                                : fmt::format("{} has {} to {}", group, size.min, size.max);
  }

  [[nodiscard]] std::function<void(Pack&)> in_profile(ProfileId id, const std::function<void(Profile&)>& loosen) const {
    return [=, number = setting_.stage_number.min](Pack& pack) { loosen(level_in(pack, id, number)); };
  }

  /// The last row of `levels` that sets the field by the stage's level, or else the profile's own.
  [[nodiscard]] FieldPath levelled(ProfileId id, const char* name) const {
    const Profile& profile = pack_.profiles[id];
    for (std::size_t row = std::min(index_of(setting_.stage_number.min), profile.levels.size()); row-- > 0;) {
      FieldPath field{"profiles", profile.name, "levels", std::to_string(row), name};
      if (locations_.is_set(field)) return field;
    }
    return {"profiles", profile.name, name};
  }

  void add_when(FieldPath field, const std::string& name, const When& when, std::function<void(Pack&)> loosen) {
    std::string needs = when.meters.empty() ? "needs another size of party"
                                            : "needs meter " + ticked(pack_.meters[when.meters.front().meter].name);
    if (when.meters.empty() && when.stage_time.max < limits::run_time)
      needs = fmt::format("closes {} s into the stage", format_seconds(when.stage_time.max + Millis{1}));
    if (when.meters.empty() && when.time.max < limits::run_time)
      needs = fmt::format("closes at {} s", format_seconds(when.time.max + Millis{1}));
    if (when.meters.empty() && when.time.min > Millis{0} && (sooner_ || when.time.max == limits::run_time))
      needs = fmt::format("opens at {} s", format_seconds(when.time.min));
    if (when.meters.empty() && when.stage_time.min > when.time.min &&
        (sooner_ || when.stage_time.max == limits::run_time))
      needs = fmt::format("opens {} s into the stage", format_seconds(when.stage_time.min));
    add({Sort::when, std::move(field), "the `when` of " + name, fmt::format("a `when` binds: {} {}", name, needs),
         std::move(loosen)});
  }

  void add(Lever lever) {
    if (std::ranges::count(levers, lever.field, &Lever::field) > 0) return;
    if (index_of(std::ranges::count(levers, lever.sort, &Lever::sort)) < most_of_a_sort)
      levers.push_back(std::move(lever));
  }

  const Pack& pack_;
  const content::Locations& locations_;
  const Setting& setting_;
  bool sooner_;
  bool has_summons_ = false;
};

} // namespace

std::vector<Lever> levers_of(const content::Document& document, const Setting& setting,
                             const std::vector<ProfileId>& profiles, bool sooner) {
  LeverList list(document, setting, sooner);
  list.add_population();
  list.add_arrival();
  for (const CueId cue : document.pack.stages[setting.stage].cues) list.add_cue(cue);
  const StageModel stage = model_of_stage(document.pack, setting);
  for (std::size_t index = 0; index < document.pack.stages[setting.stage].encounters.size(); ++index)
    list.add_encounter(index);
  list.add_summons_and_phases(stage);
  for (const ProfileId id : profiles) {
    const bool leads = std::ranges::count(stage.phases, id, &StagePhase::profile) > 0;
    list.add_budget(id, leads);
    list.add_spending(id);
    list.add_figures(id, leads);
    list.add_choices(id);
    if (leads) list.add_successors(id);
  }
  return std::move(list.levers);
}

} // namespace muster::solver
