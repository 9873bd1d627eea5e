// This file says which recordings are smaller than a given one, and RapidCheck searches among them. Its own shrinks of
// a list are not used: they try every run of elements, which is too many for a thousand inputs, and they would lose
// the time that the dropped inputs took.
#include "shrink.hpp"

#include <rapidcheck.h>

#include <algorithm>

namespace muster::properties {
namespace {

constexpr Int most_inputs_for_pairs = 40;
constexpr Int other_seeds = 12;

using Recordings = std::vector<Recording>;

/// One way to make a recording smaller. Edits are tried in ascending order.
struct Edit {
  enum class Kind { drop_run, roll_draws, drop_pair, simplify, reseed };
  Kind kind = Kind::drop_run;
  Int minus_length = INT64_MIN; ///< of a dropped run, or of the gap in a pair; negated, so that long ones come first
  Int at = 0;                   ///< the first input that the edit touches, or the new seed

  auto operator<=>(const Edit&) const = default;
};

/// A node of the tree that RapidCheck searches.
struct Shrunk {
  std::optional<Recording> failing;
  Edit made_by; ///< its shrinks begin here, since the earlier edits have only just been tried
  std::size_t size_when_rolled = SIZE_MAX; ///< draws are rolled once at each size, since `simplify` undoes that
};

Millis time_taken(const RecordedInput& recorded) {
  const auto* advance = std::get_if<input::Advance>(&recorded.input.action);
  return advance == nullptr || recorded.ignored ? Millis{0} : advance->ms;
}

/// Drops the inputs outright, or gives their time to the next advance, or to the previous advance.
Recordings without_run(Recording recording, Int at, Int length) {
  std::vector<RecordedInput>& inputs = recording.inputs;
  const auto first = inputs.begin() + at;
  const auto last = first + std::min(length, std::ssize(inputs) - at);
  Millis lost;
  std::for_each(first, last, [&](const RecordedInput& recorded) { lost += time_taken(recorded); });
  inputs.erase(first, last);

  Recordings smaller{recording};
  for (const Int direction : {1, -1}) {
    for (Int index = direction > 0 ? at : at - 1; lost > Millis{0} && index >= 0 && index < std::ssize(inputs);
         index += direction) {
      if (time_taken(inputs[index_of(index)]) == Millis{0}) continue;
      std::get<input::Advance>(smaller.emplace_back(recording).inputs[index_of(index)].input.action).ms += lost;
      break;
    }
  }
  return smaller;
}

/// The rolls that make one director draw what it drew. Absent unless the event is an opportunity with a choice.
std::optional<Rolls> rolls_behind(const Event& event) {
  const auto rolls_of_choice = [](DirectorId director, Choice choice, std::optional<Int> size) {
    return Rolls{.mode = choice.mode, .choice = static_cast<Int>(choice.index), .size = size, .director = director};
  };
  if (const auto* bought = std::get_if<event::Purchased>(&event)) {
    return rolls_of_choice(bought->director, bought->choice, std::ssize(bought->members));
  }
  const auto* skipped = std::get_if<event::Skipped>(&event);
  if (skipped == nullptr || !skipped->choice) return std::nullopt;
  return rolls_of_choice(skipped->director, *skipped->choice, std::nullopt);
}

/// Once a choice is rolled, dropping an earlier opportunity no longer changes that choice.
Recording with_draws_rolled(const Pack& pack, Recording recording) {
  MonitoredRun run(pack, recording.seed, recording.difficulty);
  for (RecordedInput& recorded : recording.inputs) {
    const engine::Line* line = run.replay(recorded);
    std::optional<Rolls>& rolls = recorded.input.rolls;
    if (line == nullptr || rolls) continue;
    for (const Event& event : line->out) {
      std::optional<Rolls> own = rolls_behind(event);
      if (!own) continue;
      if (!rolls) rolls.emplace();
      (own->director == lead_director ? *rolls : rolls->others.emplace_back()) = std::move(*own);
    }
  }
  return recording;
}

/// Takes the rolls, one player or one view from an input, or shortens its time.
Recordings with_simpler_input(const Recording& recording, std::size_t at) {
  const Input& input = recording.inputs[at].input;
  Recordings simpler;
  const auto copy = [&]() -> Input& { return simpler.emplace_back(recording).inputs[at].input; };
  const auto drop_each = [&]<class Type, class List>(List Type::*list) {
    const auto* action = std::get_if<Type>(&input.action);
    for (Int index = 0; action != nullptr && index < std::ssize(action->*list); ++index) {
      List& fewer = std::get<Type>(copy().action).*list;
      fewer.erase(fewer.begin() + index);
    }
  };
  if (input.rolls) copy().rolls.reset();
  drop_each(&input::Party::players);
  drop_each(&input::Observe::enemies);
  const Int ms = time_taken(recording.inputs[at]).value;
  for (const Int shorter : {Int{1}, ms / 2000 * 1000, ms / 1000 * 1000}) {
    if (0 < shorter && shorter < ms) copy().action = input::Advance{Millis{shorter}};
  }
  return simpler;
}

Recordings edited(const Pack& pack, Recording recording, Edit edit) {
  switch (edit.kind) {
  case Edit::Kind::drop_run: return without_run(std::move(recording), edit.at, -edit.minus_length);
  case Edit::Kind::roll_draws: return {with_draws_rolled(pack, std::move(recording))};
  case Edit::Kind::simplify: return with_simpler_input(recording, index_of(edit.at));
  case Edit::Kind::drop_pair: // some inputs can go only together, such as a birth and that enemy's death
    recording.inputs.erase(recording.inputs.begin() + edit.at - edit.minus_length);
    return without_run(std::move(recording), edit.at, 1);
  case Edit::Kind::reseed: // a fault in a draw may show sooner under another seed
    recording.seed = static_cast<std::uint64_t>(edit.at);
    recording.inputs.pop_back();
  }
  return {std::move(recording)};
}

std::vector<Edit> edits_of(const Shrunk& shrunk) {
  const Int size = std::ssize(shrunk.failing->inputs);
  std::vector<Edit> edits;
  for (Int length = 1; length < size; length += length < 4 ? 1 : length) {
    for (Int at = 0; at<size; at += length> 4 ? length : 1) edits.push_back({Edit::Kind::drop_run, -length, at});
  }
  for (Int gap = 2; size <= most_inputs_for_pairs && gap < size; ++gap) {
    for (Int at = 0; at + gap < size; ++at) edits.push_back({Edit::Kind::drop_pair, -gap, at});
  }
  for (Int at = 0; at < size; ++at) edits.push_back({Edit::Kind::simplify, 0, at});
  for (Int seed = 0; size > 1 && seed < other_seeds; ++seed) edits.push_back({Edit::Kind::reseed, 0, seed});
  if (index_of(size) < shrunk.size_when_rolled) edits.push_back({Edit::Kind::roll_draws});
  std::ranges::sort(edits);
  std::ranges::rotate(edits, std::ranges::lower_bound(edits, shrunk.made_by));
  return edits;
}

} // namespace

std::optional<Recording> shrink(const Pack& pack, const Recording& recording,
                                const std::function<Attempt(const Recording&)>& attempt) {
  Int budget = shrink_budget;
  const auto play = [&](const Recording& candidate) {
    Attempt result = attempt(candidate);
    budget -= result.cost;
    return std::move(result.failing);
  };
  const auto shrinks_of = [&](const Shrunk& parent) {
    const auto edits = rc::seq::takeWhile(rc::seq::fromContainer(edits_of(parent)), [&](Edit) { return budget > 0; });
    return rc::seq::mapcat(edits, [&, parent](Edit edit) {
      const bool rolls = edit.kind == Edit::Kind::roll_draws;
      const std::size_t size_when_rolled = rolls ? parent.failing->inputs.size() : parent.size_when_rolled;
      return rc::seq::map(rc::seq::fromContainer(edited(pack, *parent.failing, edit)),
                          [=, &play](const Recording& candidate) {
                            return Shrunk{play(candidate), rolls ? Edit{} : edit, size_when_rolled};
                          });
    });
  };
  const auto fails = [](const Shrunk& shrunk) { return shrunk.failing.has_value(); };

  const Shrunk whole{play(recording)};
  if (!fails(whole)) return std::nullopt;
  return rc::shrinkable::findLocalMin(rc::shrinkable::shrinkRecur(whole, shrinks_of), fails).first.failing;
}

} // namespace muster::properties
