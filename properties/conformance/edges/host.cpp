#include "host.hpp"

#include <algorithm>
#include <array>

namespace muster::conformance::edges {
namespace {

struct Move {
  void (Host::*make)();
  std::array<std::size_t, 3> weights; ///< by `Focus`
  Suite first = Suite::income;        ///< the first suite in which it is worth making
};

// The weights are for buying, fighting and pacing.
// clang-format off
constexpr auto moves = std::to_array<Move>({
    {&Host::pass_time,         {20, 20, 30}},
    {&Host::await_opportunity, {30,  1, 10}},
    {&Host::neglect_an_area,   { 1,  0,  0}, Suite::draws},
    {&Host::answer_request,    { 8,  1,  6}, Suite::arrival},
    {&Host::fill_a_group,      {10,  8, 14}, Suite::arrival},
    {&Host::kill,              {12,  4, 12}, Suite::arrival},
    {&Host::kill_side_on,      { 1,  0,  2}, Suite::opt_in},
    {&Host::clear,             { 2,  0,  1}, Suite::arrival},
    {&Host::change_party,      { 5,  4,  3}},
    {&Host::lose_the_party,    { 2,  2,  1}},
    {&Host::move_player,       { 2,  8, 14}},
    {&Host::change_stage,      { 2,  0,  1}},
    {&Host::enter_boss,        { 3,  1,  2}, Suite::boss},
    {&Host::summon,            { 4,  0,  2}, Suite::boss},
    {&Host::set_meter,         { 2,  1,  4}, Suite::opt_in},
    {&Host::send_nonsense,     { 2,  1,  1}},
    {&Host::observe,           { 0, 10,  5}, Suite::reports},
    {&Host::skirmish,          { 0, 24,  5}, Suite::reports},
    {&Host::disturb,           { 0,  8,  2}, Suite::squads},
    {&Host::sidestep,          { 0,  3,  0}, Suite::squads},
    {&Host::attack,            { 0,  6,  0}, Suite::reports},
    {&Host::give_order,        { 0,  3,  1}, Suite::opt_in},
});
// clang-format on

/// Before the suite `arrival` the queue is in order of expiry, and nothing else in an advance cancels a member.
bool may_cancel(const Snapshot& state, const Input& input) {
  const auto* advance = std::get_if<input::Advance>(&input.action);
  return !state.queue.empty() && (advance == nullptr || advance->ms > state.queue.front().expires_after - state.now);
}

} // namespace

Host::Host(const std::shared_ptr<const Content>& content, Suite suite, Grid grid, Random& random)
    : play_{content,
            {random.source.next(), static_cast<DifficultyId>(random.below(content->pack.difficulties.size()))}},
      run_(pack(), play_.script.seed, play_.script.difficulty), suite_(suite), grid_(std::move(grid)), random_(random),
      host_ids_(awkward_ids(random, grid_.players + 2)), areas_(1 + random.below(index_of(grid_.players))),
      exactness_(random.either<std::size_t>({2, 4, 12, 100})) {}

void Host::send(Action action, std::optional<Rolls> rolls) {
  Input input = cut_to(suite_, {std::move(action), std::move(rolls)});
  ++effort_;
  if (suite_of(input) > suite_ || !is_meant_for(pack(), input)) return;
  if (suite_ < Suite::arrival && may_cancel(state(), input) && !is_within(suite_, step(pack(), state(), input).events))
    return;
  engine::Line line = run_.play(std::move(input));
  effort_ += std::ssize(line.out) / 16 + std::ssize(state().enemies) / 32;
  play_.script.inputs.push_back(std::move(line.in));
}

void Host::open() {
  send_new_party();
  if (state().now < Millis{grid_.epoch_ms}) wait_until(Millis{grid_.epoch_ms});
  start(some_stage());
  // Only a boss can live, see and die at the time 0, which a port may take for "never".
  if (state().now > Millis{0} || !state().stage || !random_.one_in(3)) return;
  enter_boss();
  observe();
  if (random_.one_in(3)) clear();
}

// Each run leaves out some moves and favours others, since an even mix would always undo what a few moves build up.
void Host::improvise(Focus focus, Int steps) {
  std::vector<void (Host::*)()> deck;
  for (const Move& move : moves) {
    const std::size_t least = move.weights[index_of(focus)] >= 8 ? 1 : 0;
    const std::size_t favour = std::max(least, random_.either<std::size_t>({0, 1, 1, 3}));
    if (move.first <= suite_) deck.insert(deck.end(), move.weights[index_of(focus)] * favour, move.make);
  }
  for (const Int end = effort_ + steps; effort_ < end && state().now < limits::run_time; ++effort_) {
    if (!state().stage) open();
    (this->*random_.among(deck))();
  }
}

std::vector<Player> Host::party() const {
  std::vector<Player> players;
  for (const PartyMember& member : state().party) players.push_back(member.player);
  return players;
}

} // namespace muster::conformance::edges
