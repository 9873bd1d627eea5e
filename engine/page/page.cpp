#include "page.hpp"

#include "web.hpp"

#include <algorithm>

namespace muster::page {
namespace {

/// Fill a page's slots from last to first, so that text from the pack is never searched for a slot.
void fill_slot(std::string& page, std::string_view slot, const std::string& text) {
  page.replace(page.find(slot), slot.size(), text);
}

} // namespace

Recorder::Recorder(const Pack& pack, DifficultyId difficulty)
    : pack_(pack), notes_{opening_scene(pack, difficulty), {engine::Describer(pack)}} {}

void Recorder::record(const engine::Line& line, std::optional<Int> number) {
  const Figures& figures = notes_.scene.figures;
  // A line's frame is taken when the next line arrives: only then do we know whether it ends a tick or has a mark.
  if (frame_due(recording_, notes_.scene.rank, lines_since_frame_,
                std::holds_alternative<input::Advance>(line.in.action))) {
    add_frame(recording_, frame_of(notes_.scene, pack_));
    forget_peaks(notes_.scene);
    lines_since_frame_ = 0;
  }
  ++lines_since_frame_;
  count(notes_.counts, notes_.scene, line);
  follow(notes_.scene, pack_, line, number.value_or(figures.line + 1));
  log_line(notes_.log, pack_, line, notes_.scene);
}

void Recorder::mark(Mark mark) {
  constexpr std::size_t most_marks = 32;
  if (notes_.marks.size() == most_marks || std::ranges::count(notes_.marks, mark.id, &Mark::id) > 0) return;
  if (mark.line == 0) mark.line = notes_.scene.figures.line;
  notes_.marks.push_back(std::move(mark));
  notes_.scene.rank = Rank::mark;
}

std::string Recorder::html(const Extras& extras) const {
  Recording recording = recording_;
  add_frame(recording, frame_of(notes_.scene, pack_));

  std::string page = web_markup();
  fill_slot(page, "{{script}}", web_shared_script() + web_script());
  fill_slot(page, "{{recording}}", recording_json(std::move(recording)));
  fill_slot(page, "{{about}}", about_json(pack_, notes_, extras));
  fill_slot(page, "{{style}}", web_style());
  return page;
}

std::string matches_html(const std::string& title, const std::vector<ManyMatches>& sections,
                         const std::vector<TextTable>& tables) {
  std::string page = web_matches_markup();
  fill_slot(page, "{{script}}", web_shared_script() + web_matches_script());
  fill_slot(page, "{{about}}", report_json(title, sections, tables));
  fill_slot(page, "{{style}}", web_style());
  return page;
}

} // namespace muster::page
