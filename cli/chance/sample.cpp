#include "sample.hpp"

#include "cli/parallel.hpp"
#include "engine/quick/match.hpp"
#include "solver/questions/defaults.hpp"

#include <cmath>
#include <memory>
#include <set>

namespace muster::cli {
namespace {

struct Played {
  Sample* sample = nullptr;
  std::size_t index = 0;
  double value = 0;
  Millis time_measured{};
  std::optional<Millis> first_birth{};
  Int work = 0;
  std::unique_ptr<quick::Census> census{};
};

void play(const Sampler& sampler, Played& played) {
  const content::ChanceQuestion& question = sampler.question;
  const content::Scope& setting = played.sample->setting;
  quick::Gauge gauge(sampler.pack, question.measure, question.of, setting.profile);
  if (played.index < sampler.censuses) played.census = std::make_unique<quick::Census>(question.length);
  Int work = 0;
  quick::play_match(sampler.pack, plan_of(sampler.pack, question, setting),
                    seed_of_match(sampler.sampling.seed, played.index),
                    [&](const engine::Line& line, const Snapshot& state) {
                      add_work(work, line);
                      gauge.take(line, state);
                      if (played.census) played.census->take(line.totals);
                      return played.census || !gauge.is_final();
                    });
  played.value = gauge.value();
  played.time_measured = gauge.is_final() ? question.length : gauge.time_measured();
  played.first_birth = gauge.first_birth();
  played.work = work;
}

double stray_of(const content::ChanceQuestion& question, double value) {
  const double high = in_units(question.at_most).value_or(quick::never);
  if (value == quick::never) value = std::max(high, *in_units(question.length.value)) * 2;
  return shortfall(value, in_units(question.at_least).value_or(0)) + (question.at_most ? shortfall(high, value) : 0);
}

bool is_within(const content::ChanceQuestion& question, double value) {
  return in_units(question.at_least).value_or(0) <= value && value <= in_units(question.at_most).value_or(quick::never);
}

} // namespace

double shortfall(double value, double wanted) {
  constexpr double most = 10;
  constexpr double next_to_nothing = 0.1;
  return value < wanted ? std::min(std::log((wanted + next_to_nothing) / (value + next_to_nothing)), most) : 0;
}

std::optional<double> in_units(std::optional<Int> thousandths) {
  return thousandths ? std::optional(static_cast<double>(*thousandths) / 1000) : std::nullopt;
}

content::Scope setting_of(const Pack& pack, const content::Scope& scope) {
  content::Scope setting = solver::with_defaults(pack, scope);
  setting.profile = scope.profile;
  return setting;
}

std::vector<content::Scope> every_setting(const Pack& pack, const content::Scope& scope) {
  std::set<StageId> stages;
  for (const content::Scope& open : solver::settings_left_open(pack, scope)) stages.insert(*open.stage);
  std::vector<content::Scope> settings;
  for (const StageId stage : stages) {
    for (const DifficultyId difficulty : pack.difficulties.ids()) {
      if (scope.difficulty.value_or(difficulty) != difficulty) continue;
      for (Int players = scope.players.value_or(1); players <= scope.players.value_or(pack.max_players); ++players)
        settings.push_back(setting_of(pack, {scope.profile, stage, scope.stage_number, players, difficulty}));
    }
  }
  return settings;
}

sim::Plan plan_of(const Pack& pack, const content::ChanceQuestion& question, const content::Scope& setting) {
  sim::Plan plan{*setting.players,      question.length,     *setting.difficulty,       *setting.stage,
                 *setting.stage_number, question.stage_time, sim::usual_behaviour(pack)};
  plan.behaviour.skill = question.skill;
  plan.onward = question.onward;
  return plan;
}

void Sampler::extend(std::span<Sample* const> samples, Int runs) const {
  std::vector<Played> matches;
  for (Sample* sample : samples) {
    for (std::size_t index = index_of(sample->played); index < index_of(runs); ++index)
      matches.push_back({sample, index});
  }
  for_each_in_parallel(matches.size(), sampling.jobs, [&](std::size_t match) { play(*this, matches[match]); });
  for (const Played& played : matches) {
    Sample& sample = *played.sample;
    ++sample.played;
    sample.work += played.work;
    if (played.census) sample.censuses.push_back(*played.census);
    if (played.time_measured == Millis{0}) continue;
    sample.time_measured += played.time_measured;
    sample.values.push_back(played.value);
    sample.stray += stray_of(question, played.value);
    if (played.first_birth) ++sample.met;
    if (played.first_birth && *played.first_birth * 2 <= question.length) ++sample.met_early;
    if (is_within(question, played.value)) {
      ++sample.hits;
    } else if (!sample.first_miss) {
      sample.first_miss = played.index;
    }
  }
}

Repeat repeat_match(const Sampler& sampler, const Sample& sample, std::size_t index) {
  const content::ChanceQuestion& question = sampler.question;
  Repeat repeat{{seed_of_match(sampler.sampling.seed, index), *sample.setting.difficulty}};
  quick::Gauge gauge(sampler.pack, question.measure, question.of, sample.setting.profile);
  quick::play_match(sampler.pack, plan_of(sampler.pack, question, sample.setting), repeat.script.seed,
                    [&](const engine::Line& line, const Snapshot& state) {
                      repeat.script.inputs.push_back(line.in);
                      gauge.take(line, state);
                      return true;
                    });
  repeat.value = gauge.value();
  repeat.line = gauge.moment() + 1;
  return repeat;
}

} // namespace muster::cli
