#include "generated.hpp"

#include "commands.hpp"

#include <rapidcheck.h>

#include <algorithm>

namespace muster::properties {
namespace {

constexpr Range<std::size_t> commands_a_host{10, 350};
constexpr std::size_t commands_times_choices = 29'000;
/// A step costs more the more enemies are alive, so a host with many living enemies stops sooner.
constexpr Int steps_times_enemies = 12'000;

/// Drawing a member looks at the whole pool, so a pack with a very large pool gets shorter hosts.
int most_commands(const Pack& pack) {
  std::size_t choices = 1;
  for (const Profile& profile : pack.profiles)
    choices = std::max(choices, profile.pool.size() + profile.templates.size());
  return static_cast<int>(std::clamp(commands_times_choices / choices, commands_a_host.min, commands_a_host.max));
}

} // namespace

rc::Gen<GeneratedHost> hosts(HostStyle style, Commands commands) {
  namespace gen = rc::gen;
  std::vector<std::size_t> kinds; // each as many times as its weight
  const std::size_t count = commands == Commands::all ? command_kinds.size() : first_directing_command;
  for (std::size_t kind = 0; kind < count; ++kind) {
    kinds.insert(kinds.end(), command_kinds[kind].weights[index_of(style)], kind);
  }
  const auto seeds = gen::noShrink(gen::resize(rc::kNominalSize, gen::arbitrary<std::uint64_t>()));
  const auto command = gen::map(seeds, [shared = std::make_shared<const decltype(kinds)>(kinds)](std::uint64_t seed) {
    return HostCommand{(*shared)[seed % shared->size()], seed};
  });
  return gen::build<GeneratedHost>(
      gen::set(&GeneratedHost::commands, gen::container<std::vector<HostCommand>>(command)),
      gen::set(&GeneratedHost::first_stage, gen::inRange<Int>(0, 100)), gen::set(&GeneratedHost::seed, seeds));
}

MonitoredRun play_commands(const Pack& pack, const GeneratedHost& host) {
  Random opening{host.seed};
  const std::uint64_t seed = opening.below(1'000'000); // short enough to read in a trace
  MonitoredRun run(pack, seed, static_cast<DifficultyId>(opening.below(pack.difficulties.size())));
  open_run(run, static_cast<StageId>(host.first_stage % std::ssize(pack.stages)), opening);
  Int effort = 0;
  for (const HostCommand& command : host.commands) {
    if (effort > steps_times_enemies) break;
    const CommandKind& kind = command_kinds[command.kind];
    if (kind.suits != nullptr && !kind.suits(pack)) continue;
    const Int steps_before = run.steps();
    Random random{command.seed};
    kind.perform(run, random);
    effort += (run.steps() - steps_before) * alive(run.world());
  }
  return run;
}

// RapidCheck's runner and `*generator` keep state in globals, and the runner reads RC_PARAMS. Calling a generator with
// a seed does neither.
MonitoredRun play_host(const Pack& pack, HostNumber number) {
  const auto index = static_cast<std::uint64_t>(number.index);
  const rc::Random random(rc::Random::Key{number.seed, index});
  const Commands commands = has_directing(pack) ? Commands::all : Commands::without_directing;
  GeneratedHost host =
      hosts(static_cast<HostStyle>(index % host_styles), commands)(random, most_commands(pack)).value();
  host.first_stage = number.index;
  return play_commands(pack, host);
}

} // namespace muster::properties
