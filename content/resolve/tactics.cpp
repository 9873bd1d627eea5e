#include "tactics.hpp"

#include "content/text.hpp"

namespace muster::content::resolve {
namespace {

template <class T, class Read>
std::optional<Steps<T>> read_by_meter(const Value& written, T usual, Read read, const Source& source) {
  const Value& name = written["meter"];
  const std::optional<MeterId> meter = source.named<MeterId>(Subject::meter, name);
  if (!meter) return std::nullopt;
  if (source.root["meters"][name.text]["kills"].usable()) {
    source.report.add(Fault::out_of_range, name.span, "kills feed " + ticked(name.text) + ", so squads may not read it",
                      {"a kill's score tells how far away an unseen player stands", "use a meter without `kills`"});
  }
  return read_steps<T>(*meter, written["rows"], usual, read, source.report);
}

std::vector<Skill> read_skills(const Value& table, const Source& source) {
  std::vector<Skill> skills;
  for (const std::string_view difficulty : source.rosters[Subject::difficulty].names) {
    const Value& skill = table[difficulty];
    skills.push_back({number(skill["decision_s"], Millis{500}), number<Factor>(skill["traps"])});
  }
  return skills;
}

Command read_command(const Value& written, const Source& source) {
  const auto difficulty = [&](const Value& name) {
    return source.named<DifficultyId>(Subject::difficulty, name).value_or(DifficultyId{});
  };
  const auto length = [](const Value& value) { return number<Length>(value); };
  return {.skills = read_skills(written["skills"], source),
          .skill_by_meter = read_by_meter<DifficultyId>(written["skill_by"], DifficultyId{-1}, difficulty, source),
          .engage = length(written["engage_m"]),
          .retreat_ratio = number<Factor>(written["retreat_ratio"]),
          .retreat = length(written["retreat_m"]),
          .regroup = length(written["regroup_m"]),
          .scattered = number<Factor>(written["scattered"]),
          .explore = length(written["explore_m"]),
          .explore_time = number<Millis>(written["explore_s"]),
          .bait_from = number(written["bait_from"]),
          .bait_share = number<Factor>(written["bait_share"]),
          .trap = length(written["trap_m"]),
          .trap_time = number<Millis>(written["trap_s"]),
          .order_time = number<Millis>(written["order_s"]),
          .spacing = length(written["spacing_m"]),
          .spacing_by_meter =
              read_by_meter<Length>(written["spacing_by"], length(written["spacing_m"]), length, source)};
}

std::vector<TimetableRow> read_timetable(const Value& list, Report& report) {
  std::vector<TimetableRow> rows;
  for (const Value* item : list.items()) {
    const Value& from = (*item)["from_stage"];
    if (from.usable() && !rows.empty() && from.number <= rows.back().from_stage) {
      report.add(Fault::out_of_range, from.written ? from.span : item->span, "the timetable's `from_stage` must rise",
                 {.note = "the row before starts at stage " + std::to_string(rows.back().from_stage)});
    }
    TimetableRow& row = rows.emplace_back(TimetableRow{number(from), {}});
    for (const Value* period : (*item)["periods_s"].items()) row.periods.push_back(number<Millis>(*period));
  }
  return rows;
}

} // namespace

Tactics read_tactics(const Source& source) {
  const Value& written = source.root["tactics"];
  Tactics tactics{.timetable = read_timetable(written["timetable"], source.report)};
  if (written["command"].usable()) tactics.command = read_command(written["command"], source);
  return tactics;
}

} // namespace muster::content::resolve
