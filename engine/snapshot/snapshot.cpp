#include "snapshot.hpp"

#include "fields.hpp"
#include "invariants.hpp"
#include "patch/carry.hpp"
#include "rules/geometry.hpp"
#include "rules/hash.hpp"
#include "rules/names.hpp"
#include "rules/step.hpp"

#include <limits>

namespace muster::engine {
namespace {

constexpr std::string_view magic = "MUSTERSN";
constexpr Int first_format_with_legend = 4;

class Encoder {
public:
  std::string bytes{magic};

  /// Seven bits to a byte, the lowest first.
  void put_bits(std::uint64_t bits) {
    for (; bits >= 0x80U; bits >>= 7U) bytes += static_cast<char>(bits | 0x80U);
    bytes += static_cast<char>(bits);
  }

  /// The sign goes in the lowest bit, so that a small negative number is short too.
  void put(Int value) {
    put_bits((static_cast<std::uint64_t>(value) << 1U) ^ static_cast<std::uint64_t>(value >> 63U));
  }

  template <class T> void put(const T& value) {
    if constexpr (std::is_unsigned_v<T>) {
      put_bits(value);
    } else if constexpr (std::is_enum_v<T>) {
      put(number_of(value));
    } else {
      saved::each_field(value, snapshot_format, [this](const auto& field) { this->put(field); });
    }
  }

  void put(const std::string& text) {
    put(text.size());
    bytes += text;
  }

  template <class Unit> void put(const Quantity<Unit>& quantity) { put(quantity.value); }

  template <class T> void put(const std::optional<T>& value) {
    put(value.has_value());
    if (value) put(*value);
  }

  template <class T> void put(const std::vector<T>& list) {
    put(list.size());
    for (const T& item : list) put(item);
  }
};

/// Checks each value against the range of its type. invariants.cpp checks values against each other.
class Decoder {
public:
  explicit Decoder(std::string_view bytes) : rest_(bytes) {}

  Int format = snapshot_format;
  const Pack* pack = nullptr; ///< without one, an index into it is only checked against the legend, later

  [[nodiscard]] bool finished() const { return rest_.empty(); }

  std::string_view take_bytes(std::uint64_t count) {
    require(count <= rest_.size(), "it ends too soon");
    const std::string_view taken = rest_.substr(0, index_of(count));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::uint64_t take_bits() {
    std::uint64_t bits = 0;
    for (unsigned shift = 0;; shift += 7) {
      const std::uint64_t byte = static_cast<unsigned char>(take_bytes(1).front());
      require((shift < 63 || byte <= 1) && (shift == 0 || byte != 0), "a number is too long");
      bits |= (byte & 0x7FU) << shift;
      if (byte < 0x80U) return bits;
    }
  }

  void take(Int& value) {
    const std::uint64_t bits = take_bits();
    value = static_cast<Int>((bits >> 1U) ^ (0 - (bits & 1U)));
  }

  template <class T> void take(T& value) {
    if constexpr (std::is_unsigned_v<T>) {
      const std::uint64_t bits = take_bits();
      value = static_cast<T>(bits);
      require(static_cast<std::uint64_t>(value) == bits, "a flag or an index is too large");
    } else if constexpr (std::is_enum_v<T>) {
      Int number = 0;
      take(number);
      require(range_of(T{}).contains(number), "it names something that neither the pack nor the rules have");
      value = static_cast<T>(number);
    } else {
      saved::each_field(value, format, [this](auto& field) { this->take(field); });
      if constexpr (std::same_as<T, Position>) require(in_bounds(value), "a position is out of bounds");
    }
  }

  void take(std::string& text) { text = take_bytes(take_bits()); }

  template <class Unit> void take(Quantity<Unit>& quantity) {
    take(quantity.value);
    require(range_of(quantity).contains(quantity.value), "a time, a length or a sum of credits is out of range");
  }

  template <class T> void take(std::optional<T>& value) {
    bool present = false;
    take(present);
    value = present ? std::optional(T{}) : std::nullopt;
    if (value) take(*value);
  }

  /// The list grows one item at a time, so that a forged count cannot allocate a huge amount of memory.
  template <class T> void take(std::vector<T>& list) {
    for (std::uint64_t left = take_bits(); left > 0; --left) take(list.emplace_back());
  }

private:
  static Range<Int> rows_of(const auto& table) { return {0, std::ssize(table) - 1}; }

  [[nodiscard]] Range<Int> rows_in(auto table) const {
    return pack != nullptr ? rows_of(pack->*table) : Range<Int>{0, std::numeric_limits<std::int32_t>::max()};
  }

  [[nodiscard]] Range<Int> range_of(AnchorId /*id*/) const { return rows_in(&Pack::anchors); }
  [[nodiscard]] Range<Int> range_of(CueId /*id*/) const { return rows_in(&Pack::cues); }
  [[nodiscard]] Range<Int> range_of(DifficultyId /*id*/) const { return rows_in(&Pack::difficulties); }
  [[nodiscard]] Range<Int> range_of(KindId /*id*/) const { return rows_in(&Pack::kinds); }
  [[nodiscard]] Range<Int> range_of(ProfileId /*id*/) const { return rows_in(&Pack::profiles); }
  [[nodiscard]] Range<Int> range_of(StageId /*id*/) const { return rows_in(&Pack::stages); }

  /// A deadline is a run time plus a duration, so it may be twice the longest run. -1 means "before the run".
  static Range<Int> range_of(Millis /*time*/) { return {-1, 2 * limits::run_time.value}; }
  static Range<Int> range_of(Credits /*sum*/) { return {0, most_pressure.value}; }
  static Range<Int> range_of(Length /*length*/) { return {0, limits::coordinate.value}; }

  /// A new kind of index into the pack does not compile until it has its own range above.
  template <class Enum> static Range<Int> range_of(Enum value) {
    if constexpr (is_one_of<Enum, EnemyId, GroupId, RequestId, DirectorId, PlayerId, LifeId, AreaId, IslandId>) {
      return {std::numeric_limits<Int>::min(), std::numeric_limits<Int>::max()};
    } else {
      return rows_of(names(value));
    }
  }

  template <class T, class... Listed> static constexpr bool is_one_of = (std::same_as<T, Listed> || ...);

  std::string_view rest_;
};

/// Lowest byte first.
std::string checksum_of(std::string_view bytes) {
  std::uint64_t hash = fnv1a(bytes);
  std::string checksum;
  for (; checksum.size() < checksum_bytes; hash >>= 8U) checksum += static_cast<char>(hash);
  return checksum;
}

/// Checks the magic and the checksum, and returns the bytes between them.
std::string_view unsealed(std::string_view bytes) {
  if (bytes.empty()) throw BadSnapshot("the snapshot is empty");
  if (!bytes.starts_with(magic) && !magic.starts_with(bytes)) throw BadSnapshot("this is not a muster snapshot");
  const std::size_t end = std::max(bytes.size(), magic.size() + checksum_bytes) - checksum_bytes;
  if (bytes.size() < end || bytes.substr(end) != checksum_of(bytes.substr(0, end))) {
    throw BadSnapshot("the snapshot is damaged or cut short: its checksum is wrong");
  }
  return bytes.substr(magic.size(), end - magic.size());
}

Int take_version(Decoder& in, const std::string& what, Int newest) {
  Int version = 0;
  in.take(version);
  if (version >= 1 && version <= newest) return version;
  throw BadSnapshot("the snapshot is of " + what + " " + std::to_string(version) + ", and this muster knows only " +
                    (newest > 1 ? "up to " : "") + std::to_string(newest));
}

/// Reads what stands before the state, and returns the hash of the snapshot's pack.
std::string take_header(Decoder& in) {
  in.format = take_version(in, "format", snapshot_format);
  take_version(in, "rules version", rules_version);
  std::string hash;
  in.take(hash);
  require(hash.size() == 16 && hash.find_first_not_of("0123456789abcdef") == std::string::npos,
          "its pack's hash is not 16 hex digits");
  return hash;
}

Snapshot take_state(Decoder& in, Legend& legend) {
  Snapshot snapshot;
  in.take(snapshot);
  if (in.format >= first_format_with_legend) in.take(legend);
  require(in.finished(), "it goes on past its end");
  return snapshot;
}

/// Reads the rest of a snapshot of this pack.
Snapshot take_checked(Decoder& in, const Pack& pack) {
  in.pack = &pack;
  Legend legend;
  Snapshot snapshot = take_state(in, legend);
  require_invariants(pack, snapshot);
  require(in.format < first_format_with_legend || legend == legend_of(pack, snapshot), legend_mismatch);
  return snapshot;
}

Encoder encoded(Int format, std::string_view pack_hash, const Snapshot& snapshot) {
  Encoder out;
  out.put(format);
  out.put(rules_version);
  out.put(std::string(pack_hash));
  out.put(snapshot);
  return out;
}

} // namespace

std::string sealed(const std::string& bytes) { return bytes + checksum_of(bytes); }

std::string save(const Pack& pack, std::string_view pack_hash, const Snapshot& snapshot) {
  Encoder out = encoded(snapshot_format, pack_hash, snapshot);
  out.put(legend_of(pack, snapshot));
  return sealed(out.bytes);
}

std::string save_without_legend(const Snapshot& snapshot, std::string_view pack_hash) {
  return sealed(encoded(first_format_with_legend - 1, pack_hash, snapshot).bytes);
}

Snapshot restore(const Pack& pack, std::string_view pack_hash, std::string_view bytes) {
  Decoder in(unsealed(bytes));
  const std::string theirs = take_header(in);
  if (theirs == pack_hash) return take_checked(in, pack);
  throw BadSnapshot(
      "the snapshot is of another pack, or another version of this one: its pack's hash is " + theirs + ", not " +
      std::string(pack_hash) +
      ". To carry it over, use restore_snapshot_onto (C++), muster_run_restore_onto (C) or RestoreOnto (C#)");
}

Carried restore_onto(const Pack& pack, std::string_view pack_hash, std::string_view bytes, const Pack* old_pack,
                     std::string_view old_hash) {
  Decoder in(unsealed(bytes));
  const std::string theirs = take_header(in);
  if (theirs == pack_hash) return {take_checked(in, pack), {}};
  if (in.format >= first_format_with_legend) {
    Legend legend;
    Snapshot snapshot = take_state(in, legend);
    return patch::carry_onto(pack, legend, std::move(snapshot));
  }
  if (old_pack == nullptr || theirs != old_hash) {
    patch::refuse("it is of format " + std::to_string(in.format) +
                  ", which holds no names, so the pack that saved it must be given too. That pack's hash is " + theirs +
                  (old_pack != nullptr ? ", not " + std::string(old_hash) : ""));
  }
  const Snapshot snapshot = take_checked(in, *old_pack);
  return patch::carry_onto(pack, legend_of(*old_pack, snapshot), snapshot);
}

} // namespace muster::engine
