// What one profile can buy with nobody else alive, over all circumstances at once, and what stops it buying the rest.
// A `StagePhase` lists only what can be on offer. This view keeps every choice, so that it can say why one cannot be.
#pragma once

#include "content/question.hpp"
#include "offer_draft.hpp"
#include "rules/offer.hpp"

namespace muster::solver {

struct ProfileModel {
  const Pack& pack;
  const Profile& profile;                 ///< at one level, and one variant of that
  Window open;                            ///< when it can have an opportunity, within the scope
  Room room;                              ///< with a full bank
  std::optional<Millis> lasts{};          ///< a successor is surely due this long after each start
  std::vector<Offer> entries{};           ///< the distinct procedural entries that have a weight, the cheapest first
  Range<Int> parties{1, limits::players}; ///< that may have filled its bank; `open` has those of this variant
};

/// One model for each of the profile's levels and variants within the scope.
std::vector<ProfileModel> levels_of_profile(const Pack& pack, ProfileId profile, const content::Scope& scope);

/// Narrows the model to a fight against any of `bosses`. A fight lasts only while one of the family lives, and that
/// survivor takes a slot and its places under `max_alive`.
void narrow_to_fight(ProfileModel& model, const std::vector<Boss>& bosses);

/// Its window is empty if the choice is never on offer.
Offer offer_of(const ProfileModel& model, Choice choice);

/// The stage number and difficulty that earn the most, at the window's last moment. The party is the richest of any,
/// since players may come and go before a purchase. The result has no meters.
Circumstances richest_in(const ProfileModel& model, const Window& window);

/// The most that the bank can hold during the window, which must not be empty.
Credits funds_in(const ProfileModel& model, const Window& window);

/// What stops a `single` group or a template with these members. Empty if it can be bought.
Obstacles obstacles_to(const ProfileModel& model, Choice choice, const std::vector<KindCount>& members);

/// An empty procedural group, which can spend what the profile can have earned.
OfferDraft draft_in(const ProfileModel& model);

} // namespace muster::solver
