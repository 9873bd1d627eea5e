// Prints generated packs, patches of them and saved games, for the C# tests to compare the two directors on.
// usage: print_patches CASES. Each line is {"pack", "patches": [...], "saves": [...]}, with the saves in hex.
#include "content/compile.hpp"
#include "engine/snapshot/snapshot.hpp"
#include "tests/port/patches/patches.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <iostream>

int main(int count, char** words) try {
  using namespace muster;
  if (count != 2) throw std::runtime_error("usage: print_patches CASES");
  for (std::uint64_t seed = 0; seed < std::stoull(words[1]); ++seed) {
    const muster::testing::PatchCase made = muster::testing::patch_case(seed);
    nlohmann::json line{{"pack", made.text}};
    for (const auto& patched : made.patches) line["patches"].push_back(patched.text);
    for (const auto& game : made.saves) {
      // They have no legend, so that the C# tests have both sorts: they save each again.
      const std::string bytes = engine::save_without_legend(game.state, content::pack_hash(made.pack));
      line["saves"].push_back(
          fmt::format("{:02x}", fmt::join(std::vector<unsigned char>(bytes.begin(), bytes.end()), "")));
    }
    std::cout << line.dump(-1, ' ', true) << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
