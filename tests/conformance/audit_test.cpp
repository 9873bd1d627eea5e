// `muster audit` on logs that are right, wrong, sparse and cut off.
#include "engine/trace/log.hpp"
#include "engine/trace/write.hpp"
#include "properties/conformance/generate.hpp"
#include "properties/conformance/vectors/vectors.hpp"
#include "tests/cli/muster.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <set>

namespace muster::testing {
namespace {

using namespace conformance;
using nlohmann::json;
using ::testing::HasSubstr;

std::vector<Play> plays() {
  std::vector<Play> all;
  for (std::size_t suite = 1; suite < names(Suite{}).size(); ++suite) {
    for (const Case& one : vectors_of(static_cast<Suite>(suite))) all.push_back(std::get<Play>(one.task));
  }
  for (const Addition addition : all_additions()) {
    for (const Case& one : vectors_of(addition)) all.push_back(std::get<Play>(one.task));
  }
  for (Generator generator : {Generator(5, Suite::opt_in), Generator(5, Suite::opt_in, all_additions())}) {
    for (int run = 0; run < 60; ++run) all.push_back(std::get<Play>(generator.next().task));
  }
  return all;
}

std::string log_of(const Play& play) { return engine::trace_text(play.content->pack, play.script); }

Ran audit(const std::string& source, const std::string& log, const char* format = "text") {
  const Scratch scratch;
  return muster({"audit", scratch.write("pack.json", source), "-", "--format", format}, log);
}

std::string without_details(const std::string& log) {
  std::istringstream lines(log);
  std::string sparse;
  for (std::string text; std::getline(lines, text);) {
    json line = json::parse(text);
    for (const char* field : {"t", "bank", "banks", "alive", "pending", "seed", "pack_hash"}) line.erase(field);
    for (json& event : line["out"]) {
      if (event["type"] == "skipped")
        event = {{"type", "skipped"}, {"reason", event["reason"]}, {"director", event["director"]}};
      if (event["type"] == "purchased") event.erase("profile"), event.erase("choice");
      if (event["type"] == "born") event.erase("group");
      if (event["type"] == "removed") event.erase("reason");
    }
    sparse += line.dump() + '\n';
  }
  return sparse;
}

TEST(Audit, ReadsBackEveryEvent) {
  for (const Play& play : plays()) {
    const engine::LogReader reader(play.content->pack);
    for (const engine::Line& line : engine::play(play.content->pack, play.script)) {
      const std::string text = engine::line_text(play.content->pack, line);
      const engine::Logged logged = reader.read(text);
      ASSERT_TRUE(logged.line.out == line.out && logged.line.totals == line.totals) << text;
    }
  }
}

TEST(Audit, JudgesASparseLogAsItDoesAFullOne) {
  int passes = 0;
  for (const Play& play : plays()) {
    json full = json::parse(audit(play.content->source, log_of(play), "json").out);
    const Ran ran = audit(play.content->source, without_details(log_of(play)), "json");
    json sparse = json::parse(ran.out);
    // A meter may first change the tier of a choice that was skipped, and the sparse log does not name that choice.
    for (json* result : {&full, &sparse}) {
      for (json& fault : (*result)["faults"]) {
        if (sparse["unknown_choices"] > 0 && fault["id"] == "no-adaptation") fault = {{"id", "no-adaptation"}};
      }
    }
    if (sparse["unknown_choices"] > 0 && std::ranges::any_of(play.content->pack.profiles, [](const Profile& one) {
          return one.too_cheap.has_value();
        })) {
      std::erase_if(full["faults"].get_ref<json::array_t&>(),
                    [](const json& fault) { return fault["id"] == "progress"; });
    }
    EXPECT_EQ(sparse["faults"], full["faults"]) << play.content->source;
    passes += full["verdict"] == "pass" ? 1 : 0;
  }
  EXPECT_GT(passes, 80);
}

using Lines = std::vector<json>;

/// Each event of these types as a line of its own, with `t` and without the fields that are `left_out`.
Lines bare_events(const Lines& lines, const std::set<std::string>& types, const std::vector<const char*>& left_out) {
  Lines bare;
  for (const json& line : lines) {
    const bool is_taken = line["out"].empty() || line["out"][0]["type"] != "ignored";
    if (is_taken && (types.contains(line["in"]["type"]) || line["in"]["type"] == "reset"))
      bare.emplace_back(line["in"])["t"] = line["t"];
    for (json event : line["out"]) {
      for (const char* field : left_out) event.erase(field);
      if (types.contains(event["type"])) bare.emplace_back(std::move(event))["t"] = line["t"];
    }
  }
  return bare;
}

Lines without_handshake(Lines lines) {
  for (json& line : lines) {
    const bool is_answer = line["in"]["type"] == "placed" || line["in"]["type"] == "placement_failed";
    if (is_answer) line["in"] = {{"type", "advance"}, {"ms", 0}};
    std::erase_if(line["out"].get_ref<json::array_t&>(), [&](const json& event) {
      return event["type"].get<std::string>().starts_with("placement") || (is_answer && event["type"] == "ignored");
    });
  }
  return lines;
}

/// Moves each birth from the queue to the end of the line before, as a game that places members within a frame logs it.
Lines with_births_in_frames(const Lines& lines) {
  Lines joined;
  for (const json& line : without_handshake(lines)) {
    if (line["in"] != json{{"type", "advance"}, {"ms", 0}} || line["out"].empty()) {
      joined.push_back(line);
      continue;
    }
    joined.back()["out"].push_back(line["out"][0]);
    joined.back().update({{"alive", line["alive"]}, {"pending", line["pending"]}});
  }
  return joined;
}

std::set<std::string> broken_in(const Play& play, const json& header, const Lines& lines,
                                const char* flag = "--format=json") {
  std::string log = header.dump() + '\n';
  for (const json& line : lines) log += line.dump() + '\n';
  const Scratch scratch;
  std::vector<std::string> words{"audit", scratch.write("pack.json", play.content->source), "-", flag};
  if (words.back() != "--format=json") words.emplace_back("--format=json");
  const Ran ran = muster(words, log);
  std::set<std::string> ids;
  if (ran.status == 2) {
    EXPECT_THAT(ran.err, HasSubstr("to judge"));
    return ids;
  }
  const json result = json::parse(ran.out);
  for (const json& fault : result["faults"]) ids.insert(fault["id"]);
  return ids;
}

TEST(Audit, ChargesAPartOfALogWithNothingThatTheWholeIsClearOf) {
  const std::set<std::string> told{"purchased", "born", "died", "cancelled", "removed"};
  std::set<std::string> more = told;
  more.insert({"party", "start_stage", "profile_started", "director_started", "skipped", "attack_allowed"});
  for (const Play& play : plays()) {
    if (play.script.inputs.size() > 400) continue;
    Lines lines;
    std::istringstream log(log_of(play));
    for (std::string text; std::getline(log, text);) lines.push_back(json::parse(text));
    const json header = lines.front();
    lines.erase(lines.begin());
    const std::set<std::string> whole = broken_in(play, header, lines);
    const bool has_birth = std::ranges::any_of(
        lines, [](const json& line) { return line["in"]["type"] == "placed" && line["out"][0]["type"] == "born"; });
    const std::vector<std::set<std::string>> parts{
        broken_in(play, header, lines, "--events-only"),
        broken_in(play, header, lines, "--tolerance-ms=17"),
        has_birth ? broken_in(play, header, without_handshake(lines)) : whole,
        has_birth ? broken_in(play, header, with_births_in_frames(lines)) : whole,
        broken_in(play, header, bare_events(lines, more, {})),
        broken_in(play, header, bare_events(lines, told, {"group", "profile", "mode", "choice", "area", "ready_at"}))};
    for (std::size_t part = 0; part < parts.size(); ++part)
      EXPECT_THAT(parts[part], ::testing::IsSubsetOf(whole)) << part << ' ' << header << play.content->source;
  }
}

constexpr const char* pack = R"({"format": 1, "name": "field", "population": {"hard_cap": 4},
  "enemies": {"grunt": {"cost": 10}}, "stages": [{"name": "field", "profile": "roam"}],
  "profiles": {"roam": {"income_per_s": 5, "ceiling": 40, "cadence_s": [2, 4], "pool": ["grunt"]}}})";

/// A legal log that is written out here, so that it depends on no seed of the reference.
std::string played() {
  return R"({"trace": 1, "rules": 1}
{"in": {"type": "party", "players": [{"id": 1, "life": 1, "alive": true, "pos": [0, 0, 0], "area": 0}]}, "out": []}
{"in": {"type": "start_stage", "stage": "field", "number": 1}, "out": [{"type": "profile_started", "profile": "roam"}]}
{"in": {"type": "advance", "ms": 2000}, "out": [{"type": "purchased", "group": 1, "mode": "single", "area": 0, "members": [{"id": 1, "enemy": "grunt"}]}, {"type": "placement_requested", "request": 1, "id": 1, "enemy": "grunt", "area": 0}]}
{"in": {"type": "placed", "request": 1, "pos": [30000, 0, 0]}, "out": [{"type": "born", "id": 1, "enemy": "grunt", "pos": [30000, 0, 0], "ready_at": 3200, "source": "purchase"}]}
{"in": {"type": "killed", "id": 1}, "out": [{"type": "died", "id": 1}], "bank": 0, "note": "é"}
)";
}

std::string with(std::string text, const std::string& old, const std::string& fresh) {
  return text.replace(text.find(old), old.size(), fresh);
}

TEST(Audit, NamesTheLineAndTheGuarantee) {
  EXPECT_EQ(audit(pack, played()).out, "pass: 5 inputs audited, with no guarantee broken\n");
  const Ran refunded = audit(pack, with(played(), R"("bank": 0)", R"("bank": 10000000)"));
  EXPECT_EQ(refunded.status, 1);
  EXPECT_THAT(refunded.out, HasSubstr("error[no-kill-refund]: line 6: "));
  const std::string early = audit(pack, with(played(), R"("ms": 2000)", R"("ms": 1999)")).out;
  EXPECT_THAT(early, HasSubstr("error[no-catch-up]: line 4: "));
  EXPECT_THAT(early, HasSubstr("error[bank-ceiling]: line 4: ")) << "the bank is worked out where it is not logged";
}

TEST(Audit, RespectsWaivers) {
  const std::string hasty = with(played(), "3200", "2000");
  EXPECT_EQ(audit(pack, hasty).status, 1);
  const Ran ran = audit(with(pack, "{", R"({"waive": [{"id": "reaction-window", "reason": "ambushes"}], )"), hasty);
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.out, HasSubstr("waived[reaction-window]: line 5: "));
}

TEST(Audit, JudgesALogUpToWhereverItIsCut) {
  const std::size_t last_line = played().rfind("{\"in\"");
  for (std::size_t length = last_line + 1; length < played().size() - 1; ++length) {
    const json result = json::parse(audit(pack, played().substr(0, length), "json").out);
    ASSERT_EQ(result["cut_at_line"], 6) << length;
    ASSERT_EQ(result["inputs"], 4);
  }
  const Ran ran = audit(pack, with(played(), "3200", "2000").substr(0, last_line + 9) + std::string(99, '\0'));
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out, HasSubstr("cut off in the middle of line 6, and was judged up to there"));
}

TEST(Audit, BeginsAgainAtEachHeader) {
  EXPECT_THAT(audit(pack, played() + played()).out, HasSubstr("pass: 10 inputs audited in 2 runs"));
}

TEST(Audit, RefusesWhatItCannotJudge) {
  const std::vector<std::pair<std::string, std::string>> logs{
      {"", "has no input to judge"},
      {played().substr(0, 25), "has no input to judge"},
      {played().substr(25), "line 1: a trace begins with its header"},
      {with(played(), R"(, "out": []})", "}"), "line 2: `out` is missing"},
      {with(played(), R"("roam"}]})", R"("roam")"), "line 3: not valid JSON"},
      {with(played(), R"("grunt")", R"("ogre")"), R"(line 4: `enemy` must be a name that the pack has, not "ogre")"},
      {with(played(), R"("ready_at": 3200, )", ""), "line 5: `ready_at` is missing"},
      {played().substr(0, 25) + R"({"type": "reset"})", "has no event to judge"},
      {played() + "Goodbye", "line 7: not valid JSON"}};
  for (const auto& [log, message] : logs) {
    const Ran ran = audit(pack, log);
    EXPECT_EQ(ran.status, 2) << message;
    EXPECT_THAT(ran.err, HasSubstr(message));
  }
}

} // namespace
} // namespace muster::testing
