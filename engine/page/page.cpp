#include "page.hpp"

#include "about.hpp"
#include "recording.hpp"
#include "web.hpp"

#include <algorithm>

namespace muster::page {
namespace {

constexpr std::size_t most_marks = 32;

} // namespace

struct Recorder::State {
  const Pack& pack;
  Notes notes;
  Recording recording;
  Int lines_since_frame = 1; ///< lines since the last frame; the header is one
  bool pin = false;          ///< the line last recorded has a mark
};

Recorder::Recorder(const Pack& pack)
    : state_(std::make_unique<State>(State{pack, {opening_scene(pack), {engine::Describer(pack)}}})) {}

Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

void Recorder::record(const engine::Line& line, std::optional<Int> number) {
  auto& [pack, notes, recording, lines_since_frame, pin] = *state_;
  // A line's frame is taken when the next line arrives: only then do we know whether it ends a tick or has a mark.
  if (pin || frame_due(recording, lines_since_frame, std::holds_alternative<input::Advance>(line.in.action))) {
    Frame frame = frame_of(notes.scene, pack);
    frame.pinned = pin;
    add_frame(recording, std::move(frame));
    restart_peaks(notes.scene.figures);
    lines_since_frame = 0;
    pin = false;
  }
  ++lines_since_frame;
  count(notes.counts, notes.scene, line);
  follow(notes.scene, pack, line, number.value_or(notes.scene.figures.line + 1));
  log_line(notes.log, line, notes.scene);
}

void Recorder::mark(Mark mark) {
  std::vector<MarkedLine>& marks = state_->notes.marks;
  const auto same = [&](const MarkedLine& earlier) { return earlier.mark.id == mark.id; };
  if (marks.size() == most_marks || std::ranges::any_of(marks, same)) return;
  marks.push_back({state_->notes.scene.figures.line, std::move(mark)});
  state_->pin = true;
}

std::string Recorder::html(const Extras& extras) const {
  Recording recording = state_->recording;
  add_frame(recording, frame_of(state_->notes.scene, state_->pack));

  // Fill the placeholders from last to first, so that text from the pack is never searched for a placeholder.
  std::string page = web_markup();
  const auto fill = [&page](std::string_view slot, const std::string& text) {
    page.replace(page.find(slot), slot.size(), text);
  };
  fill("{{script}}", web_script());
  fill("{{recording}}", recording_json(std::move(recording)));
  fill("{{about}}", about_json(state_->pack, state_->notes, extras));
  fill("{{style}}", web_style());
  return page;
}

} // namespace muster::page
