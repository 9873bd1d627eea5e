// Each round walks the moves that the failure points at outwards, to their first value that meets the goals. If none
// does, it probes every other move at a few distances, and walks the most promising too. If still none does, the move
// that helps most is kept, and the next round adds another to it.
#include "search.hpp"

#include "cli/chance/sample.hpp"
#include "cli/parallel.hpp"
#include "solver/smt/watch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace muster::cli {
namespace {

constexpr double hopeless = 1e9;
constexpr std::size_t most_walks = 12;
constexpr std::array<std::size_t, 3> probe_steps{3, 11, 99};
constexpr std::array<std::size_t, 7> tempo_steps{1, 3, 5, 7, 10, 14, 99};
constexpr double wrong_way = 1.2;       ///< a move leads away if it multiplies the distance by this
constexpr double least_progress = 0.97; ///< a move is kept if it brings the distance below this much of what it was

std::string key_of(const Edit& edit) {
  std::set<std::string> parts;
  for (const Adjustment& adjustment : edit)
    parts.insert(adjustment.move->knob->name + '=' + literal_of(adjustment) + '\n');
  return std::accumulate(parts.begin(), parts.end(), std::string());
}

Edit extended(Edit edit, const Move& move, Int value) {
  edit.push_back({&move, value});
  return edit;
}

Int value_at(const Move& move, std::size_t step) { return move.values[std::min(step, move.values.size() - 1)]; }

bool turns(const Edit& edit, const Knob* knob) {
  return std::ranges::any_of(edit, [&](const Adjustment& adjustment) { return adjustment.move->knob == knob; });
}

/// The logarithms of the rate of births and of the mean population, in a few matches in the first setting.
std::array<double, 2> rough_pace(const parts::PackFiles& files) {
  constexpr Int runs = 24;
  const Pack pack = parts::read(files).document->pack;
  Sample sample{setting_of(pack, {})};
  const Sampler sampler{pack, {content::Measure::births}, {}, runs};
  try {
    sampler.extend(std::array{&sample}, 1);
    sampler.extend(std::array{&sample}, std::min(runs, 200'000 / sample.work));
  } catch (const TooHeavy&) {
    return {hopeless, hopeless};
  }
  const auto count = static_cast<double>(sample.values.size());
  double alive = 0;
  for (const quick::Census& census : sample.censuses) alive += census.mean();
  return {std::log(0.1 + std::accumulate(sample.values.begin(), sample.values.end(), 0.0) / count),
          std::log(0.1 + alive / count)};
}

} // namespace

void EditSearch::add(const std::vector<Goal>& goals) {
  for (const Goal& goal : goals) {
    if (std::ranges::count(goals_, goal.name, &Goal::name) == 0) goals_.push_back(goal);
  }
}

void EditSearch::reject(const Edit& edit) { rejected_.insert(key_of(edit)); }

double EditSearch::distance(const Edit& edit) {
  const std::string key = key_of(edit);
  if (out_of_time()) return hopeless;
  std::unique_lock lock(mutex_);
  std::vector<double> known = distances_[key];
  progress_.show(fmt::format("searching: {} edits tried", tried()));
  lock.unlock();

  if (known.size() < goals_.size()) {
    const std::optional<content::Document> edited = parts::read(applied(pack_, edit)).document;
    const solver::Watch watch(deadline_);
    for (const Goal& goal : std::span(goals_).subspan(known.size()))
      known.push_back(edited ? goal.distance(*edited, edit) : hopeless);
    lock.lock();
    distances_[key] = known;
  }
  constexpr double near_miss = 0.001;
  return std::accumulate(known.begin(), known.end(), rejected_.contains(key) ? near_miss : 0);
}

/// The nearest come first, and the smallest among equals.
std::vector<EditSearch::Scored> EditSearch::score_each(std::size_t count,
                                                       const std::function<Scored(std::size_t)>& score) const {
  std::vector<Scored> all(count);
  for_each_in_parallel(count, jobs_, [&](std::size_t index) { all[index] = score(index); });
  std::ranges::stable_sort(all, std::less{},
                           [](const Scored& each) { return std::pair(each.distance, cost_of(each.edit)); });
  return all;
}

std::vector<const Move*> EditSearch::promising(const Scored& base, const std::vector<const Move*>& moves) {
  if (moves.size() <= most_walks) return moves;
  const std::vector<Scored> probes = score_each(moves.size(), [&](std::size_t index) {
    Scored best{{}, hopeless * hopeless};
    for (const std::size_t step : probe_steps) {
      const Edit edit = extended(base.edit, *moves[index], value_at(*moves[index], step));
      const double found = distance(edit);
      if (found < best.distance) best = {edit, found};
      if (found == 0 || found > base.distance * wrong_way) break;
    }
    return best;
  });
  std::vector<const Move*> chosen;
  for (const Scored& probe : probes) {
    if (chosen.size() < most_walks && probe.distance < base.distance) chosen.push_back(probe.edit.back().move);
  }
  return chosen;
}

/// The first value that meets the goals, or else the first that does nearly as well as any.
EditSearch::Scored EditSearch::walk(const Scored& base, const Move& move) {
  std::vector<Scored> steps;
  const auto meets = [&](Int value) {
    const Edit edit = extended(base.edit, move, value);
    return steps.emplace_back(Scored{edit, distance(edit)}).distance == 0;
  };
  int worse_steps = 0;
  for (std::size_t step = 0; step < move.values.size(); ++step) {
    if (meets(move.values[step])) return steps.back();
    // Where the move has stopped mattering, it is enough to look now and then.
    constexpr std::size_t stride = 6;
    const bool is_level = steps.size() > 1 && steps.back().distance == steps[steps.size() - 2].distance;
    while (is_level && step + 1 < move.values.size() &&
           distance(extended(base.edit, move, value_at(move, step + stride))) == steps.back().distance)
      step += stride;
    worse_steps = steps.back().distance > base.distance * wrong_way ? worse_steps + 1 : 0;
    if (worse_steps == 4) break;
  }
  const auto closest = std::ranges::min_element(steps, {}, &Scored::distance);
  if (closest->distance >= base.distance) return *closest;
  // Only a dip can hide a narrow range that meets the goals.
  const bool is_dip =
      steps.back().distance > closest->distance * wrong_way || closest->edit.back().value == move.values.back();
  if (is_dip && std::ranges::any_of(values_around(move, closest->edit.back().value), meets)) return steps.back();
  const double least = std::ranges::min(steps, {}, &Scored::distance).distance;
  return *std::ranges::find_if(
      steps, [&](const Scored& step) { return step.distance <= least + (base.distance - least) / 10; });
}

std::vector<EditSearch::Scored> EditSearch::walk_all(const Scored& base) {
  // The moves that met the goals before the last one was added are the likeliest of all.
  const auto tier_of = [&](const Move& move) {
    if (sufficed_.contains(&move)) return 0;
    return move.knob->is_pointed_at ? 1 : 2;
  };
  std::vector<Scored> walks;
  for (const int tier : {0, 1, 2}) {
    std::vector<const Move*> moves;
    for (const Move& move : moves_) {
      if (!turns(base.edit, move.knob) && tier_of(move) == tier) moves.push_back(&move);
    }
    moves = promising(base, moves);
    const std::size_t known = walks.size();
    walks = score_each(known + moves.size(), [&](std::size_t index) {
      return index < known ? walks[index] : walk(base, *moves[index - known]);
    });
    constexpr double small_edit = 2;
    if (!walks.empty() && walks.front().distance == 0 && cost_of({walks.front().edit.back()}) < small_edit) break;
  }
  for (const Scored& each : walks) {
    if (each.distance == 0) sufficed_.insert(each.edit.back().move);
  }
  return walks;
}

/// Tries moves of which none helps alone: one field in every row that has it, since two profiles may each break a cap;
/// and a profile's whole tempo, since its income and its cadence may each hold it back.
EditSearch::Scored EditSearch::move_together(const Scored& base) {
  std::map<std::tuple<std::string, bool, std::size_t>, Edit> by_group;
  for (const Move& move : moves_) {
    const Knob& knob = *move.knob;
    if (move.end || knob.ends.empty() || turns(base.edit, &knob)) continue;
    const bool down = move.values.front() < knob.ends.back();
    const auto add = [&](const std::string& group, bool way, std::size_t step) {
      by_group.try_emplace({group, way, step}, base.edit).first->second.push_back({&move, value_at(move, step)});
    };
    for (const std::size_t step : probe_steps) add(knob.path.back(), down, step);
    const auto tempo = words("income_per_s", "ceiling", "cadence_s");
    if (knob.path.size() != 3 || std::ranges::count(tempo, knob.path[2]) == 0) continue;
    for (const std::size_t step : tempo_steps) {
      add("profiles." + knob.path[1], down == (knob.path[2] == "cadence_s"), step);
      add("profiles", down == (knob.path[2] == "cadence_s"), step);
    }
  }
  std::vector<Edit> edits{base.edit};
  for (const auto& [key, edit] : by_group) edits.push_back(edit);
  return score_each(edits.size(),
                    [&](std::size_t index) {
                      return Scored{edits[index], distance(edits[index])};
                    })
      .front();
}

/// Takes back each adjustment that the goals can do without, and brings the others as near as they allow.
Edit EditSearch::relaxed(Edit edit) {
  for (std::size_t index = edit.size(); index-- > 0 && edit.size() > 1;) {
    Scored rest{edit};
    rest.edit.erase(rest.edit.begin() + static_cast<Int>(index));
    rest.distance = distance(rest.edit);
    const Scored again = rest.distance == 0 ? rest : walk(rest, *edit[index].move);
    if (again.distance == 0) edit = again.edit; // the adjustments before `index` keep their places
  }
  return edit;
}

Edit EditSearch::least_disturbing(const std::vector<Scored>& passing) {
  const std::array<double, 2> before = rough_pace(pack_);
  const auto score = [&](std::size_t index) {
    const Edit& edit = passing[index].edit;
    const std::array<double, 2> after = rough_pace(applied(pack_, edit));
    return Scored{edit, cost_of(edit) + std::min(std::abs(after[0] - before[0]) + std::abs(after[1] - before[1]), 1.5)};
  };
  return score_each(passing.size(), score).front().edit;
}

std::optional<Edit> EditSearch::best() {
  Scored base{{}, distance({})};
  for (std::size_t round = 0; round < most_adjustments && !out_of_time(); ++round) {
    std::vector<Scored> walks = walk_all(base);
    if (walks.empty() || walks.front().distance > base.distance * least_progress) {
      const Scored together = move_together(base);
      if (walks.empty() || together.distance < walks.front().distance * least_progress) walks = {together};
    }
    const double least = walks.front().distance;
    if (least == 0) {
      std::erase_if(walks, [](const Scored& each) { return each.distance > 0; });
      return relaxed(least_disturbing(walks));
    }
    if (least > base.distance * least_progress) break;
    std::erase_if(walks, [&](const Scored& each) { return each.distance > least + (base.distance - least) / 4; });
    base = std::ranges::min(walks, {}, [](const Scored& each) { return cost_of(each.edit); });
  }
  // One step at a time can lead into a corner.
  const Scored afresh = move_together({{}, distance({})});
  if (afresh.distance == 0) return relaxed(afresh.edit);
  nearest_ = base.edit;
  return std::nullopt;
}

} // namespace muster::cli
