#include "call.hpp"
#include "content/compile.hpp"
#include "content/json/writer.hpp"
#include "content/text.hpp"
#include "engine/snapshot/snapshot.hpp"
#include "engine/trace/read.hpp"
#include "engine/trace/write.hpp"
#include "port/include/muster/reader.hpp"

#include <memory>

namespace muster::c {

struct HashedPack {
  Pack pack;
  std::string hash;
};

} // namespace muster::c

struct muster_pack {
  std::shared_ptr<const muster::c::HashedPack> shared;
};

/// A run shares ownership of its pack, because a garbage collector may free the two handles in either order.
struct muster_run {
  muster_pack of;
  muster::Snapshot snapshot;
};

namespace muster::c {
namespace {

template <class Handle> Handle& given(Handle* handle, const char* otherwise) {
  require(handle != nullptr, otherwise);
  return *handle;
}

std::string_view bytes_at(const void* bytes, std::size_t length) {
  require(bytes != nullptr || length == 0, "the bytes to read are NULL");
  return {static_cast<const char*>(bytes), length};
}

template <class Handle, class Make> muster_status create(Handle** made, Buffer buffer, const Make& make) {
  if (made != nullptr) *made = nullptr;
  return call(buffer, [&](Buffer result) {
    require(made != nullptr, "the place for the new handle is NULL");
    *made = new Handle(make());
    return result.done();
  });
}

DifficultyId difficulty_named(const Pack& pack, const char* name) {
  if (name == nullptr) return DifficultyId{0};
  if (const std::optional<DifficultyId> found = pack.difficulties.find(name)) return *found;
  std::vector<std::string_view> known;
  for (const Named& difficulty : pack.difficulties) known.emplace_back(difficulty.name);
  throw Refusal{MUSTER_BAD_ARGUMENT,
                "there is no difficulty " + content::ticked(name) + "; the pack has " + content::listed(known, "and")};
}

/// The names in a change come from the snapshot, and a forged one may hold any bytes.
std::string changes_json(const std::vector<Change>& changes) {
  using content::json::Layout;
  content::json::Writer out;
  out.object(Layout::lines, [&] {
    out.key("changes").list(Layout::lines, changes, [&](const Change& change) {
      out.object(Layout::one_line, [&] {
        out.key("what").text(name_of(change.what));
        out.key("id").number(change.id);
        out.key("name").text(content::valid_utf8(change.name));
        out.key("before").number(change.before);
        out.key("after").number(change.after);
        out.key("text").text(content::valid_utf8(change.text));
      });
    });
  });
  return std::move(out).finish();
}

} // namespace
} // namespace muster::c

using namespace muster::c;

int32_t muster_api_version() { return MUSTER_API_VERSION; }
int32_t muster_rules_version() { return muster::rules_version; }
const char* muster_version() { return MUSTER_VERSION; }

muster_status muster_pack_load(const void* bytes, size_t length, muster_pack** pack, char* out, size_t capacity,
                               size_t* size) {
  return create(pack, {out, capacity, size}, [&] {
    muster::Loaded<muster::Pack> loaded = muster::load_pack(bytes_at(bytes, length));
    if (!loaded.value) throw Refusal{MUSTER_BAD_PACK, loaded.error};
    std::string hash = muster::content::pack_hash(*loaded.value);
    return muster_pack{std::make_shared<const HashedPack>(HashedPack{std::move(*loaded.value), std::move(hash)})};
  });
}

muster_status muster_pack_compile(const muster_pack* pack, char* out, size_t capacity, size_t* size) {
  return call({out, capacity, size}, [&](Buffer result) {
    return result.give(muster::content::compile_json(given(pack, "`pack` is NULL").shared->pack));
  });
}

void muster_pack_free(muster_pack* pack) { delete pack; }

muster_status muster_run_start(const muster_pack* pack, uint64_t seed, const char* difficulty, muster_run** run,
                               char* out, size_t capacity, size_t* size) {
  return create(run, {out, capacity, size}, [&] {
    const muster::Pack& rules = given(pack, "`pack` is NULL").shared->pack;
    return muster_run{*pack, muster::first_snapshot(rules, seed, difficulty_named(rules, difficulty))};
  });
}

muster_status muster_run_copy(const muster_run* original, muster_run** run, char* out, size_t capacity, size_t* size) {
  return create(run, {out, capacity, size}, [&] { return given(original, "`original` is NULL"); });
}

muster_status muster_run_restore(const muster_pack* pack, const void* bytes, size_t length, muster_run** run, char* out,
                                 size_t capacity, size_t* size) {
  return create(run, {out, capacity, size}, [&] {
    const HashedPack& hashed = *given(pack, "`pack` is NULL").shared;
    return muster_run{*pack, muster::engine::restore(hashed.pack, hashed.hash, bytes_at(bytes, length))};
  });
}

// The run is made only if the changes fit the caller's buffer, so that none can be lost.
muster_status muster_run_restore_onto(const muster_pack* pack, const muster_pack* old_pack, const void* bytes,
                                      size_t length, muster_run** run, char* out, size_t capacity, size_t* size) {
  if (run != nullptr) *run = nullptr;
  return call({out, capacity, size}, [&](Buffer result) {
    require(run != nullptr, "the place for the new handle is NULL");
    const HashedPack& hashed = *given(pack, "`pack` is NULL").shared;
    const HashedPack* old = old_pack != nullptr ? old_pack->shared.get() : nullptr;
    muster::Carried carried =
        muster::engine::restore_onto(hashed.pack, hashed.hash, bytes_at(bytes, length),
                                     old != nullptr ? &old->pack : nullptr, old != nullptr ? old->hash : "");
    const muster_status status = result.give(changes_json(carried.changes));
    if (status == MUSTER_OK) *run = new muster_run{*pack, std::move(carried.snapshot)};
    return status;
  });
}

muster_status muster_run_header(const muster_run* run, char* out, size_t capacity, size_t* size) {
  return call({out, capacity, size}, [&](Buffer result) {
    const muster::Snapshot& state = given(run, "`run` is NULL").snapshot;
    return result.give(muster::engine::header_text(run->of.shared->pack, state.seed, state.difficulty));
  });
}

// The step is played on a copy of the snapshot, which is kept only if the result fits the caller's buffer.
muster_status muster_run_step(muster_run* run, const char* input, size_t length, char* out, size_t capacity,
                              size_t* size) {
  return call({out, capacity, size}, [&](Buffer result) {
    const muster::Pack& pack = given(run, "`run` is NULL").of.shared->pack;
    muster::Input in = muster::engine::read_input(bytes_at(input, length));
    auto [next, events] = muster::step(pack, run->snapshot, in);
    const muster::engine::Line line{std::move(in), std::move(events), muster::engine::totals_of(next)};
    const muster_status status = result.give(muster::engine::line_text(pack, line));
    if (status == MUSTER_OK) run->snapshot = std::move(next);
    return status;
  });
}

muster_status muster_run_save(const muster_run* run, char* out, size_t capacity, size_t* size) {
  return call({out, capacity, size}, [&](Buffer result) {
    const muster::Snapshot& state = given(run, "`run` is NULL").snapshot;
    return result.give(muster::engine::save(run->of.shared->pack, run->of.shared->hash, state));
  });
}

void muster_run_free(muster_run* run) { delete run; }
