#include "port/include/muster/rules.hpp"

#include "content/compile.hpp"
#include "content/compiled/load.hpp"
#include "engine/snapshot/snapshot.hpp"

namespace muster {

Loaded<Pack> load_compiled_pack(std::string_view json) {
  try {
    return {.value = content::load_compiled(json)};
  } catch (const content::BadCompiledPack& bad) {
    return {.error = bad.what()};
  }
}

std::string save_snapshot(const Pack& pack, const Snapshot& snapshot) {
  return engine::save(pack, content::pack_hash(pack), snapshot);
}

Loaded<Snapshot> restore_snapshot(const Pack& pack, std::string_view bytes) {
  try {
    return {.value = engine::restore(pack, content::pack_hash(pack), bytes)};
  } catch (const engine::BadSnapshot& bad) {
    return {.error = bad.what()};
  }
}

Loaded<Carried> restore_snapshot_onto(const Pack& pack, std::string_view bytes, const Pack* old_pack) {
  try {
    const std::string old_hash = old_pack != nullptr ? content::pack_hash(*old_pack) : "";
    return {.value = engine::restore_onto(pack, content::pack_hash(pack), bytes, old_pack, old_hash)};
  } catch (const engine::BadSnapshot& bad) {
    return {.error = bad.what()};
  }
}

} // namespace muster
