// No command harms a file of the user's.
#include "shell.hpp"

#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <csignal>
#include <thread>

#include <unistd.h>

namespace muster::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

class Outputs : public ::testing::Test {
protected:
  Outputs() { scratch.write("p.json", example_pack("splitters_overflow")); }

  static void expect_refusal(const std::string& script, const std::string& cause) {
    const auto before = all_files();
    const Ran ran = shell(script);
    EXPECT_EQ(ran.status, 2) << script;
    EXPECT_THAT(ran.out, HasSubstr(cause)) << script;
    EXPECT_TRUE(all_files() == before) << script;
  }

  static std::string witness_of(std::vector<std::string> words) {
    words.insert(words.begin(), {"ask", "--format", "json"});
    return nlohmann::json::parse(muster(words).out).at("witness");
  }

  Scratch scratch;
};

TEST_F(Outputs, NoCommandReplacesAnInputByAnyOfItsNames) {
  scratch.write("d/base.json", example_pack("splitters_overflow"));
  scratch.write("d/more.csv", "id,cost\nrat,1\n");
  scratch.write("d/top.json", R"({"format": 2, "name": "top", "base": "base.json", "include": ["more.csv"]})");
  scratch.write("d/floor.obj", floor_mesh);
  const std::array<float, 9> corners{-60, 0, -60, 0, 0, 60, 60, 0, -60};
  scratch.write("d/floor.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
  scratch.write("d/floor.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "floor.bin", "byteLength": 36}]})");
  muster({"ask", "d/top.json", "cap", "--witness-dir", "d"});
  fs::create_directory_symlink("d", "linked");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"muster sim d/top.json --mesh d/floor.obj --html", "floor.obj"},
      {"muster sim d/top.json --mesh d/floor.gltf --html", "floor.bin"},
      {"muster sim d/top.json --mesh d/floor.obj --trace", "more.csv"},
      {"muster ask d/top.json chance --measure alive --trace", "base.json"},
      {"muster ask d/top.json chance --measure alive --html", "top.json"},
      {"muster diff p.json d/top.json --html", "more.csv"},
      {"muster export d/top.json --enemies new.csv --pools", "more.csv"},
      {"muster replay d/top.json d/top.cap.jsonl --html", "top.cap.jsonl"},
      {"muster replay d/top.json - < d/top.cap.jsonl --html", "top.cap.jsonl"},
      {"muster replay /dev/stdin d/top.cap.jsonl < d/base.json --html", "base.json"},
      {"muster audit d/top.json - < d/top.cap.jsonl --html", "top.cap.jsonl"},
      {"muster audit d/top.json d/top.cap.jsonl --mesh d/floor.obj --html", "floor.obj"}};
  for (const auto& [command, input] : cases) {
    fs::create_symlink("d/" + input, "soft");
    fs::create_hard_link("d/" + input, "hard");
    for (const std::string& name :
         {"d/" + input, "linked/" + input, "new/../linked/" + input, std::string("soft"), std::string("hard")})
      expect_refusal(fmt::format("{} {}", command, name), "would overwrite");
    EXPECT_FALSE(fs::exists("new"));
    fs::remove("soft");
    fs::remove("hard");
  }
}

TEST_F(Outputs, TwoOutputsAreNeverOneFile) {
  fs::create_symlink("later", "link");
  expect_refusal("muster ask p.json chance --measure alive --trace later --html link", "would overwrite the trace");
  expect_refusal("muster export p.json --enemies a.csv --pools x/../a.csv", "would overwrite the sheet of enemies");
  scratch.write("log", "kept");
  expect_refusal("muster export p.json --enemies log >> log", "would overwrite the file of stdout");
}

TEST_F(Outputs, ANameThatMusterChoseReplacesOnlyItsOwnFile) {
  scratch.write("v/boss.json", example_pack("second_boss"));
  expect_refusal("muster vectors v", "v/boss.json, a file that Muster did not write");
  scratch.write("v/boss.json", R"({"vectors": 1, "rules": 1, "suite": "boss", "cases": []})");
  EXPECT_EQ(muster({"vectors", "v"}).status, 0);
  EXPECT_GT(fs::file_size("v/boss.json"), 1000U);

  scratch.write("floor.obj", floor_mesh);
  scratch.write("t/p.sim-2.jsonl", "notes");
  expect_refusal("muster sim p.json --mesh floor.obj --trace t", "t/p.sim-2.jsonl, a file that Muster did not write");

  for (int time = 0; time < 2; ++time) EXPECT_EQ(muster({"check", "p.json", "--runs", "1", "--smt2", "s"}).status, 1);
  scratch.write("s/p.report-age.start.smt2", "; mine\n");
  expect_refusal("muster check p.json --runs 1 --smt2 s", "hard-cap           violated");
}

TEST_F(Outputs, AWitnessStepsAsideForAFileThatIsNotOne) {
  scratch.write("out/p.cap.jsonl", "notes");
  fs::create_symlink("../elsewhere", "out/p.cap.2.jsonl");
  EXPECT_EQ(witness_of({"p.json", "cap"}), "out/p.cap.3.jsonl");
  EXPECT_EQ(file_text("out/p.cap.jsonl"), "notes");
  EXPECT_FALSE(fs::exists("elsewhere"));

  scratch.write("out/p.burst.jsonl", file_text(source_path("tests/release/packs/arcade.jsonl")));
  EXPECT_EQ(witness_of({"p.json", "burst", "--window", "5"}), "out/p.burst.jsonl");
}

TEST_F(Outputs, EachQuestionKeepsAWitnessOfItsOwn) {
  scratch.write("other/p.json", example_pack("second_boss"));
  const std::vector<std::pair<std::vector<std::string>, std::string>> questions{
      {{"p.json", "cap"}, "out/p.cap.jsonl"},
      {{"p.json", "cap", "--of", "mite"}, "out/p.cap.of-mite.jsonl"},
      {{"p.json", "cap", "--players", "1", "--of", "mite"}, "out/p.cap.of-mite.players-1.jsonl"},
      {{"other/p.json", "cap"}, "out/p.cap.2.jsonl"},
      {{"p.json", "burst", "--window", "5"}, "out/p.burst.jsonl"},
      {{"p.json", "burst", "--window", "9.5"}, "out/p.burst.window-9.5.jsonl"}};
  for (const auto& [words, name] : questions) EXPECT_EQ(witness_of(words), name);
  const auto before = all_files();
  for (const auto& [words, name] : questions) EXPECT_EQ(witness_of(words), name);
  EXPECT_TRUE(all_files() == before);

  scratch.write("p.json", "// Edited.\n" + file_text("p.json"));
  EXPECT_EQ(witness_of({fs::absolute("p.json").string(), "cap"}), "out/p.cap.jsonl");
  fs::remove("out/p.cap.jsonl");
  EXPECT_EQ(witness_of(questions[1].first), questions[1].second);
}

TEST_F(Outputs, QuestionsAskedAtOnceKeepTheirWitnessesToo) {
  shell("for n in 1 2 3 4 5 6; do muster ask p.json cap --over $n >/dev/null & done; wait");
  EXPECT_EQ(std::distance(fs::directory_iterator("out"), {}), 6);
}

TEST_F(Outputs, ConformKeepsAPackThatItDidNotSave) {
  const std::string conform =
      "muster conform --no-vectors --runs 1 --pack p.json -- sh -c 'head -n 1 | muster conform --serve'";
  for (int time = 0; time < 2; ++time) EXPECT_THAT(shell(conform).out, HasSubstr("--trace out/conform.failure.jsonl"));
  EXPECT_THAT(shell(conform + " another-port").out, HasSubstr("--trace out/conform.failure.p.json.no-vectors.jsonl"));
  scratch.write("out/conform.failure.pack.json", example_pack("second_boss"));
  EXPECT_THAT(shell(conform).out, HasSubstr("--trace out/conform.failure.p.json.no-vectors.2.jsonl"));
  EXPECT_EQ(file_text("out/conform.failure.pack.json"), example_pack("second_boss"));
}

TEST_F(Outputs, ANamedFileKeepsItsLinkAndItsPermissions) {
  constexpr fs::perms secret = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(scratch.write("d/old.csv", "old"), secret);
  fs::create_symlink("d/old.csv", "link.csv");
  EXPECT_EQ(muster({"export", "p.json", "--enemies", "link.csv"}).status, 0);
  EXPECT_TRUE(fs::is_symlink("link.csv"));
  EXPECT_THAT(file_text("d/old.csv"), HasSubstr("splitter"));
  EXPECT_EQ(fs::status("d/old.csv").permissions(), secret);
  fs::permissions("d/old.csv", fs::perms::owner_read);
  expect_refusal("muster export p.json --pools link.csv", "read-only");
}

TEST_F(Outputs, DevicesAndPipesAreWrittenThrough) {
  const std::string sheet = muster({"export", "p.json", "--enemies", "-"}).out;
  EXPECT_EQ(shell("muster export p.json --enemies /dev/stdout").out, sheet);
  EXPECT_EQ(shell("muster export p.json --enemies /dev/null --pools /dev/null").status, 0);
  EXPECT_EQ(shell("echo a > log; muster export p.json --enemies /dev/stdout >> log; cat log").out, "a\n" + sheet);
  EXPECT_EQ(shell("mkfifo f; cat f & muster export p.json --enemies f 2>/dev/null; wait; test -p f").out, sheet);
}

TEST_F(Outputs, ASignalLeavesNoDraft) {
  scratch.write("floor.obj", floor_mesh);
  scratch.write("w/page.html", "old");
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    const pid_t child = fork();
    if (child == 0) {
      std::signal(signal, SIG_DFL);
      execl(MUSTER_PROGRAM, "muster", "sim", "p.json", "--mesh", "floor.obj", "--minutes", "100000", "-j", "3",
            "--trace", "w", "--html", "w/page.html", nullptr);
      std::_Exit(1);
    }
    int status = 0;
    while (std::distance(fs::directory_iterator("w"), {}) < 5) { // the page, its draft, and a draft for each thread
      ASSERT_EQ(waitpid(child, &status, WNOHANG), 0);
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    kill(child, signal);
    waitpid(child, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == signal);
    ASSERT_EQ(std::distance(fs::directory_iterator("w"), {}), 1);
    EXPECT_EQ(file_text("w/page.html"), "old");
  }
}

/// Z3 has a handler of its own for Ctrl-C, which would only end one query.
TEST_F(Outputs, CtrlCEndsTheProofs) {
  const std::string pack = source_path("content/packs/ror2.json");
  for (int wait_ms = 20; wait_ms <= 300; wait_ms += 20) {
    const pid_t child = fork();
    if (child == 0) {
      std::signal(SIGINT, SIG_DFL);
      execl(MUSTER_PROGRAM, "muster", "check", pack.c_str(), "--runs", "100000", nullptr);
      std::_Exit(1);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(wait_ms));
    kill(child, SIGINT);
    int status = 0;
    waitpid(child, &status, 0);
    ASSERT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT) << "after " << wait_ms << " ms";
  }
}

} // namespace
} // namespace muster::testing
