// The defaults and checks of `tactics`.
#include "content/text.hpp"
#include "fill.hpp"

namespace muster::content::resolve {
namespace {

template <class T>
void finish_by_meter(std::optional<Steps<T>>& steps, const Value& written, T below, const Source& source) {
  const Value& name = written["meter"];
  if (!name.usable()) return;
  if (source.root["meters"][name.text]["kills"].usable()) {
    source.report.add(Fault::out_of_range, name.span, "kills feed " + ticked(name.text) + ", so squads may not read it",
                      {"a kill's score tells how far away an unseen player stands", "use a meter without `kills`"});
  }
  finish_steps(*steps, written["rows"], below, source.report);
}

} // namespace

void finish(Command& command, const Value& written, const Source& source) {
  for (const std::string_view difficulty : source.names[Subject::difficulty].names) {
    command.skills.push_back(filled(Skill{}, written["skills"][difficulty], source));
  }
  finish_by_meter(command.skill_by_meter, written["skill_by"], DifficultyId{-1}, source);
  finish_by_meter(command.spacing_by_meter, written["spacing_by"], command.spacing, source);
}

void finish(Tactics& tactics, const Value& written, const Source& source) {
  for (std::size_t index = 1; index < tactics.timetable.size(); ++index) {
    const Value& row = *written["timetable"].items()[index];
    const Value& from = row["from_stage"];
    const Int before = tactics.timetable[index - 1].from_stage;
    if (!from.usable() || from.number > before) continue;
    source.report.add(Fault::out_of_range, from.written ? from.span : row.span,
                      "the timetable's `from_stage` must rise",
                      {.note = "the row before starts at stage " + std::to_string(before)});
  }
}

} // namespace muster::content::resolve
