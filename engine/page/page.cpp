#include "page.hpp"

namespace muster::page {

struct Recorder::State {
  const Pack* pack = nullptr;
  Int lines = 0;
  std::vector<Mark> marks;
};

Recorder::Recorder(const Pack& pack) : state_(std::make_unique<State>(State{.pack = &pack})) {}
Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

void Recorder::record(const engine::Line& /*line*/) { ++state_->lines; }

void Recorder::mark(Mark mark) { state_->marks.push_back(std::move(mark)); }

std::string Recorder::html(const Extras& /*extras*/) const {
  return "<!doctype html><title>Muster</title><p>" + std::to_string(state_->lines) + " lines. Nothing is drawn yet.\n";
}

} // namespace muster::page
