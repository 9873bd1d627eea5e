#include "check.hpp"

#include "hosts/errands.hpp"
#include "hosts/generated.hpp"
#include "trial.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// While a required situation is unreached, up to this many times the hosts that were asked for are played.
constexpr Int persistence = 3;

struct Campaign {
  const Pack& pack;
  Results results;
  Coverage coverage;
  Coverage required; ///< by how many directed hosts
};

std::optional<Failure>& failure_of(Campaign& campaign, Guarantee guarantee) {
  return campaign.results.guarantees[index_of(guarantee)].failure;
}

/// `host` is absent for a directed one.
void record(Campaign& campaign, const Session& session, std::optional<HostNumber> host) {
  const Pack& pack = campaign.pack;
  ++campaign.results.runs;
  campaign.results.steps += session.steps();
  for (const SituationRow& row : situations) campaign.coverage[row.situation] += session.coverage()[row.situation];

  for (const Promise& promise : promises) {
    const Guarantee guarantee = promise.guarantee;
    if (!session.breach_of(guarantee) || failure_of(campaign, guarantee)) continue;
    Recording recording = host ? play_shrunk_host(pack, *host, guarantee).recording() : session.recording();
    failure_of(campaign, guarantee) =
        shrink(pack, std::move(recording), [&](const Recording& cut) { return watch_for(pack, cut, guarantee); });
  }
}

void play_twins(Campaign& campaign, const Recording& recording, const Twin& twin) {
  if (failure_of(campaign, twin.guarantee)) return;
  const Property property = [&](const Recording& cut) { return twin.compare(campaign.pack, cut); };
  const Trial trial = property(recording);
  campaign.results.steps += trial.steps;
  if (trial.failure) failure_of(campaign, twin.guarantee) = shrink(campaign.pack, recording, property);
}

bool something_is_missing(const Campaign& campaign) {
  return std::any_of(situations.begin(), situations.end(), [&](const SituationRow& row) {
    return campaign.required[row.situation] > 0 && campaign.coverage[row.situation] == 0;
  });
}

} // namespace

bool covered(const Tested& tested) {
  return std::all_of(tested.situations.begin(), tested.situations.end(),
                     [](const Reached& reached) { return !reached.required || reached.times > 0; });
}

Results test_pack(const Pack& pack, const Settings& settings) {
  Campaign campaign{pack};
  for (const Promise& promise : promises) campaign.results.guarantees.push_back({promise.guarantee});

  for (const Errand& errand : errands_for(pack)) {
    for (const Situation situation : errand.reaches) ++campaign.required[situation];
    record(campaign, run_errand(pack, errand, settings.seed), std::nullopt);
  }

  const Int hosts = std::max(settings.runs, std::ssize(pack.stages));
  for (Int index = 0; index < hosts || (index / persistence < hosts && something_is_missing(campaign)); ++index) {
    const HostNumber host{settings.seed, index};
    const Session session = play_host(pack, host);
    record(campaign, session, host);
    play_twins(campaign, session.recording(), twins[static_cast<std::size_t>(index) % twins.size()]);
  }

  for (const SituationRow& row : situations) {
    campaign.results.guarantees[index_of(row.guarantee)].situations.push_back(
        {std::string(row.text), campaign.coverage[row.situation], campaign.required[row.situation] > 0});
  }
  return std::move(campaign.results);
}

} // namespace muster::properties
