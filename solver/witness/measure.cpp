#include "measure.hpp"

#include "scripted_host.hpp"

#include <deque>
#include <set>

namespace muster::solver {
namespace {

bool is_in_question(const Snapshot& state, const content::BurstQuestion& question, std::optional<ProfileId> profile,
                    Millis boss_entered_at) {
  const bool is_opening = state.population.boss.count > 0 && state.now - boss_entered_at <= question.window;
  return (!profile || is_active(state, *profile)) && (!question.after_boss || is_opening);
}

} // namespace

Achieved most_alive(const Pack& pack, const engine::Script& script, const KindFilter& counts,
                    std::optional<ProfileId> profile, Int enough) {
  engine::Run run(pack, script.seed, script.difficulty);
  std::set<EnemyId> alive;
  Achieved best;
  for (std::size_t played = 1; played <= script.inputs.size() && best.value < enough; ++played) {
    const engine::Line line = run.play(script.inputs[played - 1]);
    for (const Event& event : line.out) {
      const auto* born = std::get_if<event::Born>(&event);
      if (born != nullptr && counts(pack.kinds[born->kind])) alive.insert(born->id);
      if (const auto* died = std::get_if<event::Died>(&event)) alive.erase(died->id);
      if (const auto* removed = std::get_if<event::Removed>(&event)) alive.erase(removed->id);
    }
    const bool in_question = run.snapshot().stage && (!profile || is_active(run.snapshot(), *profile));
    if (in_question && std::ssize(alive) > best.value)
      best = {std::ssize(alive), played, line.totals.t, run.snapshot().director.profile};
  }
  return best;
}

Achieved most_births(const Pack& pack, const engine::Script& script, const content::BurstQuestion& question,
                     std::optional<ProfileId> profile) {
  engine::Run run(pack, script.seed, script.difficulty);
  std::deque<Millis> births;
  Millis entered_at;
  Achieved best;
  for (std::size_t played = 1; played <= script.inputs.size(); ++played) {
    const Int stage_before = run.snapshot().stage ? run.snapshot().stage->number : 0;
    const engine::Line line = run.play(script.inputs[played - 1]);
    const Snapshot& state = run.snapshot();
    if (!state.stage || state.stage->number != stage_before) births.clear();
    const Millis now = line.totals.t;
    for (const Event& event : line.out) {
      const auto* born = std::get_if<event::Born>(&event);
      if (born == nullptr) continue;
      if (born->source == BirthSource::boss) entered_at = now;
      if (born->source != BirthSource::purchase || !is_in_question(state, question, profile, entered_at)) continue;
      births.push_back(now);
      while (now - births.front() > question.window) births.pop_front();
      if (std::ssize(births) > best.value) best = {std::ssize(births), played, now, state.director.profile};
    }
  }
  return best;
}

engine::Script cut_at(engine::Script script, const Achieved& achieved) {
  script.inputs.resize(achieved.inputs);
  return script;
}

} // namespace muster::solver
