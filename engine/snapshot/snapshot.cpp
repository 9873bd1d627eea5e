#include "snapshot.hpp"

#include "fields.hpp"
#include "invariants.hpp"
#include "rules/geometry.hpp"
#include "rules/names.hpp"
#include "rules/step.hpp"

#include <limits>

namespace muster::engine {
namespace {

constexpr std::string_view magic = "MUSTERSN";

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
  Decoder(const Pack& pack, std::string_view bytes) : pack_(pack), rest_(bytes) {}

  Int format = snapshot_format;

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

  [[nodiscard]] Range<Int> range_of(AnchorId /*id*/) const { return rows_of(pack_.anchors); }
  [[nodiscard]] Range<Int> range_of(CueId /*id*/) const { return rows_of(pack_.cues); }
  [[nodiscard]] Range<Int> range_of(DifficultyId /*id*/) const { return rows_of(pack_.difficulties); }
  [[nodiscard]] Range<Int> range_of(KindId /*id*/) const { return rows_of(pack_.kinds); }
  [[nodiscard]] Range<Int> range_of(ProfileId /*id*/) const { return rows_of(pack_.profiles); }
  [[nodiscard]] Range<Int> range_of(StageId /*id*/) const { return rows_of(pack_.stages); }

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

  const Pack& pack_;
  std::string_view rest_;
};

/// 64-bit FNV-1a, lowest byte first. Any one changed byte changes it.
std::string checksum_of(std::string_view bytes) {
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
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

void require_pack(Decoder& in, std::string_view pack_hash) {
  const std::string_view theirs = in.take_bytes(in.take_bits());
  if (theirs == pack_hash) return;
  require(theirs.size() == 16 && theirs.find_first_not_of("0123456789abcdef") == std::string_view::npos,
          "its pack's hash is not 16 hex digits");
  throw BadSnapshot("the snapshot is of another pack, or another version of this one: its pack's hash is " +
                    std::string(theirs) + ", not " + std::string(pack_hash));
}

} // namespace

std::string sealed(const std::string& bytes) { return bytes + checksum_of(bytes); }

std::string save(const Snapshot& snapshot, std::string_view pack_hash) {
  Encoder out;
  out.put(snapshot_format);
  out.put(rules_version);
  out.put(pack_hash.size());
  out.bytes += pack_hash;
  out.put(snapshot);
  return sealed(out.bytes);
}

Snapshot restore(const Pack& pack, std::string_view pack_hash, std::string_view bytes) {
  Decoder in(pack, unsealed(bytes));
  in.format = take_version(in, "format", snapshot_format);
  take_version(in, "rules version", rules_version);
  require_pack(in, pack_hash);
  Snapshot snapshot;
  in.take(snapshot);
  require(in.finished(), "it goes on past its end");
  require_invariants(pack, snapshot);
  return snapshot;
}

} // namespace muster::engine
