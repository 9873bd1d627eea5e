// The queue of pending members: requests, answers, births and cancellations.
#pragma once

#include "turn.hpp"

namespace muster::phases {

void expire_pending(Turn& turn);

void refund_all_pending(Turn& turn, CancelReason reason);

/// Empties the queue without a refund. The caller restarts the ledger, which voids the tickets.
void forfeit_all_pending(Turn& turn, CancelReason reason);

/// The queue is not empty.
void request_placement(Turn& turn);

void apply(Turn& turn, const input::Placed& placed);
void apply(Turn& turn, const input::PlacementFailed& failed);

} // namespace muster::phases
