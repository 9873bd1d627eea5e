// Every row of tests/cases/expected.json: a command line, and what was worked out for it apart from the product.
#include "muster.hpp"
#include "tests/support/packs.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

namespace muster::testing {
namespace {

using nlohmann::json;

const json& rows() {
  static const json all = json::parse(file_text(source_path("tests/cases/expected.json")));
  return all;
}

std::string pack_named(const std::string& name) {
  const std::filesystem::path shipped = source_path("content/packs/" + name);
  return exists(shipped) ? shipped : source_path("tests/cases/" + name);
}

void expect_holds(const json& answer, const json& wanted) {
  for (const auto& [field, value] : wanted.items()) {
    if (field != "odds") {
      EXPECT_EQ(answer.at(field), value) << field;
      continue;
    }
    const json chances = value.flatten();
    const json given = answer.at(field).flatten();
    EXPECT_EQ(given.size(), chances.size());
    for (const auto& [choice, chance] : chances.items()) EXPECT_NEAR(given.at(choice), chance, 0.0001) << choice;
  }
}

void expect_card(const std::string& pack, const json& card, const json& violated) {
  json found = json::array();
  for (const json& row : card.at("guarantees")) {
    const std::string id = row.at("id");
    EXPECT_NE(row.at("verdict"), "unknown") << id;
    if (row.at("verdict") != "violated") continue;
    found.push_back(id);
    const Ran replayed = muster({"replay", pack, row.at("witness")});
    EXPECT_EQ(replayed.status, 1);
    EXPECT_NE(replayed.out.find("error[" + id + "]"), std::string::npos);
    EXPECT_EQ(replayed.out.find("error[mismatch]"), std::string::npos);
  }
  EXPECT_EQ(found, violated);
}

void expect_finding(const json& findings, const json& wanted) {
  const auto matches = [&](const json& finding) {
    return finding.at("code") == wanted.at("code") && wanted.value("line", finding.at("line")) == finding.at("line");
  };
  EXPECT_TRUE(std::any_of(findings.begin(), findings.end(), matches)) << wanted;
}

class Case : public ::testing::TestWithParam<std::size_t> {};

TEST_P(Case, ComesOutRight) {
  const json& row = rows().at(GetParam());
  SCOPED_TRACE(row.dump());
  const Scratch scratch;
  std::vector<std::string> arguments = row.at("args");
  arguments[1] = pack_named(arguments[1]);
  arguments.insert(arguments.end(), {"--format", "json"});

  const Ran ran = muster(arguments);
  EXPECT_EQ(ran.status, row.at("exit")) << ran.err;
  const json answer = json::parse(ran.out);
  if (row.contains("json")) expect_holds(answer, row["json"]);
  if (row.contains("violated")) expect_card(arguments[1], answer.at("packs").at(0), row["violated"]);
  for (const json& wanted : row.value("findings", json::array()))
    expect_finding(answer.at("packs").at(0).at("findings"), wanted);

  if (arguments[0] == "ask" && arguments[2] == "cap" && !answer.at("witness").is_null()) {
    const std::string trace = file_text(answer["witness"].get<std::string>());
    EXPECT_GE(json::parse(trace.substr(trace.rfind('\n', trace.size() - 2))).at("alive"), answer.at("low"));
  }
}

INSTANTIATE_TEST_SUITE_P(Known, Case, ::testing::Range(std::size_t{0}, rows().size()));

} // namespace
} // namespace muster::testing
