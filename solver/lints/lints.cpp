#include "lints.hpp"

#include "content/text.hpp"
#include "passes.hpp"
#include "solver/search/route.hpp"

#include <fmt/core.h>

#include <set>

namespace muster::solver {
namespace {

/// A profile that is only extended is judged through its heirs, which may supply what it lacks.
std::map<ProfileId, std::vector<Market>> staged_markets(const Pack& pack) {
  std::map<ProfileId, std::vector<Boss>> served;
  std::set<ProfileId> peaceful;
  for (Stage stage : pack.stages) {
    if (stage.boss) served[stage.boss->profile].push_back(*stage.boss);
    if (stage.boss) stage.boss->profile = stage.profile;
    for (const ProfileId id : profiles_of(pack, stage)) peaceful.insert(id);
  }
  std::map<ProfileId, std::vector<Market>> markets;
  for (const ProfileId id : pack.profiles.ids()) {
    if (!served.contains(id) && !peaceful.contains(id)) continue;
    for (Market& market : markets.emplace(id, markets_of(pack, id, {})).first->second) {
      if (!peaceful.contains(id)) make_way_for(market, served[id]);
      if (served.contains(id)) market.lasts.reset();
    }
  }
  return markets;
}

/// The profiles that may list nothing: a lull among phases, or the backdrop to a stage's cues.
std::set<ProfileId> resting_profiles(const Pack& pack) {
  std::set<ProfileId> resting;
  for (const ProfileId id : pack.profiles.ids()) {
    for (const Successor& next : pack.profiles[id].next) resting.insert({id, next.profile});
  }
  for (const Stage& stage : pack.stages) {
    if (stage.cues.empty()) continue;
    resting.insert(stage.profile);
    if (stage.boss && stage.boss->after) resting.insert(*stage.boss->after);
  }
  return resting;
}

/// The opportunity that would come with the successor is the successor's.
void lint_brevity(const std::vector<Market>& levels, Findings& findings) {
  const auto ends_first = [](const Market& market) { return market.lasts && *market.lasts <= market.open.time.min; };
  const Market& last = levels.back();
  const Profile& profile = last.profile;
  if ((profile.pool.empty() && profile.templates.empty()) || !std::ranges::all_of(levels, ends_first)) return;
  findings.add({"empty-profile",
                content::Severity::error,
                findings.locations().find_key({"profiles", profile.name}),
                fmt::format("profile {} always ends before its first opportunity", content::ticked(profile.name)),
                {findings.cite(fmt::format("a successor is due after {} s", content::format_seconds(*last.lasts)),
                               {"profiles", profile.name, "next"}),
                 findings.cite(fmt::format("the first opportunity is no sooner than {} s",
                                           content::format_seconds(last.open.time.min)),
                               {"profiles", profile.name, "cadence_s"})},
                "raise `after_s` or shorten `cadence_s`; for a lull, list nothing in it"});
}

} // namespace

std::string Findings::cite(const std::string& text, const content::FieldPath& field) const {
  return locations_.is_set(field) ? fmt::format("{} (line {})", text, locations_.find(field).line) : text;
}

void Findings::add(content::Finding finding, const Profile* profile) {
  auto key = std::tuple(finding.span.line, finding.span.column, finding.code, finding.message, finding.notes);
  Entry& entry = entries_.try_emplace(std::move(key), Entry{std::move(finding)}).first->second;
  if (profile != nullptr && (entry.profiles.empty() || entry.profiles.back() != profile->name)) {
    entry.profiles.emplace_back(profile->name);
  }
}

std::vector<content::Finding> Findings::in_order() && {
  std::vector<content::Finding> findings;
  findings.reserve(entries_.size());
  for (auto& [key, entry] : entries_) {
    if (!entry.profiles.empty()) {
      entry.finding.message +=
          fmt::format(" in profile{} {}", entry.profiles.size() > 1 ? "s" : "", some_of(entry.profiles));
    }
    findings.push_back(std::move(entry.finding));
  }
  return findings;
}

std::string some_of(const std::vector<std::string_view>& names) {
  if (names.size() <= 4) return content::listed(names, "and");
  return fmt::format("{}, {}, {} and {} more", content::ticked(names[0]), content::ticked(names[1]),
                     content::ticked(names[2]), names.size() - 3);
}

void shorten(std::vector<std::string>& notes, std::size_t most, std::string_view things) {
  if (notes.size() <= most + 1) return;
  const std::size_t left_out = notes.size() - most;
  notes.resize(most);
  notes.push_back(fmt::format("and {} more {}", left_out, things));
}

content::FieldPath listing_of(const Profile& profile, Choice choice) {
  return {"profiles", profile.name, choice.mode == Mode::premade ? "templates" : "pool", std::to_string(choice.index)};
}

content::FieldPath size_field_of(const Market& market, const content::Locations& locations, Choice choice) {
  if (choice.mode == Mode::premade)
    return {"templates", name_of_choice(market.pack, market.profile, choice), "members"};
  content::FieldPath own = listing_of(market.profile, choice);
  own.emplace_back("group_size");
  if (choice.mode == Mode::single && locations.is_set(own)) return own;
  return levelled_field(market, "group_size");
}

Int search_budget(const Market& market) { return 20'000 + 250 * std::ssize(market.wares); }

std::vector<content::Finding> lint(const content::Document& document) {
  const Pack& pack = document.pack;
  const std::set<ProfileId> resting = resting_profiles(pack);
  std::vector<Market> markets;
  Findings findings(document.locations);
  CoreFinder cores;
  std::vector<Starved> starved;
  for (auto& [id, levels] : staged_markets(pack)) {
    const std::vector<std::vector<Choice>> live = lint_entries(levels, resting.contains(id), cores, findings);
    lint_brevity(levels, findings);
    for (std::size_t level = 0; level < levels.size(); ++level) {
      lint_arrivals(levels[level], live[level], findings);
      std::ranges::move(starved_choices(levels[level], live[level]), std::back_inserter(starved));
    }
    std::ranges::move(levels, std::back_inserter(markets));
  }
  report_starved(starved, findings);
  lint_unused(pack, markets, lint_templates(pack, findings), findings);
  lint_script(pack, findings);
  lint_ramp(pack, document.warnings, findings);
  return std::move(findings).in_order();
}

} // namespace muster::solver
