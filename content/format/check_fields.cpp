// The fields of `expect` and `waive`. Only `muster check` reads them, so they are not compiled.
#include "common_shapes.hpp"
#include "content/document.hpp"
#include "rules/guarantee.hpp"

namespace muster::content::format {

Shape expectation() {
  const Word asks{{"cap", "burst", "earliest", "together", "chance"}};
  const auto question = [&](std::string_view noun) {
    Fields<Expectation> fields;
    fields.noun = noun;
    return fields.required("ask", make_shape({asks}), "The question.");
  };
  const auto count_bounds = [](Fields<Expectation>& fields) {
    fields.optional("at_least", births(), "The answer must be this or more.");
    fields.optional("at_most", births(), "The answer must be this or less.");
  };
  const auto with_scope = [](Fields<Expectation>& fields) -> Record {
    fields.optional("profile", name_in(Subject::profile), "Only while this profile is active.");
    fields.optional("stage", name_in(Subject::stage), "Only in this stage.");
    fields.optional("stage_number", stage_number(), "Only at this stage number.");
    fields.optional("players", players(), "Only with this many connected players.");
    return fields.optional("difficulty", name_in(Subject::difficulty), "Only on this difficulty.");
  };

  Fields<Expectation> cap = question("a `cap` question");
  cap.optional("of", label(), "Counts only this label.");
  count_bounds(cap);

  Fields<Expectation> burst = question("a `burst` question");
  burst.required("window_s", seconds(), "The length of the window, ends included.");
  burst.with_default("after_boss", flag(), "false", "Starts the window at boss entry.");
  count_bounds(burst);

  Fields<Expectation> earliest = question("an `earliest` question");
  earliest.required("of", label(), "The label to wait for.");
  earliest.with_default("count", headcount(1), "1", "How many must be alive at once.");
  earliest.with_default(
      "since", word<Since>(), R"("run")",
      "Whether the time counts from the start of the run, or from the stage's start, whenever that falls.");
  earliest
      .with_default("all_settings", flag(), "false",
                    "Whether it must hold for every party size, difficulty and stage that it does not name. Otherwise "
                    "it covers one player, on the first difficulty and stage.")
      .in_format_2("true");
  earliest.optional("at_least", seconds(), "The answer must be this time or later.");
  earliest.optional("at_most", seconds(), "The answer must be this time or sooner.");

  Fields<Expectation> together = question("a `together` question");
  together.required("of", two_labels(), "The two labels.");
  together.required("answer", flag(), "Whether one group can hold both.");

  Fields<Expectation> chance = question("a `chance` question");
  const Shape amount = decimal(0, 1'000'000'000'000);
  chance.required("measure", word<Measure>(), "What to measure of each quick match.");
  chance.optional("of", label(), "Counts only this label.");
  chance.optional("at_least", amount, "The measure must be this or more, in its own unit.");
  chance.optional("at_most", amount, "The measure must be this or less.");
  chance.required("chance", share(), "The least share of matches that must lie within those bounds.");
  chance.with_default("minutes", decimal(above_zero, longest_match_minutes * 1000), "10", "The length of a match.");
  chance.with_default("stage_time_s", seconds(1000), "240", "The time until a stage's boss enters.");
  chance.with_default("onward", flag(), "false", "Whether a match goes on through the later stages, as in `sim`.");
  chance.with_default("skill", factor(), "1", "Multiplies how fast the party kills.");

  return make_shape(
      {Tagged{"ask",
              asks,
              {with_scope(cap), with_scope(burst), with_scope(earliest), with_scope(together), with_scope(chance)}}});
}

Shape waiver() {
  Word ids{{"dead-end", "starved-entry", "cannot-arrive", "template-conflict", "unused", "nothing-new",
            "falling-attackers"}};
  for (const std::string_view code : warnings_of_format_2) ids.choices.push_back(code);
  for (const Promise& promise : promises) {
    if (promise.waivable) ids.choices.push_back(promise.id);
  }
  Fields<Waiver> fields;
  fields.noun = "a waiver";
  fields.required("id", make_shape({ids}), "A guarantee other than the first five, or a warning.");
  fields.required("reason", text(), "Why the pack gives it up.");
  fields.optional("for", new_name(),
                  "The enemy, template, profile, cue or stage that it covers. By default, the whole pack.");
  return make_shape({std::move(fields)});
}

} // namespace muster::content::format
