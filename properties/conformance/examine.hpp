// Turns a port's first fault into a short example that a porter can repeat.
#pragma once

#include "conform.hpp"
#include "generate.hpp"

namespace muster::conformance {

/// Shrinks the run, as far as a fixed amount of work allows, and cites the rules.
Failure examine(Port& port, Case where, const Fault& fault);

/// Some packs cannot show a fault in few inputs, however the run is shrunk, so this looks for it on other packs.
void seek_shorter(Port& port, Generator& generator, Failure& failure);

/// Plays the example to a process that has served no other run, as `conform --trace` will.
void try_alone(Port& port, Failure& failure);

} // namespace muster::conformance
