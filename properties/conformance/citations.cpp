#include "citations.hpp"

#include "engine/trace/fields.hpp"
#include "symptoms.hpp"

#include <algorithm>
#include <set>

namespace muster::conformance {
namespace {

static_assert(rules_of_inputs.size() == engine::input_types.size());
static_assert(addition_symptoms.size() == names(Addition{}).size());

constexpr std::size_t most_rules = 6;
constexpr std::size_t most_additions = 3;

using Clues = std::set<std::string, std::less<>>;
using Rules = std::vector<std::string>;

std::vector<std::string_view> parted(std::string_view list, char by = ' ') {
  std::vector<std::string_view> all;
  while (!list.empty())
    list.remove_prefix(std::min(all.emplace_back(list.substr(0, list.find(by))).size() + 1, list.size()));
  return all;
}

bool has_word(std::string_view list, std::string_view word) { return std::ranges::count(parted(list), word) > 0; }

void add_clues_of_pack(Clues& clues, const Pack& pack) {
  const auto any_profile = [&](auto test) { return std::ranges::any_of(pack.profiles, test); };
  if (!pack.exclude.empty()) clues.emplace("pack:exclude");
  if (any_profile([](const Profile& one) { return !one.categories.empty(); })) clues.emplace("pack:categories");
  if (any_profile([](const Profile& one) { return !one.levels.empty(); })) clues.emplace("pack:levels");
  if (any_profile([](const Profile& one) { return !one.scale.meters.empty() || !one.cadence_scale.empty(); }))
    clues.emplace("pack:meters");
  if (std::ranges::any_of(pack.roles, [](const Role& role) { return role.target != Targeting::direct; }))
    clues.emplace("pack:targets");
}

void add_clues_of_line(Clues& clues, const engine::Line& line) {
  if (const auto* party = std::get_if<input::Party>(&line.in.action)) {
    if (clues.contains("after:party")) clues.emplace("after:new_party");
    if (std::ranges::none_of(party->players, &Player::alive)) clues.emplace("after:wipe");
    if (!clues.contains("after:party") && clues.contains("after:start_stage")) clues.emplace("after:wipe");
    if (party->players.size() > 1) clues.emplace("after:areas");
  }
  if (line.in.rolls) clues.emplace("after:rolls");
  clues.emplace("after:" + std::string(engine::input_types[line.in.action.index()]));
  for (const Event& event : line.out) {
    clues.emplace("after:" + std::string(engine::event_types[event.index()]));
    const auto* request = std::get_if<event::PlacementRequested>(&event);
    const auto* squad = std::get_if<event::SquadChanged>(&event);
    if (request != nullptr && request->anchor) clues.emplace("after:anchor");
    if (squad != nullptr && squad->state == SquadState::setting_trap) clues.emplace("after:trap");
  }
}

Clues clues_of(const Play& play) {
  Clues clues;
  add_clues_of_pack(clues, play.content->pack);
  engine::Run run(play.content->pack, play.script.seed, play.script.difficulty);
  engine::Line line;
  for (const Input& input : play.script.inputs) add_clues_of_line(clues, line = run.play(input));
  clues.emplace("on:" + std::string(engine::input_types[line.in.action.index()]));
  for (const Event& event : line.out) clues.emplace("with:" + std::string(engine::event_types[event.index()]));
  return clues;
}

void cite(Rules& rules, std::string_view rule) {
  if (std::ranges::count(rules, rule) == 0) rules.emplace_back(rule);
}

void cite_symptoms(Rules& rules, const Subject& subject, Clues clues) {
  clues.insert(subject.keys.begin(), subject.keys.end());
  const auto is_there = [&](std::string_view alternatives) {
    return std::ranges::any_of(parted(alternatives, '|'), [&](std::string_view clue) { return clues.contains(clue); });
  };
  for (const Symptom& symptom : symptoms) {
    if (!has_word(symptom.subjects, subject.name) || !std::ranges::all_of(parted(symptom.clues), is_there)) continue;
    for (const std::string_view rule : parted(symptom.rules)) cite(rules, rule);
  }
}

/// Puts before `rules` the additions that bring what differs or that the vector is about, and after them some others
/// that can change it.
Rules with_additions(const Rules& rules, const Difference& difference, const Additions& additions,
                     const Rules& of_vector) {
  Rules first;
  Rules last;
  for (const Addition addition : additions) {
    const AdditionSymptom& row = addition_symptoms.at(index_of(addition));
    const std::string rule = "ADD-" + std::to_string(index_of(addition) + 1);
    for (const Subject& subject : difference.subjects) {
      const auto is_own = [&](std::string_view word) { return has_word(row.own, word); };
      const bool changes_it = has_word(row.changes, subject.name);
      if (is_own(subject.name) || std::ranges::any_of(subject.keys, is_own) ||
          (changes_it && std::ranges::count(of_vector, rule) > 0)) {
        cite(first, rule);
      } else if (changes_it && last.size() < most_additions) {
        cite(last, rule);
      }
    }
  }
  std::ranges::stable_partition(first,
                                [&](const std::string& rule) { return !of_vector.empty() && rule == of_vector[0]; });
  for (const std::string& rule : rules) cite(first, rule);
  for (const std::string& rule : last) cite(first, rule);
  return first;
}

std::vector<Citation> citations_of(const Rules& rules) {
  std::vector<Citation> all;
  std::ranges::transform(rules, std::back_inserter(all), citation_of);
  return all;
}

} // namespace

std::vector<Citation> rules_for(const Difference& difference, const Play& play,
                                const std::vector<std::string_view>& of_vector) {
  if (play.script.inputs.empty()) return {};
  const std::string_view of_input = rules_of_inputs[play.script.inputs.back().action.index()];
  const Clues clues = clues_of(play);
  const Rules tested(of_vector.begin(), of_vector.end());
  Rules rules;
  const auto* advance = std::get_if<input::Advance>(&play.script.inputs.back().action);
  if (advance != nullptr && advance->ms == Millis{0}) return citations_of({std::string(of_input)});
  // If one side ignores the input, what the other side does with it is beside the point.
  const auto ignored = std::ranges::find(difference.subjects, "ignored", &Subject::name);
  for (const Subject& subject : difference.subjects) {
    if (ignored == difference.subjects.end() || &subject == &*ignored) cite_symptoms(rules, subject, clues);
  }
  if (rules.empty()) rules = {std::string(of_input)};
  std::ranges::stable_partition(rules, [&](const std::string& rule) { return std::ranges::count(tested, rule) > 0; });
  rules.resize(std::min(rules.size(), most_rules));
  const bool is_of_the_input = ignored != difference.subjects.end() && rules.front() == of_input;
  return citations_of(is_of_the_input ? rules
                                      : with_additions(rules, difference, additions_of(play.content->pack), tested));
}

std::vector<Citation> rules_for(const Sample& sample) {
  if (sample.draw == Draw::weighted) return citations_of({"RND-6"});
  if (sample.draw == Draw::range) return citations_of({"RND-5"});
  return citations_of(sample.starts > 0 ? Rules{"RND-4", "RND-3"} : Rules{"RND-1", "RND-2"});
}

} // namespace muster::conformance
