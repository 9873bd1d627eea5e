// The director for a C++ game: link `muster::rules`. It needs only the standard library. See docs/embedding.md.
//
// What lasts from release to release: this file, `first_snapshot`, `step`, `Input`, `Event`, `Change`, `Carried`,
// `name_of`, and the names and settings in a `Pack`. A `Snapshot` is a value to copy, compare, save and pass to `step`;
// its fields are internal, and so is all else in the headers under rules/.
#pragma once

// <windows.h> defines these as macros.
#pragma push_macro("min")
#pragma push_macro("near")
#undef min
#undef near
#include "engine/snapshot/change.hpp"
#include "rules/names.hpp"
#include "rules/step.hpp"
#pragma pop_macro("min")
#pragma pop_macro("near")

#include <optional>
#include <string>
#include <string_view>

namespace muster {

/// A value, or why there is none. Bad input never throws, since many games are built without exceptions.
template <class T> struct Loaded {
  std::optional<T> value;
  std::string error;
};

/// Takes what `muster compile` prints. It refuses a file that was edited or damaged, but does not validate the pack
/// again. Load a pack from an untrusted source with <muster/reader.hpp>.
Loaded<Pack> load_compiled_pack(std::string_view json);

/// The same bytes on every machine. Later releases restore them.
std::string save_snapshot(const Pack& pack, const Snapshot& snapshot);

/// Refuses bytes that are damaged, of another pack, or not a state that `step` can go on from.
Loaded<Snapshot> restore_snapshot(const Pack& pack, std::string_view bytes);

/// Also takes a snapshot of an earlier version of the pack, and matches its parts by name. The game must act on the
/// changes: see docs/saved-games.md. A snapshot of format 1, 2 or 3 holds no names, and needs the pack that saved it
/// too.
Loaded<Carried> restore_snapshot_onto(const Pack& pack, std::string_view bytes, const Pack* old_pack = nullptr);

} // namespace muster
