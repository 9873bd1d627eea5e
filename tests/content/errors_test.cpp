// Each mistake gets one finding, which names its cause.
#include "sample.hpp"

#include <gmock/gmock.h>

namespace muster::content {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

void expect_only(const std::string& text, const std::string& start) {
  const std::string errors = errors_of(text);
  EXPECT_THAT(errors, StartsWith(start)) << text;
  EXPECT_THAT(errors, Not(HasSubstr("\n"))) << text;
}

void expect_edit(std::string_view from, std::string_view to, const std::string& start) {
  expect_only(edited(from, to), start);
}

void expect_patch(std::string_view patch, const std::string& start) { expect_only(patched(patch), start); }

void expect_profile(const std::string& fields, const std::string& start) {
  expect_patch(R"({"profiles": {"explore": )" + fields + "}}", start);
}

TEST(Errors, Syntax) {
  expect_only("", "syntax: the file is empty");
  expect_only("// nothing\n", "syntax: the file is empty");
  expect_only(std::string(sample) + "}", "syntax: `}` comes after the end of the pack");
  expect_only(std::string(sample.substr(0, sample.size() - 2)), "syntax: the file ends, but the `{` on line 1");
  expect_edit("100,", "100", R"(syntax: a comma is missing before `"cadence_s"`)");
  expect_edit("100,", "100,,", "syntax: a key is missing before `,`");
  expect_edit("100,", ",", "syntax: a value is missing before `,`");
  expect_edit(": 100", " 100", "syntax: a `:` is missing before `100`");
  expect_edit("100", "1,5", "syntax: `1,5` has a comma in it | use a decimal point");
  for (const std::string number : {"1.5f", "NaN", "-Infinity", ".5", "010", "0x10", "+1", "1."}) {
    expect_edit("100", number, "syntax: `" + number + "` is not a number");
  }
  expect_edit("100", "True", "syntax: `True` is not a value | did you mean `true`?");
  expect_edit(R"("sample")", "sample", "syntax: `sample` is not a value | put text in double quotes");
  expect_edit(R"("ceiling")", "ceiling", "syntax: the key `ceiling` needs double quotes");
  expect_edit(R"("ceiling")", "'ceiling'", "syntax: text needs straight double quotes, not `'`");
  expect_edit(R"("sample")", "“sample”", "syntax: text needs straight double quotes");
  expect_edit(R"("sample")", R"("sample)", "syntax: this text has no closing quote");
  expect_edit("sample", R"(C:\packs)", R"(syntax: `\p` is not an escape)");
  expect_edit("sample", R"(\ud800)", R"(syntax: this text has a broken `\u` escape)");
  expect_edit("sample", "a\tb", R"(syntax: text cannot hold a raw `\t`)");
  expect_edit(R"("marksman"])", R"("marksman")", "syntax: `}` cannot stand here: the `[` on line 14");
  expect_edit("100,", "100, /* open", "syntax: this comment is never closed");
  expect_edit("100,", "100, # note", "syntax: `#` does not start a comment");
  expect_edit("100,", "100,\n<<<<<<< HEAD", "syntax: the file holds a merge conflict");
  expect_edit(" 100", "\u00a0100", "syntax: there is an invisible character here, U+00A0");
}

TEST(Errors, OptInFields) {
  const std::string anchor = R"("anchors": {"a": {"pos_m": [0, 0, 0], "radius_m": 1}})";
  const auto expect_cue = [&](const std::string& fields, const std::string& start) {
    expect_patch("{" + anchor + R"(, "cues": {"c": {"members": {"grunt": 1}, )" + fields + "}}}", start);
  };
  expect_cue(R"("near_m": 5)", "missing-field: a cue with this `near_m` needs `anchor`");
  expect_cue(R"("objective": "hold")", "missing-field: a cue with this `objective` needs `anchor`");
  expect_cue(R"("anchor": "a", "sleep_m": 5)", "missing-field: a cue with this `sleep_m` needs `near_m`");
  expect_cue(R"("anchor": "a", "near_m": 6, "sleep_m": 5)", "out-of-range: `near_m` must be at most `sleep_m`");
  expect_cue(R"("anchor": "b")", "unknown-name: there is no anchor `b`");
  expect_cue(R"("anchor": "a", "patrol": {"route_m": [[1, 2]]})", "wrong-type: a value in `route_m` must have 3");
  expect_cue(R"("anchor": "a", "patrol": {"route_m": [[1, 2, 3]]}, "objective": "press")",
             "out-of-range: a cue with `patrol`");
  expect_cue(R"("when": {"meters": {"stress": {}}})", "unknown-name: there is no meter `stress`");
  expect_patch(R"({"meters": {"m": {"max": 5, "start": 6}}})", "out-of-range: `start` must be at most `max`");
  expect_patch(R"({"meters": {"m": {"max": 5}}, "profiles": {"explore": {"cadence_scale": {"m": [[2, 1], [2, 3]]}}}})",
               "out-of-range: the rows must rise");
  expect_patch(R"({"meters": {"m": {"max": 5}},
                   "profiles": {"explore": {"income_per_s": 1e6, "scale": {"meters": {"m": [[2, 1000]]}}}}})",
               "out-of-range: `meters` scales the income");
  expect_patch(R"({"meters": {"m": {"max": 5, "kills": {"points": 1}}},
                   "tactics": {"command": {"spacing_by": {"meter": "m", "rows": [[1, 2]]}}}})",
               "out-of-range: kills feed `m`");
  expect_patch(R"({"tactics": {"timetable": [{"periods_s": []}, {"periods_s": []}]}})",
               "out-of-range: the timetable's `from_stage` must rise");
  expect_patch(R"({"enemies": {"grunt": {"body": "tank"}}})", "unknown-name: there is no body `tank`");
  expect_profile(R"({"next": [{"profile": "explor"}]})", "unknown-name: there is no profile `explor` | did you mean");
}

TEST(Errors, BytesThatAreNotText) {
  using namespace std::string_literals;
  expect_edit("sample", "caf\xE9", "syntax: byte 0xE9 is not valid UTF-8 | save it as UTF-8");
  expect_only(std::string(sample) + "\0junk"s, "syntax: the file holds a NUL byte");
  expect_only("\xFF\xFE\0\0{\0\0\0"s, "syntax: the file is UTF-32");
  expect_only("\xFF\xFE{\0}"s, "syntax: the file is UTF-16, and holds half a character");
  EXPECT_EQ(read_pack(edited("sample", "é\xFF")).findings.at(0).span, (Span{3, 13, 1}));
}

TEST(Errors, UnknownFieldsSuggestAndAreNotAlsoMissing) {
  expect_edit("ceiling", "celing", "unknown-field: a profile has no field `celing` | did you mean `ceiling`?");
  expect_edit("hard_cap", "HardCap", "unknown-field: `population` has no field `HardCap` | did you mean `hard_cap`?");
  expect_edit("income_per_s", "income",
              "unknown-field: a profile has no field `income` | did you mean `income_per_s`?");
  expect_edit("enemies", "enemys", "unknown-field: a pack has no field `enemys` | did you mean `enemies`?");
  expect_edit("cost", "cots", "unknown-field: an enemy has no field `cots` | did you mean `cost`?");
  expect_profile(R"({"modes": {"x": 1}})", "unknown-field: `modes` has no field `x` | use `single`, `template` or");
  expect_patch(R"({"expect": [{"ask": "cap", "at_most": 1, "window_s": 1}]})",
               "unknown-field: a `cap` question has no field `window_s`");
}

TEST(Errors, Duplicates) {
  expect_edit("100,", R"(100, "ceiling": null,)", "duplicate-key: `ceiling` is given twice");
  expect_patch(R"({"difficulties": ["a", "a"]})", "duplicate-key: there are two difficulties named `a`");
  expect_edit("[{", R"([{"name": "field", "profile": "explore"}, {)", "duplicate-key: there are two stages named");
}

TEST(Errors, MissingFields) {
  expect_patch(R"({"enemies": null})", "missing-field: a pack needs `enemies`");
  expect_patch(R"({"profiles": {"explore": {"ceiling": null}, "calm": {"extends": "explore"}}})",
               "missing-field: `explore` needs `ceiling`");
  expect_patch(R"({"enemies": {"grunt": {"cost": null}}})", "missing-field: `grunt` can be bought, so it needs `cost`");
  expect_patch(R"({"enemies": {"mite": {}}, "templates": {"t": {"members": {"mite": 1}}}})", "missing-field: `mite`");
  expect_profile(R"({"categories": {"a": 1}, "pool": ["grunt"]})", "missing-field: this pool entry needs `category`");
  expect_patch(R"({"expect": [{"ask": "cap"}]})", "missing-field: this question needs `at_most` or `at_least`");
  expect_patch(R"({"expect": [{"at_most": 1}]})", "missing-field: a value in `expect` needs `ask`");
  expect_patch(R"({"waive": [{"id": "unused"}]})", "missing-field: a waiver needs `reason`");
}

TEST(Errors, WrongTypes) {
  expect_only("[]", "wrong-type: a pack must be an object, not a list");
  expect_edit("100", R"("100")", "wrong-type: `ceiling` must be a number, not the text `100` | remove the quotes");
  expect_edit("100", R"("1,5")", "wrong-type: `ceiling` must be a number, not the text `1,5` | remove the quotes, and");
  expect_edit("10 }", "3.0001 }", "wrong-type: `hard_cap` must be a whole number, not `3.0001`");
  expect_edit("10 }", "null }", "wrong-type: `hard_cap` must be a whole number, not `null`");
  expect_profile(R"({"cadence_s": [1, 2, 5]})",
                 "wrong-type: `cadence_s` must be a list of two, `[min, max]` | a decimal");
  expect_profile(R"({"pool": [3]})", "wrong-type: a value in `pool` must be a name in quotes, or an object");
  expect_patch(R"({"enemies": {"grunt": {"tags": "small"}}, "population": {"max_alive": {"small": 1}}})",
               "wrong-type: `tags` must be a list, not the text `small` | put it in square brackets");
  expect_patch(R"({"enemies": []})", "wrong-type: `enemies` must be an object");
}

TEST(Errors, OutOfRange) {
  expect_patch(R"({"format": 3, "other": 1})", "out-of-range: this muster reads formats 1 and 2, not `3`");
  expect_edit("100", "1E-05", "out-of-range: `ceiling` is `1E-05`, which rounds to 0");
  expect_edit("100", "1e300", "out-of-range: `ceiling` must be at most 100000000");
  expect_edit("100", "1e999", "out-of-range: `1e999` is too large for any field");
  expect_edit("10 }", "18446744073709551617 }", "out-of-range: `hard_cap` must be at most 10000");
  expect_patch(R"({"name": ""})", "out-of-range: a name cannot be empty");
  expect_patch(R"({"stages": []})", "out-of-range: `stages` cannot be empty");
  expect_patch(R"({"population": {"boss_slots": 11}})", "out-of-range: `boss_slots` must be at most `hard_cap`");
  expect_patch(R"({"profiles": {"explore": {"start_credits": 101}, "calm": {"extends": "explore"}}})",
               "out-of-range: `start_credits` must be at most `ceiling`");
  expect_profile(R"({"pool": [{"enemy": "grunt", "when": {"from_s": 5, "until_s": 5}}]})",
                 "out-of-range: `from_s` must be below `until_s`");
  expect_profile(R"({"pool": [{"enemy": "grunt", "when": {"min_stage": 3, "max_stage": 2}}]})",
                 "out-of-range: `min_stage` must be at most `max_stage`");
  expect_profile(R"({"scale": {"time": [[5, 1], [5, 2]]}})", "out-of-range: the times in `time` must rise");
  expect_profile(R"({"income_per_s": 1e6, "scale": {"stage": [1000], "players": [0.001]}})",
                 "out-of-range: `stage` scales the income to 1000000000 credits a second");
  expect_patch(R"({"templates": {"t": {"members": {"grunt": 10000, "marksman": 1}}}})", "out-of-range: `t` has 10001");
  expect_patch(R"({"enemies": {"a": {"splits_into": {"b": 2}}, "b": {"splits_into": {"c": 101}},
                               "c": {"splits_into": {"grunt": 100}}}})",
               "out-of-range: this family can grow to more than 10000");
  expect_patch(R"({"enemies": {"b": {"splits_into": {"grunt": 101}}}, "stages": [{"name": "s", "profile": "explore",
                   "boss": {"enemy": "b", "count": 100, "profile": "explore"}}]})",
               "out-of-range: this boss takes 10100 slots");
  expect_patch(R"({"expect": [{"ask": "cap", "at_most": 1, "players": 5}]})",
               "out-of-range: `players` must be at most");
  expect_patch(R"({"waive": [{"id": "hard-cap", "reason": "x"}]})", "out-of-range: `hard-cap` cannot be waived");
  expect_patch(R"({"waive": [{"id": "unused", "reason": " "}]})", "out-of-range: `reason` cannot be blank");
}

TEST(Errors, UnknownNames) {
  expect_profile(R"({"pool": ["grnt"]})", "unknown-name: there is no enemy `grnt` | did you mean `grunt`?");
  expect_edit("sniper", "Sniper", "unknown-name: there is no role `Sniper` | did you mean `sniper`?");
  expect_profile(R"({"templates": ["t"]})", "unknown-name: there is no template `t`");
  expect_profile(R"({"scale": {"difficulty": {"hard": 2}}})",
                 "unknown-name: there is no difficulty `hard` | use `normal`");
  expect_profile(R"({"pool": [{"enemy": "grunt", "category": "a"}]})", "unknown-name: there is no category `a`");
  expect_patch(R"({"population": {"descendants": "ifRoom"}})",
               "unknown-name: `descendants` cannot be `ifRoom` | did you mean `if_room`?");
  expect_patch(R"({"waive": [{"id": "dead-entry", "reason": "x"}]})", "unknown-name: `id` cannot be `dead-entry`");
  expect_patch(R"({"profiles": {"calm": {"extends": "explor"}}})", "unknown-name: there is no profile `explor`");
  expect_patch(R"({"enemies": {"grunt": {"cost": null, "variant_of": "x"}}})", "unknown-name: there is no enemy `x`");
}

TEST(Errors, Cycles) {
  expect_profile(R"({"extends": "explore"})", "cycle: `explore` extends itself");
  expect_patch(R"({"enemies": {"grunt": {"cost": null, "variant_of": "b"}, "b": {"variant_of": "grunt"}}})",
               "cycle: `grunt` is a variant of itself");
  expect_patch(R"({"enemies": {"grunt": {"splits_into": {"mite": 2}}, "mite": {"variant_of": "grunt"}}})",
               "cycle: `mite` splits into itself");
}

TEST(Errors, AllComeInOneRunInOrderOfPosition) {
  std::string text = edited(R"("marksman"])", R"("marksmen"])");
  text = edited(R"("cost": 10)", R"("cost": -1, "splits_into": {"grunt": 1})", text);
  text = edited("2,", "true,", edited(R"("name": "sample",)", R"("name": "sample", "extra": 1,)", text));
  std::string marked;
  for (const Finding& finding : read_pack(text).findings)
    marked += finding.code + " " + text_at(text, finding.span) + ", ";
  EXPECT_EQ(marked,
            R"(unknown-field "extra", out-of-range -1, cycle "grunt", wrong-type true, unknown-name "marksmen", )");
}

} // namespace
} // namespace muster::content
