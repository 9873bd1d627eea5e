// `dead-entry`: a pool entry or a template that its profile lists, but can never buy.
#include "passes.hpp"
#include "solver/bounds/group_search.hpp"

#include <fmt/format.h>

#include <set>

namespace muster::solver {
namespace {

class EntryLinter {
public:
  EntryLinter(const ProfileModel& model, const std::vector<ProfileModel>& levels, CoreFinder& cores, Findings& findings)
      : model_(model), levels_(levels), profile_(model.profile), cores_(cores), findings_(findings),
        group_(draft_in(model)), budget_(search_budget(model)) {}

  /// Gives the choices that this level may buy. A choice that another level can buy is not reported.
  std::vector<Choice> run(const std::vector<Choice>& live_elsewhere) {
    for (const Choice choice : live_elsewhere) excused_.emplace(choice.mode == Mode::premade, choice.index);
    const bool uses_pool = uses_mode(profile_, Mode::single) || uses_mode(profile_, Mode::procedural);
    const std::vector<std::size_t> entries = weighted(Mode::single);
    const std::vector<std::size_t> templates = weighted(Mode::premade);
    if (uses_pool) {
      for (const std::size_t index : entries) judge_entry(index);
    } else if (!entries.empty()) {
      report_modeless("pool", "`single` or `procedural`");
    }
    if (uses_mode(profile_, Mode::premade)) {
      for (const std::size_t index : templates) judge_template(index);
    } else if (!templates.empty()) {
      report_modeless("templates", "`template`");
    }
    return std::move(live_);
  }

private:
  [[nodiscard]] FieldPath field(const char* name) const { return {"profiles", profile_.name, name}; }

  [[nodiscard]] std::vector<std::size_t> weighted(Mode mode) const {
    std::vector<std::size_t> indexes;
    for (std::size_t index = 0; index < choice_count(profile_, mode); ++index) {
      if (has_weight(model_.pack, model_.profile, {mode, index})) indexes.push_back(index);
    }
    return indexes;
  }

  /// What no level can buy is explained at the last level that its `when` allows, in the first variant that it allows.
  [[nodiscard]] bool is_excused(Choice choice) const {
    const Window when = window_of(when_of(model_.pack, profile_, choice));
    if (excused_.contains({choice.mode == Mode::premade, choice.index}) ||
        !model_.open.stage_number.contains(when.stage_number.max))
      return true;
    const auto fitness = [&](const ProfileModel& level) {
      const Window both = meet(level.open, when);
      return std::pair(level.open.stage_number.contains(when.stage_number.max),
                       !is_empty(both.players) && both.difficulties.any());
    };
    return &*std::ranges::max_element(levels_, {}, fitness) != &model_;
  }

  [[nodiscard]] Obstacles obstacles_to_smallest(Choice choice) const {
    return obstacles_to(model_, choice, smallest_group(model_.pack, profile_, choice));
  }

  [[nodiscard]] Finding dead_entry(Choice choice) const {
    return {"dead-entry", Severity::error, findings_.locations().find(listing_of(profile_, choice)),
            fmt::format("{}{} can never be bought", choice.mode == Mode::premade ? "template " : "",
                        ticked(name_of_choice(model_.pack, profile_, choice)))};
  }

  void note_minimum(Finding& finding, Choice choice, Int size) const {
    finding.notes.push_back(findings_.cite(fmt::format("a {} group has at least {} members",
                                                       choice.mode == Mode::single ? "`single`" : "procedural", size),
                                           size_field_of(model_, findings_.locations(), choice)));
  }

  void judge_template(std::size_t index) {
    const Choice choice{Mode::premade, index};
    const Obstacles obstacles = obstacles_to_smallest(choice);
    if (obstacles.empty()) return live_.push_back(choice);
    if (is_excused(choice)) return;
    Finding finding = dead_entry(choice);
    explain(finding, model_, obstacles, findings_, "it");
    findings_.add(std::move(finding), &profile_);
  }

  /// Whoever can follow in a group can also lead it, so only leads need be searched.
  bool may_lead(const Offer& offer, Obstacles& obstacles) {
    group_.add(&offer);
    const Completion completion = complete(model_, group_, profile_.group_size.min, obstacles, budget_);
    group_.shrink_to(0);
    return completion != Completion::impossible;
  }

  void judge_entry(std::size_t index) {
    const Choice single{Mode::single, index};
    const Offer offer = offer_of(model_, {Mode::procedural, index});
    const Obstacles alone = obstacles_to_smallest(offer.choice);
    const std::size_t before = live_.size();
    Obstacles as_single;
    Obstacles as_member;
    if (alone.empty() && uses_mode(profile_, Mode::single)) {
      as_single = obstacles_to_smallest(single);
      if (as_single.empty()) live_.push_back(single);
    }
    if (alone.empty() && uses_mode(profile_, Mode::procedural) && may_lead(offer, as_member))
      live_.push_back(offer.choice);
    if (live_.size() > before) return;

    if (is_excused(single)) return;
    Finding finding = dead_entry(single);
    explain(finding, model_, alone, findings_, "one alone");
    if (!as_single.empty()) {
      note_minimum(finding, single, profile_.pool[index].group_size.min);
      explain(finding, model_, as_single, findings_, "its smallest group");
    }
    if (!as_member.empty()) {
      note_minimum(finding, offer.choice, profile_.group_size.min);
      explain(finding, model_,
              cores_.minimised(model_, {{&offer}, profile_.group_size.min, model_.open}, std::move(as_member)),
              findings_, "such a group", "at least ");
    }
    if (alone.empty()) finding.help = "lower the minimum of `group_size`, or " + first_remedy(finding.help);
    findings_.add(std::move(finding), &profile_);
  }

  /// One finding stands for the whole list, since one change mends it.
  void report_modeless(const char* list, std::string_view modes) {
    findings_.add({"dead-entry",
                   Severity::error,
                   findings_.locations().find_key(field(list)),
                   fmt::format("nothing in `{}` can ever be bought", list),
                   {findings_.cite(fmt::format("`modes` gives no weight to {}", modes), field("modes"))},
                   fmt::format("give {} a weight in `modes`, or set `{}` to `[]`", modes, list)},
                  &profile_);
  }

  const ProfileModel& model_;
  const std::vector<ProfileModel>& levels_;
  const Profile& profile_;
  CoreFinder& cores_;
  Findings& findings_;
  OfferDraft group_;
  Int budget_;
  std::vector<Choice> live_;
  std::set<std::pair<bool, std::size_t>> excused_; ///< whether it is a template, and its index
};

} // namespace

std::vector<LiveChoices> lint_dead_entries(const std::vector<ProfileModel>& levels, CoreFinder& cores,
                                           Findings& findings) {
  std::vector<Choice> live_anywhere;
  for (std::size_t level = 0; levels.size() > 1 && level < levels.size(); ++level) {
    Findings discarded(findings.locations());
    std::ranges::copy(EntryLinter(levels[level], levels, cores, discarded).run({}), std::back_inserter(live_anywhere));
  }
  std::vector<LiveChoices> live;
  for (const ProfileModel& model : levels)
    live.push_back({model, EntryLinter(model, levels, cores, findings).run(live_anywhere)});
  return live;
}

} // namespace muster::solver
