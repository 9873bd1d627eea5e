#include "examine.hpp"

#include "properties/shrink.hpp"

namespace muster::conformance {
namespace {

constexpr std::size_t short_enough = 12; ///< inputs; no shorter example is looked for below this
constexpr Int most_restarts = 100;       ///< of a port that crashes, while shrinking
constexpr Int runs_searched = 500;       ///< generated runs that are searched for a shorter example of a failure
constexpr int examples_shrunk = 8;

// These are in units of `Port::work`.
constexpr Int longest_shrunk = properties::shrink_budget / 8; ///< a longer run could be tried only a few times
constexpr Int search_budget = properties::shrink_budget * 2;

/// A hang or a flood would take too long to repeat.
bool can_shrink(const Fault& fault) { return fault.inputs > 0 && (!fault.trouble || fault.trouble == Trouble::crash); }

void shrink_run(Port& port, Play& play, Failure& failure) {
  using properties::Attempt;
  using properties::Recording;
  const Pack& pack = play.content->pack;
  const Suite suite = failure.where.suite;
  const Int last_start = port.starts() + most_restarts;
  bool gave_up = false;
  const auto attempt = [&](const Recording& candidate) -> Attempt {
    if (gave_up) return {.cost = properties::shrink_budget};
    Recording played = within_suite(pack, candidate, suite);
    const Int before = port.work();
    const std::optional<Fault> fault = port.test(Play{play.content, script_of(played)}, suite);
    const Int cost = std::max<Int>(port.work() - before, std::ssize(candidate.inputs) + 1);
    gave_up = port.starts() > last_start || (fault && !can_shrink(*fault));
    if (!fault || !can_shrink(*fault) || fault->trouble != failure.fault.trouble) return {.cost = cost};
    failure.fault = *fault;
    played.inputs.resize(fault->inputs);
    return {std::move(played), cost};
  };
  properties::MonitoredRun whole(pack, play.script.seed, play.script.difficulty);
  for (const Input& input : play.script.inputs) whole.play(input.action, input.rolls);
  const std::optional<Recording> smallest = properties::shrink(pack, whole.recording(), attempt);
  failure.repeats = smallest.has_value();
  if (smallest) play.script = script_of(*smallest);
}

bool cite_a_rule_alike(const Failure& one, const Failure& other) {
  return std::ranges::find_first_of(one.rules, other.rules, {}, &Citation::rule, &Citation::rule) != one.rules.end();
}

} // namespace

Failure examine(Port& port, Case where, const Fault& fault) {
  Failure failure{std::move(where), fault, fault.inputs};
  if (fault.request == hello_exchange().ask) failure.where.name = "the first request";
  if (auto* play = std::get_if<Play>(&failure.where.task)) {
    play->script.inputs.resize(fault.inputs);
    if (can_shrink(fault) && fault.work <= longest_shrunk) shrink_run(port, *play, failure);
    if (failure.fault.difference) failure.rules = rules_for(*failure.fault.difference, *play, failure.where.cites);
  } else if (fault.difference && fault.difference->field.starts_with("values")) {
    failure.rules = rules_for(std::get<Sample>(failure.where.task));
  }
  return failure;
}

void seek_shorter(Port& port, Generator& generator, Failure& failure) {
  // A fault that takes a long run has been missed by the short ones before it.
  if (!failure.fault.difference || !failure.repeats || failure.fault.work > longest_shrunk) return;
  const Int last_work = port.work() + search_budget;
  int shrunk = 0;
  for (Int run = 0; run < runs_searched && shrunk < examples_shrunk && port.work() < last_work; ++run) {
    if (failure.fault.inputs <= short_enough) return;
    Case one = generator.next();
    auto* play = std::get_if<Play>(&one.task);
    if (play == nullptr || std::ssize(play->script.inputs) > longest_shrunk / 10) continue;
    const std::optional<Fault> fault = port.test(one);
    if (!fault) continue;
    if (!fault->difference || !can_shrink(*fault)) return;
    ++shrunk;
    Failure other = examine(port, std::move(one), *fault);
    // A port may have several faults, and the example must be of the one that was found.
    if (!other.repeats || other.fault.inputs >= failure.fault.inputs || !cite_a_rule_alike(failure, other)) continue;
    failure.where.task = std::move(other.where.task);
    failure.fault = std::move(other.fault);
    failure.rules = std::move(other.rules);
    failure.is_of_another_run = true;
  }
}

void try_alone(Port& port, Failure& failure) {
  if (!failure.repeats || !can_shrink(failure.fault)) return;
  port.stop();
  failure.repeats = port.test(failure.where).has_value();
}

} // namespace muster::conformance
