#include "additions.hpp"

#include <algorithm>

namespace muster {
namespace {

bool reads_stage_time(const Pack& pack) {
  const auto any_reads = [](const auto& rows) {
    return std::ranges::any_of(rows, [](const auto& row) { return row.when.stage_time != When{}.stage_time; });
  };
  const auto in_profile = [&](const Profile& one) {
    return any_reads(one.pool) || any_reads(one.next) || any_reads(one.promote);
  };
  return any_reads(pack.templates) || any_reads(pack.cues) || std::ranges::any_of(pack.profiles, in_profile) ||
         std::ranges::any_of(pack.stages, any_reads, &Stage::encounters);
}

bool turns_on(const Pack& pack, Addition addition) {
  const auto a_profile = [&](auto test) { return std::ranges::any_of(pack.profiles, test); };
  const auto a_boss = [&](auto test) {
    return std::ranges::any_of(pack.stages, [&](const Stage& stage) { return stage.boss && test(*stage.boss); });
  };
  switch (addition) {
  case Addition::skip_barred: return pack.population.skip_barred;
  case Addition::keep_waits: return pack.population.keep_waits;
  case Addition::area_share: return pack.population.area_share < unit_factor;
  case Addition::outlast_boss: return a_boss([](const Boss& boss) { return boss.entry_burst.outlast_boss; });
  case Addition::wait_for_opportunity: return std::ranges::any_of(pack.cues, &Cue::wait_for_opportunity);
  case Addition::keep_inner_radius: return std::ranges::any_of(pack.cues, &Cue::keep_inner_radius);
  case Addition::alongside: return a_profile([](const Profile& one) { return !one.alongside.empty(); });
  case Addition::encounters:
    return std::ranges::any_of(pack.stages, [](const Stage& one) { return !one.encounters.empty(); });
  case Addition::phases: return a_boss([](const Boss& boss) { return !boss.phases.empty(); });
  case Addition::summons:
    return std::ranges::any_of(pack.kinds, [](const Kind& kind) { return !kind.summons.empty(); });
  case Addition::slots: return a_boss([](const Boss& boss) { return boss.slots.has_value(); });
  case Addition::rest: return a_profile([](const Profile& one) { return one.rest > Millis{0}; });
  case Addition::overrides: return a_profile(has_overrides);
  case Addition::rations: return !pack.rations.empty();
  case Addition::stage_time: return reads_stage_time(pack);
  case Addition::promote: return a_profile([](const Profile& one) { return !one.promote.empty(); });
  case Addition::too_cheap: return a_profile([](const Profile& one) { return one.too_cheap.has_value(); });
  case Addition::repeat: return a_profile([](const Profile& one) { return one.repeat > 1; });
  case Addition::after_purchase: return a_profile([](const Profile& one) { return one.after_purchase.has_value(); });
  case Addition::coefficient: return a_profile([](const Profile& one) { return one.scale.coefficient.has_value(); });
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
