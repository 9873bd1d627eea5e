#include "levers.hpp"

#include "content/text.hpp"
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
  return when.time != When{}.time || when.players != When{}.players || !when.meters.empty();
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
    add({Sort::hard_cap,
         {"population", "hard_cap"},
         "`population.hard_cap`",
         population.boss_slots == 0 ? fmt::format("`hard_cap` is {}", population.hard_cap)
                                    : fmt::format("`hard_cap` {} less `boss_slots` {} leaves {} slots",
                                                  population.hard_cap, population.boss_slots, ordinary_slots(pack_)),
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

  void add_budget(ProfileId id) {
    const Profile& profile = at_level(pack_.profiles[id], setting_.stage_number.min);
    const std::string name = ticked(profile.name);
    const auto own = [&](Sort sort, const char* field, std::string cause, const std::function<void(Profile&)>& loosen) {
      const FieldPath place = levelled(id, field);
      const std::string row =
          place[2] == "levels" ? fmt::format("in row {} of the `levels` ", std::stoul(place[3]) + 1) : "";
      add({sort, place, fmt::format("`{}` {}of {}", field, row, name), std::move(cause), in_profile(id, loosen)});
    };
    if (locations_.is_set(levelled(id, "limit"))) {
      own(Sort::limit, "limit", fmt::format("profile {} stops buying at its `limit` of {} slots", name, profile.limit),
          [](Profile& level) { level.limit = level.limit * 2 + 1; });
    }
    own(Sort::income, "income_per_s",
        fmt::format("credits bind: {} starts with {} and earns {} a second, before its `scale`", name,
                    format_credits(profile.start_credits), content::format_thousandths(profile.income.value)),
        [](Profile& level) { level.income.value = std::min(level.income.value * 2 + 1000, limits::rate.value); });
    own(Sort::ceiling, "ceiling",
        fmt::format("credits bind: the bank of {} holds at most {}", name, format_credits(profile.ceiling)),
        [](Profile& level) { level.ceiling = doubled(level.ceiling); });
    own(Sort::start, "start_credits",
        fmt::format("credits bind: {} starts with {}", name, format_credits(profile.start_credits)),
        [](Profile& level) { level.start_credits = level.ceiling; });
    own(Sort::cadence, "cadence_s",
        fmt::format("the cadence binds: {} buys at most one group in {} s{}", name, format_seconds(profile.cadence.min),
                    profile.cadence_scale.empty() ? "" : ", before its `cadence_scale`"),
        [](Profile& level) { level.cadence.min = halved(level.cadence.min); });
    std::vector<std::size_t> following; // the entries that have no size of their own
    for (std::size_t index = 0; index < profile.pool.size(); ++index) {
      if (!locations_.is_set(entry_field(profile, index, "group_size"))) following.push_back(index);
    }
    own(Sort::size, "group_size", size_cause("a group of " + name, profile.group_size), [following](Profile& level) {
      level.group_size = {1, level.group_size.max * 2};
      for (const std::size_t index : following) level.pool[index].group_size = level.group_size;
    });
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
      if (!locations_.is_set(entry_field(profile, index, "group_size"))) continue;
      add({Sort::size, entry_field(profile, index, "group_size"), "`group_size` of " + name,
           size_cause("a group of " + name, entry.group_size), in_profile(id, [index](Profile& level) {
             level.pool[index].group_size = {1, level.pool[index].group_size.max * 2};
           })});
    }
    for (const TemplateId premade : profile.templates) {
      const Template& row = pack_.templates[premade];
      if (!is_passing(row.when)) continue;
      add_when({"templates", row.name, "when"}, ticked(row.name), row.when,
               [premade](Pack& pack) { open_up(pack.templates[premade].when); });
    }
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
    if (when.meters.empty() && when.time.max < limits::run_time)
      needs = fmt::format("closes at {} s", format_seconds(when.time.max + Millis{1}));
    if (when.meters.empty() && when.time.min > Millis{0} && (sooner_ || when.time.max == limits::run_time))
      needs = fmt::format("opens at {} s", format_seconds(when.time.min));
    add({Sort::when, std::move(field), "the `when` of " + name, fmt::format("a `when` binds: {} {}", name, needs),
         std::move(loosen)});
  }

  void add(Lever lever) {
    if (index_of(std::ranges::count(levers, lever.sort, &Lever::sort)) < most_of_a_sort)
      levers.push_back(std::move(lever));
  }

  const Pack& pack_;
  const content::Locations& locations_;
  const Setting& setting_;
  bool sooner_;
};

} // namespace

std::vector<Lever> levers_of(const content::Document& document, const Setting& setting,
                             const std::vector<ProfileId>& profiles, bool sooner) {
  LeverList list(document, setting, sooner);
  list.add_population();
  list.add_arrival();
  for (const CueId cue : document.pack.stages[setting.stage].cues) list.add_cue(cue);
  for (const ProfileId id : profiles) {
    list.add_budget(id);
    list.add_choices(id);
    list.add_successors(id);
  }
  return std::move(list.levers);
}

} // namespace muster::solver
