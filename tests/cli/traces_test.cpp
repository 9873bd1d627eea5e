#include "muster.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>

namespace muster::testing {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;

std::string baseline_path() { return source_path("content/packs/baseline.json"); }

constexpr const char* opening =
    R"({"type": "party", "players": [{"id": 1, "life": 1, "alive": true, "pos": [0, 0, 0], "area": 0}]}
{"type": "start_stage", "stage": "ruins", "number": 1, "rolls": {"cadence_ms": 6000}}
{"type": "advance", "ms": 12000, "rolls": {"mode": "template", "choice": "fireteam"}}
{"type": "placed", "request": 1, "pos": [30000, 0, 0]}
{"type": "advance", "ms": 300}
)";

std::string trace() { return muster({"step", baseline_path(), "--seed", "18446744073709551615"}, opening).out; }

std::string with_first_replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

Ran replay(const std::string& text) { return muster({"replay", baseline_path(), "-"}, text); }

std::string utf16(const std::string& ascii, bool big_endian) {
  std::string bytes;
  for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

TEST(StepCommand, AnswersEachInputWithItsLine) {
  EXPECT_THAT(
      trace(),
      AllOf(
          HasSubstr(R"({"trace":1,"rules":1,"pack":"baseline","pack_hash":")"),
          HasSubstr(R"("seed":"18446744073709551615","difficulty":"normal"})"),
          HasSubstr(
              R"({"type":"born","id":1,"enemy":"grunt","pos":[30000,0,0],"ready_at":13200,"source":"purchase","group":1})"),
          EndsWith(R"({"in":{"type":"advance","ms":300},"out":[{"type":"placement_requested","request":2,"id":2,)"
                   R"("enemy":"grunt","area":0,"near":[30000,0,0]},)"
                   R"({"type":"assigned","group":1,"objective":"press","region":[10000,0,10000]},)"
                   R"({"type":"intent","id":1,"goal":"wait","pos":[30000,0,0],"until":13200}],)"
                   R"("t":12300,"bank":2750000,"alive":1,"pending":3})"
                   "\n")));
}

TEST(StepCommand, ATracePipedBackInComesOutTheSame) {
  EXPECT_EQ(muster({"step", baseline_path(), "--seed", "18446744073709551615"}, trace()).out, trace());
  EXPECT_THAT(muster({"step", baseline_path()}, trace()).err, HasSubstr("line 1: this header is of another run"));
}

TEST(StepCommand, ABadLineGetsItsNumberAndCauseAndEarlierAnswersStand) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"type": "advance", "ms": )", "not valid JSON"},
      {R"([1])", "one JSON object"},
      {R"({"ms": 5})", "`type` is missing"},
      {R"({"type": "advnce", "ms": 5})", "`type` must be one of party, start_stage, advance"},
      {R"({"type": "advance"})", "`ms` is missing"},
      {R"({"type": "advance", "ms": 16.7})", "`ms` must be a whole number, not 16.7"},
      {R"({"type": "advance", "ms": "5"})", "`ms` must be a whole number"},
      {R"({"type": "advance", "ms": 5, "ms": 6})", "given twice"},
      {R"({"type": "advance", "ms": 1e999})", "number overflow"},
      {R"({"type": "advance", "ms": 5, "rolls": {"mode": "mixed"}})",
       "`mode` must be one of single, template, procedural"},
      {R"({"type": "placed", "request": 1, "pos": [1, 2]})", "`pos` must be [x, y, z]"},
      {R"({"type": "party", "players": [7]})", "`players[0]` must be an object"},
      {"{\"type\": \"start_stage\", \"stage\": \"\xff\", \"number\": 2}", "UTF-8"},
      {std::string(R"({"type": "reset"})") + '\0' + "junk", "NUL"},
      {R"({"type": "reset", "x": )" + std::string(100'000, '['), "nested"},
  };
  for (const auto& [line, cause] : cases) {
    const Ran ran = muster({"step", baseline_path()}, "{\"type\": \"reset\"}\n\n" + line + "\n");
    EXPECT_EQ(ran.status, 2) << cause;
    EXPECT_THAT(ran.err, AllOf(HasSubstr("stdin, line 3: "), HasSubstr(cause)));
    EXPECT_EQ(std::ranges::count(ran.out, '\n'), 2);
  }
}

TEST(StepCommand, ANumberBeyond64BitsIsIgnoredByTheRules) {
  for (const char* ms : {"18446744073709551615", "1e30", "-1e30"}) {
    EXPECT_THAT(muster({"step", baseline_path()}, std::string(R"({"type": "advance", "ms": )") + ms + "}").out,
                HasSubstr(R"([{"type":"ignored","reason":"bad_time"}],"t":0)"));
  }
}

TEST(Replay, TellsTheStory) {
  const Ran ran = replay(trace());
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("12.000 s  the director buys 2 grunt, 2 gunner for 48 credits"),
                             HasSubstr("grunt #1 is born"),
                             EndsWith("pass: 5 inputs replayed, with no difference and no guarantee broken\n")));
}

TEST(Replay, ReadsATraceHoweverItWasSavedAndSkipsUnknownFields) {
  std::string crlf;
  for (const char c : trace()) crlf += c == '\n' ? "\r\n" : std::string(1, c);
  const std::string annotated =
      with_first_replaced(with_first_replaced(trace(), R"("ms":300)", R"("frame":9,"ms":300.0)"), R"("ready_at")",
                          R"("body":"x","ready_at")");
  for (const std::string& text :
       {"\xEF\xBB\xBF" + crlf, "\xFF\xFE" + utf16(crlf, false), "\xFE\xFF" + utf16(crlf, true), utf16(crlf, false),
        "\n" + trace() + "\n\n", annotated}) {
    EXPECT_EQ(replay(text).out, replay(trace()).out);
  }
}

TEST(Replay, NamesTheFirstLineThatDiffers) {
  const std::vector<std::array<std::string, 3>> cases{
      {R"("ready_at":13200)", R"("ready_at":13201)", "line 5: event 1 differs"},
      {R"("bank":2750000)", R"("bank":2750001)",
       "line 6: `bank` differs: the trace has 2750001, and the rules give 2750000"},
      {R"("out":[])", R"("out":[{"type":"died","id":1}])", "and the rules give nothing"},
      {R"("ready_at":13200,)", "", "line 5: event 1 differs"},
      {R"(,"near":[30000,0,0])", "", "line 6: event 1 differs"},
  };
  for (const auto& [from, to, message] : cases) {
    const Ran ran = replay(with_first_replaced(trace(), from, to));
    EXPECT_EQ(ran.status, 1) << message;
    EXPECT_THAT(ran.out, AllOf(HasSubstr("error[mismatch]"), HasSubstr(message)));
  }
}

TEST(Replay, RefusesAMalformedTraceAndWarnsOfAnotherPack) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "is empty"},
      {opening, "line 1: a trace begins with its header"},
      {with_first_replaced(trace(), R"("rules":1)", R"("rules":2)"),
       "`rules` is 2, and this muster knows only version 1"},
      {with_first_replaced(trace(), R"("normal")", R"("nightmare")"), "`difficulty` must be one of"},
      {trace().substr(0, trace().size() - 9), "line 6: not valid JSON"},
  };
  for (const auto& [text, cause] : cases) {
    const Ran ran = replay(text);
    EXPECT_EQ(ran.status, 2) << cause;
    EXPECT_THAT(ran.err, HasSubstr(cause));
  }
  EXPECT_THAT(replay(with_first_replaced(trace(), R"("pack_hash":")", R"("pack_hash":"0)")).err,
              HasSubstr("`pack_hash` differs"));
}

} // namespace
} // namespace muster::testing
