#include "late_starts.hpp"

#include "solver/model/late_start.hpp"
#include "solver/smt/watch.hpp"

#include <algorithm>
#include <span>

namespace muster::solver {
namespace {

bool ignores_a_closing(const Pack& pack, const StageModel& stage) {
  const auto closes = [](const When* when) { return when->stage_time.max < limits::run_time; };
  return !stage.setting.starts_at_zero &&
         std::ranges::any_of(conditions_of(pack, pack.stages[stage.setting.stage]), closes);
}

Bracket ask_from(const Pack& pack, Range<Millis> starts, const content::Scope& scope, const MostQuestion& question) {
  const Pack late = seen_from(pack, starts);
  return question.ask(late, Model(late).stages_within(scope, StageStart::at_zero));
}

} // namespace

Millis put_off(const Pack& pack, std::vector<Input>& inputs, Millis by) {
  const auto starts_stage = [](const Input& input) { return std::holds_alternative<input::StartStage>(input.action); };
  const auto own = std::prev(std::find_if(inputs.rbegin(), inputs.rend(), starts_stage).base());
  const Int number = std::get<input::StartStage>(own->action).number;
  Millis started = by;
  for (const Input& input : std::span(inputs.begin(), own)) {
    if (const auto* advance = std::get_if<input::Advance>(&input.action)) started += advance->ms;
  }
  if (by == Millis{0}) return started;
  // The party is away meanwhile, since a purchase would take ids that the script uses.
  std::vector<Input> waiting{{input::Party{}}, {input::Advance{by}}};
  if (number > 1 && std::none_of(inputs.begin(), own, starts_stage))
    waiting.insert(waiting.begin() + 1, {input::StartStage{pack.stages.rows.front().name, number - 1}});
  waiting.push_back(*std::find_if(std::make_reverse_iterator(own), inputs.rend(), [](const Input& input) {
    return std::holds_alternative<input::Party>(input.action);
  }));
  inputs.insert(own, waiting.begin(), waiting.end());
  return started;
}

Bracket most_with_any_start(const Model& model, const content::Scope& scope, const MostQuestion& question) {
  const Pack& pack = model.pack();
  const std::vector<StageModel> stages = model.stages_within(scope);
  Bracket result = question.ask(pack, stages);
  if (is_exact(result) ||
      std::ranges::none_of(stages, [&](const StageModel& one) { return ignores_a_closing(pack, one); }))
    return result;

  std::vector<Millis> starts = turning_points(pack);
  if (starts.size() > most_starts_tried) starts = {starts.front(), starts.back()};
  // Before a late start, time and kills may have taken a meter anywhere.
  Pack freed = pack;
  for (Meter& meter : freed.meters.rows) meter.host = meter.host || meter.drift || meter.kills;
  // Later starts than the last are no better, since all that still changes is that offers close.
  Int bound = 0;
  for (std::size_t index = 0; index < starts.size() && bound < result.high; ++index) {
    const Millis until = index + 1 < starts.size() ? starts[index + 1] - Millis{1} : starts[index];
    bound = std::max(bound, ask_from(freed, {starts[index], until}, scope, question).high);
  }
  result.high = std::min(result.high, bound);

  for (std::size_t index = starts.size(); index-- > 0 && result.low < result.high && !out_of_time();) {
    Bracket found = ask_from(pack, {starts[index], starts[index]}, scope, question);
    if (found.low <= result.low || !found.witness) continue;
    put_off(pack, found.witness->inputs, starts[index]);
    const Achieved achieved = question.measure(*found.witness);
    if (achieved.value <= result.low) continue;
    if (found.found) found.found->opens += starts[index];
    result = {achieved.value, result.high, cut_at(std::move(*found.witness), achieved), {}, found.found};
  }
  require_at_most(question.name, result.high, result.low);
  return result;
}

} // namespace muster::solver
