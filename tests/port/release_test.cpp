// Today's code must accept the packs, traces and snapshots of the first release. See tests/release/README.md.
#include "content/compile.hpp"
#include "engine/trace/read.hpp"
#include "port/include/muster/rules.hpp"
#include "tests/support/packs.hpp"

#include <gtest/gtest.h>

#include <span>
#include <sstream>

namespace muster::testing {
namespace {

/// A line of tests/release/packs/index.txt.
struct IndexEntry {
  std::string name;
  std::string hash;
  std::size_t inputs_before_snapshot = 0;
};

std::string released_file(const std::string& name) { return file_text(source_path("tests/release/packs/" + name)); }

std::vector<IndexEntry> released_packs() {
  std::vector<IndexEntry> entries;
  std::istringstream index(released_file("index.txt"));
  for (IndexEntry entry; index >> entry.name >> entry.hash >> entry.inputs_before_snapshot;) entries.push_back(entry);
  return entries;
}

class ReleasedPack : public ::testing::TestWithParam<IndexEntry> {
protected:
  void SetUp() override {
    std::istringstream trace(released_file(GetParam().name + ".jsonl"));
    std::string line;
    std::getline(trace, line);
    header = engine::read_header(pack, line);
    while (std::getline(trace, line)) lines.push_back(line);
    ASSERT_GT(lines.size(), GetParam().inputs_before_snapshot);
  }

  /// Plays the line's input, and expects the events and totals that the line records.
  engine::Line replay(engine::Run& run, const std::string& line) const {
    engine::Line played = run.play(engine::read_input(line));
    EXPECT_EQ(engine::difference(pack, line, played).value_or(""), "") << line;
    return played;
  }

  const Pack pack = pack_from(released_file(GetParam().name + ".json"));
  engine::Header header;
  std::vector<std::string> lines;
};

TEST_P(ReleasedPack, CompilesToItsHash) {
  EXPECT_EQ(content::pack_hash(pack), GetParam().hash);
  EXPECT_EQ(header.pack_hash, GetParam().hash);
}

TEST_P(ReleasedPack, ReplaysItsTrace) {
  engine::Run run(pack, header.seed, header.difficulty);
  for (const std::string& line : lines) replay(run, line);
}

TEST_P(ReleasedPack, RestoresItsSnapshotWholeAndGoesOn) {
  const Loaded<Snapshot> restored = restore_snapshot(pack, released_file(GetParam().name + ".snapshot"));
  ASSERT_TRUE(restored.value) << restored.error;
  Snapshot state = *restored.value;

  engine::Run run(pack, header.seed, header.difficulty);
  const std::size_t before = GetParam().inputs_before_snapshot;
  for (const std::string& line : std::span(lines).first(before)) replay(run, line);
  for (const std::string& line : std::span(lines).subspan(before)) {
    ASSERT_TRUE(state == run.snapshot()) << "before " << line;
    const engine::Line recorded = replay(run, line);
    Step result = step(pack, std::move(state), recorded.in);
    EXPECT_TRUE(result.events == recorded.out) << line;
    state = std::move(result.next);
  }
}

INSTANTIATE_TEST_SUITE_P(Release, ReleasedPack, ::testing::ValuesIn(released_packs()),
                         [](const auto& test) { return test.param.name; });

} // namespace
} // namespace muster::testing
