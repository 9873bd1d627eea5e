#include "offer_draft.hpp"

namespace muster::solver {
namespace {

/// Names the field behind a misfit. `counted` is how many of the group the broken `max_alive` rule counts.
Refusal refusal_from(const Misfit& failed, const Pack& pack, const Room& room, const Price<Int>& price, Int counted) {
  using Type = Obstacle::Type;
  if (const std::optional<std::size_t> rule = failed.max_alive) {
    return {{Type::max_alive, *rule}, {count_of(room.taken, *rule) + counted, pack.population.max_alive[*rule].most}};
  }
  if (failed.no_credits) return {{Type::ceiling}, {price.cost.value, room.credits.value}};
  return {{Type::room}, {price.bodies.slots, room.slots}};
}

std::optional<Refusal> unless_earned(Credits cost, Credits funds) {
  return cost > funds ? std::optional(Refusal{{Obstacle::Type::income}, {cost.value, funds.value}}) : std::nullopt;
}

} // namespace

void record(Obstacles& obstacles, const Refusal& refusal) {
  Shortfall& kept = obstacles.try_emplace(refusal.obstacle, refusal.shortfall).first->second;
  if (refusal.shortfall.needed < kept.needed) kept = refusal.shortfall;
}

Obstacle when_obstacle(const Offer& offer) {
  using Type = Obstacle::Type;
  return {offer.choice.mode == Mode::premade ? Type::template_when : Type::entry_when, offer.choice.index};
}

std::optional<Refusal> refusal_of(const Pack& pack, const Room& room, const Demand& demand, Credits funds) {
  const std::optional<Misfit> failed = misfit(pack, room, demand);
  if (!failed) return unless_earned(demand.price.cost, funds);
  return refusal_from(*failed, pack, room, demand.price, count_of(demand.counted, failed->max_alive.value_or(0)));
}

OfferDraft::OfferDraft(const Pack& pack, const Room& room, const Window& open, Funds funds)
    : pack_(pack), room_(room), funds_(std::move(funds)),
      draft_(pack, room), spans_{{open, funds_ ? funds_(open) : room.credits}} {}

std::optional<Refusal> OfferDraft::refusal(const Offer& entry) const {
  if (const auto rule = draft_.exclusion_against(entry.kind)) return Refusal{{Obstacle::Type::exclusion, *rule}};
  const Price<Int> price = price_with(demand().price, pack_.kinds[entry.kind], 1);
  if (const std::optional<Misfit> failed = draft_.misfit_with(entry.kind)) {
    return refusal_from(*failed, pack_, room_, price, count_of(demand().counted, failed->max_alive.value_or(0)) + 1);
  }
  const Span span = narrowed_by(entry);
  return is_empty(span.window) ? Refusal{when_obstacle(entry)} : unless_earned(price.cost, span.funds);
}

std::optional<Refusal> OfferDraft::refusal(const Price<Int>& price) const {
  return refusal_of(pack_, room_, {price}, spans_.back().funds);
}

bool OfferDraft::takes(const Offer& entry, Obstacles& obstacles) const {
  const std::optional<Refusal> refused = refusal(entry);
  if (!refused) return true;
  blame(obstacles, *refused);
  if (refused->obstacle.type == Obstacle::Type::income) record_when(obstacles, entry);
  return false;
}

void OfferDraft::blame(Obstacles& obstacles, const Refusal& refusal) const {
  record(obstacles, refusal);
  if (refusal.obstacle.type != Obstacle::Type::entry_when && refusal.obstacle.type != Obstacle::Type::income) return;
  for (const Offer* member : members_) record_when(obstacles, *member);
}

void OfferDraft::add(const Offer* entry) {
  spans_.push_back(narrowed_by(*entry));
  members_.push_back(entry);
  draft_.add(entry->kind);
}

void OfferDraft::remove_last() {
  spans_.pop_back();
  members_.pop_back();
  draft_.remove_last();
}

void OfferDraft::shrink_to(Int size) {
  while (draft_.size() > size) remove_last();
}

Int OfferDraft::places_left(std::size_t rule) const {
  return muster::places_left(pack_, room_, rule) - count_of(demand().counted, rule);
}

OfferDraft::Span OfferDraft::narrowed_by(const Offer& entry) const {
  Span span{meet(window(), entry.window), spans_.back().funds};
  if (funds_ && span.window != window() && !is_empty(span.window)) span.funds = funds_(span.window);
  return span;
}

/// A `when` that always holds is no obstacle.
void OfferDraft::record_when(Obstacles& obstacles, const Offer& entry) const {
  if (entry.window != spans_.front().window) record(obstacles, {when_obstacle(entry)});
}

} // namespace muster::solver
