// The checks of stages, and the defaults that depend on their bosses.
#include "content/text.hpp"
#include "fill.hpp"
#include "largest_group.hpp"
#include "resolve.hpp"
#include "rules/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace muster::content::resolve {
namespace {

const Value& written_boss(const Value& root, StageId stage) {
  return (*root["stages"].items()[index_of(stage)])["boss"];
}

Int slots_of(const Pack& pack, const std::optional<Boss>& boss) { return boss ? family_slots(pack, *boss) : 0; }

/// Each profile is searched once, however many fights it serves.
void fill_max_births(Pack& pack, const Value& root) {
  std::vector<Boss*> unset;
  std::map<ProfileId, Int> largest;
  for (const StageId stage : pack.stages.ids()) {
    std::optional<Boss>& boss = pack.stages[stage].boss;
    if (!boss || !written_boss(root, stage)["entry_burst"]["max_births"].absent()) continue;
    unset.push_back(&*boss);
    largest[boss->profile] = 0;
    for (const ProfileId side : pack.profiles[boss->profile].alongside) largest[side] = 0;
  }
  constexpr Int steps_for_one = 2'000'000;
  constexpr Int steps_for_all = 50'000'000;
  for (auto& [profile, size] : largest) {
    const std::vector<const Profile*> forms = forms_of(pack.profiles[profile]);
    const Int steps = std::min(steps_for_one, steps_for_all / std::ssize(largest));
    for (const Profile* form : forms) size = std::max(size, largest_group(pack, *form, steps / std::ssize(forms)));
  }
  for (Boss* boss : unset) {
    Int& most = boss->entry_burst.max_births = largest[boss->profile];
    for (const ProfileId side : pack.profiles[boss->profile].alongside) most = std::max(most, largest[side]);
  }
}

} // namespace

void finish(Boss& /*boss*/, const Value& written, const Source& source) {
  require_order(written["slots"], source.root["population"]["hard_cap"], false, source.report);
  std::set<std::string_view> named;
  for (const Value* phase : written["phases"].items()) {
    const Value& name = (*phase)["name"];
    if (!name.usable() || named.insert(name.text).second) continue;
    source.report.add(Fault::duplicate_key, name.span,
                      fmt::format("the boss has two phases named {}", ticked(name.text)),
                      {.help = "remove or rename one"});
  }
}

void finish(Stage& stage, const Value& written, const Source& source) {
  if (!written["boss"]["enemy"].usable()) stage.boss.reset(); // `check_bosses` looks the enemy up
  std::set<std::string_view> listed;
  for (const Value* name : written["cues"].items()) {
    if (!name->usable() || listed.insert(name->text).second) continue;
    source.report.add(Fault::duplicate_key, name->span, fmt::format("the stage lists cue {} twice", ticked(name->text)),
                      {"a cue fires once in a stage", "remove one, or give the second group a cue of its own"});
  }
}

void check_bosses(const Pack& pack, const Source& source) {
  for (const StageId stage : pack.stages.ids()) {
    const std::optional<Boss>& boss = pack.stages[stage].boss;
    const Int slots = slots_of(pack, boss);
    if (slots <= limits::population || pack.kinds[boss->kind].peak > limits::population) continue;
    source.report.add(Fault::out_of_range, written_boss(source.root, stage)["count"].span,
                      fmt::format("this boss takes {} slots, and the limit is {}", slots, limits::population),
                      {.note = fmt::format("each body's family can grow to {}", pack.kinds[boss->kind].peak)});
  }
}

void fill_boss_defaults(Pack& pack, const Source& source) {
  const Value& root = source.root;
  Population& population = pack.population;
  Int largest_boss = 0;
  for (const Stage& stage : pack.stages) {
    if (stage.boss && !stage.boss->slots) largest_boss = std::max(largest_boss, slots_of(pack, stage.boss));
  }
  population.boss_slots = number(root["population"]["boss_slots"], largest_boss);
  Int usual_limit = 0;
  for (const StageId stage : pack.stages.ids()) usual_limit = std::max(usual_limit, ordinary_slots(pack, stage));
  for (Profile& profile : pack.profiles.rows) {
    profile.limit = number(root["profiles"][profile.name]["limit"], usual_limit);
    profile.levels = read_levels(profile, source);
  }
  pack = derive(std::move(pack));
  fill_max_births(pack, root);
}

} // namespace muster::content::resolve
