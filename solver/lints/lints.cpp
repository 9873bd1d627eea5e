#include "lints.hpp"

#include "content/text.hpp"
#include "passes.hpp"

#include <fmt/core.h>

#include <set>

namespace muster::solver {
namespace {

/// A profile that is only extended is judged through its heirs, which may supply what it lacks.
std::vector<Market> staged_markets(const Pack& pack) {
  std::map<ProfileId, std::vector<Boss>> staged; // each with the bosses that it serves
  std::set<ProfileId> peaceful;
  for (const Stage& stage : pack.stages) {
    peaceful.insert(stage.profile);
    if (stage.boss && stage.boss->after) peaceful.insert(*stage.boss->after);
    if (stage.boss) staged[stage.boss->profile].push_back(*stage.boss);
  }
  for (const ProfileId id : peaceful) staged[id].clear();
  std::vector<Market> markets;
  markets.reserve(staged.size());
  for (const auto& [id, bosses] : staged) {
    markets.push_back(market_of(pack, id, {}));
    if (!bosses.empty()) make_way_for(markets.back(), bosses);
  }
  return markets;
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
  return {"profiles", market.profile.name, "group_size"};
}

Int search_budget(const Market& market) { return 20'000 + 250 * std::ssize(market.wares); }

std::vector<content::Finding> lint(const content::Document& document) {
  const Pack& pack = document.pack;
  const std::vector<Market> markets = staged_markets(pack);
  Findings findings(document.locations);
  CoreFinder cores;
  std::vector<Starved> starved;
  for (const Market& market : markets) {
    const std::vector<Choice> live = lint_entries(market, cores, findings);
    lint_arrivals(market, live, findings);
    std::ranges::move(starved_choices(market, live), std::back_inserter(starved));
  }
  report_starved(starved, findings);
  lint_unused(pack, markets, lint_templates(pack, findings), findings);
  return std::move(findings).in_order();
}

} // namespace muster::solver
