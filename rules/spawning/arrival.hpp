// The queue of pending members: requests, answers, births and cancellations.
#pragma once

#include "turn.hpp"

namespace muster::rules {

void expire_pending(Turn& turn);

void refund_all_pending(Turn& turn, CancelReason reason);

/// Empties the queue without a refund. The caller restarts the ledger, which voids the tickets. An encounter
/// outlasts a change of phase, so its members are refunded then.
void forfeit_all_pending(Turn& turn, CancelReason reason);

/// Cancels what the directors of one encounter have pending. The caller stops them.
void forfeit_pending_of(Turn& turn, std::size_t encounter);

/// Asks the host to place the head of the queue, if the stagger allows. The queue must not be empty.
void request_placement(Turn& turn);

} // namespace muster::rules
