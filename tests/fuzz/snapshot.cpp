// Any bytes, with a sound checksum, are restored onto each shipped pack, as its own snapshot or as another's. One that
// is accepted is saved again and played on.
#include "engine/snapshot/snapshot.hpp"

#include "packs.hpp"
#include "play.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace muster;
  const std::string bytes = engine::sealed(std::string(muster::testing::text_of(data, size)));
  const muster::testing::Shipped& old = muster::testing::shipped_packs().front();
  for (const auto& [pack, hash] : muster::testing::shipped_packs()) {
    // Under a hash that is not its own, even the pack that saved the bytes has them carried.
    for (const std::string& called : {hash, std::string(hash.size(), '0')}) {
      Snapshot state;
      try {
        state = engine::restore_onto(pack, called, bytes, &old.pack, old.hash).snapshot;
      } catch (const engine::BadSnapshot&) {
        continue;
      }
      if (engine::restore(pack, hash, engine::save(pack, hash, state)) != state) std::abort();
      muster::testing::play_on(pack, state);
    }
  }
  return 0;
}
