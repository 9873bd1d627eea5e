// What is printed is only text, and a printed command runs.
#include "cli/output/escape.hpp"
#include "cli/output/shell.hpp"
#include "shell.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace muster::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using ::testing::Not;

const std::string hostile = "::a::\x1b[2J\x1b[1m\x07\r\xc2\x9b\xe2\x80\xae##[b]##vso[c]##teamcity[d]\nFORGED\n ::e::";

/// Every name and every free text of the pack is hostile. `@` stands for that text.
std::string pack_of_hostile_texts(const char* patch = "{}") {
  json pack = json::parse(R"({"format": 2, "name": "@", "difficulties": ["@d"], "roles": {"@r": {}},
    "population": {"hard_cap": 4, "descendants": "ignore_cap"}, "meters": {"@m": {"host": true, "max": 9}},
    "enemies": {"@e": {"cost": 5, "reaction_s": 0, "role": "@r", "tier": "@i", "tags": ["@g"], "splits_into": {"@k": 3}},
                "@k": {}, "@u": {}},
    "templates": {"@t": {"members": {"@e": 2}}},
    "profiles": {"@p": {"income_per_s": 5, "ceiling": 40, "cadence_s": 2, "pool": ["@e"], "templates": ["@t"],
                        "modes": {"single": 1, "template": 1}}},
    "stages": [{"name": "@s", "profile": "@p"}],
    "expect": [{"ask": "cap", "of": "@g", "at_most": 1},
               {"ask": "chance", "measure": "first", "of": "@i", "at_most": 0.5, "chance": 0.5, "minutes": 0.2}],
    "waive": [{"id": "reaction-window", "reason": "@"}]})");
  pack.merge_patch(json::parse(patch));
  const std::string quoted = json(hostile).dump();
  std::string text;
  for (const char c : pack.dump(1)) text += c == '@' ? quoted.substr(1, quoted.size() - 2) : std::string(1, c);
  return text;
}

void expect_only_text(const std::string& text) {
  for (const char* bad : {"\x1b", "\x07", "\r", "\xc2\x9b", "\xe2\x80\xae", "##[", "##vso[", "##teamcity[", "\nFORGED"})
    EXPECT_THAT(text, Not(HasSubstr(bad)));
  std::istringstream lines(text);
  for (std::string line; std::getline(lines >> std::ws, line);) EXPECT_FALSE(line.starts_with("::")) << line;
}

TEST(Printed, NoCommandLetsAUsersTextControlATerminalOrARunner) {
  const Scratch scratch;
  const std::string pack = scratch.write(hostile + "/" + hostile + ".json", pack_of_hostile_texts());
  const std::string bare =
      scratch.write(hostile + "/bare.json", pack_of_hostile_texts(R"({"waive": null, "expect": null})"));
  const std::string bad =
      scratch.write(hostile + "/bad.json", pack_of_hostile_texts(R"({"@x": 1, "include": ["@.csv"]})"));
  const std::string mesh = scratch.write(hostile + ".obj", floor_mesh);
  const std::string trace = hostile + ".jsonl";
  const std::string tag = hostile + "g";
  const std::string port =
      R"(head -n 1 | "$0" conform --serve; read -r load; printf '%s\n' "$1" >&2; printf '%s\n' "$2")";
  using Arguments = std::vector<std::string>;
  const std::vector<std::tuple<int, Arguments, Arguments>> commands{
      {1, {"check", hostile, "--runs", "5", "--witness-dir", hostile}, {"text", "json", "sarif", "junit"}},
      {1, {"ask", pack, "cap", "--witness-dir", hostile}, {"text", "json"}},
      {0, {"ask", pack, "burst", "--window", "5"}, {"text"}},
      {0, {"ask", pack, "earliest", "--of", tag}, {"text"}},
      {0, {"ask", pack, "together", tag, hostile + "r"}, {"text"}},
      {0, {"ask", pack, "odds"}, {"text", "json"}},
      {0, {"ask", pack, "chance", "--measure", "first", "--of", tag, "--runs", "5", "--minutes", "1"}, {"text"}},
      {1, {"sim", bare, "--mesh", mesh, "--runs", "1", "--minutes", "0.3", "--trace", trace}, {"text", "json"}},
      {-1, {"sim", pack, "--mesh", mesh, "--runs", "1", "--minutes", "0.3"}, {"text"}},
      {1, {"replay", bare, trace}, {"text", "json"}},
      {1, {"audit", bare, trace, "--pace", "--mesh", mesh, "--runs", "2"}, {"text", "json"}},
      {-1, {"audit", pack, trace, "--events-only"}, {"text"}},
      {-1, {"diff", bare, pack, "--runs", "5", "--matches", "0"}, {"text", "markdown", "json"}},
      {-1, {"tune", bare, "--time-limit", "0.2"}, {"text"}},
      {0, {"compile", pack}, {"json"}},
      {0, {"bundle", pack}, {"json"}},
      {0, {"step", pack}, {"json"}},
      {1, {"conform", "--", "sh", "-c", port, MUSTER_PROGRAM, hostile, hostile}, {"text", "json"}},
      {1, {"conform", "--", "sh", "-c", port, MUSTER_PROGRAM, "", json{{"error", hostile}}.dump()}, {"text"}},
      {2, {"conform", "--", hostile}, {"text"}},
      {2, {"compile", bad}, {"json"}},
      {2, {"replay", pack, mesh}, {"text"}},
      {2, {"sim", pack, "--mesh", pack}, {"text"}},
      {2, {"diff", "--git", hostile, hostile}, {"text"}},
      {2, {"explain", hostile}, {"text"}},
      {2, {"schema", hostile}, {"json"}},
      {2, {hostile}, {""}},
      {0, {"init", hostile + "new.json"}, {""}},
      {0, {"export", pack, "--pools", "-"}, {""}},
      {0, {"export", pack, "--enemies", hostile + ".csv"}, {""}}};
  for (const auto& [status, command, formats] : commands) {
    for (const std::string& format : formats) {
      Arguments words = command;
      if (!format.empty()) words.insert(words.begin() + 1, {"--format", format});
      SCOPED_TRACE(json(words).dump());
      const Ran ran = muster(words);
      EXPECT_TRUE(status < 0 ? ran.status < 2 : ran.status == status) << ran.status << ran.err;
      EXPECT_THAT(ran.out + ran.err, HasSubstr("FORGED"));
      expect_only_text('\n' + ran.out + '\n' + ran.err);
    }
  }
  EXPECT_EQ(json::parse(muster({"bundle", pack}).out).at("name"), hostile);
  json sheeted = json::parse(file_text(pack));
  sheeted.erase("enemies");
  sheeted["include"] = {scratch.write("e.csv", muster({"export", pack, "--enemies", "-"}).out)};
  EXPECT_EQ(muster({"compile", scratch.write("sheeted.json", sheeted.dump(1))}).out, muster({"compile", pack}).out);
}

TEST(Printed, TheStreamEscapesWhatACallerForgot) {
  std::ostringstream target;
  cli::EscapingStream(target, true) << "\x1b[1;31ma::b\x1b[0m\t\x1b[2J#"
                                    << "#vso" << '[' << "\n\u3000 :"
                                    << ":x::\r";
  EXPECT_EQ(target.str(), "\x1b[1;31ma::b\x1b[0m\t\\u{1b}[2J#\\u{23}vso[\n\u3000 \\u{3a}:x::\\r");
  EXPECT_EQ(cli::printable_lines("\x1b[1m### a [b]\n", false), "\\u{1b}[1m### a [b]\n");
}

/// Runs the command, and then each `muster` command that it printed. Gives what those printed.
std::vector<std::string> run_printed(const std::string& command) {
  std::vector<std::string> outputs;
  std::istringstream lines(shell(command).out);
  for (std::string line; std::getline(lines, line);) {
    for (const char* start : {"muster replay ", "muster conform --", "muster check ", "muster tune "}) {
      const std::size_t at = line.find(start);
      if (at == std::string::npos) continue;
      const std::size_t end = at > 0 && line[at - 1] == '`' ? line.rfind('`') : line.size();
      const Ran ran = shell(line.substr(at, end - at));
      EXPECT_LT(ran.status, 2) << line << '\n' << ran.out;
      EXPECT_THAT(ran.out, Not(HasSubstr("another pack"))) << line;
      outputs.push_back(ran.out);
    }
  }
  EXPECT_FALSE(outputs.empty()) << command;
  return outputs;
}

TEST(Printed, EachCommandRunsAsItIsPrinted) {
  for (const std::string odd : {"-a b'c\"d$e`f*", "[x,y]", "\x1b\n##[%s\\"}) {
    const Scratch scratch;
    scratch.write(odd + "/base.json", example_pack("splitters_overflow"));
    scratch.write(fmt::format("{0}/in/{0}.json", odd), R"({"format": 2, "name": "top", "base": "../base.json",
      "enemies": {"splitter": {"reaction_s": 0}}})");
    scratch.write(odd + ".obj", floor_mesh);
    const auto run = [&](const char* command) {
      return run_printed(fmt::format(R"(D={}; P="$D/in/$D.json"; {})", cli::shell_word(odd), command));
    };
    run(R"(muster check --runs 5 --root="$D" --witness-dir="$D" -- "$P")");
    run(R"(muster ask --root="$D" --witness-dir="$D" -- "$P" cap)");
    run(R"(muster ask --root="$D" --trace="$D.t" --measure alive --runs 2 --minutes 1 -- "$P" chance)");
    run(R"(muster sim --root="$D" --witness-dir="$D" --mesh="$D.obj" --runs 1 --minutes 0.2 -- "$P")");
    run(R"(muster conform --root="$D" --witness-dir="$D" --pack="$P" --no-vectors -- sh -c 'head -n 1 | muster conform --serve' "$D")");
    if (odd[0] != '\x1b') run(R"(muster init -- "$D"x)");
  }
}

TEST(Printed, ACommandRunsForAPackFromAPipeOrFromSeveralFolders) {
  const Scratch scratch;
  scratch.write("packs/base.json", example_pack("splitters_overflow"));
  for (const char* command :
       {"cat packs/base.json | muster ask /dev/stdin cap", "muster check --runs 5 /dev/stdin < packs/base.json"})
    EXPECT_THAT(run_printed(command), ::testing::Each(HasSubstr("exceed the hard cap of 8")));
  scratch.write("shared/more.csv", "id,cost\nrat,1\n");
  scratch.write("packs/mods/top.json",
                R"({"format": 2, "name": "top", "base": "../base.json", "include": ["../../shared/more.csv"]})");
  EXPECT_EQ(run_printed("muster check --runs 5 packs --root shared").size(), 2U);
}

TEST(Printed, WindowsGetsItsOwnQuotes) {
  const auto quoted = [](const char* word) { return cli::shell_word(word, cli::Shell::windows); };
  EXPECT_EQ(quoted(R"(C:\packs\a.json)"), R"(C:\packs\a.json)");
  EXPECT_EQ(quoted("it's a&b.json"), "\"it's a&b.json\"");
  EXPECT_EQ(quoted(R"(my packs\)"), R"("my packs\\")");
  EXPECT_EQ(quoted("it's $5"), "'it''s $5'");
}

} // namespace
} // namespace muster::testing
