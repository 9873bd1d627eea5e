// The reports of `check` for CI servers.
#include "cli/formats/formats.hpp"
#include "muster.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <set>

namespace muster::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

/// This pack waives `reaction-window` and has an unused enemy. The reason and the enemy's name need escaping.
constexpr const char* hostile_pack = R"pack({"format": 1, "name": "n", "population": {"hard_cap": 4},
"enemies": {"é": {"cost": 1, "reaction_s": 0}, "<a&\"]]>{0}[x](y)%0A\n::error::\u001b[31m\uffff##[error]": {}},
"profiles": {"p": {"income_per_s": 2, "ceiling": 4, "cadence_s": 5, "pool": ["é"]}},
"stages": [{"name": "s", "profile": "p"}],
"waive": [{"id": "reaction-window", "reason": "100%\r\n::set-output name=x::</skipped>\u0000 ::MUSTER-REPORT-X::"}]})pack";

constexpr const char* hostile_path = "::a b,<\"%\n\xff#.json";

Ran check(const std::string& format, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"check", "--runs", "20", "--format", format});
  return muster(arguments);
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

/// A made-up card with one unknown and one violated guarantee, because no small pack gives both.
cli::Checked troubled() {
  const auto row = [](Guarantee guarantee, cli::RowVerdict verdict) {
    return cli::Row{.guarantee = guarantee,
                    .verdict = verdict,
                    .problem = content::Finding{std::string(promise_of(guarantee).id), {}, {2, 3, 4}, "trouble"}};
  };
  return {{{.path = "open.json",
            .result = cli::Result::undecided,
            .rows = {row(Guarantee::progress, cli::RowVerdict::unknown)},
            .expectations = {{"between 1 and 3", "every stage", cli::Result::undecided}}},
           {.path = "/elsewhere/broken.json",
            .result = cli::Result::fail,
            .rows = {row(Guarantee::hard_cap, cli::RowVerdict::violated)}}}};
}

TEST(Sarif, PlacesAFindingAndKeepsItsTextAsText) {
  const Scratch scratch;
  const Ran ran = check("sarif", {std::filesystem::absolute(scratch.write(hostile_path, hostile_pack))});
  EXPECT_EQ(ran.status, 0);
  const nlohmann::json log = nlohmann::json::parse(ran.out);
  EXPECT_EQ(log.at("version"), "2.1.0");
  const nlohmann::json& run = log.at("runs").at(0);
  EXPECT_EQ(run.at("columnKind"), "unicodeCodePoints");
  ASSERT_EQ(run.at("results").size(), 1U);

  const nlohmann::json& unused = run["results"][0];
  EXPECT_EQ(unused.at("level"), "warning");
  EXPECT_THAT(unused.at("message").at("text").get<std::string>(), HasSubstr(R"({{0}}\[x\](y))"));
  const nlohmann::json& place = unused.at("locations").at(0).at("physicalLocation");
  EXPECT_EQ(place.at("artifactLocation").at("uri"), "%3A%3Aa%20b%2C%3C%22%25%0A%FF%23.json");
  EXPECT_EQ(place.at("region").at("startLine"), 2);
  EXPECT_EQ(place.at("region").at("startColumn"), 48);
  const nlohmann::json& rule = run.at("tool").at("driver").at("rules").at(unused.at("ruleIndex").get<std::size_t>());
  EXPECT_EQ(rule.at("id"), "unused");
  EXPECT_THAT(rule.at("help").at("text").get<std::string>(), HasSubstr("muster explain unused"));

  const nlohmann::json& waived = run.at("properties").at("waived").at(0);
  EXPECT_EQ(waived.at("ruleId"), "reaction-window");
  EXPECT_THAT(waived.at("suppressions").at(0).at("justification").get<std::string>(), StartsWith("100%"));
}

TEST(Sarif, ReportsUnknownAndViolatedGuaranteesAsErrors) {
  const nlohmann::json results = nlohmann::json::parse(cli::sarif_report(troubled()))["runs"][0]["results"];
  ASSERT_EQ(results.size(), 2U);
  for (const nlohmann::json& result : results) EXPECT_EQ(result.at("level"), "error");
  const nlohmann::json& place = results[1]["locations"][0]["physicalLocation"];
  EXPECT_EQ(place["artifactLocation"]["uri"], "file:///elsewhere/broken.json");
  EXPECT_EQ(place["region"]["endColumn"], 7);
}

/// The SARIF fingerprints, and the JUnit classes and names. None may occur twice.
std::set<std::string> identities_in(const std::vector<std::string>& packs) {
  std::set<std::string> all;
  const nlohmann::json log = nlohmann::json::parse(check("sarif", packs).out);
  for (const nlohmann::json& result : log["runs"][0]["results"])
    EXPECT_TRUE(all.insert(result.at("partialFingerprints").at("primaryLocationLineHash")).second) << result;
  for (const std::string& line : lines_of(check("junit", packs).out)) {
    if (line.find("<testcase ") == std::string::npos) continue;
    EXPECT_TRUE(all.insert(line.substr(0, line.find(" file="))).second) << line;
  }
  return all;
}

TEST(CiFormats, TellApartErrorsAtOnePlaceAndKeepTheRestWhenOneIsMended) {
  const Scratch scratch;
  const auto with = [&](const std::string& fields) {
    return scratch.write("p.json", R"({"format": 1, "name": "x", "enemies": {"grunt": {"cost": 10}},
      "population": {"hard_cap": 8}, "stages": [{"name": "field", "profile": "explore"}],
      "profiles": {"explore": {)" + fields +
                                       "}}}");
  };
  const std::set<std::string> three = identities_in({with("")});
  EXPECT_EQ(three.size(), 3U + 3U + 1U);
  const std::set<std::string> two = identities_in({with(R"("ceiling": 10)")});
  EXPECT_EQ(two.size(), 2U + 2U + 1U);
  EXPECT_THAT(two, ::testing::IsSubsetOf(three));

  // These are two files, and both are shown as p.json.
  scratch.write("a/p.json", file_text("p.json"));
  std::filesystem::create_directory("a/b");
  std::filesystem::create_directory_symlink("a/b", "link");
  EXPECT_THAT(identities_in({"p.json", "./p.json", "link/../p.json"}), ::testing::IsSupersetOf(two));
}

TEST(CiFormats, KnowAFindingAgainAfterEditsAboveIt) {
  const Scratch scratch;
  nlohmann::json pack = nlohmann::json::parse(R"({"format": 2, "name": "n", "include": ["more.csv"],
    "population": {"hard_cap": 4}, "enemies": {"grunt": {"cost": 1, "reaction_s": 0}, "ogre": {"cost": 99}, "idle": {}},
    "profiles": {"p": {"income_per_s": 2, "ceiling": 4, "cadence_s": 5, "pool": ["grunt", "ogre"]}},
    "stages": [{"name": "s", "profile": "p"}],
    "expect": [{"ask": "cap", "at_most": 1}, {"ask": "cap", "at_most": 2}]})");
  scratch.write("more.csv", "id,cost\nrat,1\n");
  const std::set<std::string> before = identities_in({scratch.write("p.json", pack.dump())});
  EXPECT_THAT(before, ::testing::Contains(HasSubstr("unused at more.csv:")));

  pack["enemies"]["ant"] = {{"cost", 1}};
  pack["profiles"]["p"]["pool"] = {"ant", "grunt", "ogre"};
  pack["expect"].insert(pack["expect"].begin(), nlohmann::json{{"ask", "cap"}, {"at_most", 3}});
  scratch.write("more.csv", "id,cost\nbat,1\nrat,2.5\n");
  EXPECT_THAT(identities_in({scratch.write("p.json", "// A comment.\n" + pack.dump(2))}),
              ::testing::IsSupersetOf(before));
}

TEST(Junit, EscapesAllThatXmlCannotHold) {
  const Scratch scratch;
  const std::string xml = check("junit", {scratch.write(hostile_path, hostile_pack)}).out;
  EXPECT_THAT(xml, HasSubstr(R"(<testsuite name="::a b,&lt;&quot;%\n\xff#.json" tests="18" failures="0" errors="0" )"
                             R"(skipped="1">)"));
  EXPECT_THAT(xml, HasSubstr("&lt;a&amp;&quot;]]&gt;"));
  EXPECT_THAT(xml, HasSubstr(R"(&lt;/skipped&gt;\u{0})"));
  for (const std::string_view illegal : {"]]>", "\x1b", "\r", "\xff", "\xef\xbf\xbf"})
    EXPECT_THAT(xml, Not(HasSubstr(illegal)));
  EXPECT_EQ(xml.find('\0'), std::string::npos);
}

TEST(Junit, ShowsWhatIsUndecidedAsAnError) {
  const std::string xml = cli::junit_report(troubled());
  EXPECT_THAT(xml, HasSubstr(R"(<testsuites name="muster" tests="5" failures="2" errors="3" skipped="0">)"));
  EXPECT_THAT(xml, HasSubstr(R"(<error message="unknown: trouble">open.json:2:3: trouble</error>)"));
  EXPECT_THAT(xml, HasSubstr(R"(<failure message="violated: trouble">)"));
}

TEST(Github, AnnotatesAndThenQuotesTheReportWithCommandsOff) {
  const Scratch scratch;
  const std::string path = scratch.write(hostile_path, hostile_pack);
  const std::string out = check("github", {path}).out;
  const std::vector<std::string> lines = lines_of(out);
  ASSERT_GT(lines.size(), 3U);
  EXPECT_THAT(lines[0], StartsWith(R"(::warning file=%3A%3Aa b%2C<"%25\n\xff#.json,line=2,endLine=2,col=48,)"));
  EXPECT_THAT(lines[0], AllOf(HasSubstr("title=unused::"), HasSubstr("%250A"), HasSubstr("%0Ahelp: ")));
  EXPECT_THAT(lines[1], AllOf(StartsWith("::notice "), HasSubstr("::waived: 100%25")));
  EXPECT_THAT(out, ::testing::EndsWith("\n::stop-commands::muster-report-xx\n" + check("text", {path}).out +
                                       "::muster-report-xx::\n"));
  EXPECT_EQ(lines[2], "::stop-commands::muster-report-xx");
}

TEST(CiFormats, ShowAWarningAsAFailureUnderStrict) {
  const Scratch scratch;
  std::string pack = hostile_pack;
  pack = pack.substr(0, pack.find(",\n\"waive\"")) + "}";
  pack.replace(pack.find(": 0}"), 4, ": 1}");
  const std::vector<std::string> strictly{scratch.write("p.json", pack), "--strict"};
  EXPECT_THAT(check("junit", {"p.json"}).out, Not(HasSubstr("<failure")));
  EXPECT_THAT(check("junit", strictly).out, HasSubstr(R"(tests="18" failures="2")"));
  EXPECT_THAT(check("github", strictly).out, StartsWith("::error file=p.json,"));
  EXPECT_EQ(nlohmann::json::parse(check("sarif", strictly).out)["runs"][0]["results"][0]["level"], "error");
}

TEST(CiFormats, ShowAFileThatCannotBeRead) {
  const Scratch scratch;
  const Ran junit = check("junit", {"gone.json"});
  EXPECT_EQ(junit.status, 2);
  EXPECT_THAT(junit.out, HasSubstr("<error message=\"cannot read gone.json"));
  EXPECT_THAT(check("github", {"gone.json"}).out, StartsWith("::error::cannot read gone.json"));
  const nlohmann::json log = nlohmann::json::parse(check("sarif", {"gone.json"}).out);
  EXPECT_EQ(log["runs"][0]["invocations"][0]["executionSuccessful"], false);
}

TEST(CiFormats, AreTheSameForAnyNumberOfJobs) {
  const Scratch scratch;
  scratch.write("packs/a.json", hostile_pack);
  scratch.write("packs/b.json", "{\"\xff");
  scratch.write("packs/c.json", R"({"format": 2})");
  for (const char* format : {"sarif", "junit", "github"}) {
    const Ran alone = check(format, {"packs", "--jobs", "1"});
    EXPECT_EQ(alone.status, 1);
    EXPECT_THAT(alone.out, HasSubstr("packs/c.json"));
    EXPECT_EQ(alone.out, check(format, {"packs", "--jobs", "4"}).out);
  }
}

} // namespace
} // namespace muster::testing
