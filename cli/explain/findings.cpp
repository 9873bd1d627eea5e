#include "explanations.hpp"

namespace muster::cli {

std::vector<Explanation> explained_findings() {
  return {
      {"syntax", Subject::error, "the file is not JSON",
       "A pack is JSON in UTF-8 or UTF-16. Comments and trailing commas are allowed. Anything else stops the reading, "
       "because what follows could only be guessed at.",
       "Mend the text at the position given, or just before it. Decimals take a point, never a comma.",
       PackExample{.population = R"({ "hard_cap" 10 })", .wrong = R"("hard_cap" 10)", .right = R"("hard_cap": 10)"}},

      {"unknown-field", Subject::error, "a field that the format does not have",
       "If a misspelt field were skipped, its default would apply and the pack would quietly do something else.",
       "Use the field that the finding suggests; `muster schema` lists them all. Put notes in comments.",
       PackExample{.arrival = R"({ "stagger": 0.5 })", .wrong = R"("stagger")", .right = R"("stagger_s")"}},

      {"duplicate-key", Subject::error, "a key, a stage or a difficulty is given twice",
       "Most JSON tools keep the last of two values and say nothing, so an edit to the first would have no effect. "
       "A merge or a pasted block is the usual cause.",
       "Remove one of the two, or rename it.",
       PackExample{.enemies = R"({ "grunt": { "cost": 10, "cost": 12 } })",
                   .wrong = R"("cost": 10, "cost": 12)",
                   .right = R"("cost": 12)"}},

      {"missing-field", Subject::error, "a required field is neither written nor inherited",
       "Some fields have no safe default, such as the hard cap, a profile's income, ceiling and cadence, and the cost "
       "of an enemy that can be bought.",
       "Write the field, or inherit it through `extends` or `variant_of`.",
       PackExample{.enemies = R"({ "grunt": { "weight": 2 } })",
                   .wrong = R"("weight": 2)",
                   .right = R"("weight": 2, "cost": 10)"}},

      {"wrong-type", Subject::error, "a value is not of the type that its field takes",
       "Nothing is converted: text is not a number, and a count is never rounded.",
       "Write the type that the finding names. Numbers take no quotes.",
       PackExample{.population = R"({ "hard_cap": "10" })", .wrong = R"("10")", .right = "10"}},

      {"out-of-range", Subject::error, "a value is past a limit, or two are in the wrong order",
       "The guarantees rest on limits: nothing is negative, no minimum is above its maximum, and no sum can overflow. "
       "A value that is not 0 may not round to 0.",
       "Bring the value within the bounds that the finding gives.",
       PackExample{.arrival = R"({ "ring_m": [60, 20] })", .wrong = "[60, 20]", .right = "[20, 60]"}},

      {"unknown-name", Subject::error, "a name refers to nothing in the pack",
       "Every enemy, role, label, template, profile, category and difficulty that is named must exist. A rule about "
       "a misspelt label would bind nobody. Case matters.",
       "Use the name that the finding suggests, or define the new one.",
       PackExample{.population = R"({ "hard_cap": 10, "max_alive": { "grnt": 4 } })",
                   .wrong = R"("grnt")",
                   .right = R"("grunt")"}},

      {"cycle", Subject::error, "`variant_of`, `extends` or `splits_into` leads back to where it began",
       "Inheritance in a circle has no value to inherit, and a family that splits in a circle has no peak. A variant "
       "inherits `splits_into`, so a child that is a variant of its parent splits into itself. Nor may a profile list "
       "itself in `alongside`, nor a file lead back to itself by `include` or `base`.",
       "Break one link of the circle. Give such a child an empty `splits_into`.",
       PackExample{.enemies = R"({
    "grunt": { "cost": 10, "splits_into": { "mite": 2 } },
    "mite": { "variant_of": "grunt" }
  })",
                   .wrong = R"("variant_of": "grunt")",
                   .right = R"("variant_of": "grunt", "splits_into": {})"}},

      {"include", Subject::error, "a part or a base cannot be read, or may not be",
       "A pack that went on without one of its files would be another pack. A pack may also come from a player, so it "
       "may name only files in its own folder, unless --root names a wider one. A file is included once.",
       "Mend the path, which starts from the pack's folder, or remove it. A game loads what `muster bundle` prints.",
       PackExample{.include = R"(["no_such_sheet.csv"])", .wrong = R"(["no_such_sheet.csv"])", .right = "[]"}},

      {"dead-entry", Subject::error, "an entry has a positive weight, but can never be bought",
       "The ceiling, the limit, a `max_alive`, an exclusion or its own `when` rules out every group that holds it. "
       "Players would never meet it, and nothing in a playtest would say why. A cue or an encounter that can never "
       "start, and a summon that is always denied, are dead too.",
       "Change one of the fields that the finding names. To shelve the entry on purpose, give it a weight of 0.",
       PackExample{.enemies = R"({ "grunt": { "cost": 10 }, "keeper": { "cost": 50 } })",
                   .explore = R"("income_per_s": 2, "ceiling": 40, "cadence_s": 5, "pool": ["grunt", "keeper"])",
                   .wrong = R"("ceiling": 40)",
                   .right = R"("ceiling": 50)"}},

      {"empty-profile", Subject::error, "a profile that a stage uses can buy nothing",
       "A director that never spawns keeps nearly every guarantee, so the card of such a pack would mean little.",
       "List something that the profile can buy, and give its mode a positive weight.",
       PackExample{.explore = R"("income_per_s": 2, "ceiling": 40, "cadence_s": 5, "pool": [])",
                   .wrong = "[]",
                   .right = R"(["grunt"])"}},

      {"expectation", Subject::error, "an answer is outside the bounds that `expect` gives it",
       "Each item of `expect` is a question of `muster ask` with the answer that the designer means to keep. If the "
       "search can only bracket the answer, and the bound lies inside the bracket, this is a warning and the pack is "
       "undecided. So it is when a chance is too close to its threshold for quick matches to tell.",
       "Replay the witness, and change the field that binds, or let `muster tune` look for an edit. If the new answer "
       "is meant, change the expectation.",
       PackExample{.expect = R"([{ "ask": "cap", "of": "grunt", "at_most": 4 }])",
                   .wrong = R"("hard_cap": 10)",
                   .right = R"("hard_cap": 10, "max_alive": { "grunt": 4 })"}},

      {"waiver", Subject::error, "`check --strict` met a waiver",
       "An item of `waive` gives up a guarantee or silences a warning. `--strict` is for packs that ship without "
       "either, so it applies no waiver and reports each.",
       "Mend what the waiver covers and remove it, or check this pack without `--strict`.",
       PackExample{.waive = R"([{ "id": "unused", "reason": "the ogre is for the next stage" }])",
                   .wrong = R"([{ "id": "unused", "reason": "the ogre is for the next stage" }])",
                   .right = "[]",
                   .strict = true}},

      {"dead-end", Subject::warning, "some order of draws strands a procedural group below its minimum",
       "Members are drawn one at a time, and no draw is taken back. If those drawn so far leave no entry that fits, "
       "nothing is bought, so the stage is quieter than its weights suggest.",
       "Lower the minimum of `group_size`, or give the group that the finding shows a member that it can take.",
       PackExample{.enemies = R"({ "grunt": { "cost": 10 }, "ogre": { "cost": 25 } })",
                   .explore = R"("income_per_s": 5, "ceiling": 55, "cadence_s": 5, "pool": ["grunt", "ogre"],
    "modes": { "procedural": 1 }, "group_size": [3, 4])",
                   .wrong = "[3, 4]",
                   .right = "[2, 4]"}},

      {"starved-entry", Subject::warning, "patience can run out before the bank covers an entry",
       "A choice that the bank cannot cover is saved for, but only for `patience_s`. Then cheaper choices spend the "
       "savings, so a costly entry is bought far less often than its weight says.",
       "Raise `patience_s` to what the finding gives, raise the income, or lower the cost.",
       PackExample{.enemies = R"({ "grunt": { "cost": 10 }, "ogre": { "cost": 90 } })",
                   .explore = R"("income_per_s": 2, "ceiling": 100, "cadence_s": 5, "pool": ["grunt", "ogre"],
    "patience_s": 10)",
                   .wrong = R"("patience_s": 10)",
                   .right = R"("patience_s": 45)"}},

      {"cannot-arrive", Subject::warning, "a group is too large to be born before it expires",
       "Purchased members are born `stagger_s` apart, and one that has waited more than `expiry_s` is cancelled and "
       "refunded. The last members of such a group never appear, however well the host places them.",
       "Raise `expiry_s`, lower `stagger_s`, or make the group smaller.",
       PackExample{.arrival = R"({ "stagger_s": 2, "expiry_s": 3 })",
                   .explore = R"("income_per_s": 2, "ceiling": 40, "cadence_s": 8, "pool": ["grunt"], "group_size": 4)",
                   .wrong = R"("expiry_s": 3)",
                   .right = R"("expiry_s": 7)"}},

      {"template-conflict", Subject::warning, "a template holds a pair that `exclude` forbids",
       "Exclusions bind only procedural groups. A template is bought as it is written, so players will meet the pair.",
       "Change the template's members, or waive `template-conflict` with the reason for the exception.",
       PackExample{.enemies = R"({ "grunt": { "cost": 10 }, "marksman": { "cost": 10, "role": "sniper" } })",
                   .templates = R"({ "nest": { "members": { "marksman": 1, "grunt": 1 } } })",
                   .compatibility = R"({ "exclude": [["sniper", "melee"]] })",
                   .explore = R"("income_per_s": 2, "ceiling": 40, "cadence_s": 5, "pool": ["grunt", "marksman"],
    "modes": { "template": 1, "procedural": 1 }, "group_size": [1, 2], "templates": ["nest"])",
                   .wrong = R"("marksman": 1, "grunt": 1)",
                   .right = R"("marksman": 2)"}},

      {"unused", Subject::warning, "something in the pack has no effect",
       "It may be an enemy, template, profile, successor, cue, meter, anchor, body, rule or waiver. Most often it was "
       "meant to be listed somewhere and was not. It may also be a side director, an encounter or a boss phase that "
       "can buy nothing where it runs, or a rest, cooldown, repeat, promotion or override that changes nothing. An "
       "unused waiver would also hide the next fault "
       "of its kind.",
       "List it in a pool, a profile or a stage, change the field in the note, or remove it.",
       PackExample{.enemies = R"({ "grunt": { "cost": 10 }, "gunner": { "cost": 15 } })",
                   .wrong = R"(["grunt"])",
                   .right = R"(["grunt", "gunner"])"}},

      {"nothing-new", Subject::warning, "a stage brings no enemy, template, cue or boss that an earlier one did not",
       "It is off unless `warn` lists it. Stages are judged in the order of `stages`, each with its place as its "
       "number. A stage that only raises the figures gives players nothing to learn.",
       "Give the stage something of its own, or hold something back with `min_stage`.",
       PackExample{.enemies = R"({ "grunt": { "cost": 10 }, "gunner": { "cost": 15 } })",
                   .explore = R"("income_per_s": 2, "ceiling": 40, "cadence_s": 5,
    "pool": ["grunt", { "enemy": "gunner", "when": { "min_stage": 1 } }])",
                   .stages = R"([{ "name": "field", "profile": "explore" }, { "name": "cave", "profile": "explore" }])",
                   .warn = R"(["nothing-new"])",
                   .wrong = R"("min_stage": 1)",
                   .right = R"("min_stage": 2)"}},

      {"falling-attackers", Subject::warning, "`max_attackers` is lower at a later stage number",
       "It is off unless `warn` lists it. The number who may attack at once sets the pressure more than the number "
       "alive does, so a later stage would be easier.",
       "Raise the later figure, or waive `falling-attackers` if the respite is meant.",
       PackExample{.population = R"({ "hard_cap": 10, "max_attackers": [2, 4, 3] })",
                   .warn = R"(["falling-attackers"])",
                   .wrong = "[2, 4, 3]",
                   .right = "[2, 3, 4]"}},
  };
}

} // namespace muster::cli
