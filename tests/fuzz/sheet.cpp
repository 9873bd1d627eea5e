// Any bytes are read as a pack's sheet. If the pack is well formed, its bundle and its exported sheets give the same.
#include "content/compile.hpp"
#include "parts/read.hpp"
#include "parts/sheet/write.hpp"
#include "play.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace muster;
  const parts::File own{"p.json", R"({"format": 2, "name": "p", "population": {"hard_cap": 9},
    "profiles": {"quay": {"income_per_s": 1, "ceiling": 9, "cadence_s": 5}}, "stages": [{"name": "s", "profile": "quay"}]})"};
  const auto sheet = [](std::string_view bytes) { return parts::File{"s.csv", std::string(bytes), 0, true}; };
  const parts::PackFiles pack{{own, sheet("id,cost\nrat,1"), sheet(muster::testing::text_of(data, size))}};
  const parts::Reading reading = parts::read(pack);
  if (reading.document.has_value() != reading.findings.empty()) std::abort();
  if (!reading.document) return 0;

  const parts::Joined joined = parts::join_files(pack);
  const auto exported = [&](parts::sheet::Holds holds) { return sheet(sheet_of(*joined.root, holds, ',')); };
  const parts::PackFiles again{{own, exported(parts::sheet::Holds::enemies), exported(parts::sheet::Holds::pools)}};
  for (const auto& other : {content::read_pack(reading.text).document, parts::read(again).document}) {
    if (!other || content::pack_hash(other->pack) != content::pack_hash(reading.document->pack)) std::abort();
  }
  return 0;
}
