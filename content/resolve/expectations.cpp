// Reads `expect` and `waive`.
#include "resolve.hpp"

#include <fmt/core.h>

namespace muster::content::resolve {
namespace {

std::optional<Int> number_if_set(const Value& value) {
  return value.usable() ? std::optional(value.number) : std::nullopt;
}

Question read_question(const Value& expect, const Source& source) {
  const std::string& ask = expect["ask"].text;
  const Value& of = expect["of"];
  if (ask == "cap") return CapQuestion{source.named<LabelId>(Subject::label, of)};
  if (ask == "burst") return BurstQuestion{number<Millis>(expect["window_s"]), expect["after_boss"].text == "true"};
  if (ask == "earliest")
    return EarliestQuestion{source.label(of), number(expect["count"]),
                            from_name<Since>(expect["since"].text).value_or(Since::run)};
  if (!of.usable()) return TogetherQuestion{};
  return TogetherQuestion{source.label(*of.children[0]), source.label(*of.children[1])};
}

Scope read_scope(const Value& expect, const Source& source) {
  const Value& players = expect["players"];
  const Value& most = source.root["max_players"];
  if (players.usable() && most.usable() && players.number > most.number) {
    source.report.add(Fault::out_of_range, players.span,
                      fmt::format("`players` must be at most the pack's `max_players`, which is {}", most.number));
  }
  return {.profile = source.named<ProfileId>(Subject::profile, expect["profile"]),
          .stage = source.named<StageId>(Subject::stage, expect["stage"]),
          .stage_number = number_if_set(expect["stage_number"]),
          .players = number_if_set(players),
          .difficulty = source.named<DifficultyId>(Subject::difficulty, expect["difficulty"])};
}

Expectation read_expectation(const Value& expect, const Source& source) {
  Expectation read{read_question(expect, source), read_scope(expect, source), number_if_set(expect["at_least"]),
                   number_if_set(expect["at_most"]), expect["all_settings"].text == "true"};
  if (std::holds_alternative<TogetherQuestion>(read.question)) {
    read.at_least = read.at_most = expect["answer"].text == "true" ? 1 : 0;
  } else if (expect["at_least"].absent() && expect["at_most"].absent()) {
    source.report.add(Fault::missing_field, expect.span, "this question needs `at_most` or `at_least`",
                      {.note = "without a bound there is nothing to enforce"});
  }
  require_order(expect["at_least"], expect["at_most"], false, source.report);
  return read;
}

} // namespace

std::vector<Expectation> read_expectations(const Source& source) {
  std::vector<Expectation> expectations;
  for (const Value* expect : source.root["expect"].items()) {
    if (expect->usable()) expectations.push_back(read_expectation(*expect, source));
  }
  return expectations;
}

std::vector<Waiver> read_waivers(const Source& source) {
  NameTable subjects;
  for (const Subject subject : {Subject::enemy, Subject::premade, Subject::profile, Subject::cue, Subject::stage}) {
    for (const std::string_view name : source.names[subject].names) subjects.add(name);
    subjects.complete = subjects.complete && source.names[subject].complete;
  }
  std::vector<Waiver> waivers;
  for (const Value* row : source.root["waive"].items()) {
    waivers.push_back({(*row)["id"].text, (*row)["reason"].text});
    const Value& name = (*row)["for"];
    if (name.usable() &&
        is_known(subjects, "enemy, template, profile, cue or stage", name.text, name.span, source.report))
      waivers.back().subject = name.text;
  }
  return waivers;
}

} // namespace muster::content::resolve
