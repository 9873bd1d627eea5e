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
  };
  std::set<std::size_t> types;
  for (const std::string& text : inputs) {
    const Input input = read_input(text);
    types.insert(input.action.index());
    EXPECT_EQ(line_text(pack, {input}), R"({"in":)" + text + R"(,"out":[],"t":0,"bank":0,"alive":0,"pending":0})");
  }
  EXPECT_EQ(types.size(), input_types.size());
}

TEST(Trace, TheManualListsEveryInputEventAndReason) {
  const std::string manual = testing::file_text(testing::source_path("docs/traces.md"));
  const auto expect_listed = [&](const auto& words) {
    for (const std::string_view word : words)
      EXPECT_NE(manual.find('`' + std::string(word) + '`'), std::string::npos) << word;
  };
  expect_listed(input_types);
  expect_listed(event_types);
  expect_listed(names(BirthSource{}));
  expect_listed(names(SkipReason{}));
  expect_listed(names(RefusalReason{}));
  expect_listed(names(CancelReason{}));
  expect_listed(names(RemovalReason{}));
  expect_listed(names(DenialReason{}));
  expect_listed(names(IgnoreReason{}));
}

} // namespace
} // namespace muster::engine
