// The reference with one of a porter's mistakes planted in it: faulty_port FAULT
#include "properties/conformance/serve.hpp"
#include "properties/conformance/vectors/suites.hpp"

#include <cstdlib>
#include <iostream>
#include <map>

namespace {

using namespace muster;
using conformance::Director;

/// Comparing a deadline with `<` for `<=` is the same as moving it by 1 ms, so such faults are changes to the pack.
Director with_pack(void (*change)(Pack&)) {
  return [change](Pack pack, Snapshot state, const Input& input) {
    change(pack);
    return step(pack, std::move(state), input);
  };
}

template <class Wanted> Director with_event(void (*change)(Wanted&, const Snapshot&)) {
  return [change](const Pack& pack, Snapshot state, const Input& input) {
    Step result = step(pack, std::move(state), input);
    for (Event& event : result.events) {
      if (auto* found = std::get_if<Wanted>(&event)) change(*found, result.next);
    }
    return result;
  };
}

Step float_income(const Pack& pack, Snapshot state, const Input& input) {
  Step result = step(pack, std::move(state), input);
  Int& bank = result.next.director.purse.bank.value;
  if (std::holds_alternative<input::Advance>(input.action)) {
    bank = static_cast<Int>(static_cast<double>(static_cast<float>(bank) / 1e6F) * 1e6);
  }
  return result;
}

Step draw_order(const Pack& pack, Snapshot state, const Input& input) {
  if (std::holds_alternative<input::Advance>(input.action) && state.director.saved) {
    next_u32(state.director.streams.selection); // as if a saved choice drew its size the other way round
  }
  return step(pack, std::move(state), input);
}

Step swapped_streams(const Pack& pack, Snapshot state, const Input& input) {
  const Int starts = state.director.purse.starts;
  Step result = step(pack, std::move(state), input);
  if (result.next.director.purse.starts != starts)
    std::swap(result.next.director.streams.selection, result.next.director.streams.area);
  return result;
}

void truncate_factors(Pack& pack) {
  for (Profile& profile : pack.profiles.rows) {
    for (TimeRow& row : profile.scale.time) row.factor.value -= row.factor.value % 10;
  }
}

Step core_only(const Pack& pack, Snapshot state, const Input& input) {
  using conformance::Suite;
  if (conformance::suite_of(input) > Suite::boss || conformance::suite_of(pack) > Suite::boss) std::abort();
  Step result = step(pack, std::move(state), input);
  result.events = cut_to(Suite::boss, std::move(result.events));
  return result;
}

Step ids_leak(const Pack& pack, Snapshot state, const Input& input) {
  static Issued issued;
  state.issued = issued;
  Step result = step(pack, std::move(state), input);
  issued = result.next.issued;
  return result;
}

/// Goes wrong only after more steps than a run is ever shrunk from.
Step late_slip(const Pack& pack, Snapshot state, const Input& input) {
  Step result = step(pack, std::move(state), input);
  if (result.next.now == Millis{60'001}) result.next.director.purse.bank.value += 1;
  return result;
}

void crash(event::Died& /*died*/, const Snapshot& /*state*/) {
  std::cerr << "Unhandled exception: no such enemy\n";
  std::_Exit(70);
}

Director with_profiles(void (*change)(Profile&)) {
  return [change](Pack pack, Snapshot state, const Input& input) {
    std::ranges::for_each(pack.profiles.rows, change);
    return step(derive(std::move(pack)), std::move(state), input);
  };
}

Director with_stages(void (*change)(Stage&)) {
  return [change](Pack pack, Snapshot state, const Input& input) {
    std::ranges::for_each(pack.stages.rows, change);
    return step(pack, std::move(state), input);
  };
}

std::map<std::string_view, Director> faults_of_directors() {
  return {
      {"side-order", with_profiles([](Profile& profile) { std::ranges::sort(profile.alongside); })},
      {"side-bank",
       [](const Pack& pack, Snapshot state, const Input& input) {
         for (DirectorState& other : state.others) other.purse.bank.value += 1;
         return step(pack, std::move(state), input);
       }},
      {"encounter-end", with_stages([](Stage& stage) {
         for (Encounter& encounter : stage.encounters)
           if (encounter.lasts) *encounter.lasts += Millis{1};
       })},
      {"phase-order", with_stages([](Stage& stage) {
         if (stage.boss) std::ranges::reverse(stage.boss->phases);
       })},
      {"summon-list", with_pack([](Pack& pack) {
         for (Kind& kind : pack.kinds.rows)
           if (!kind.summons.empty()) kind.summons = pack.templates.ids();
       })},
      {"own-slots", with_stages([](Stage& stage) {
         if (stage.boss) stage.boss->slots.reset();
       })},
  };
}

std::map<std::string_view, Director> faults_of_spending() {
  return {
      {"rest", with_profiles([](Profile& profile) { profile.rest.value -= 1; })},
      {"party-rows", with_profiles([](Profile& profile) { std::ranges::reverse(profile.by_players); })},
      {"ration", with_pack([](Pack& pack) {
         for (Ration& ration : pack.rations.rows) ration.cooldown.value += 1;
       })},
      {"stage-time", with_profiles([](Profile& profile) {
         for (PoolEntry& entry : profile.pool) entry.when.stage_time.max.value += 1;
       })},
      {"cheapest-tier", with_profiles([](Profile& profile) {
         for (PoolEntry& entry : profile.pool) std::ranges::reverse(entry.promotions);
       })},
      {"too-cheap", with_profiles([](Profile& profile) {
         if (profile.too_cheap) *profile.too_cheap += 1;
       })},
      {"repeat", with_profiles([](Profile& profile) {
         if (profile.repeat > 1) profile.repeat += 1;
       })},
      {"after-purchase", with_profiles([](Profile& profile) { profile.after_purchase.reset(); })},
      {"coefficient", with_profiles([](Profile& profile) {
         if (profile.scale.coefficient) profile.scale.coefficient->from.value += 1;
       })},
  };
}

std::map<std::string_view, Director> faults() {
  return {
      {"float-income", float_income},
      {"draw-order", draw_order},
      {"swapped-streams", swapped_streams},
      {"truncation", with_pack(truncate_factors)},
      {"expiry", with_pack([](Pack& pack) { pack.arrival.expiry.value -= 1; })},
      {"stagger", with_pack([](Pack& pack) { pack.arrival.stagger.value += 1; })},
      {"inner-ring", with_pack([](Pack& pack) { pack.arrival.ring.min.value += 1; })},
      {"outer-ring", with_pack([](Pack& pack) { pack.arrival.ring.max.value -= 1; })},
      {"footprint", with_pack([](Pack& pack) { pack.arrival.footprint.value -= 1; })},
      {"sight", with_pack([](Pack& pack) { pack.squads.sight.value -= 1; })},
      {"memory", with_pack([](Pack& pack) { pack.squads.memory.value -= 1; })},
      {"report-gap", with_pack([](Pack& pack) { pack.squads.report.value += 1; })},
      {"refresh", with_pack([](Pack& pack) { pack.squads.refresh.value += 1; })},
      {"patience", with_pack([](Pack& pack) {
         for (Profile& profile : pack.profiles.rows) profile.patience.value -= 1;
       })},
      {"cooldown", with_pack([](Pack& pack) {
         for (Role& role : pack.roles.rows) role.cooldown.value += 1;
       })},
      {"refreshed-report",
       with_event<event::Report>([](event::Report& report, const Snapshot& state) { report.seen_at = state.now; })},
      {"needless-near", with_event<event::PlacementRequested>([](event::PlacementRequested& asked, const Snapshot&) {
         asked.near = asked.near.value_or(Position{});
       })},
      {"ids-leak", ids_leak},
      {"late-slip", late_slip},
      {"wrong-refusal", with_event<event::Ignored>([](event::Ignored& ignored, const Snapshot&) {
         if (ignored.reason == IgnoreReason::bad_position) ignored.reason = IgnoreReason::stale_request;
       })},
      {"no-exclusions", with_pack([](Pack& pack) {
         pack.exclude.clear();
         derive_kinds(pack);
       })},
      {"long-pursuit", with_pack([](Pack& pack) {
         for (Role& role : pack.roles.rows) role.pursuit.value += 1;
       })},
      {"wrong-objective", with_event<event::Assigned>([](event::Assigned& assigned, const Snapshot&) {
         assigned.assignment.objective = Objective::guard;
       })},
      {"crash", with_event<event::Died>(crash)},
      {"core-only", core_only},
  };
}

} // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  auto all = faults();
  all.merge(faults_of_directors());
  all.merge(faults_of_spending());
  const auto fault = all.find(argc == 2 ? argv[1] : "");
  if (fault == all.end()) return 2;
  conformance::serve(std::cin, std::cout, fault->second);
}
