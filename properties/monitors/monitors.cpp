#include "monitors.hpp"

#include "line_check.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

Headcount headcount_of(const World& world) { return {alive(world), std::ssize(world.queue)}; }

void judge(LineCheck& check, const event::Ignored& /*ignored*/) {
  if (check.line.out.size() > 1) breach(check, Guarantee::stale_inputs, "an ignored input has other events too");
}

// A squad may respond to these in any way, as long as its intents rest on what it knows.
void expect(LineCheck& /*check*/, const input::Order& /*order*/) {}
void expect(LineCheck& /*check*/, const input::Stance& /*stance*/) {}

/// Only a line that adds enemies beyond the cap is a breach, not each later line that stays beyond it.
void judge_cap(LineCheck& check, Headcount before) {
  const Headcount now = headcount_of(check.world);
  const Int cap = check.pack.population.hard_cap;
  if (now.alive + now.pending <= std::max(cap, before.alive + before.pending)) return;
  breach(check, Guarantee::hard_cap, "{} living and {} pending enemies exceed the hard cap of {}", now.alive,
         now.pending, cap);
}

/// Returns how far the line's totals are from the monitors' counts. A miscount is a breach when it appears or changes.
Headcount judge_totals(LineCheck& check, Headcount last_error) {
  const Headcount counted = headcount_of(check.world);
  const engine::Totals& totals = check.line.totals;
  const Headcount error{std::max<Int>(totals.alive, -1) - counted.alive,
                        std::max<Int>(totals.pending, -1) - counted.pending};
  if (error != Headcount{} && error != last_error) {
    breach(check, Guarantee::hard_cap, "{} living and {} pending are counted where the events come to {} and {}",
           totals.alive, totals.pending, counted.alive, counted.pending);
  }
  return error;
}

} // namespace

std::vector<Breach> Monitors::watch(const engine::Line& line) {
  LineCheck check{*world_.pack, world_, coverage_, conceded_, line};
  conceded_.in_this_line.clear();
  const Headcount before = headcount_of(world_);

  if (judge_ignoring(check)) std::visit([&](const auto& action) { expect(check, action); }, line.in.action);
  for (const Event& event : line.out) std::visit([&](const auto& one) { judge(check, one); }, event);

  judge_cap(check, before);
  finish_population(check);
  finish_meters(check);
  finish_directors(check);
  finish_schedule(check);
  finish_summon(check);
  finish_cues(check);
  finish_arrival(check);
  finish_bank(check);
  finish_reports(check);
  finish_intents(check);
  finish_attack(check);
  miscount_ = judge_totals(check, miscount_);
  return std::move(check.breaches);
}

void Monitors::doubt(RationId id) {
  RationTaken& taken = world_.rations[index_of(id)];
  taken.cools_until = {Millis{0}, world_.now + world_.pack->rations[id].cooldown};
  taken.times = {std::max<Int>(taken.times.min - 1, 0), taken.times.max + 1};
}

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
