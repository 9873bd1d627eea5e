#include "recipes.hpp"

#include "packs.hpp"

namespace muster::conformance::edges {
namespace {

/// The runs before this have ordinary numbers, in which a plain fault is easier to read.
constexpr Int first_grid_run = 30;

/// The long runs end the first thousand, so that fewer runs are quick. They come again in every five thousand.
constexpr Int first_long_run = 1000 - long_run_count;
constexpr Int long_runs_every = 5000;

Focus some_focus(Suite suite, Random& random) {
  if (suite < Suite::reports) return Focus::buying;
  if (suite < Suite::opt_in) return random.either({Focus::buying, Focus::fighting});
  return random.either({Focus::buying, Focus::buying, Focus::fighting, Focus::fighting, Focus::pacing});
}

void improvise(Host& host, Random& /*random*/) {
  host.improvise(host.grid().focus, host.grid().crowd > 1 ? 1000 : 400);
}

} // namespace

std::optional<Recipe> recipe_for(Int index, Suite suite, Random& random) {
  if (const Int place = index % long_runs_every - first_long_run; place >= 0 && place < long_run_count)
    return long_run(place, random);
  if (index < first_grid_run || index % 5 == 0) return std::nullopt;
  Grid grid = some_grid(random, some_focus(suite, random));
  if (index % 25 == 21) grid.crowd = grid.focus == Focus::fighting ? random.either({2, 4}) : random.either({6, 100});
  if (index % 25 == 22) grid.players = random.either({9, 33, 64, 64});
  if (index % 25 == 23 && grid.focus != Focus::fighting) widen(grid, random);
  return Recipe{grid, patterns_for(grid.focus, random), improvise};
}

} // namespace muster::conformance::edges
