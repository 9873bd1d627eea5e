// Generated packs, as text, so that a pack that fails a test can be printed and saved.
#pragma once

#include <cstdint>
#include <string>

namespace rc {
template <class T> class Gen;
} // namespace rc

namespace muster::properties {

enum class PackSize {
  tiny,     ///< a cap of at most 8 and at most 4 kinds: small enough to search exhaustively
  ordinary, ///< every feature of purchasing
  odd,      ///< ordinary, with numbers at the edges of what is valid
};

enum class Features {
  purchasing, ///< no opt-in rules
  all,        ///< also elites, roles, meters, phases, levels, anchors, cues and tactics
  directing,  ///< also the additions from ADD-7 on: several directors, boss phases, summons, rations and spending
};

/// Generates well-formed packs, which may have dead entries or break a guarantee. A pack shrinks by losing fields and
/// rows and by taking plainer values. Some of its shrinks are malformed, and a property must discard those.
rc::Gen<std::string> packs(PackSize size, Features features);

/// The pack that `packs` generates from this seed. Tests pin the text, so new fields need a new value of `Features`.
std::string generated_pack(std::uint64_t seed, PackSize size, Features features = Features::purchasing);

} // namespace muster::properties
