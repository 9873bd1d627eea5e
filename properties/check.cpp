#include "check.hpp"

#include "hosts/errands.hpp"
#include "hosts/generated.hpp"
#include "trial.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// While a required situation or a witness is missing, up to this many times the hosts that were asked for are played.
constexpr Int persistence = 3;

struct Campaign {
  const Pack& pack;
  Results results;
  Coverage coverage;
  Coverage required; ///< by how many directed hosts
};

Tested& tested_of(Campaign& campaign, Guarantee guarantee) { return campaign.results.guarantees[index_of(guarantee)]; }

std::optional<Failure>& failure_of(Campaign& campaign, Guarantee guarantee) {
  return tested_of(campaign, guarantee).failure;
}

bool has_steady_clock(const Pack& pack) {
  return pack.cues.empty() &&
         std::ranges::all_of(pack.profiles, [](const Profile& profile) { return profile.next.empty(); }) &&
         std::ranges::none_of(pack.meters, [](const Meter& meter) { return meter.drift.has_value(); });
}

/// What a run concedes and no field accounts for is a failure, so the monitors check the derivation too.
void seek_witness(Campaign& campaign, const Session& session, Guarantee guarantee) {
  const Pack& pack = campaign.pack;
  Tested& tested = tested_of(campaign, guarantee);
  std::optional<Failure>& found = tested.concessions.empty() ? tested.failure : tested.witness;
  if (found || !session.concession_of(guarantee)) return;
  const bool needs_twin = guarantee == Guarantee::earned_space && !tested.concessions.empty();
  found = shrink(pack, session.recording(), [&](const Recording& cut) {
    return needs_twin ? compare_without_kills(pack, cut) : watch_for_concession(pack, cut, guarantee);
  });
}

/// `host` is absent for a directed one.
void record(Campaign& campaign, const Session& session, std::optional<HostNumber> host) {
  const Pack& pack = campaign.pack;
  ++campaign.results.runs;
  campaign.results.steps += session.steps();
  for (const SituationRow& row : situations) campaign.coverage[row.situation] += session.coverage()[row.situation];

  for (const Promise& promise : promises) {
    const Guarantee guarantee = promise.guarantee;
    seek_witness(campaign, session, guarantee);
    if (!session.breach_of(guarantee) || failure_of(campaign, guarantee)) continue;
    Recording recording = host ? play_shrunk_host(pack, *host, guarantee).recording() : session.recording();
    failure_of(campaign, guarantee) =
        shrink(pack, std::move(recording), [&](const Recording& cut) { return watch_for(pack, cut, guarantee); });
  }
}

void play_twins(Campaign& campaign, const Recording& recording, const Twin& twin) {
  const Tested& tested = tested_of(campaign, twin.guarantee);
  if (tested.failure || !tested.concessions.empty()) return;
  if (twin.needs_steady_clock && !has_steady_clock(campaign.pack)) return;
  const Property property = [&](const Recording& cut) { return twin.compare(campaign.pack, cut); };
  const Trial trial = property(recording);
  campaign.results.steps += trial.steps;
  if (trial.failure) failure_of(campaign, twin.guarantee) = shrink(campaign.pack, recording, property);
}

bool something_is_missing(const Campaign& campaign) {
  const auto is_unreached = [&](const SituationRow& row) {
    return campaign.required[row.situation] > 0 && campaign.coverage[row.situation] == 0;
  };
  const auto lacks_witness = [](const Tested& tested) { return !tested.concessions.empty() && !tested.witness; };
  return std::ranges::any_of(situations, is_unreached) ||
         std::ranges::any_of(campaign.results.guarantees, lacks_witness);
}

void play_errand(Campaign& campaign, const Errand& errand, std::uint64_t seed) {
  const Session session = run_errand(campaign.pack, errand, seed);
  record(campaign, session, std::nullopt);
  for (const Situation situation : errand.reaches) ++campaign.required[situation];
  // Only a twin can judge this one, so reaching it counts only with one.
  if (std::ranges::count(errand.reaches, Situation::move_in_region) > 0) {
    play_twins(campaign, session.recording(), {Guarantee::no_hidden_tracking, compare_with_players_elsewhere});
  }
}

} // namespace

bool covered(const Tested& tested) {
  return std::all_of(tested.situations.begin(), tested.situations.end(),
                     [](const Reached& reached) { return !reached.required || reached.times > 0; });
}

Results test_pack(const Pack& pack, const Settings& settings) {
  Campaign campaign{pack};
  for (const Promise& promise : promises) campaign.results.guarantees.push_back({promise.guarantee});
  for (Concession& concession : concessions_of(pack)) {
    tested_of(campaign, concession.guarantee).concessions.push_back(std::move(concession));
  }

  for (const Errand& errand : errands_for(pack)) play_errand(campaign, errand, settings.seed);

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
