#include "additions.hpp"

#include <algorithm>

namespace muster {
namespace {

bool turns_on(const Pack& pack, Addition addition) {
  const auto outlasts_boss = [](const Stage& stage) { return stage.boss && stage.boss->entry_burst.outlast_boss; };
  switch (addition) {
  case Addition::skip_barred: return pack.population.skip_barred;
  case Addition::keep_waits: return pack.population.keep_waits;
  case Addition::area_share: return pack.population.area_share < unit_factor;
  case Addition::outlast_boss: return std::ranges::any_of(pack.stages, outlasts_boss);
  case Addition::wait_for_opportunity: return std::ranges::any_of(pack.cues, &Cue::wait_for_opportunity);
  case Addition::keep_inner_radius: return std::ranges::any_of(pack.cues, &Cue::keep_inner_radius);
  }
  return false;
}

} // namespace

Additions all_additions() {
  Additions all(names(Addition{}).size());
  for (std::size_t index = 0; index < all.size(); ++index) all[index] = static_cast<Addition>(index);
  return all;
}

std::vector<std::string_view> names_of(const Additions& additions) {
  std::vector<std::string_view> all(additions.size());
  std::ranges::transform(additions, all.begin(), name_of<Addition>);
  return all;
}

Additions additions_of(const Pack& pack) {
  Additions used = all_additions();
  std::erase_if(used, [&](Addition addition) { return !turns_on(pack, addition); });
  return used;
}

} // namespace muster
