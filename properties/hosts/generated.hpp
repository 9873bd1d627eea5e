// Hosts that RapidCheck generates: lists of commands, played against the rules with the monitors' world as the model.
#pragma once

#include "session.hpp"

namespace muster::properties {

/// One of an endless series. The series takes the stages and the tempers in turn.
struct HostNumber {
  std::uint64_t seed = 0;
  Int index = 0;
};

Session play_host(const Pack& pack, HostNumber host);

/// Plays the host with as few of its commands as RapidCheck finds that still break the guarantee.
Session play_shrunk_host(const Pack& pack, HostNumber host, Guarantee guarantee);

} // namespace muster::properties
