#include "conform.hpp"

#include "examine.hpp"
#include "vectors/vectors.hpp"

namespace muster::conformance {
namespace {

/// Returns whether the port passed the case.
bool try_case(Port& port, Case one, Verdict& verdict) {
  if (const std::optional<Fault> fault = port.test(one)) {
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

void try_recorded(Port& port, const Settings& settings, Verdict& verdict) {
  verdict.passed.emplace_back();
  std::optional<Case> one = settings.recorded();
  while (one && try_case(port, std::move(*one), verdict)) one = settings.recorded();
}

void try_vectors_and_runs(Port& port, const Settings& settings, Verdict& verdict,
                          const std::function<void(Int)>& progress) {
  if (settings.vectors && !try_vectors(port, settings.suite, verdict)) {
    if (verdict.passed.back().addition) return; // its vectors are short already
    Generator generator(settings.seed, verdict.failure->where.suite);
    return seek_shorter(port, generator, *verdict.failure);
  }
  Generator generator(settings.seed, settings.suite, verdict.tested, settings.pack);
  if (settings.runs > 0) verdict.passed.emplace_back();
  for (Int run = 1; run <= settings.runs; ++run) {
    if (!try_case(port, generator.next(), verdict)) return seek_shorter(port, generator, *verdict.failure);
    progress(run);
  }
}

} // namespace

Verdict conform(const Settings& settings, const std::function<void(Int)>& progress) {
  Port port(settings.command, settings.timeout);
  if (const std::optional<Fault> fault = port.begin())
    return {.failure = Failure{{.name = "the first request"}, *fault}};
  Verdict verdict = sort_additions(settings, port.additions());
  if (!verdict.lacking.empty()) return verdict;
  if (settings.recorded) {
    try_recorded(port, settings, verdict);
  } else {
    try_vectors_and_runs(port, settings, verdict, progress);
  }
  if (verdict.failure) {
    try_alone(port, *verdict.failure);
  } else if (const std::optional<Fault> fault = port.finish()) {
    verdict.failure = Failure{{.name = "the end of its input", .suite = settings.suite}, *fault};
  }
  return verdict;
}

} // namespace muster::conformance
