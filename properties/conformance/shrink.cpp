#include "shrink.hpp"

#include "moves.hpp"

#include <algorithm>

namespace muster::conformance {
namespace {

constexpr Int step_budget = 300'000;
constexpr std::size_t few_enough_for_pairs = 40;
constexpr std::uint64_t other_seeds = 12;

using Moves = std::vector<Move>;

struct Search {
  const Fails& fails;
  Suite suite;
  Play best;
  Moves moves = moves_of(best);
  Int budget = step_budget;
};

/// `start` has the seed. What fails is kept if it is no longer than `most` inputs.
bool attempt(Search& search, const Play& start, const Moves& moves, std::size_t most) {
  if (search.budget <= 0) return false;
  Play candidate = perform({start.content, {start.script.seed, start.script.difficulty}}, moves, search.suite);
  std::vector<Input>& inputs = candidate.script.inputs;
  inputs.resize(std::min(inputs.size(), most));
  search.budget -= std::ssize(inputs) + 1;
  const std::optional<std::size_t> used = search.fails(candidate);
  if (!used) return false;
  inputs.resize(*used);
  search.best = std::move(candidate);
  search.moves = moves_of(search.best);
  return true;
}

bool attempt(Search& search, const Moves& moves) { return attempt(search, search.best, moves, moves.size()); }

bool takes_time(const Move& move) { return move.elapsed > Millis{0}; }

void lengthen(Move& move, Millis more) { std::get<input::Advance>(move.input.action).ms += more; }

/// Without those moves; and then with their time given to the next advance, or to the one before.
bool drop(Search& search, Moves moves, std::size_t from, std::size_t count) {
  const auto first = moves.begin() + static_cast<Int>(from);
  const auto last = first + static_cast<Int>(std::min(count, moves.size() - from));
  Millis lost;
  std::for_each(first, last, [&](const Move& move) { lost += move.elapsed; });
  const auto rest = moves.erase(first, last);
  if (attempt(search, moves)) return true;

  const auto try_giving_to = [&](Move& move) {
    lengthen(move, lost);
    const bool kept = attempt(search, moves);
    lengthen(move, lost * -1);
    return kept;
  };
  if (lost == Millis{0}) return false;
  const auto next = std::find_if(rest, moves.end(), takes_time);
  const auto previous = std::find_if(std::make_reverse_iterator(rest), moves.rend(), takes_time);
  return (next != moves.end() && try_giving_to(*next)) || (previous != moves.rend() && try_giving_to(*previous));
}

void drop_stretches(Search& search) {
  for (std::size_t count = search.moves.size() / 2; count > 0; count = count > 4 ? count / 2 : count - 1) {
    for (std::size_t from = 0; from < search.moves.size() && search.budget > 0;) {
      if (!drop(search, search.moves, from, count)) from += count > 4 ? count : 1;
    }
  }
}

/// Some moves can go only together, such as a birth and that enemy's death.
void drop_pairs(Search& search) {
  if (search.moves.size() > few_enough_for_pairs) return;
  for (std::size_t second = 1; second < search.moves.size(); ++second) {
    for (std::size_t first = 0; first < second && second < search.moves.size(); ++first) {
      Moves moves = search.moves;
      moves.erase(moves.begin() + static_cast<Int>(second));
      drop(search, std::move(moves), first, 1);
    }
  }
}

/// Once choices are rolled, dropping an earlier opportunity no longer changes them.
void pin_draws(Search& search) {
  Moves moves = search.moves;
  for (Move& move : moves) {
    if (!move.input.rolls) move.input.rolls = move.draws;
  }
  attempt(search, moves);
}

/// A fault in a draw shows sooner under a luckier seed.
void reseed(Search& search) {
  for (std::uint64_t seed = 0; seed < other_seeds && search.moves.size() > 1; ++seed) {
    attempt(search, {search.best.content, {seed, search.best.script.difficulty}}, search.moves,
            search.moves.size() - 1);
  }
}

template <class T> void erase_at(std::vector<T>& list, std::size_t index) {
  list.erase(list.begin() + static_cast<Int>(index));
}

std::vector<Input> simpler_than(const Input& input, Millis elapsed) {
  std::vector<Input> simpler;
  const auto copy = [&]() -> Action& { return simpler.emplace_back(input).action; };
  if (input.rolls) simpler.push_back({input.action});
  if (const auto* party = std::get_if<input::Party>(&input.action)) {
    for (std::size_t index = 0; index < party->players.size(); ++index) {
      erase_at(std::get<input::Party>(copy()).players, index);
    }
  }
  if (const auto* observe = std::get_if<input::Observe>(&input.action)) {
    for (std::size_t index = 0; index < observe->enemies.size(); ++index) {
      erase_at(std::get<input::Observe>(copy()).enemies, index);
    }
  }
  for (const Int shorter : {Int{1}, elapsed.value / 2000 * 1000, elapsed.value / 1000 * 1000}) {
    if (0 < shorter && shorter < elapsed.value) copy() = input::Advance{Millis{shorter}};
  }
  return simpler;
}

bool simplify(Search& search, std::size_t index) {
  for (Input& simpler : simpler_than(search.best.script.inputs[index], search.moves[index].elapsed)) {
    Play changed = search.best;
    changed.script.inputs[index] = std::move(simpler);
    if (attempt(search, moves_of(changed))) return true;
  }
  return false;
}

void simplify_all(Search& search) {
  for (std::size_t index = 0; index < search.moves.size() && search.budget > 0;) {
    if (!simplify(search, index)) ++index;
  }
}

} // namespace

Play shrink(Play play, Suite suite, const Fails& fails) {
  Search search{fails, suite, std::move(play)};
  drop_stretches(search);
  for (std::size_t before = SIZE_MAX; search.moves.size() < before;) {
    before = search.moves.size();
    pin_draws(search);
    drop_stretches(search);
    drop_pairs(search);
    simplify_all(search);
    reseed(search);
    drop_stretches(search);
  }
  return std::move(search.best);
}

} // namespace muster::conformance
