#include "vectors.hpp"

#include "engine/trace/fields.hpp"
#include "protocol.hpp"
#include "script_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace muster::conformance {
namespace {

std::vector<Case> random_cases() {
  constexpr Int vast = 6'148'914'691'236'517'206; // just over 2^64 / 3, so a third of its draws are rejected
  constexpr Int heavy = 100'000'000'000'000;
  const auto sample = [](std::string name, std::string_view rule, Sample task) {
    return Case{std::move(name), {rule}, Suite::random, std::move(task)};
  };
  return {sample("the published outputs of PCG32", "RND-1", {42, 0, 54, Draw::bits, {}, 6}),
          sample("a seed of 0", "RND-2", {0, 0, 0, Draw::bits, {}, 8}),
          sample("the largest seed", "RND-2", {UINT64_MAX, 0, 3, Draw::bits, {}, 64}),
          sample("the cadence stream", "RND-4", {7, 1, 1, Draw::bits, {}, 4}),
          sample("the selection stream", "RND-4", {7, 1, 2, Draw::bits, {}, 4}),
          sample("the area stream", "RND-4", {7, 1, 3, Draw::bits, {}, 4}),
          sample("a squad's stream", "RND-4", {7, 12, 4, Draw::bits, {}, 4}),
          sample("a later start with a seed above 2^63", "RND-3", {UINT64_MAX - 6, 1000, 2, Draw::bits, {}, 4}),
          sample("a small range", "RND-5", {42, 0, 54, Draw::range, {1, 6}, 24}),
          sample("a range of one value", "RND-5", {42, 0, 54, Draw::range, {5, 5}, 2}),
          sample("a range beyond 32 bits", "RND-5", {42, 0, 54, Draw::range, {1, Int{1} << 40}, 8}),
          sample("rejected draws are made again", "RND-5", {42, 0, 54, Draw::range, {0, vast - 1}, 16}),
          sample("the edges between weights", "RND-6", {1, 0, 1, Draw::weighted, {0, 1, 0, 2, 1, 0}, 32}),
          sample("weights that sum beyond 32 bits", "RND-6", {1, 0, 1, Draw::weighted, {heavy, 1, heavy, heavy}, 16})};
}

std::string list_of_names(const std::vector<std::string_view>& names) {
  return names.empty() ? "[]" : fmt::format(R"(["{}"])", fmt::join(names, R"(", ")"));
}

std::vector<Exchange> exchanges_of(const Case& one) {
  const auto* play = std::get_if<Play>(&one.task);
  if (play == nullptr) return {sample_exchange(std::get<Sample>(one.task))};
  std::vector<Exchange> exchanges = run_exchanges(*play, one.suite);
  exchanges.insert(exchanges.begin(), load_exchange(*play->content));
  return exchanges;
}

std::string case_text(const Case& one) {
  std::vector<std::string> lines;
  for (const Exchange& exchange : exchanges_of(one)) {
    lines.push_back(fmt::format(R"(    {{"ask": {}, "expect": {}}})", exchange.ask, exchange.expect));
  }
  return fmt::format("  {{\"name\": {}, \"cites\": {}, \"exchanges\": [\n{}\n  ]}}", in_quotes(one.name),
                     list_of_names(one.cites), fmt::join(lines, ",\n"));
}

std::string file_of(Suite suite, const std::vector<Case>& vectors, bool with_events_of_additions) {
  std::vector<std::string_view> events;
  for (std::size_t type = 0; type < engine::event_types.size(); ++type) {
    if (is_event_of_addition(type) && !with_events_of_additions) continue;
    if (suite_of_event(type) <= suite) events.push_back(engine::event_types[type]);
  }
  std::vector<std::string> cases(vectors.size());
  std::ranges::transform(vectors, cases.begin(), case_text);
  return fmt::format("{{\"vectors\": 1, \"rules\": {}, \"suite\": \"{}\", \"events\": {},\n \"cases\": [\n{}\n ]}}\n",
                     rules_version, name_of(suite), list_of_names(events), fmt::join(cases, ",\n"));
}

} // namespace

std::vector<Case> vectors_of(Suite suite) {
  constexpr std::array makers{random_cases, income_cases, draw_cases,  group_cases, arrival_cases,
                              boss_cases,   report_cases, squad_cases, opt_in_cases};
  std::vector<Case> cases = makers.at(index_of(suite))();
  for (const auto more : {extreme_cases, spawning_edge_cases, squad_edge_cases})
    std::ranges::move(more(suite), std::back_inserter(cases));
  for (Case& one : cases) one.suite = suite;
  return cases;
}

std::vector<Case> vectors_of(Addition addition) {
  std::vector<Case> cases = addition_cases(addition);
  std::ranges::move(addition_edge_cases(addition), std::back_inserter(cases));
  for (Case& one : cases) one.suite = suite_of(addition);
  return cases;
}

std::string vector_file(Suite suite) { return file_of(suite, vectors_of(suite), false); }

std::string vector_file(Addition addition) {
  return file_of(suite_of(addition), vectors_of(addition), !is_default_of_format_2(addition));
}

} // namespace muster::conformance
