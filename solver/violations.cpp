#include "violations.hpp"

#include "content/text.hpp"
#include "properties/monitors/monitors.hpp"
#include "questions/questions.hpp"
#include "solver/questions/cap_advice.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::solver {
namespace {

/// Only the monitors can call a witness a violation. The witness is cut at the input that they object to.
std::optional<Verdict> confirmed(const Pack& pack, Guarantee guarantee, Bracket found) {
  if (!found.witness) return std::nullopt;
  engine::Script& script = *found.witness;
  engine::Run run(pack, script.seed, script.difficulty);
  properties::Monitors monitors(pack, script.difficulty);
  for (std::size_t played = 1; played <= script.inputs.size(); ++played) {
    for (properties::Breach& breach : monitors.watch(run.play(script.inputs[played - 1]))) {
      if (breach.guarantee != guarantee) continue;
      script.inputs.resize(played);
      return Verdict{guarantee,        Outcome::violated, 0, std::move(breach.message), std::move(found.advice),
                     std::move(script)};
    }
  }
  return std::nullopt;
}

} // namespace

std::optional<Verdict> cap_overflow(const Model& model) {
  const Pack& pack = model.pack();
  const Int cap = pack.population.hard_cap;
  Bracket peak = peak_on(pack, with_label(std::nullopt), model.stages_within({}), std::nullopt, cap + 1);
  if (peak.low > cap) peak.advice = what_breaks_the_cap(pack, *peak.witness);
  return confirmed(pack, Guarantee::hard_cap, std::move(peak));
}

std::optional<Verdict> entry_overrun(const Model& model, StageId stage) {
  const Pack& pack = model.pack();
  const Boss& boss = *pack.stages[stage].boss;
  Bracket burst = ask(model, content::BurstQuestion{boss.entry_burst.window, true}, {.stage = stage});
  const Profile& lead = pack.profiles[boss.profile];
  std::vector<std::string_view> names{lead.name};
  for (const ProfileId side : lead.alongside) names.emplace_back(pack.profiles[side].name);
  const bool several = names.size() > 1;
  const auto hurries = [&](std::string_view name) {
    const Profile& profile = pack.profiles[*pack.profiles.find(name)];
    return profile.after_purchase && profile.after_purchase->min < profile.cadence.min;
  };
  burst.advice = {
      fmt::format("profile{} {} can bring {}{} purchased births {}in the first {} s of the fight", several ? "s" : "",
                  content::listed(names, "and"), is_exact(burst) ? "" : "at least ", burst.low,
                  several ? "between them " : "", content::format_seconds(boss.entry_burst.window)),
      fmt::format("raise `entry_burst.max_births` to {}, or give {} fewer `start_credits` or a longer `cadence_s`{}",
                  burst.high, several ? "one of them" : "the profile",
                  std::ranges::any_of(names, hurries) ? " or `after_purchase_s`" : ""),
      {"stages", std::to_string(number_of(stage)), "boss", "entry_burst", "max_births"}};
  return confirmed(pack, Guarantee::boss_no_burst, std::move(burst));
}

std::optional<Verdict> birth_without_window(const Model& model) {
  const Pack& pack = model.pack();
  const KindFilter sudden = [](const Kind& kind) { return kind.reaction == Millis{0}; };
  if (std::ranges::none_of(pack.kinds, sudden)) return std::nullopt;
  Bracket found = peak_on(pack, sudden, model.stages_within({}), std::nullopt, 1);
  if (found.high == 0) return std::nullopt;
  if (found.low == 0) {
    return Verdict{Guarantee::reaction_window, Outcome::unknown, 0,
                   "an enemy has a `reaction_s` of 0, and may or may not be born"};
  }

  const Events last = engine::play(pack, *found.witness).back().out;
  const auto birth = std::ranges::find_if(last, [&](const Event& event) {
    return std::holds_alternative<event::Born>(event) && sudden(pack.kinds[std::get<event::Born>(event).kind]);
  });
  const std::string& name = pack.kinds[std::get<event::Born>(*birth).kind].name;
  found.advice = {fmt::format("{} can attack in the millisecond of its birth", content::ticked(name)),
                  "give it a `reaction_s` above 0, or waive `reaction-window` with a reason",
                  {"enemies", name, "reaction_s"}};
  return confirmed(pack, Guarantee::reaction_window, std::move(found));
}

} // namespace muster::solver
