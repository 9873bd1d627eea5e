// Any bytes are read as a pack. One that is well formed is compiled, and plays a short run.
#include "content/compile.hpp"
#include "content/document.hpp"
#include "play.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace muster;
  const content::Reading reading = content::read_pack(muster::testing::text_of(data, size));
  if (reading.document.has_value() != reading.findings.empty()) std::abort();
  if (!reading.document) return 0;
  const Pack& pack = reading.document->pack;
  content::compile_json(pack);
  const input::Party party{{Player{.area = AreaId{0}}}};
  const Snapshot joined = step(pack, first_snapshot(pack, 1, DifficultyId{0}), {party}).next;
  muster::testing::play_on(pack, step(pack, joined, {input::StartStage{pack.stages.rows.back().name, 1}}).next);
  return 0;
}
