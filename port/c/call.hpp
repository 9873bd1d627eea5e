// What every function of the C API has in common: one buffer for its result or its error, and no exception.
#pragma once

#include "engine/snapshot/snapshot.hpp"
#include "engine/trace/bad_line.hpp"
#include "port/include/muster/muster.h"

#include <algorithm>
#include <exception>
#include <string>
#include <string_view>

namespace muster::c {

/// Thrown to end a call with this status and message.
struct Refusal {
  muster_status status = MUSTER_BAD_ARGUMENT;
  std::string why;
};

inline void require(bool holds, const char* otherwise) {
  if (!holds) throw Refusal{MUSTER_BAD_ARGUMENT, otherwise};
}

struct Buffer {
  char* out = nullptr;
  std::size_t capacity = 0;
  std::size_t* size = nullptr;

  /// Writes as much of `bytes` as fits, and returns `status`.
  [[nodiscard]] muster_status reply(muster_status status, std::string_view bytes) const noexcept {
    if (size != nullptr) *size = bytes.size();
    if (out != nullptr && capacity > 0) out[bytes.copy(out, capacity - 1)] = '\0';
    return status;
  }

  [[nodiscard]] muster_status give(std::string_view result) const noexcept {
    return reply(result.size() < capacity ? MUSTER_OK : MUSTER_TOO_SMALL, result);
  }

  /// For a call that has no result to write.
  [[nodiscard]] muster_status done() const noexcept { return reply(MUSTER_OK, ""); }
};

template <class Body> muster_status call(Buffer buffer, const Body& body) noexcept {
  try {
    require(buffer.out != nullptr || buffer.capacity == 0, "`out` is NULL");
    return body(buffer);
  } catch (const Refusal& refusal) {
    return buffer.reply(refusal.status, refusal.why);
  } catch (const engine::BadLine& bad) {
    return buffer.reply(MUSTER_BAD_INPUT, bad.what());
  } catch (const engine::BadSnapshot& bad) {
    return buffer.reply(MUSTER_BAD_SNAPSHOT, bad.what());
  } catch (const std::exception& fault) {
    return buffer.reply(MUSTER_FAILED, fault.what());
  }
}

} // namespace muster::c
