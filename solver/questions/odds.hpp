// The chance of each choice at a fresh draw, and of whole procedural groups.
#pragma once

#include "content/question.hpp"
#include "rules/income.hpp"

#include <map>
#include <string>
#include <vector>

namespace muster::solver {

struct Chance {
  Mode mode = Mode::single;
  std::string name; ///< the template's, or the lead enemy's
  double chance = 0;
};

struct GroupChance {
  std::vector<KindCount> members; ///< by kind
  double chance = 0;              ///< given a procedural draw with a full bank and an empty field
};

struct Odds {
  ProfileId profile{};
  Circumstances at; ///< its meters are in `meters`
  std::vector<Int> meters;
  std::vector<Chance> choices;     ///< by mode, then as first listed; they sum to 1, unless nothing is on offer
  std::vector<GroupChance> groups; ///< the likeliest first
  double stranded = 0;             ///< the chance that such a draw ends below its minimum, and buys nothing
  /// Every draw was followed to its end. Otherwise the chances of `groups` and `stranded` are lower bounds, each short
  /// by at most `unexplored`, and a likelier group may be missing.
  bool groups_complete = true;
  double unexplored = 0;
  bool beside_boss = false;        ///< the profile is a fight's, and the boss holds its places
  std::vector<ProfileId> others{}; ///< if no profile was named, those of the other directors that run then
  std::string cause;               ///< a sentence on what shapes the odds
};

/// Any director's profile may be named. The meters that are not given, and the lead's profile if none is named, are
/// those of a run in which the stage starts at 0, nobody is killed and nobody comes to an encounter's anchor. The rest
/// of the scope is as `with_defaults` says. Groups are worked out only if `likeliest_groups` is positive.
Odds odds_of(const Pack& pack, const content::Scope& scope, Millis at, Int likeliest_groups,
             const std::map<MeterId, Int>& meters = {});

} // namespace muster::solver
