// Logs as a game leaves them: compressed a second at a time, cut by a crash, and begun again.
#include "tests/cli/muster.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <zlib.h>

namespace muster::testing {
namespace {

using ::testing::HasSubstr;

std::string gzipped(std::string text, int level = Z_DEFAULT_COMPRESSION) {
  z_stream stream{};
  deflateInit2(&stream, level, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string bytes(deflateBound(&stream, text.size()) + 16, '\0');
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(bytes.size());
  EXPECT_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
  bytes.resize(stream.total_out);
  deflateEnd(&stream);
  return bytes;
}

class Logs : public ::testing::Test {
protected:
  Ran run(const char* command, const std::string& log, const char* format = "text") const {
    return muster({command, pack_, "-", "--format", format}, log);
  }

  nlohmann::json audited(const std::string& log) const {
    const Ran ran = run("audit", log, "json");
    return ran.status == 0 ? nlohmann::json::parse(ran.out) : nlohmann::json{{"error", ran.err}};
  }

  Scratch scratch_;
  std::string pack_ = scratch_.write("pack.json", R"({"format": 1, "name": "field", "population": {"hard_cap": 4},
    "enemies": {"grunt": {"cost": 10}}, "stages": [{"name": "field", "profile": "roam"}],
    "profiles": {"roam": {"income_per_s": 5, "ceiling": 40, "cadence_s": [2, 4], "pool": ["grunt"]}}})");
  std::string header_ = R"({"trace":1,"rules":1,"seed":"1"})"
                        "\n";
  std::string tick_ = R"({"in":{"type":"advance","ms":20},"note":{"é":[1]},"out":[]})"
                      "\n";
  std::string first_ = gzipped(header_ + tick_);
  std::string later_ = gzipped(tick_ + tick_);
};

TEST_F(Logs, AreReadAlikeWhetherOrNotTheyAreCompressed) {
  std::string ticks;
  std::string members;
  for (int count = 0; count < 2000; ++count) ticks += tick_ + tick_, members += later_;
  const std::string plain = header_ + tick_ + ticks;
  const std::string in_halves = gzipped(plain.substr(0, 50)) + gzipped("") + gzipped(plain.substr(50));
  for (const char* command : {"audit", "replay"}) {
    const std::string expected = run(command, plain).out;
    EXPECT_THAT(expected, HasSubstr("pass: 4001 inputs"));
    for (const std::string& log : {gzipped(plain), gzipped(plain, Z_NO_COMPRESSION), first_ + members, in_halves})
      EXPECT_EQ(run(command, log).out, expected);
    EXPECT_EQ(muster({command, pack_, scratch_.write("log.gz", first_ + members)}).out, expected);
  }
}

TEST_F(Logs, LoseOnlyWhatWasCutFromTheLastMember) {
  for (std::size_t length = 1; length < later_.size(); ++length) {
    const std::string log = first_ + later_ + later_.substr(0, length);
    const nlohmann::json result = audited(log);
    ASSERT_GE(result["inputs"], length + 8 >= later_.size() ? 5 : 3) << length << result;
    ASSERT_EQ(result["cut_at_line"], result["inputs"].get<int>() + 2) << length;
    ASSERT_EQ(audited(log + std::string(500, '\0'))["cut_lines"].size(), 1) << length;
    ASSERT_THAT(run("replay", log).out, HasSubstr("and was replayed up to there\npass: ")) << length;
  }
}

TEST_F(Logs, GoOnAtTheHeaderAfterACutLine) {
  const std::string again = header_ + tick_ + tick_;
  for (std::size_t length = 1; length < tick_.size() - 1; ++length) {
    for (const std::string& between :
         std::vector<std::string>{"", "\n", "\r\n", "\xEF\xBB\xBF", std::string(9, '\0')}) {
      std::string log = header_ + tick_;
      const nlohmann::json result = audited(log.append(tick_, 0, length).append(between).append(again));
      ASSERT_EQ(result["inputs"], 3) << length << result;
      ASSERT_EQ(result["runs"], 2);
      ASSERT_EQ(result["cut_lines"], nlohmann::json::array({3}));
    }
  }
  const nlohmann::json whole = audited(header_ + tick_.substr(0, tick_.size() - 1) + again);
  EXPECT_EQ(whole["inputs"], 3) << "a line that lacks only its line break is kept";
  EXPECT_TRUE(whole["cut_lines"].empty());
  EXPECT_EQ(audited(header_ + tick_ + "{\"in\n" + header_.substr(0, 12) + '\n' + again)["inputs"], 3);
}

TEST_F(Logs, GoOnAtTheHeaderAfterACutMember) {
  for (std::size_t length = 1; length < later_.size(); ++length) {
    const nlohmann::json alone = audited(first_ + later_.substr(0, length));
    const nlohmann::json result = audited(first_ + later_.substr(0, length) + first_ + later_);
    ASSERT_EQ(result["inputs"], alone["inputs"].get<int>() + 3) << length << result;
    ASSERT_EQ(result["cut_lines"], alone["cut_lines"]);
  }
}

TEST_F(Logs, AreRefusedIfTheirMiddleIsDamaged) {
  constexpr std::size_t first_unchecked = 3; // gzip has no check on a header's flags, time and system
  constexpr std::size_t header_bytes = 10;
  const auto around = [&](const std::string& middle) { return first_ + middle + later_ + later_; };
  for (std::size_t at = 0; at < later_.size(); ++at) {
    if (at > 0) {
      ASSERT_EQ(run("audit", around(later_.substr(0, at))).status, 2) << at;
    }
    if (at > first_unchecked && at < header_bytes) continue;
    std::string damaged = later_;
    damaged[at] = static_cast<char>(~damaged[at]);
    ASSERT_EQ(run("audit", around(damaged)).status, 2) << at;
    ASSERT_EQ(run("replay", around(damaged)).status, 2) << at;
  }
  EXPECT_EQ(run("audit", around(std::string(later_.size(), '\0'))).status, 2);
  EXPECT_THAT(run("audit", around("text")).err, HasSubstr("line 3: the gzip data is damaged"));
}

} // namespace
} // namespace muster::testing
