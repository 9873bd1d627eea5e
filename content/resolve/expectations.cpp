// Reads `expect` and `waive`.
#include "resolve.hpp"

#include <fmt/format.h>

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

void require_bounds(const Value& expect, Report& report) {
  if (expect["at_least"].absent() && expect["at_most"].absent()) {
    report.add(Fault::missing_field, expect.span, "this question needs `at_most` or `at_least`",
               {.note = "without a bound there is nothing to enforce"});
  }
  require_order(expect["at_least"], expect["at_most"], false, report);
}

Expectation read_expectation(const Value& expect, std::size_t row, const Source& source) {
  Expectation read{read_question(expect, source),         read_scope(expect, source),
                   number_if_set(expect["at_least"]),     number_if_set(expect["at_most"]),
                   expect["all_settings"].text == "true", row};
  if (std::holds_alternative<TogetherQuestion>(read.question)) {
    read.at_least = read.at_most = expect["answer"].text == "true" ? 1 : 0;
  } else {
    require_bounds(expect, source.report);
  }
  return read;
}

void check_share_of_income(const Value& expect, Report& report) {
  if (expect["of"].usable()) {
    report.add(Fault::out_of_range, expect["of"].span, "`of` does not go with the measure `wasted`",
               {"income belongs to a director, and not to an enemy", "name a `profile`, or remove it"});
  }
  for (const Value* bound : {&expect["at_least"], &expect["at_most"]}) {
    if (bound->usable() && bound->number > unit_factor.value) {
      report.add(Fault::out_of_range, bound->span, "`wasted` is a share, from 0 to 1", {.help = "write 25% as 0.25"});
    }
  }
}

ExpectedChance read_chance(const Value& expect, std::size_t row, const Source& source) {
  const ChanceQuestion question{.measure = from_name<Measure>(expect["measure"].text).value_or(Measure::first),
                                .of = source.named<LabelId>(Subject::label, expect["of"]),
                                .at_least = number_if_set(expect["at_least"]),
                                .at_most = number_if_set(expect["at_most"]),
                                .length = Millis{60} * number(expect["minutes"]),
                                .stage_time = number<Millis>(expect["stage_time_s"]),
                                .skill = number<Factor>(expect["skill"]),
                                .onward = expect["onward"].text == "true"};
  require_bounds(expect, source.report);
  if (question.measure == Measure::wasted) check_share_of_income(expect, source.report);
  return {question, read_scope(expect, source), number<Factor>(expect["chance"]), row};
}

/// Reads the rows of `expect` that ask for a chance, or else the others.
auto read_rows(const Source& source, bool chances, auto read) {
  const std::vector<Value*>& rows = source.root["expect"].items();
  std::vector<decltype(read(source.root, 0, source))> all;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Value& expect = *rows[row];
    if (expect.usable() && (expect["ask"].text == "chance") == chances) all.push_back(read(expect, row, source));
  }
  return all;
}

} // namespace

std::vector<Expectation> read_expectations(const Source& source) { return read_rows(source, false, read_expectation); }

std::vector<ExpectedChance> read_chances(const Source& source) { return read_rows(source, true, read_chance); }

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
