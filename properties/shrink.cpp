// Cutting a failing recording down to a short story.
#include "trial.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// A step costs more the more enemies live, and so the longer the recording; the budget allows for that.
constexpr Int step_budget = 400'000;
constexpr Int moves_per_extra_cost = 200;

struct Search {
  const Property& property;
  Recording best;
  Failure failure;
  Int budget = step_budget;
};

bool attempt(Search& search, std::vector<Move> moves) {
  if (search.budget <= 0) return false;
  Recording candidate{search.best.seed, search.best.difficulty, std::move(moves)};
  Trial trial = search.property(candidate);
  search.budget -= (trial.steps + 1) * (1 + trial.steps / moves_per_extra_cost);
  if (!trial.failure) return false;
  candidate.moves.resize(trial.moves_used);
  search.best = std::move(candidate);
  search.failure = std::move(*trial.failure);
  return true;
}

/// Rolls the draws that led to each purchase, so that dropping an earlier one does not change them.
std::vector<Move> with_draws_pinned(const Pack& pack, const Recording& recording) {
  Session session(pack, recording.seed, recording.difficulty);
  std::vector<Move> moves = recording.moves;
  for (Move& move : moves) {
    const engine::Line* line = session.replay(move);
    const auto* bought = line == nullptr ? nullptr : find_event<event::Purchased>(*line);
    if (bought == nullptr || move.input.rolls) continue;
    move.input.rolls = Rolls{.mode = bought->choice.mode, .choice = static_cast<Int>(bought->choice.index)};
    if (bought->choice.mode == Mode::single) move.input.rolls->size = std::ssize(bought->members);
  }
  return moves;
}

Millis time_of(const Move& move) {
  const auto* advance = std::get_if<input::Advance>(&move.input.action);
  return advance == nullptr || move.ignored ? Millis{0} : advance->ms;
}

/// Without those moves; and then without them, but with their time added to the next advance.
bool drop(Search& search, Int from, Int count) {
  std::vector<Move> moves = search.best.moves;
  const auto first = moves.begin() + from;
  const auto last = first + std::min(count, std::ssize(moves) - from);
  Millis lost;
  std::for_each(first, last, [&](const Move& move) { lost += time_of(move); });
  const auto rest = moves.erase(first, last);
  if (attempt(search, moves)) return true;

  const auto next = std::find_if(rest, moves.end(), [](const Move& move) { return time_of(move) > Millis{0}; });
  if (lost == Millis{0} || next == moves.end()) return false;
  std::get<input::Advance>(next->input.action).ms += lost;
  return attempt(search, std::move(moves));
}

void drop_stretches(Search& search) {
  for (Int count = std::ssize(search.best.moves) / 2; count > 0; count = count > 4 ? count / 2 : count - 1) {
    const Int stride = count > 4 ? count : 1;
    for (Int from = 0; from < std::ssize(search.best.moves) && search.budget > 0;) {
      if (!drop(search, from, count)) from += stride;
    }
  }
}

template <class T> void erase_at(std::vector<T>& list, std::size_t index) {
  list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
}

std::vector<Move> simpler_than(const Move& move) {
  std::vector<Move> simpler;
  const auto copy = [&]() -> Move& { return simpler.emplace_back(move); };
  if (move.input.rolls) copy().input.rolls.reset();
  if (const auto* party = std::get_if<input::Party>(&move.input.action)) {
    for (std::size_t index = 0; index < party->players.size(); ++index) {
      erase_at(std::get<input::Party>(copy().input.action).players, index);
    }
  }
  for (std::size_t index = 0; is_a<input::Observe>(move) && index < move.ranks.size(); ++index) {
    Move& fewer = copy();
    erase_at(std::get<input::Observe>(fewer.input.action).enemies, index);
    erase_at(fewer.ranks, index);
  }
  const Int ms = time_of(move).value;
  for (const Int shorter : {Int{1}, ms / 2000 * 1000, ms / 1000 * 1000}) {
    if (0 < shorter && shorter < ms) copy().input.action = input::Advance{Millis{shorter}};
  }
  return simpler;
}

bool simplify(Search& search, std::size_t index) {
  for (Move& simpler : simpler_than(search.best.moves[index])) {
    std::vector<Move> moves = search.best.moves;
    moves[index] = std::move(simpler);
    if (attempt(search, std::move(moves))) return true;
  }
  return false;
}

void simplify_all(Search& search) {
  for (std::size_t index = 0; index < search.best.moves.size() && search.budget > 0;) {
    if (!simplify(search, index)) ++index;
  }
}

Trial play_until(const Pack& pack, const Recording& recording, auto found) {
  Session session(pack, recording.seed, recording.difficulty);
  std::size_t used = 0;
  while (used < recording.moves.size() && !found(session)) session.replay(recording.moves[used++]);
  Trial trial{.steps = session.steps(), .moves_used = used};
  if (const std::optional<FirstBreach>& breach = found(session)) {
    trial.failure = Failure{breach->message, script_of(session.recording())};
  }
  return trial;
}

} // namespace

Trial watch_for(const Pack& pack, const Recording& recording, Guarantee guarantee) {
  return play_until(
      pack, recording, [=](const Session& session) -> auto& { return session.breach_of(guarantee); });
}

Trial watch_for_concession(const Pack& pack, const Recording& recording, Guarantee guarantee) {
  return play_until(
      pack, recording, [=](const Session& session) -> auto& { return session.concession_of(guarantee); });
}

std::optional<Failure> shrink(const Pack& pack, Recording recording, const Property& property) {
  Search search{property, std::move(recording)};
  if (!attempt(search, search.best.moves)) return std::nullopt;
  drop_stretches(search);
  attempt(search, with_draws_pinned(pack, search.best));
  for (std::size_t before = SIZE_MAX; search.best.moves.size() < before;) {
    before = search.best.moves.size();
    drop_stretches(search);
    simplify_all(search);
  }
  return std::move(search.failure);
}

} // namespace muster::properties
