// The warnings about packs that keep their guarantees and still do not do what was meant.
#include "explanations.hpp"

namespace muster::cli {
namespace {

constexpr std::string_view with_raid = R"([{ "name": "field", "profile": "explore", "cues": ["raid"] }])";
constexpr std::string_view kills = R"({ "kills": { "max": 100, "kills": { "points": 1 } } })";
constexpr std::string_view waves =
    R"([{ "id": "no-adaptation", "reason": "waves" }, { "id": "earned-space", "reason": "waves" }])";

} // namespace

std::vector<Explanation> explained_hazards() {
  return {
      {"stall", Subject::warning, "saving for a choice that `max_alive` bars holds up all others",
       "The director saves for what it drew until `patience_s` runs out. If that kind is at its `max_alive`, no "
       "credits help, and one survivor keeps the whole field quiet.",
       "Set `population.skip_barred` to true, as format 2 does, or lower `patience_s`.",
       PackExample{.population = R"({ "hard_cap": 10, "max_alive": { "brute": 1 }, "skip_barred": false })",
                   .enemies = R"({ "grunt": { "cost": 10 }, "brute": { "cost": 20 } })",
                   .explore = R"("income_per_s": 2, "ceiling": 40, "cadence_s": 5, "pool": ["grunt", "brute"])",
                   .wrong = "false",
                   .right = "true"}},

      {"offer-gap", Subject::warning,
       "a stage, time, party size or difficulty has nothing on offer, between others that have",
       "Each `when` looks right alone, and together they leave a hole in which nothing is ever bought.",
       "Widen a `when` to cover the hole, or add an entry that has none. For a lull, use a profile that lists nothing.",
       PackExample{.enemies = R"({ "grunt": { "cost": 10 }, "brute": { "cost": 20 } })",
                   .explore = R"("income_per_s": 2, "ceiling": 40, "cadence_s": 5,
    "pool": [{ "enemy": "grunt", "when": { "until_s": 60 } }, { "enemy": "brute", "when": { "from_s": 90 } }])",
                   .wrong = R"("from_s": 90)",
                   .right = R"("from_s": 60)"}},

      {"starved-cue", Subject::warning, "purchases can keep a fired cue waiting for ever",
       "A cue is released only when all of it fits. If smaller purchases or summons take each slot or place as it "
       "frees, that "
       "moment never comes, and nor does whatever waits on the cue.",
       "Set the cue's `wait_for_opportunity` to true, as format 2 does, or leave it room under `limit`. If it lacks "
       "places under `max_alive`, split it into smaller cues.",
       PackExample{.cues = R"({ "raid": { "members": { "grunt": 3 }, "at_s": 90, "wait_for_opportunity": false } })",
                   .stages = with_raid,
                   .wrong = "false",
                   .right = "true"}},

      {"neglect", Subject::warning, "a reachable player can be passed over without end",
       "A player of a split party is served after 8 purchases for others. Each start of a profile forgets that count, "
       "so a circle of short phases never reaches it. The card shows `progress` as weakened.",
       "Set `population.keep_waits` to true, as format 2 does.",
       PackExample{.population = R"({ "hard_cap": 10, "keep_waits": false })",
                   .explore = R"("income_per_s": 2, "ceiling": 40, "cadence_s": 5, "pool": ["grunt"],
    "next": [{ "profile": "explore", "after_s": 30 }])",
                   .wrong = "false",
                   .right = "true"}},

      {"instant-refill", Subject::warning, "a kill can be replaced without waiting for an opportunity",
       "A cue that did not fit is tried again at every step, so the slot that a kill frees is taken at once, and "
       "players earn no space.",
       "Set the cue's `wait_for_opportunity` to true, as format 2 does. Writing false says that it is meant.",
       PackExample{.population = R"({ "hard_cap": 10, "max_alive": { "archer": 1 } })",
                   .enemies = R"({ "grunt": { "cost": 10 }, "archer": {} })",
                   .cues = R"({ "raid": { "members": { "archer": 5 } } })",
                   .stages = with_raid,
                   .wrong = R"("archer": 5 })",
                   .right = R"("archer": 5 }, "wait_for_opportunity": true)"}},

      {"kill-credit", Subject::warning, "kills can start a profile again and again, and each start adds to the bank",
       "No kill is refunded, but each start brings `start_credits`. Where kills cause the starts, faster killing buys "
       "more enemies, without end.",
       "Set `start_credits` to 0 and let income pay, or waive `kill-credit` for waves that are meant to repeat.",
       PackExample{.meters = kills,
                   .explore =
                       R"("income_per_s": 2, "ceiling": 40, "start_credits": 40, "cadence_s": 5, "pool": ["grunt"],
    "resets": ["kills"], "next": [{ "profile": "explore", "after_s": 60, "when": { "meters": { "kills": { "at_least": 4 } } } }])",
                   .waive = waves,
                   .wrong = R"("start_credits": 40)",
                   .right = R"("start_credits": 0)"}},

      {"unsafe-cue", Subject::warning, "a cue's member can be born inside the ring's inner radius",
       "A cue's anchor takes the place of the ring, so a player who stands there can have an enemy appear on top of "
       "them.",
       "Set the cue's `keep_inner_radius` to true, as format 2 does. Writing false says that it is meant.",
       PackExample{.anchors = R"({ "pit": { "pos_m": [0, 0, 0], "radius_m": 3 } })",
                   .cues = R"({ "raid": { "members": { "grunt": 2 }, "anchor": "pit" } })",
                   .stages = with_raid,
                   .wrong = R"("anchor": "pit")",
                   .right = R"("anchor": "pit", "keep_inner_radius": true)"}},

      {"vacuous", Subject::warning, "an expectation or a budget that nothing could break",
       "It is about nothing, has a window of no length, or allows more than the hard cap or the stagger does. It "
       "passes whatever the profiles buy, and so protects nobody.",
       "Tighten it, name what was meant, or remove it.",
       PackExample{.expect = R"([{ "ask": "burst", "window_s": 3, "at_most": 20 }])",
                   .wrong = R"("at_most": 20)",
                   .right = R"("at_most": 2)"}},

      {"narrow-expectation", Subject::warning, "an expectation holds only in the setting that it was asked of",
       "In format 1 an `expect` on `earliest` covers the first stage, one player and the first difficulty, unless it "
       "names others. This one fails in a setting that it does not name.",
       "Name the setting that is meant. Or set `all_settings` to true, as format 2 does, and mend the pack.",
       PackExample{
           .enemies = R"({ "grunt": { "cost": 40 } })",
           .explore =
               R"("income_per_s": 2, "ceiling": 40, "cadence_s": 5, "pool": ["grunt"], "scale": { "players": [1, 2] })",
           .expect = R"([{ "ask": "earliest", "of": "grunt", "at_least": 20 }])",
           .wrong = R"("at_least": 20)",
           .right = R"("at_least": 20, "players": 1)"}},

      {"unreachable", Subject::warning, "a successor, cue or entry whose condition no run can meet",
       "Its meter needs more kills than there can be enemies by then, so a wave that waits on it never ends. Or it "
       "holds only while its profile is not running. Encounters, summons and promotions are judged too.",
       "Ask less of the meter, or let more be bought before then.",
       PackExample{.meters = kills,
                   .explore =
                       R"("income_per_s": 0, "ceiling": 50, "start_credits": 50, "cadence_s": 5, "pool": ["grunt"],
    "resets": ["kills"], "next": [{ "profile": "later", "when": { "meters": { "kills": { "at_least": 6 } } } }])",
                   .another = R"("income_per_s": 2, "ceiling": 40, "cadence_s": 5, "pool": ["grunt"])",
                   .waive = waves,
                   .wrong = R"("at_least": 6)",
                   .right = R"("at_least": 5)"}},

      {"suspicious", Subject::warning, "legal, and likely a slip",
       "A label is one letter or its case away from one that a rule uses; `scale.players` has more rows than there are "
       "players; a time or a factor is 100 times the usual; or a `scale` drops tables that it would have inherited. Or "
       "a boss's `slots` do not match its family; `by_players` has too many rows; an override leaves nothing to buy; "
       "or waves go round for ever on entries that all have `max_times`.",
       "Mend the value, or waive `suspicious` for that enemy or profile.",
       PackExample{.population = R"({ "hard_cap": 10, "max_alive": { "elite": 2 } })",
                   .enemies =
                       R"({ "grunt": { "cost": 10, "tier": "elite" }, "brute": { "cost": 20, "tier": "Elite" } })",
                   .explore = R"("income_per_s": 2, "ceiling": 40, "cadence_s": 5, "pool": ["grunt", "brute"])",
                   .wrong = R"("Elite")",
                   .right = R"("elite")"}},
  };
}

} // namespace muster::cli
