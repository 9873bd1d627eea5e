// The rules' random numbers, by themselves.
#include "call.hpp"
#include "rules/random.hpp"

#include <limits>

namespace muster::c {
namespace {

Pcg32 generator(std::uint64_t seed, Int starts, std::uint64_t stream) {
  if (starts == 0) return seed_pcg32(seed, stream);
  require(starts > 0 && stream >= 1 && stream <= 4, "`starts` is negative, or the run has no such `stream`");
  if (stream == 4) return seed_squad(seed, starts);
  const Streams streams = seed_streams(seed, starts);
  return stream == 1 ? streams.cadence : stream == 2 ? streams.selection : streams.area;
}

void require_drawable(std::int32_t draw, std::span<const Int> args) {
  require(draw >= MUSTER_DRAW_BITS && draw <= MUSTER_DRAW_WEIGHTED, "there is no such `draw`");
  require(std::ranges::all_of(args, [](Int arg) { return arg >= 0; }), "one of `args` is negative");
  if (draw == MUSTER_DRAW_RANGE)
    require(args.size() == 2 && args[0] <= args[1], "a range is its least and its greatest");
  if (draw != MUSTER_DRAW_WEIGHTED) return;
  Int total = 0;
  for (const Int weight : args) {
    require(weight <= std::numeric_limits<Int>::max() - total, "the weights add up to more than 63 bits");
    total += weight;
  }
  require(total > 0, "no weight is positive");
}

Int next_value(Pcg32& random, std::int32_t draw, std::span<const Int> args) {
  if (draw == MUSTER_DRAW_BITS) return next_u32(random);
  if (draw == MUSTER_DRAW_RANGE) return draw_in(random, {args[0], args[1]});
  return static_cast<Int>(draw_weighted(random, args));
}

} // namespace
} // namespace muster::c

muster_status muster_draw(uint64_t seed, int64_t starts, uint64_t stream, int32_t draw, const int64_t* args,
                          size_t arg_count, int64_t* values, size_t count, char* out, size_t capacity, size_t* size) {
  using namespace muster::c;
  return call({out, capacity, size}, [&](Buffer result) {
    require((args != nullptr || arg_count == 0) && (values != nullptr || count == 0), "`args` or `values` is NULL");
    require_drawable(draw, {args, arg_count});
    muster::Pcg32 random = generator(seed, starts, stream);
    for (int64_t& value : std::span(values, count)) value = next_value(random, draw, {args, arg_count});
    return result.done();
  });
}
