#include "monitors.hpp"

#include "hearing.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

struct Counts {
  Int alive = 0;
  Int pending = 0;

  bool operator==(const Counts&) const = default;
};

Counts counts_of(const World& world) { return {alive(world), std::ssize(world.queue)}; }

void judge(Hearing& hearing, const event::Ignored& /*ignored*/) {
  if (hearing.line.out.size() > 1) breach(hearing, Guarantee::stale_inputs, "an ignored input has other events too");
}

// What a squad makes of these is its own affair, as long as it goes by what it knows.
void expect(Hearing& /*hearing*/, const input::Order& /*order*/) {}
void expect(Hearing& /*hearing*/, const input::Stance& /*stance*/) {}

/// Only a line that adds to a crowd breaks the cap, not each one that it lasts through.
void judge_cap(Hearing& hearing, Counts before) {
  const Counts now = counts_of(hearing.world);
  const Int cap = hearing.pack.population.hard_cap;
  if (now.alive + now.pending <= std::max(cap, before.alive + before.pending)) return;
  breach(hearing, Guarantee::hard_cap, "{} living and {} pending enemies exceed the hard cap of {}", now.alive,
         now.pending, cap);
}

/// Gives how far the line's totals are from the books. A miscount is a breach when it appears or changes.
Counts judge_totals(Hearing& hearing, Counts last_error) {
  const Counts books = counts_of(hearing.world);
  const engine::Totals& totals = hearing.line.totals;
  const Counts error{std::max<Int>(totals.alive, -1) - books.alive, std::max<Int>(totals.pending, -1) - books.pending};
  if (error != Counts{} && error != last_error) {
    breach(hearing, Guarantee::hard_cap, "{} living and {} pending are counted where the events come to {} and {}",
           totals.alive, totals.pending, books.alive, books.pending);
  }
  return error;
}

} // namespace

struct Monitors::State {
  World world;
  Coverage coverage;
  Counts miscount;
  Conceded conceded;
};

Monitors::Monitors(const Pack& pack, DifficultyId difficulty)
    : state_(std::make_unique<State>(State{first_world(pack, difficulty)})) {}

Monitors::Monitors(Monitors&& other) noexcept = default;
Monitors& Monitors::operator=(Monitors&& other) noexcept = default;
Monitors::~Monitors() = default;

std::vector<Breach> Monitors::watch(const engine::Line& line) {
  World& world = state_->world;
  Hearing hearing{*world.pack, world, state_->coverage, state_->conceded, line};
  state_->conceded.in_this_line.clear();
  const Counts before = counts_of(world);

  if (admit(hearing)) std::visit([&](const auto& action) { expect(hearing, action); }, line.in.action);
  for (const Event& event : line.out) std::visit([&](const auto& one) { judge(hearing, one); }, event);

  judge_cap(hearing, before);
  close_population(hearing);
  close_meters(hearing);
  close_schedule(hearing);
  close_cues(hearing);
  close_arrival(hearing);
  close_bank(hearing);
  close_reports(hearing);
  close_intents(hearing);
  close_attack(hearing);
  state_->miscount = judge_totals(hearing, state_->miscount);
  return std::move(hearing.breaches);
}

const std::vector<Breach>& Monitors::conceded() const { return state_->conceded.in_this_line; }

const Coverage& Monitors::coverage() const { return state_->coverage; }

const World& Monitors::world() const { return state_->world; }

std::optional<std::size_t> first_breach(const Pack& pack, const engine::Script& script, Guarantee guarantee) {
  engine::Run run(pack, script.seed, script.difficulty);
  Monitors monitors(pack, script.difficulty);
  for (std::size_t index = 0; index < script.inputs.size(); ++index) {
    const auto shows = [&](const std::vector<Breach>& found) {
      return std::ranges::count(found, guarantee, &Breach::guarantee) > 0;
    };
    if (shows(monitors.watch(run.play(script.inputs[index]))) || shows(monitors.conceded())) return index;
  }
  return std::nullopt;
}

} // namespace muster::properties
