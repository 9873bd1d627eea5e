// The kernel's operations as moves of a world. A step of the director is a sequence of these, and a proof allows
// them in any order, so it covers every host.
#pragma once

#include "world.hpp"

#include <string>
#include <vector>

namespace muster::solver {

enum class Act { advance, schedule, purchase, cue, others, birth, refund, death, profile_start, director_start, reset };

struct Move {
  std::string name;
  Act act{};
  Truth given;   ///< what the code around the kernel supplies: inputs in range, and a ticket from its lists
  Truth allowed; ///< the kernel's own guard
  World after;
  bool expected = true; ///< the pack is sure to make such a move, so its guard must be possible
  Money cost{};         ///< of the member that a refund is for
};

/// Time, opportunities, purchases, cues, what others bring, births, refunds, every death and removal, and changes of
/// phase.
std::vector<Move> moves_within(const Shapes& shapes, const Premises& premises, const World& before);

Move purchase_move(const Shapes& shapes, const Premises& premises, const World& before);

Move cue_move(const Shapes& shapes, const Premises& premises, const World& before);

/// A purchase or a summon for each of `premises.others`.
std::vector<Move> others_moves(const Shapes& shapes, const Premises& premises, const World& before);

// Each of these starts a profile that meets the premises `next`.
Move stage_start(const Shapes& shapes, const Premises& next, const World& before);
Move boss_entry(const Shapes& shapes, const Premises& next, const World& before, const Boss& boss);
Move boss_defeat(const Shapes& shapes, const Premises& next, const World& before);

Move reset_move(const Shapes& shapes, const World& before);

} // namespace muster::solver
