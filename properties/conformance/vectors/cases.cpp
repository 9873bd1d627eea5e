#include "cases.hpp"

#include "content/document.hpp"

namespace muster::conformance {
namespace {

Pcg32 generator_of(const Sample& sample) {
  if (sample.starts == 0) return seed_pcg32(sample.seed, static_cast<std::uint64_t>(sample.stream));
  const Streams streams = seed_streams(sample.seed, sample.starts);
  const std::array all{streams.cadence, streams.selection, streams.area, seed_squad(sample.seed, sample.starts)};
  return all.at(index_of(sample.stream - 1));
}

Int draw(Pcg32& random, const Sample& sample) {
  if (sample.draw == Draw::bits) return next_u32(random);
  if (sample.draw == Draw::range) return draw_in(random, {sample.args.at(0), sample.args.at(1)});
  return static_cast<Int>(draw_weighted(random, sample.args));
}

} // namespace

std::shared_ptr<const Content> content_of(std::string_view source) {
  content::Reading reading = content::read_pack(source);
  if (!reading.document) return nullptr;
  return std::make_shared<const Content>(Content{std::move(reading.text), std::move(reading.document->pack)});
}

std::vector<Int> values_of(const Sample& sample) {
  Pcg32 random = generator_of(sample);
  std::vector<Int> values(index_of(sample.count));
  for (Int& value : values) value = draw(random, sample);
  return values;
}

} // namespace muster::conformance
