// Generated hosts: lists of commands from RapidCheck, which are played against the rules under the monitors.
#pragma once

#include "monitored_run.hpp"

namespace rc {
template <class T> class Gen;
} // namespace rc

namespace muster::properties {

/// An even mix of commands would seldom fill the cap or let a queue expire, so each host favours some commands.
enum class HostStyle { mixed, placing, stalling, killing, observing, moving, boss_rushing };

inline constexpr std::size_t host_styles = 7;

struct HostCommand {
  std::size_t kind = 0;   ///< an index into `command_kinds`
  std::uint64_t seed = 0; ///< decides the details, such as which enemy to kill
};

/// Any host can play any pack, so a pack and a host can shrink independently.
struct GeneratedHost {
  std::uint64_t seed = 0; ///< decides the run's seed, its difficulty and its first party
  Int first_stage = 0;    ///< taken modulo the number of stages
  std::vector<HostCommand> commands;
};

enum class Commands { all, without_directing };

/// RapidCheck's size is the greatest number of commands. A host shrinks by losing commands.
rc::Gen<GeneratedHost> hosts(HostStyle style, Commands commands = Commands::all);

MonitoredRun play_commands(const Pack& pack, const GeneratedHost& host);

/// A place in an endless series of hosts, which takes the stages and the styles in turn.
struct HostNumber {
  std::uint64_t seed = 0;
  Int index = 0;
};

/// Generates that host and plays it. Safe to call from several threads at once.
MonitoredRun play_host(const Pack& pack, HostNumber number);

} // namespace muster::properties
