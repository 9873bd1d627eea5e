// Scripted hosts. Each is sure to reach some hard situations, and only those situations are required of a pack.
#pragma once

#include "monitored_run.hpp"
#include "setups.hpp"

namespace muster::properties {

struct ScriptedHost {
  Setup setup; ///< its group is empty if the script needs no purchase
  void (*script)(MonitoredRun&, const Setup&);
  std::vector<Situation> reaches;
};

/// The hosts also visit every stage, and every profile that a stage can start.
std::vector<ScriptedHost> scripted_hosts_for(const Pack& pack);

MonitoredRun play_scripted_host(const Pack& pack, const ScriptedHost& host, std::uint64_t seed);

} // namespace muster::properties
