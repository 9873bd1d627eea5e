// `dead-entry`, `empty-profile` and `dead-end`: what a profile lists, but cannot buy.
#include "content/text.hpp"
#include "passes.hpp"
#include "solver/search/route.hpp"

#include <fmt/core.h>

#include <set>

namespace muster::solver {
namespace {

using content::Finding;
using content::Severity;
using content::ticked;
using Type = Obstacle::Type;

constexpr std::size_t most_notes = 8;

/// "`grunt`, then 3 x `gunner`".
std::string order_words(const Pack& pack, const std::vector<const Ware*>& order) {
  std::string words;
  for (auto first = order.begin(); first != order.end();) {
    const auto last = std::find_if(first, order.end(), [&](const Ware* ware) { return ware->kind != (*first)->kind; });
    words += fmt::format("{}{}{}", words.empty() ? "" : ", then ",
                         last - first > 1 ? fmt::format("{} x ", last - first) : "",
                         ticked(pack.kinds[(*first)->kind].name));
    first = last;
  }
  return words;
}

/// What the group would need, to go before what the obstacle allows.
std::string demand_words(Obstacle obstacle, Shortfall shortfall, std::string_view group, std::string_view at_least) {
  if (obstacle.type == Type::room)
    return fmt::format("{} takes {}{}, and ", group, at_least, counted(shortfall.needed, "slot"));
  if (obstacle.type != Type::ceiling && obstacle.type != Type::income) return "";
  return fmt::format("{} costs {}{}, and ", group, at_least, content::format_credits({shortfall.needed}));
}

class EntryLinter {
public:
  EntryLinter(const Market& market, CoreFinder& cores, Findings& findings)
      : market_(market), profile_(market.profile), cores_(cores), findings_(findings), group_(market),
        budget_(search_budget(market)), reported_(profile_.pool.size()) {}

  /// What another level can buy is not dead.
  std::vector<Choice> run(const std::vector<Choice>& live_elsewhere, bool may_rest) {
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
    const bool has_weights = !entries.empty() || !templates.empty();
    if (live_.empty() && excused_.empty() && (has_weights || !may_rest)) report_empty(has_weights);
    return std::move(live_);
  }

  void find_dead_end() {
    Market rich = market_;
    rich.full_bank = true;
    std::vector<const Ware*> members;
    for (const Ware& ware : rich.wares) {
      if (!reported_[ware.choice.index]) members.push_back(&ware);
    }
    const std::optional<Stranding> stranding = find_stranding(rich, members, search_budget(rich));
    if (!stranding) return;

    const Int size = std::ssize(stranding->order);
    const std::string occasion = describe(rich, stranding->occasion);
    Finding finding{
        "dead-end", Severity::warning, findings_.locations().find(levelled_field(market_, "group_size")),
        fmt::format("a procedural group can strand at {} of its {} members", size, profile_.group_size.min)};
    finding.notes.push_back(fmt::format("draw {}{}{}: nobody can join, even with a full bank and an empty field",
                                        order_words(rich.pack, stranding->order), occasion.empty() ? "" : " ",
                                        occasion));
    explain(finding, cores_.minimised(rich, {stranding->order, size + 1, stranding->occasion}, stranding->obstacles),
            "with one more it", "at least ");
    finding.help = fmt::format("lower the minimum of `group_size` to {}, or {}", size, first_remedy(finding.help));
    findings_.add(std::move(finding), &profile_);
  }

private:
  [[nodiscard]] content::FieldPath field(const char* name) const { return {"profiles", profile_.name, name}; }

  [[nodiscard]] std::vector<std::size_t> weighted(Mode mode) const {
    std::vector<std::size_t> indexes;
    for (std::size_t index = 0; index < choice_count(profile_, mode); ++index) {
      if (has_weight(market_, {mode, index})) indexes.push_back(index);
    }
    return indexes;
  }

  /// What no level can buy is explained at the last level that its `when` allows.
  [[nodiscard]] bool is_excused(Choice choice) const {
    return excused_.contains({choice.mode == Mode::premade, choice.index}) ||
           !market_.open.stage_number.contains(when_of(market_.pack, profile_, choice).stage_number.max);
  }

  [[nodiscard]] Obstacles obstacles_to_smallest(Choice choice) const {
    return obstacles_to(market_, choice, smallest_group(market_.pack, profile_, choice));
  }

  [[nodiscard]] Finding dead_entry(Choice choice) const {
    return {"dead-entry", Severity::error, findings_.locations().find(listing_of(profile_, choice)),
            fmt::format("{}{} can never be bought", choice.mode == Mode::premade ? "template " : "",
                        ticked(name_of_choice(market_.pack, profile_, choice)))};
  }

  /// Adds a note for each obstacle, the bluntest first, and takes the help from that one.
  void explain(Finding& finding, const Obstacles& obstacles, std::string_view group, std::string_view at_least) const {
    std::vector<std::string> notes;
    for (auto entry = obstacles.rbegin(); entry != obstacles.rend(); ++entry) {
      if (notes.size() > most_notes) {
        notes.resize(obstacles.size()); // the rest are only counted
        break;
      }
      const Advice advice = advice_on(market_, entry->first, entry->second);
      notes.push_back(
          findings_.cite(demand_words(entry->first, entry->second, group, at_least) + advice.cause, advice.field));
      if (finding.help.empty()) finding.help = advice.help;
    }
    shorten(notes, most_notes, "fields");
    std::ranges::move(notes, std::back_inserter(finding.notes));
  }

  void note_minimum(Finding& finding, Choice choice, Int size) const {
    finding.notes.push_back(findings_.cite(fmt::format("a {} group has at least {} members",
                                                       choice.mode == Mode::single ? "`single`" : "procedural", size),
                                           size_field_of(market_, findings_.locations(), choice)));
  }

  void judge_template(std::size_t index) {
    const Choice choice{Mode::premade, index};
    const Obstacles obstacles = obstacles_to_smallest(choice);
    if (obstacles.empty()) return live_.push_back(choice);
    if (is_excused(choice)) return;
    Finding finding = dead_entry(choice);
    explain(finding, obstacles, "it", "");
    findings_.add(std::move(finding), &profile_);
  }

  /// Whoever can follow in a group can also lead it, so only leads need be searched.
  bool may_lead(const Ware& ware, Obstacles& obstacles) {
    group_.add(ware);
    const Outcome outcome = complete(group_, profile_.group_size.min, obstacles, budget_);
    group_.shrink_to(0);
    return outcome != Outcome::impossible;
  }

  void judge_entry(std::size_t index) {
    const Choice single{Mode::single, index};
    const Ware ware = ware_of(market_, {Mode::procedural, index});
    const Obstacles alone = obstacles_to_smallest(ware.choice);
    const std::size_t before = live_.size();
    Obstacles as_single;
    Obstacles as_member;
    if (alone.empty() && uses_mode(profile_, Mode::single)) {
      as_single = obstacles_to_smallest(single);
      if (as_single.empty()) live_.push_back(single);
    }
    if (alone.empty() && uses_mode(profile_, Mode::procedural) && may_lead(ware, as_member))
      live_.push_back(ware.choice);
    if (live_.size() > before) return;

    reported_[index] = true;
    if (is_excused(single)) return;
    Finding finding = dead_entry(single);
    explain(finding, alone, "one alone", "");
    if (!as_single.empty()) {
      note_minimum(finding, single, profile_.pool[index].group_size.min);
      explain(finding, as_single, "its smallest group", "");
    }
    if (!as_member.empty()) {
      note_minimum(finding, ware.choice, profile_.group_size.min);
      explain(finding,
              cores_.minimised(market_, {{&ware}, profile_.group_size.min, market_.open}, std::move(as_member)),
              "such a group", "at least ");
    }
    if (alone.empty()) finding.help = "lower the minimum of `group_size`, or " + first_remedy(finding.help);
    findings_.add(std::move(finding), &profile_);
  }

  static std::string first_remedy(const std::string& help) { return help.substr(0, help.rfind(", or ")); }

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

  void report_empty(bool has_weights) {
    Finding finding{"empty-profile", Severity::error, findings_.locations().find_key({"profiles", profile_.name}),
                    fmt::format("profile {} can never buy anything", ticked(profile_.name))};
    if (has_weights) {
      finding.notes = {"all that it lists with a weight is dead"};
      finding.help = "mend one of its `dead-entry` errors";
    } else if (profile_.pool.empty() && profile_.templates.empty()) {
      finding.notes = {"it lists no enemy and no template"};
      finding.help = "add an enemy to its `pool`";
    } else {
      finding.notes = {findings_.cite("all that it lists has a weight of 0, or is in a category that has",
                                      field(profile_.pool.empty() ? "templates" : "pool"))};
      finding.help = "give one of them a `weight` above 0";
    }
    findings_.add(std::move(finding));
  }

  const Market& market_;
  const Profile& profile_;
  CoreFinder& cores_;
  Findings& findings_;
  Gathering group_;
  Int budget_;
  std::vector<bool> reported_; ///< for each pool entry; a dead one is not blamed for a dead end as well
  std::vector<Choice> live_;
  std::set<std::pair<bool, std::size_t>> excused_; ///< whether it is a template, and its index
};

} // namespace

std::vector<std::vector<Choice>> lint_entries(const std::vector<Market>& levels, bool may_rest, CoreFinder& cores,
                                              Findings& findings) {
  std::vector<Choice> live_anywhere;
  for (std::size_t level = 0; levels.size() > 1 && level < levels.size(); ++level) {
    Findings unheard(findings.locations());
    std::ranges::copy(EntryLinter(levels[level], cores, unheard).run({}, may_rest), std::back_inserter(live_anywhere));
  }
  std::vector<std::vector<Choice>> live;
  for (const Market& market : levels) {
    EntryLinter linter(market, cores, findings);
    live.push_back(linter.run(live_anywhere, may_rest));
    linter.find_dead_end();
  }
  return live;
}

} // namespace muster::solver
