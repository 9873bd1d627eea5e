#include "findings.hpp"

#include <fmt/format.h>

namespace muster::solver {
namespace {

constexpr std::size_t most_shown = 4;

/// The first half of a note: what the group would need. The second half says what the obstacle allows.
std::string demand_words(Obstacle obstacle, Shortfall shortfall, std::string_view group, std::string_view at_least) {
  if (obstacle.type == Obstacle::Type::room)
    return fmt::format("{} takes {}{}, and ", group, at_least, counted(shortfall.needed, "slot"));
  if (obstacle.type != Obstacle::Type::ceiling && obstacle.type != Obstacle::Type::income) return "";
  return fmt::format("{} costs {}{}, and ", group, at_least, content::format_credits({shortfall.needed}));
}

} // namespace

std::string Findings::cite(const std::string& text, const FieldPath& field) const {
  return locations_.is_set(field) ? locations_.cite(text, field) : text;
}

void Findings::add(Finding finding, const Profile* profile, Demonstration demonstration) {
  if (finding.subjects.empty()) finding.subjects = content::names_in(finding.message);
  if (profile != nullptr) finding.subjects.push_back(profile->name);
  auto key = std::tuple(start_of(finding.span), finding.code, finding.message, finding.notes);
  const auto [place, is_new] = entries_.try_emplace(std::move(key), Entry{finding});
  Entry& entry = place->second;
  if (!is_new) entry.finding.other_cases.push_back(std::move(finding.subjects));
  if (demonstration.watcher && entry.demonstrations.size() < most_shown)
    entry.demonstrations.push_back(std::move(demonstration));
  if (profile != nullptr && (entry.profiles.empty() || entry.profiles.back() != profile->name)) {
    entry.profiles.emplace_back(profile->name);
  }
}

std::vector<Finding> Findings::in_order(const Pack& pack, const KeepRun& keep) && {
  std::map<std::string, std::size_t> played;
  std::vector<Finding> findings;
  findings.reserve(entries_.size());
  for (auto& [key, entry] : entries_) {
    if (!entry.profiles.empty()) {
      entry.finding.message +=
          fmt::format(" in profile{} {}", entry.profiles.size() > 1 ? "s" : "", some_of(entry.profiles));
    }
    const std::string& code = entry.finding.code;
    const std::size_t number = ++played[code];
    for (const Demonstration& demonstration : entry.demonstrations) {
      if (!keep || number > most_shown) break;
      const std::optional<engine::Script> run = play_scene(pack, demonstration.scene, demonstration.watcher);
      if (!run) continue;
      keep(entry.finding, number == 1 ? code : fmt::format("{}-{}", code, number), *run);
      break;
    }
    findings.push_back(std::move(entry.finding));
  }
  return findings;
}

void Tally::in_use(const FieldPath& field, const std::string& part) {
  used_.emplace(start_of(findings_.locations().find_key(field)), part);
}

void Tally::idle(const FieldPath& field, const std::string& message, const Advice& advice,
                 const std::vector<std::string>& subjects, const std::string& part) {
  const content::Span span = findings_.locations().find_key(field);
  const std::string note = advice.field.empty() ? advice.cause : findings_.cite(advice.cause, advice.field);
  const Finding first{code_, severity_, span, message, {note}, advice.help};
  Finding& finding = idle_.try_emplace({start_of(span), part}, first).first->second;
  std::ranges::copy(content::names_in(message), std::back_inserter(finding.subjects));
  std::ranges::copy(subjects, std::back_inserter(finding.subjects));
}

void Tally::report() {
  for (auto& [key, finding] : idle_) {
    if (!used_.contains(key)) findings_.add(std::move(finding));
  }
}

FieldPath item_named(const content::Locations& locations, const FieldPath& list, std::string_view name) {
  for (Int index = 0; locations.is_set(list / std::to_string(index)); ++index) {
    if (locations.text(list / std::to_string(index)) == name) return list / std::to_string(index);
  }
  return list;
}

std::string some_of(const std::vector<std::string_view>& names) {
  if (names.size() <= 4) return content::listed(names, "and");
  return fmt::format("{}, {}, {} and {} more", ticked(names[0]), ticked(names[1]), ticked(names[2]), names.size() - 3);
}

void shorten(std::vector<std::string>& notes, std::size_t most, std::string_view things) {
  if (notes.size() <= most + 1) return;
  const std::size_t left_out = notes.size() - most;
  notes.resize(most);
  notes.push_back(fmt::format("and {} more {}", left_out, things));
}

FieldPath listing_of(const Profile& profile, Choice choice) {
  return {"profiles", profile.name, choice.mode == Mode::premade ? "templates" : "pool", std::to_string(choice.index)};
}

FieldPath size_field_of(const ProfileModel& model, const content::Locations& locations, Choice choice) {
  if (choice.mode == Mode::premade) return {"templates", name_of_choice(model.pack, model.profile, choice), "members"};
  FieldPath own = listing_of(model.profile, choice);
  own.emplace_back("group_size");
  if (choice.mode == Mode::single && locations.is_set(own)) return own;
  return levelled_field(model, "group_size");
}

void explain(Finding& finding, const ProfileModel& model, const Obstacles& obstacles, const Findings& findings,
             std::string_view group, std::string_view at_least) {
  constexpr std::size_t most_notes = 8;
  std::vector<std::string> notes;
  for (auto entry = obstacles.rbegin(); entry != obstacles.rend() && notes.size() <= most_notes; ++entry) {
    const Advice advice = advice_on(model, entry->first, entry->second);
    notes.push_back(
        findings.cite(demand_words(entry->first, entry->second, group, at_least) + advice.cause, advice.field));
    if (finding.help.empty()) finding.help = advice.help;
  }
  notes.resize(obstacles.size()); // the rest are only counted
  shorten(notes, most_notes, "fields");
  std::ranges::move(notes, std::back_inserter(finding.notes));
}

} // namespace muster::solver
