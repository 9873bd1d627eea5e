#include "page.hpp"

#include "about.hpp"
#include "film.hpp"
#include "web.hpp"

#include <algorithm>

namespace muster::page {
namespace {

constexpr std::size_t most_marks = 32;

} // namespace

struct Recorder::State {
  const Pack& pack;
  Notes notes;
  Film film;
  Int unfilmed = 1; ///< lines since the last frame; the header is one
  bool pin = false; ///< the line last recorded has a mark
};

Recorder::Recorder(const Pack& pack)
    : state_(std::make_unique<State>(State{pack, {opening_scene(pack), {engine::Storyteller(pack)}}})) {}

Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

void Recorder::record(const engine::Line& line, std::optional<Int> number) {
  auto& [pack, notes, film, unfilmed, pin] = *state_;
  // A line is filmed when the next one comes: only then is it known to end a tick, or to have a mark.
  if (pin || frame_due(film, unfilmed, std::holds_alternative<input::Advance>(line.in.action))) {
    Frame frame = frame_of(notes.scene, pack);
    frame.pinned = pin;
    add_frame(film, std::move(frame));
    restart_peaks(notes.scene.figures);
    unfilmed = 0;
    pin = false;
  }
  ++unfilmed;
  count(notes.tally, notes.scene, line);
  follow(notes.scene, pack, line, number.value_or(notes.scene.figures.line + 1));
  write_up(notes.journal, line, notes.scene);
}

void Recorder::mark(Mark mark) {
  std::vector<MarkedLine>& marks = state_->notes.marks;
  const auto same = [&](const MarkedLine& earlier) { return earlier.mark.id == mark.id; };
  if (marks.size() == most_marks || std::ranges::any_of(marks, same)) return;
  marks.push_back({state_->notes.scene.figures.line, std::move(mark)});
  state_->pin = true;
}

std::string Recorder::html(const Extras& extras) const {
  Film film = state_->film;
  add_frame(film, frame_of(state_->notes.scene, state_->pack));

  // From the last slot to the first, so that no name from the pack is ever searched for one.
  std::string page = web_markup();
  const auto fill = [&page](std::string_view slot, const std::string& text) {
    page.replace(page.find(slot), slot.size(), text);
  };
  fill("{{script}}", web_script());
  fill("{{film}}", film_json(std::move(film)));
  fill("{{about}}", about_json(state_->pack, state_->notes, extras));
  fill("{{style}}", web_style());
  return page;
}

} // namespace muster::page
