// `suspicious`: legal, and likely a slip.
#include "passes.hpp"

#include <fmt/format.h>

#include <cctype>

namespace muster::solver {
namespace {

void suspect(Findings& findings, const FieldPath& field, std::string message, std::string note, std::string help) {
  findings.add({"suspicious",
                Severity::warning,
                findings.locations().find(field),
                std::move(message),
                {std::move(note)},
                std::move(help),
                {field[1]}});
}

/// The same but for case, or one letter apart. Short words and numbered ones are too often meant.
bool is_a_slip_for(std::string word, std::string meant) {
  for (std::string* text : {&word, &meant})
    std::ranges::transform(*text, text->begin(),
                           [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
  if (word == meant) return true;
  if (meant.size() < 4) return false;
  const auto [mine, theirs] = std::ranges::mismatch(word, meant);
  std::string rest(mine, word.end());
  std::string other(theirs, meant.end());
  while (!rest.empty() && !other.empty() && rest.back() == other.back()) {
    rest.pop_back();
    other.pop_back();
  }
  const bool swapped = rest.size() == 2 && other == std::string(rest.rbegin(), rest.rend());
  return (swapped || std::max(rest.size(), other.size()) == 1) &&
         (rest + other).find_first_of("0123456789") == std::string::npos;
}

std::set<std::string> labels_that_rules_use(const content::Document& document) {
  const Pack& pack = document.pack;
  std::vector<LabelId> used;
  for (const MaxAlive& rule : pack.population.max_alive) used.push_back(rule.label);
  for (const Exclusion& rule : pack.exclude) used.insert(used.end(), {rule.first, rule.second});
  for (const Preference& rule : pack.prefer) used.insert(used.end(), {rule.given, rule.then});
  for (const Profile& profile : pack.profiles) {
    for (const Promote& row : profile.promote) used.push_back(row.tier);
  }
  for (const content::Expectation& expected : document.expectations)
    std::ranges::copy(labels_of(expected.question), std::back_inserter(used));
  for (const content::ExpectedChance& expected : document.chances) {
    if (expected.question.of) used.push_back(*expected.question.of);
  }
  std::set<std::string> names;
  for (const LabelId label : used) names.insert(pack.labels[label].name);
  return names;
}

void lint_labels(const content::Document& document, Findings& findings) {
  const Pack& pack = document.pack;
  const std::set<std::string> used = labels_that_rules_use(document);
  std::map<std::string, std::optional<std::string>> meant_by; // each word is looked up once
  const auto meant_for = [&](const std::string& word) {
    const auto [entry, is_new] = meant_by.try_emplace(word);
    const auto near =
        is_new && !used.contains(word)
            ? std::ranges::find_if(used, [&](const std::string& name) { return is_a_slip_for(word, name); })
            : used.end();
    if (near != used.end()) entry->second = *near;
    return entry->second;
  };
  for (const Kind& kind : pack.kinds) {
    const FieldPath row{"enemies", kind.name};
    std::vector<FieldPath> fields{row / "tier", row / "role"};
    for (Int tag = 0; findings.locations().is_set(row / "tags" / std::to_string(tag)); ++tag)
      fields.push_back(row / "tags" / std::to_string(tag));
    for (const FieldPath& field : fields) {
      const std::string word(findings.locations().text(field));
      std::optional<std::string> meant = word.empty() ? std::nullopt : meant_for(word);
      // The squad rules read the tier `elite`.
      if (!meant && field.back() == "tier" && !kind.elite && !used.contains(word) && is_a_slip_for(word, "elite"))
        meant = "elite";
      const auto is_meant = [&](LabelId label) { return pack.labels[label].name == meant; };
      if (!meant || std::ranges::any_of(kind.labels, is_meant)) continue;
      suspect(findings, field,
              fmt::format("{} is not {}, so the rules on {} pass it by", ticked(word), ticked(*meant), ticked(*meant)),
              "labels must match exactly, and no rule uses this one",
              fmt::format("write {}, or a name that is less like it", ticked(*meant)));
    }
  }
}

constexpr Int usual_cooldown_ms = 30'000;

void lint_time(const FieldPath& field, Int usual_ms, Findings& findings) {
  for (const FieldPath& one : {field, field / "1"}) {
    const auto time = content::parse_decimal(findings.locations().text(one));
    if (!time || time->thousandths < 100 * usual_ms) continue;
    suspect(findings, one,
            fmt::format("{} is {} s", ticked(field.back()), content::format_thousandths(time->thousandths)),
            fmt::format("that is 100 times the usual {} s, or more", content::format_thousandths(usual_ms)),
            "times are in seconds, not milliseconds");
  }
}

void lint_profile_times(const Pack& pack, const Profile& profile, Findings& findings) {
  const FieldPath row{"profiles", profile.name};
  using Usual = std::pair<const char*, Int>;
  for (const auto& [name, usual] :
       {Usual{"cadence_s", 5000}, {"patience_s", 25'000}, {"rest_s", 20'000}, {"after_purchase_s", 5000}})
    lint_time(row / name, usual, findings);
  for (std::size_t index = 0; index < profile.by_players.size(); ++index)
    lint_time(row / "by_players" / std::to_string(index) / "cadence_s", 5000, findings);
  for (const DifficultyOverrides& own : profile.by_difficulty)
    lint_time(row / "by_difficulty" / pack.difficulties[own.difficulty].name / "cadence_s", 5000, findings);
  for (std::size_t index = 0; index < profile.next.size(); ++index)
    lint_time(row / "next" / std::to_string(index) / "after_s", 100'000, findings);
  for (std::size_t index = 0; index < profile.pool.size(); ++index) {
    const PoolEntry& entry = profile.pool[index];
    const auto field = [&] { return row / "pool" / std::to_string(index); };
    if (entry.when.time.min > Millis{0}) lint_time(field() / "when" / "from_s", 100'000, findings);
    if (entry.when.stage_time.min > Millis{0}) lint_time(field() / "when" / "stage_from_s", 100'000, findings);
    if (entry.ration) lint_time(field() / "cooldown_s", usual_cooldown_ms, findings);
  }
}

void lint_times(const Pack& pack, Findings& findings) {
  using Usual = std::pair<const char*, Int>;
  for (const auto& [name, usual] : {Usual{"stagger_s", 300}, {"expiry_s", 5000}, {"reaction_s", 1200}})
    lint_time({"arrival", name}, usual, findings);
  for (const auto& [name, usual] : {Usual{"sight_s", 250}, {"memory_s", 6000}, {"report_s", 500}, {"refresh_s", 5000}})
    lint_time({"squads", name}, usual, findings);
  for (const Kind& kind : pack.kinds) lint_time({"enemies", kind.name, "reaction_s"}, 1200, findings);
  for (const Cue& cue : pack.cues) lint_time({"cues", cue.name, "at_s"}, 100'000, findings);
  for (const Template& group : pack.templates)
    lint_time({"templates", group.name, "cooldown_s"}, usual_cooldown_ms, findings);
  for (const StageId id : pack.stages.ids()) {
    lint_time(stage_field(id) / "boss" / "entry_burst" / "window_s", 5000, findings);
    for (std::size_t index = 0; index < pack.stages[id].encounters.size(); ++index) {
      lint_time(encounter_field(id, index) / "at_s", 100'000, findings);
      lint_time(encounter_field(id, index) / "for_s", 60'000, findings);
    }
  }
  for (const Profile& profile : pack.profiles) lint_profile_times(pack, profile, findings);
}

/// A table that climbs to 100 by small steps is meant.
void lint_factors(const FieldPath& field, const std::vector<Factor>& factors, Findings& findings) {
  Factor before = unit_factor;
  for (const Factor factor : factors) {
    if (factor >= unit_factor * 100 && factor >= before * 20)
      return suspect(findings, field, fmt::format("this multiplies by {}", content::format_thousandths(factor.value)),
                     "a factor of 1 leaves a figure as it is", "write 1.5 for 150%");
    before = greatest(factor, unit_factor);
  }
}

void lint_scales(const Pack& pack, const Profile& profile, Findings& findings) {
  const FieldPath field{"profiles", profile.name, "scale"};
  const Scale& scale = profile.scale;
  if (std::ssize(scale.players) > pack.max_players) {
    suspect(
        findings, field / "players",
        fmt::format("`scale.players` has {} rows for {}", scale.players.size(), counted(pack.max_players, "player")),
        "a decimal comma makes two rows of one",
        "write decimals with a point, remove the extra rows, or raise `max_players`");
  }
  if (std::ssize(profile.by_players) > pack.max_players) {
    suspect(
        findings, {"profiles", profile.name, "by_players"},
        fmt::format("`by_players` has {} rows for {}", profile.by_players.size(), counted(pack.max_players, "player")),
        "the first row is for one player, and the extra rows are never used",
        "remove the extra rows, or raise `max_players`");
  }
  const auto values = [](const auto& rows, auto member) {
    std::vector<Factor> factors(rows.size());
    std::ranges::transform(rows, factors.begin(), member);
    return factors;
  };
  lint_factors(field / "time", values(scale.time, &TimeRow::factor), findings);
  lint_factors(field / "stage", scale.stage, findings);
  lint_factors(field / "players", scale.players, findings);
  lint_factors(field / "difficulty", scale.difficulty, findings);
  for (const MeterScale& steps : scale.meters)
    lint_factors(field / "meters", values(steps.rows, &MeterScale::Row::value), findings);
  for (const MeterScale& steps : profile.cadence_scale)
    lint_factors({"profiles", profile.name, "cadence_scale"}, values(steps.rows, &MeterScale::Row::value), findings);
}

/// An empty `scale` drops them all on purpose.
void lint_dropped_tables(const Profile& profile, Findings& findings) {
  const content::Locations& locations = findings.locations();
  const std::string parent(locations.text({"profiles", profile.name, "extends"}));
  const FieldPath field{"profiles", profile.name, "scale"};
  std::vector<std::string_view> dropped;
  bool sets_any = false;
  for (const char* table : {"time", "stage", "players", "difficulty", "meters", "coefficient"}) {
    sets_any = sets_any || locations.is_set(field / table);
    if (!locations.is_set(field / table) && locations.is_set({"profiles", parent, "scale", table}))
      dropped.emplace_back(table);
  }
  if (parent.empty() || !sets_any || dropped.empty()) return;
  suspect(findings, field,
          fmt::format("this `scale` drops {}, which {} has", content::listed(dropped, "and"), ticked(parent)),
          "a field that is written replaces the inherited one whole",
          "copy those tables here; to drop one on purpose, give it factors of 1");
}

} // namespace

void lint_suspicious(const content::Document& document, Findings& findings) {
  const Pack& pack = document.pack;
  lint_labels(document, findings);
  lint_times(pack, findings);
  for (std::size_t index = 0; index < pack.prefer.size(); ++index)
    lint_factors({"compatibility", "prefer", std::to_string(index), "factor"}, {pack.prefer[index].factor}, findings);
  for (const Profile& profile : pack.profiles) {
    lint_scales(pack, profile, findings);
    lint_dropped_tables(profile, findings);
  }
}

} // namespace muster::solver
