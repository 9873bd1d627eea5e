#include "large_pack.hpp"

#include "rules/random.hpp"

#include <fmt/format.h>

#include <array>

namespace muster::testing {
namespace {

constexpr Int difficulties = 16;
constexpr Int factions = 20;

std::string each(Int count, auto item) {
  std::string text;
  for (Int index = 0; index < count; ++index) text += (index == 0 ? "" : ",\n") + item(index);
  return text;
}

struct PackWriter {
  Int enemies;
  Int hard_cap;
  Pcg32 random = seed_pcg32(1, 1);

  Int between(Int min, Int max) { return draw_in(random, {min, max}); }
  bool one_in(Int count) { return between(1, count) == 1; }

  std::string enemy(Int index) {
    constexpr std::array roles{"melee", "ranged", "sniper", "support"};
    const Int cost = one_in(50) ? 0 : between(5, 120);
    const Int weight = one_in(25) ? 0 : between(1, 9);
    std::string text =
        fmt::format(R"("e{}": {{"cost": {}, "weight": {}, "role": "{}", "tags": ["faction{}"])", index, cost, weight,
                    roles[static_cast<std::size_t>(index) % roles.size()], index % factions);
    if (one_in(10)) text += R"(, "tier": "elite")";
    if (index % 16 == 0 && index + 1 < enemies)
      text += fmt::format(R"(, "splits_into": {{"e{}": {}}})", index + 1, between(2, 4));
    return text + "}";
  }

  std::string premade(Int index) {
    const Int first = between(0, enemies - 2);
    return fmt::format(R"("t{}": {{"members": {{"e{}": {}, "e{}": 1}}}})", index, first, between(1, 3), first + 1);
  }

  std::string entry() {
    std::string text = fmt::format(R"({{"enemy": "e{}")", between(0, enemies - 1));
    if (one_in(40)) text += fmt::format(R"(, "group_size": [1, {}])", hard_cap + 5);
    if (one_in(5)) {
      const std::array whens{
          fmt::format(R"("from_s": {})", 30 * between(1, 20)), fmt::format(R"("min_stage": {})", between(2, 5)),
          fmt::format(R"("min_players": {})", between(2, 4)), fmt::format(R"("until_s": {})", 300 * between(1, 4)),
          fmt::format(R"("difficulty": ["d{}"])", between(0, difficulties - 1))};
      text += fmt::format(R"(, "when": {{{}}})", whens[static_cast<std::size_t>(between(0, 4))]);
    }
    return text + "}";
  }

  std::string profile(Int index) {
    const std::string scale =
        each(difficulties, [](Int level) { return fmt::format(R"("d{}": 1.{:02})", level, level * 5); });
    const Int income = between(8, 20);
    const Int ceiling = between(400, 900);
    const Int limit = between(hard_cap / 2, hard_cap);
    const std::string pool = each(400, [&](Int) { return entry(); });
    return fmt::format(
        R"("p{}": {{"income_per_s": {}, "ceiling": {}, "limit": {}, "start_credits": 40, "cadence_s": [3, 6],
      "group_size": [2, 5], "modes": {{"single": 2, "template": 1, "procedural": 2}}, "patience_s": 90, "templates": ["t{}"],
      "scale": {{"time": [[0, 1], [300, 1.5]], "stage": [1, 1.2, 1.4], "players": [1, 1.5, 2], "difficulty": {{{}}}}},
      "pool": [{}]}})",
        index, income, ceiling, limit, index, scale, pool);
  }

  std::string stage(Int index) {
    return fmt::format(R"({{"name": "s{}", "profile": "p{}", "boss": {{"enemy": "e{}", "profile": "p{}"}}}})", index,
                       2 * index, between(0, enemies - 1), 2 * index + 1);
  }
};

} // namespace

std::string large_pack(Int enemies, Int hard_cap) {
  PackWriter writer{enemies, hard_cap};
  const Int profiles = enemies / 5;
  const std::string kinds = each(enemies, [&](Int index) { return writer.enemy(index); });
  const std::string templates = each(profiles, [&](Int index) { return writer.premade(index); });
  const std::string pools = each(profiles, [&](Int index) { return writer.profile(index); });
  const std::string stages = each(profiles / 2, [&](Int index) { return writer.stage(index); });
  return fmt::format(
      R"({{"format": 1, "name": "large", "difficulties": [{}],
    "population": {{"hard_cap": {}, "max_alive": {{"sniper": 4, "elite": 5, "faction1": 6, "faction2": 8}}}},
    "compatibility": {{"exclude": [["support", "support"], {}], "prefer": [{{"given": "ranged", "then": "support", "factor": 2}}]}},
    "enemies": {{{}}}, "templates": {{{}}}, "profiles": {{{}}}, "stages": [{}]}})",
      each(difficulties, [](Int level) { return fmt::format(R"("d{}")", level); }), hard_cap,
      each(factions / 2, [](Int pair) { return fmt::format(R"(["faction{}", "faction{}"])", 2 * pair, 2 * pair + 1); }),
      kinds, templates, pools, stages);
}

} // namespace muster::testing
