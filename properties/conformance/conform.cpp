#include "conform.hpp"

#include "generate.hpp"
#include "properties/shrink.hpp"
#include "vectors/vectors.hpp"

namespace muster::conformance {
namespace {

constexpr std::size_t short_enough = 12; ///< inputs; no shorter example is looked for below this
constexpr Int most_restarts = 100;       ///< of a port that crashes, while shrinking
constexpr Int runs_searched = 500;       ///< generated runs that are searched for a shorter example of a failure
constexpr int examples_shrunk = 8;

std::optional<Fault> test(Port& port, const Case& one) {
  if (const auto* play = std::get_if<Play>(&one.task)) return port.test(*play, one.suite);
  return port.test(std::get<Sample>(one.task));
}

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
    const Int cost = std::ssize(played.inputs) + 1;
    const std::optional<Fault> fault = port.test(Play{play.content, script_of(played)}, suite);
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

Failure examine(Port& port, Case where, const Fault& fault) {
  Failure failure{std::move(where), fault, fault.inputs};
  if (fault.request == hello_exchange().ask) failure.where.name = "the first request";
  if (auto* play = std::get_if<Play>(&failure.where.task)) {
    play->script.inputs.resize(fault.inputs);
    if (can_shrink(fault)) shrink_run(port, *play, failure);
    const std::vector<Input>& inputs = play->script.inputs;
    if (failure.fault.difference) {
      failure.rules = rules_for(*failure.fault.difference, inputs.empty() ? nullptr : &inputs.back());
      cite_additions(failure.rules, *failure.fault.difference, additions_of(play->content->pack), failure.where.cites);
    }
  } else if (fault.difference && fault.difference->field.starts_with("values")) {
    failure.rules = rules_for(std::get<Sample>(failure.where.task));
  }
  return failure;
}

/// Some packs cannot show a fault in few inputs, however the run is shrunk, so this looks for the fault on other packs.
void seek_shorter(Port& port, Generator& generator, Failure& failure) {
  int shrunk = 0;
  for (Int run = 0; run < runs_searched && shrunk < examples_shrunk; ++run) {
    if (!failure.fault.difference || !failure.repeats || failure.fault.inputs <= short_enough) return;
    Case one = generator.next();
    const std::optional<Fault> fault = test(port, one);
    if (!fault) continue;
    if (!fault->difference || !can_shrink(*fault)) return;
    ++shrunk;
    Failure other = examine(port, std::move(one), *fault);
    if (other.repeats && other.fault.inputs < failure.fault.inputs) failure = std::move(other);
  }
}

/// Returns whether the port passed the case.
bool try_case(Port& port, Case one, Verdict& verdict) {
  if (const std::optional<Fault> fault = test(port, one)) {
    verdict.failure = examine(port, std::move(one), *fault);
    return false;
  }
  Tally& tally = verdict.passed.back();
  ++tally.cases;
  if (const auto* play = std::get_if<Play>(&one.task)) tally.steps += std::ssize(play->script.inputs);
  return true;
}

bool try_vectors(Port& port, Suite last, Verdict& verdict) {
  const auto try_all = [&](const std::vector<Case>& cases) {
    return std::ranges::all_of(cases, [&](const Case& one) { return try_case(port, one, verdict); });
  };
  for (std::size_t index = 0; index <= index_of(last); ++index) {
    verdict.passed.push_back({static_cast<Suite>(index)});
    if (!try_all(vectors_of(static_cast<Suite>(index)))) return false;
  }
  return std::ranges::all_of(verdict.tested, [&](Addition addition) {
    verdict.passed.push_back({.suite = suite_of(addition), .addition = addition});
    std::vector<Case> cases = vectors_of(addition);
    std::erase_if(cases, [&](const Case& one) { // some show how the addition meets another
      return !std::ranges::includes(verdict.tested, additions_of(std::get<Play>(one.task).content->pack));
    });
    return try_all(cases);
  });
}

Verdict sort_additions(const Settings& settings, const Additions& of_port) {
  Verdict verdict;
  const Additions needed = settings.pack ? additions_of(settings.pack->pack) : Additions{};
  std::ranges::set_difference(needed, of_port, std::back_inserter(verdict.lacking));
  for (const Addition addition : all_additions()) {
    if (suite_of(addition) > settings.suite) continue;
    (std::ranges::count(of_port, addition) > 0 ? verdict.tested : verdict.untested).push_back(addition);
  }
  return verdict;
}

} // namespace

Verdict conform(const Settings& settings, const std::function<void(Int)>& progress) {
  Port port(settings.command, settings.timeout);
  if (const std::optional<Fault> fault = port.begin())
    return {.failure = Failure{{.name = "the first request"}, *fault}};
  Verdict verdict = sort_additions(settings, port.additions());
  if (!verdict.lacking.empty()) return verdict;
  if (settings.vectors && !try_vectors(port, settings.suite, verdict)) {
    if (verdict.passed.back().addition) return verdict; // its vectors are short already
    Generator generator(settings.seed, verdict.failure->where.suite);
    seek_shorter(port, generator, *verdict.failure);
    return verdict;
  }
  Generator generator(settings.seed, settings.suite, verdict.tested, settings.pack);
  if (settings.runs > 0) verdict.passed.emplace_back();
  for (Int run = 1; run <= settings.runs; ++run) {
    if (!try_case(port, generator.next(), verdict)) {
      seek_shorter(port, generator, *verdict.failure);
      return verdict;
    }
    progress(run);
  }
  if (const std::optional<Fault> fault = port.finish()) {
    verdict.failure = Failure{{.name = "the end of its input", .suite = settings.suite}, *fault};
  }
  return verdict;
}

} // namespace muster::conformance
