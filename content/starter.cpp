#include "starter.hpp"

namespace muster::content {

std::string_view starter_pack() {
  return R"(// A Muster content pack. `muster check` proves its guarantees, and `muster schema` lists every field.
// Times are in seconds and distances in metres. A range is one number, or [min, max].
{
  "format": 2,
  "name": "starter",

  "population": {
    // Living and pending enemies never exceed this. The boss's slot is set aside from it.
    "hard_cap": 12,
    // A label is an enemy's id, role, tier or tag.
    "max_alive": { "sniper": 2 }
  },

  // Members are born one at a time, away from the players, and cannot attack at first.
  "arrival": { "stagger_s": 0.3, "reaction_s": 1.2, "ring_m": [20, 60] },

  // Cost is what the bank pays. Weight is how often the enemy is drawn.
  "enemies": {
    "grunt": { "cost": 10, "weight": 6 },
    "gunner": { "cost": 15, "weight": 3, "role": "ranged" },
    "marksman": { "cost": 25, "role": "sniper" },
    "warden": { "tier": "boss", "reaction_s": 3 }
  },

  // A template is bought whole or not at all.
  "templates": {
    "fireteam": { "members": { "grunt": 2, "gunner": 1 } }
  },

  // No procedural group holds both a sniper and a melee enemy.
  "compatibility": { "exclude": [["sniper", "melee"]] },

  "profiles": {
    "explore": {
      // The bank fills at this rate, times the scale, up to the ceiling.
      "income_per_s": 3,
      "scale": { "time": [[0, 1], [300, 1.5]], "players": [1, 1.5, 2, 2.5] },
      "ceiling": 80,
      "start_credits": 20,
      // One purchase is tried this often. A choice that does not fit yet is saved for, within the patience.
      "cadence_s": [5, 8],
      "patience_s": 40,
      // A group is of one kind, a template, or a mix drawn member by member.
      "modes": { "single": 3, "template": 1, "procedural": 2 },
      "group_size": [1, 3],
      "pool": ["grunt", "gunner", { "enemy": "marksman", "group_size": 1, "when": { "from_s": 60 } }],
      "templates": ["fireteam"]
    },
    "boss_adds": {
      "income_per_s": 2,
      "ceiling": 30,
      "cadence_s": [4, 6],
      // Nothing is bought that would bring the adds above this.
      "limit": 4,
      "group_size": [1, 2],
      "pool": ["grunt"]
    }
  },

  "stages": [{ "name": "outskirts", "profile": "explore", "boss": { "enemy": "warden", "profile": "boss_adds" } }],

  // `muster check` fails if a change breaks one of these.
  "expect": [
    // Always: no run has more snipers at once.
    { "ask": "cap", "of": "sniper", "at_most": 2 },
    // Usually: a sniper comes within 8 minutes in 4 matches of 5.
    { "ask": "chance", "measure": "first", "of": "sniper", "at_most": 480, "chance": 0.8 },
    // And in 9 of 10, the first 4 minutes have no 60 s without a birth.
    { "ask": "chance", "measure": "silence", "at_most": 60, "chance": 0.9, "minutes": 4 }
  ]
}
)";
}

} // namespace muster::content
