// RapidCheck's runner and its `*generator` keep state in globals, and the runner reads RC_PARAMS. Calling generators
// with a seed does neither, so several packs can be tested at once.
#include "generated.hpp"

#include "commands.hpp"

#include <rapidcheck.h>

#include <algorithm>

namespace muster::properties {
namespace {

constexpr Range<std::size_t> commands_a_host{10, 300};
constexpr std::size_t commands_times_choices = 25'000;
/// A step costs more the more enemies live, so a host that has raised an army stops sooner.
constexpr Int steps_times_enemies = 12'000;
constexpr Int shrink_budget = 50'000; ///< steps

using Commands = std::vector<Deed>;

rc::Gen<Deed> command_of(const Pack& pack, std::size_t temper) {
  std::vector<std::size_t> urn;
  for (std::size_t verb = 0; verb < verbs.size(); ++verb) {
    if (verbs[verb].suits == nullptr || verbs[verb].suits(pack))
      urn.insert(urn.end(), verbs[verb].weights[temper], verb);
  }
  const auto number = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>());
  return rc::gen::noShrink(rc::gen::map(number, [urn](std::uint64_t bits) {
    return Deed{urn[bits % urn.size()], bits};
  }));
}

Dice dice_of(HostNumber host) {
  return {Dice{host.seed}.next() ^ Dice{~static_cast<std::uint64_t>(host.index)}.next()};
}

/// Each member that is drawn looks at the whole pool, so a pack with a vast one gets shorter hosts.
int most_commands(const Pack& pack) {
  std::size_t choices = 1;
  for (const Profile& profile : pack.profiles)
    choices = std::max(choices, profile.pool.size() + profile.templates.size());
  return static_cast<int>(std::clamp(commands_times_choices / choices, commands_a_host.min, commands_a_host.max));
}

rc::Shrinkable<Commands> commands_of(const Pack& pack, HostNumber host) {
  const std::size_t temper = static_cast<std::size_t>(host.index) % tempers;
  return rc::gen::container<Commands>(command_of(pack, temper))(rc::Random(dice_of(host).state), most_commands(pack));
}

Session perform(const Pack& pack, HostNumber host, const Commands& commands, std::optional<Guarantee> stop_at) {
  Dice opening = dice_of(host);
  const std::uint64_t seed = opening.next() % 1'000'000; // short enough to read in a trace
  Session session(pack, seed, static_cast<DifficultyId>(opening.below(pack.difficulties.size())));
  open_run(session, static_cast<StageId>(host.index % std::ssize(pack.stages)), opening);
  Int effort = 0;
  for (const Deed& command : commands) {
    if (effort > steps_times_enemies || (stop_at && session.breach_of(*stop_at))) break;
    const Int steps_before = session.steps();
    Dice dice{command.detail};
    verbs[command.verb].perform(session, dice);
    effort += (session.steps() - steps_before) * alive(session.world());
  }
  return session;
}

} // namespace

Session play_host(const Pack& pack, HostNumber host) {
  return perform(pack, host, commands_of(pack, host).value(), std::nullopt);
}

Session play_shrunk_host(const Pack& pack, HostNumber host, Guarantee guarantee) {
  const rc::Shrinkable<Commands> whole = commands_of(pack, host);
  Session best = perform(pack, host, whole.value(), guarantee);
  rc::Seq<rc::Shrinkable<Commands>> candidates = whole.shrinks();
  for (Int budget = shrink_budget; budget > 0;) {
    const rc::Maybe<rc::Shrinkable<Commands>> candidate = candidates.next();
    if (!candidate) break;
    Session session = perform(pack, host, candidate->value(), guarantee);
    budget -= session.steps();
    if (!session.breach_of(guarantee) || session.steps() > best.steps()) continue;
    best = std::move(session);
    candidates = candidate->shrinks();
  }
  return best;
}

} // namespace muster::properties
