#include "page.hpp"

#include "web.hpp"

#include <algorithm>

namespace muster::page {

Recorder::Recorder(const Pack& pack, DifficultyId difficulty)
    : pack_(pack), notes_{opening_scene(pack, difficulty), {engine::Describer(pack)}} {}

void Recorder::record(const engine::Line& line, std::optional<Int> number) {
  const Figures& figures = notes_.scene.figures;
  // A line's frame is taken when the next line arrives: only then do we know whether it ends a tick or has a mark.
  if (pin_ || frame_due(recording_, lines_since_frame_, std::holds_alternative<input::Advance>(line.in.action))) {
    Frame frame = frame_of(notes_.scene, pack_);
    frame.pinned = pin_;
    add_frame(recording_, std::move(frame));
    forget_peaks(notes_.scene);
    lines_since_frame_ = 0;
    pin_ = false;
  }
  ++lines_since_frame_;
  count(notes_.counts, notes_.scene, line);
  follow(notes_.scene, pack_, line, number.value_or(figures.line + 1));
  log_line(notes_.log, pack_, line, notes_.scene);
}

void Recorder::mark(Mark mark) {
  constexpr std::size_t most_marks = 32;
  if (notes_.marks.size() == most_marks || std::ranges::count(notes_.marks, mark.id, &Mark::id) > 0) return;
  mark.line = notes_.scene.figures.line;
  notes_.marks.push_back(std::move(mark));
  pin_ = true;
}

std::string Recorder::html(const Extras& extras) const {
  Recording recording = recording_;
  add_frame(recording, frame_of(notes_.scene, pack_));

  // Fill the placeholders from last to first, so that text from the pack is never searched for a placeholder.
  std::string page = web_markup();
  const auto fill = [&page](std::string_view slot, const std::string& text) {
    page.replace(page.find(slot), slot.size(), text);
  };
  fill("{{script}}", web_script());
  fill("{{recording}}", recording_json(std::move(recording)));
  fill("{{about}}", about_json(pack_, notes_, extras));
  fill("{{style}}", web_style());
  return page;
}

} // namespace muster::page
