#include "grid.hpp"

#include "rules/geometry.hpp"

#include <algorithm>
#include <string_view>

namespace muster::conformance::edges {
namespace {

/// Play crosses the time at which a float, an int or an unsigned int runs out, or reaches the end of time.
Int some_epoch(Random& random, Int tick_ms) {
  const Int edge = Int{1} << random.either({0, 0, 24, 31, 32, 36, 39, 40});
  const Int ticks_before = edge == limits::run_time.value ? random.between(60, 300) : random.between(0, 40);
  return std::max<Int>(edge / tick_ms - ticks_before, 0) * tick_ms;
}

/// Near a bound, what the squads work out from a position must be clamped.
Int far_coordinate(const Grid& grid, Random& random) {
  const Int bound = limits::coordinate.value;
  const Int near_bound = bound - grid.unit_mm * random.between(0, grid.reach + 1);
  const Int size = random.either({near_bound, near_bound, random.between(0, bound / grid.unit_mm) * grid.unit_mm});
  return random.one_in(2) ? size : -size;
}

} // namespace

Grid some_grid(Random& random, Focus focus) {
  Grid grid{focus};
  constexpr Int vast = 2 * 7000 * 7000 + 1; // a double cannot hold its square, and the square less 1 is a sum of two
  // The rules themselves name 4 s, 1 m and 2 m, so the usual units divide those.
  grid.tick_ms = random.either<Int>({1, 1, 7, 250, 500, 1000, 1000, 2000, 70'001, 1'100'000'009, 4'300'000'003});
  grid.epoch_ms = some_epoch(random, grid.tick_ms);
  grid.unit_mm = random.either<Int>({1, 2, 500, 1000, 1000, 1000, 5000, 15'000, 70'001, 19'999'999, vast, vast});
  grid.reach = std::min(random.either<Int>({1, 2, 3, 5}), limits::coordinate.value / grid.unit_mm);
  if (grid.unit_mm < 1'000'000 && random.one_in(2))
    grid.origin = {far_coordinate(grid, random), far_coordinate(grid, random), far_coordinate(grid, random)};
  grid.millicredits = random.either<Int>({1, 333, 1000, 1000, 2500, 1'234'567, 4'999'999'999});
  grid.weight_milli = random.either<Int>({1, 1, 1000, 333'333'333});
  grid.meter_unit = random.either<Int>({1, 1, 99'999'999});
  grid.stages_skipped = random.either<Int>({0, 0, 0, 0, 0, 0, 254, 65'534, limits::stage_number - 6});
  grid.players = random.either<Int>({2, 3, 4, 4, 4, 6});
  for (const char table : std::string_view("acdefgkmnpqrstvxy")) grid.rows[table] = random.between(1, 3);
  grid.rows['e'] += focus == Focus::fighting ? 4 : 1;
  grid.rows['r'] += 2;
  grid.rows['p'] = focus == Focus::fighting ? 1 : grid.rows['p'];
  grid.rows['q'] = focus == Focus::fighting ? 1 : random.between(1, 2);
  grid.rows['o'] = random.between(2, 6);
  return grid;
}

void widen(Grid& grid, Random& random) {
  // Each length is within the format's limit for that table.
  const auto tables = random.either<std::map<char, Int>>({{{'e', 300}, {'o', 300}},
                                                          {{'e', 80}, {'o', 80}, {'x', 140}},
                                                          {{'t', 270}},
                                                          {{'o', 270}, {'k', 270}},
                                                          {{'m', 255}, {'d', 256}},
                                                          {{'y', 140}},
                                                          {{'c', 270}, {'a', 270}, {'r', 270}, {'e', 80}},
                                                          {{'q', 16}, {'n', 64}, {'f', 64}},
                                                          {{'p', 70}, {'g', 270}, {'v', 70}}});
  grid.rows['p'] = grid.rows['q'] = grid.rows['y'] = 1;
  for (const auto& [table, length] : tables) grid.rows[table] = length;
}

Position lattice_point(const Grid& grid, Random& random) {
  const auto offset = [&] { return grid.unit_mm * random.between(-grid.reach, grid.reach); };
  return clamped(
      {grid.origin.x + offset(), grid.origin.y + (random.one_in(5) ? offset() : 0), grid.origin.z + offset()});
}

} // namespace muster::conformance::edges
