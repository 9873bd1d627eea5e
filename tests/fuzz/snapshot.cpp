// Any bytes, with a sound checksum, are restored as a snapshot. One that is accepted is saved again and played on.
#include "engine/snapshot/snapshot.hpp"

#include "packs.hpp"
#include "play.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace muster;
  const std::string bytes = engine::sealed(std::string(muster::testing::text_of(data, size)));
  for (const auto& [pack, hash] : muster::testing::shipped_packs()) {
    try {
      const Snapshot state = engine::restore(pack, hash, bytes);
      if (engine::save(state, hash) != bytes) std::abort();
      muster::testing::play_on(pack, state);
    } catch (const engine::BadSnapshot&) {
      continue;
    }
  }
  return 0;
}
