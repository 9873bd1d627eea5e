// The shipped packs, which the targets read traces and snapshots for.
#pragma once

#include "content/compile.hpp"
#include "tests/support/packs.hpp"

namespace muster::testing {

struct Shipped {
  Pack pack;
  std::string hash;
};

inline const std::vector<Shipped>& shipped_packs() {
  static const std::vector<Shipped> all = [] {
    std::vector<Shipped> packs;
    for (const std::string name : {"baseline", "arcade", "rts_commander", "stress_director", "horde", "ror2"}) {
      const Pack pack = pack_at("content/packs/" + name + ".json");
      packs.push_back({pack, content::pack_hash(pack)});
    }
    return packs;
  }();
  return all;
}

} // namespace muster::testing
