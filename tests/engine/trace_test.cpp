#include "engine/trace/fields.hpp"
#include "engine/trace/read.hpp"
#include "engine/trace/write.hpp"
#include "tests/support/packs.hpp"

#include <gtest/gtest.h>

#include <set>

namespace muster::engine {
namespace {

TEST(Trace, EveryInputIsWrittenAsItWasRead) {
  const Pack pack = testing::pack_at("content/packs/baseline.json");
  const std::vector<std::string> inputs{
      R"({"type":"party","players":[{"id":-3,"life":2,"alive":false,"pos":[1,-2,3],"area":null}]})",
      R"({"type":"start_stage","stage":"руины \"x\"","number":4})",
      R"({"type":"advance","ms":20,"rolls":{"cadence_ms":1,"mode":"procedural","choice":2,"size":3,"members":[4,5],"area":6}})",
      R"({"type":"placed","request":7,"pos":[1,2,3]})",
      R"({"type":"placement_failed","request":7})",
      R"({"type":"killed","id":9007199254740993,"pos":[1,2,3]})",
      R"({"type":"retired","id":8})",
      R"({"type":"boss_entered","number":2,"positions":[[1,2,3],[4,5,6]]})",
      R"({"type":"observe","enemies":[{"id":1,"pos":[1,2,3],"sees":[1,2],"clear_shot":[2]}]})",
      R"({"type":"attack","id":1,"player":2})",
      R"({"type":"reset","rolls":{"choice":"nest"}})",
      R"({"type":"party","players":[{"id":1,"life":2,"alive":true,"pos":[1,2,3],"area":4,"force":5}]})",
      R"({"type":"killed","id":1,"by":2,"in_sight":false,"facing":[1,0,-1]})",
      R"({"type":"observe","enemies":[{"id":1,"sees":[],"clear_shot":[],"island":2,"unseen_allies":[3],"watched":true}]})",
      R"({"type":"meter","meter":"stress","set":3,"add":-1})",
      R"({"type":"order","order":"retreat","group":2})",
      R"({"type":"stance","stance":"hold_position"})",
      R"({"type":"boss_phase","number":2,"phase":"enraged"})",
      R"({"type":"summon","id":3,"template":"nest"})",
      R"({"type":"advance","ms":1,"rolls":{"after_purchase_ms":2,"others":[{"director":101,"size":3},{"area":4}]}})",
  };
  std::set<std::size_t> types;
  for (const std::string& text : inputs) {
    const Input input = read_input(text);
    types.insert(input.action.index());
    EXPECT_EQ(line_text(pack, {input}), R"({"in":)" + text + R"(,"out":[],"t":0,"bank":0,"alive":0,"pending":0})");
  }
  EXPECT_EQ(types.size(), input_types.size());
}

} // namespace
} // namespace muster::engine
