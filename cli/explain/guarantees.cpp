#include "explanations.hpp"

#include "rules/guarantee.hpp"

namespace muster::cli {
namespace {

Explanation explained(Guarantee guarantee, std::string_view reason, std::string_view fix,
                      const std::variant<PackExample, TraceExample>& example) {
  return {promise_of(guarantee).id, Subject::guarantee, promise_of(guarantee).text, reason, fix, example};
}

} // namespace

std::vector<Explanation> explained_guarantees() {
  return {
      explained(Guarantee::hard_cap,
                "The cap is the game's budget for frames, network and legibility. Purchases always respect it, but "
                "descendants and bosses are not bought. They break it if nothing set their slots aside. It holds for "
                "the sum of all directors, cues and summons.",
                "Set `descendants` to `reserve` or `if_room`, and leave `boss_slots` and a boss's `slots` at their "
                "defaults or above.",
                PackExample{.population = R"({ "hard_cap": 4, "descendants": "ignore_cap" })",
                            .enemies = R"({ "grunt": { "cost": 10, "splits_into": { "mite": 2 } }, "mite": {} })",
                            .wrong = R"("ignore_cap")",
                            .right = R"("reserve")"}),

      explained(Guarantee::hard_exclusions,
                "Some pairs leave a player no good move. An exclusion is no mere preference: it holds in either "
                "order of draws, and a group ends short sooner than break it.",
                "Test each candidate against every member drawn so far, with the pair's labels both ways round.",
                TraceExample{"The pack excludes `sniper` with `melee`, and a procedural group is led by a grunt.",
                             R"({"type":"advance","ms":4000})",
                             R"("members":[{"id":1,"enemy":"grunt"},{"id":2,"enemy":"marksman"}])",
                             R"("members":[{"id":1,"enemy":"grunt"},{"id":2,"enemy":"grunt"}])"}),

      explained(Guarantee::no_kill_refund,
                "If a death gave credits back, killing faster would buy more enemies, and skill would be punished.",
                "Refund a member only when it is cancelled before its birth. A death frees slots and nothing else.",
                TraceExample{"The bank holds 25.2 credits when a grunt that cost 10 is killed.",
                             R"({"type":"killed","id":1})", R"("bank":35200000)", R"("bank":25200000)"}),

      explained(Guarantee::boss_no_burst,
                "Players need the fight's first moments to read the boss. Entry cancels what is pending and restarts "
                "the bank and the timer, but the boss's own profile can still buy more in `entry_burst.window_s` "
                "than `max_births` allows. Its side directors count too. Summons and the boss's phases wait for the "
                "window's end.",
                "Give the boss's profile fewer `start_credits` or a longer `cadence_s`, or raise `max_births` to the "
                "figure that `check` gives.",
                PackExample{.enemies = R"({ "grunt": { "cost": 10 }, "warden": { "tier": "boss" } })",
                            .explore = R"("income_per_s": 2, "ceiling": 40, "cadence_s": 2, "pool": ["grunt"],
    "start_credits": 40)",
                            .stages = R"([{ "name": "field", "profile": "explore",
    "boss": { "enemy": "warden", "profile": "explore", "entry_burst": { "window_s": 5, "max_births": 1 } } }])",
                            .wrong = R"("start_credits": 40)",
                            .right = R"("start_credits": 0)"}),

      explained(Guarantee::report_age,
                "Breaking line of sight must work. If passing a report on made it new, two enemies could keep a "
                "hidden player's trail fresh for ever.",
                "Copy a sighting unchanged, with its observer, position and time. Only `observe` makes a new one.",
                TraceExample{"Enemy 1 saw the player at 8.5 s, and tells its squad at 8.6 s.",
                             R"({"type":"advance","ms":100})", R"("seen_at":8600)", R"("seen_at":8500)"}),

      explained(
          Guarantee::bank_ceiling,
          "The ceiling bounds what a quiet spell can save up for one wave. It covers pending members too, or a "
          "blocked queue would be a second bank.",
          "Add income only up to the ceiling less the cost of pending members, and buy only what the bank covers.",
          TraceExample{"The bank is at its ceiling of 40 credits, and earns 2 a second.",
                       R"({"type":"advance","ms":1000})", R"("bank":42000000)", R"("bank":40000000)"}),

      explained(Guarantee::no_catch_up,
                "A long frame or a stalled placement must not be paid back as a wave. Missed opportunities are "
                "dropped, and a queue drains no faster than the stagger.",
                "Count the next cadence and the next stagger from now, not from when the last was due.",
                TraceExample{"The stagger is 0.3 s. One member has just been born, and needs an assignment. "
                             "Another is pending.",
                             R"({"type":"advance","ms":100})", R"("out":[{"type":"placement_requested",...}])",
                             R"("out":[{"type":"assigned",...}])"}),

      explained(Guarantee::earned_space,
                "Clearing the field should earn a breath. A director that waits at the cap with its timer expired, "
                "or that hurries after a kill, replaces each enemy as it falls.",
                "Spend an opportunity even when it finds no room, and let no death touch the timer. A pack whose "
                "cadence or phases follow a meter fed by kills gives this up, and needs a waiver.",
                TraceExample{"The next opportunity is at 10 s. A grunt is killed at 8.6 s.",
                             R"({"type":"advance","ms":400})", R"("out":[{"type":"purchased",...}])", R"("out":[])"}),

      explained(Guarantee::reaction_window,
                "Enemies may be born in plain sight, so a player needs a moment to answer one. With a `reaction_s` "
                "of 0, an enemy can attack in the millisecond of its birth.",
                "Give the enemy a `reaction_s` above 0, or waive `reaction-window` with a reason.",
                PackExample{.enemies = R"({ "grunt": { "cost": 10, "reaction_s": 0 } })",
                            .wrong = R"("reaction_s": 0)",
                            .right = R"("reaction_s": 0.8)"}),

      explained(Guarantee::safe_placement,
                "The host chooses positions, and players move while it does. The director has the last word, so that "
                "nothing is bought into a player's face and a group arrives together.",
                "Measure each answer against the ring and the footprint, with the players where they are now. A "
                "profile with an `anchor` gives this up, and needs a waiver.",
                TraceExample{"The ring begins 20 m from a player, and the host offers a place 5 m away.",
                             R"({"type":"placed","request":1,"pos":[5000,0,0]})", R"("out":[{"type":"born",...}])",
                             R"("out":[{"type":"placement_refused",...}])"}),

      explained(Guarantee::no_adaptation,
                "Difficulty is what the designer wrote and the players chose. If pressure followed how well they "
                "did, playing better would gain them nothing.",
                "Let income and offers depend only on run time, stage number, difficulty and connected players. A "
                "pack that follows a meter fed by kills or by the game gives this up, and needs a waiver.",
                TraceExample{"The bank holds 25.2 credits and earns 2 a second. The player has just killed a grunt.",
                             R"({"type":"advance","ms":400})", R"("bank":26800000)", R"("bank":26000000)"}),

      explained(Guarantee::no_hidden_tracking,
                "Breaking the line of sight should work. An enemy knows where a player was last seen, and its squad "
                "knows the region that it presses; anything finer sees through walls.",
                "Decide only from the enemy's sightings and reports, and its squad's assignment.",
                TraceExample{"Enemy 2 last saw the player at the origin, who has since crept 5 m away.",
                             R"({"type":"advance","ms":300})", R"("goal":"pursue","pos":[5000,0,0])",
                             R"("goal":"pursue","pos":[0,0,0])"}),

      explained(Guarantee::own_sight,
                "A report tells an enemy where to go, not where to shoot. Cover must stop an enemy that has only "
                "heard of the player.",
                "Allow an attack only on the attacker's own recent sight and clear shot, outside its cooldown.",
                TraceExample{"Enemy 2 has a report of the player from enemy 1, and sees nobody.",
                             R"({"type":"attack","id":2,"player":1})", R"("out":[{"type":"attack_allowed",...}])",
                             R"("out":[{"type":"attack_denied",...}])"}),

      explained(Guarantee::no_free_reset,
                "Squads are reassigned, and elites join and leave squads, where no player can see it. If that renewed "
                "a cooldown, a window or a pursuit, a shot would come out of rhythm and a chase might never end.",
                "Keep the cooldown, the window and the pursuit with the enemy, not with its squad or its partner.",
                TraceExample{"Enemy 2 attacked 0.1 s ago, and its squad has since been reassigned.",
                             R"({"type":"attack","id":2,"player":1})", R"("out":[{"type":"attack_allowed",...}])",
                             R"("out":[{"type":"attack_denied",...}])"}),

      explained(Guarantee::stale_inputs,
                "Games repeat messages and deliver them late. A death that counted twice would free two slots, and a "
                "late placement would bring an enemy into the wrong stage.",
                "Never reuse an id, and answer an input about what is gone with `ignored` alone.",
                TraceExample{"Enemy 1 is dead, and the host reports its death again.", R"({"type":"killed","id":1})",
                             R"("out":[{"type":"died",...}])", R"("out":[{"type":"ignored",...}])"}),

      explained(Guarantee::progress,
                "A director that does nothing keeps nearly every other guarantee. This one must buy what fits, give "
                "a reason for each skip, and serve a player who has been passed over eight times.",
                "Answer each opportunity with a `purchased`, or with a `skipped` whose reason is true.",
                TraceExample{"An opportunity falls due, with room and credits for any group on offer.",
                             R"({"type":"advance","ms":1000})", R"("out":[])", R"("out":[{"type":"purchased",...}])"}),
  };
}

} // namespace muster::cli
