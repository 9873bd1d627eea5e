// The compiled form and the schema.
#include "content/compile.hpp"
#include "content/compiled/values.hpp"
#include "content/format/common_shapes.hpp"
#include "content/schema.hpp"
#include "sample.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace muster::content {
namespace {

using Json = nlohmann::json;

TEST(Compile, HoldsIntegersAndIndexes) {
  const Pack pack = muster::testing::pack_at("content/packs/baseline.json");
  const Json form = Json::parse(compile_json(pack));
  EXPECT_EQ(form["pack_hash"], pack_hash(pack));
  EXPECT_EQ(form["enemies"][5]["name"], "splitter");
  EXPECT_EQ(form["enemies"][5]["slots"], 3);
  EXPECT_EQ(form["enemies"][5]["cost_microcredits"], 30'000'000);
  EXPECT_EQ(form["profiles"][1]["pool"][4], Json::parse(R"({
    "enemy": 5, "weight_milli": 1000, "category": -1, "group_size": {"min": 1, "max": 2},
    "when": {"time_ms": {"min": 0, "max": 1099511627776}, "stage_number": {"min": 2, "max": 1000000000},
             "players": {"min": 1, "max": 64}, "difficulties": [0, 1, 2], "meters": []}})"));
  EXPECT_EQ(form["stages"][0]["boss"]["entry_burst"],
            Json::parse(R"({"window_ms": 5000, "max_births": 3, "outlast_boss": true})"));
}

TEST(Compile, NamesSurvive) {
  const Pack pack = document_of(edited("sample", R"(\"\\\n\u0000敵)")).pack;
  EXPECT_EQ(Json::parse(compile_json(pack))["name"], pack.name);
}

TEST(Compile, TheHashIsPinnedAndFeelsAThousandth) {
  EXPECT_EQ(pack_hash(document_of(sample).pack), "54c313bd7d580e8e");
  EXPECT_NE(pack_hash(document_of(edited("100", "100.001")).pack), pack_hash(document_of(sample).pack));
}

/// Stands for a released struct that has since gained the member `rest`.
struct Grown {
  Int limit = 0;
  Millis rest{500};
};

void state(format::Fields<Grown>& grown) {
  grown.required("limit", format::headcount(0), "An old field.").fills<&Grown::limit>();
  grown.optional("rest_s", format::seconds(), "A new field.").fills<&Grown::rest>("rest_ms").omitted_at_default();
}

TEST(Compile, ANewFieldIsOmittedOnlyAtItsDefault) {
  for (const auto& [rest, text] : {std::pair{500, R"({"limit": 0})"}, std::pair{0, R"({"limit": 0, "rest_ms": 0})"}}) {
    Grown written{.rest = Millis{rest}};
    EXPECT_EQ(compiled::value_text(format::AnyRef::to(written), {}, ""), std::string(text) + '\n');
    Grown loaded;
    compiled::load_value(compiled::parse_tree(text), format::AnyRef::to(loaded));
    EXPECT_EQ(loaded.rest, written.rest);
  }
}

TEST(Schema, StatesTypesRangesAndDefaults) {
  const Json schema = Json::parse(schema_json());
  EXPECT_EQ(schema["$schema"], "http://json-schema.org/draft-07/schema#");
  EXPECT_EQ(schema["additionalProperties"], false);
  EXPECT_EQ(schema["then"]["required"],
            Json::parse(R"(["format", "name", "population", "enemies", "profiles", "stages"])"));
  const Json& stagger = schema["properties"]["arrival"]["properties"]["stagger_s"];
  EXPECT_EQ(stagger["type"], Json::parse(R"(["number", "null"])"));
  EXPECT_EQ(stagger["minimum"], 0.001);
  EXPECT_EQ(stagger["default"], 0.3);
}

bool schema_accepts(const Json& schema, const Json& value);

bool has_schema_type(const Json& schema, const Json& value) {
  const std::string types = schema.value("type", Json(value.type_name())).dump();
  return types.find(value.type_name()) != std::string::npos ||
         (value.is_number_integer() && types.find("integer") != std::string::npos);
}

bool schema_accepts_parts(const Json& schema, const Json& value) {
  std::size_t index = 0;
  for (const auto& [key, part] : value.items()) {
    Json inner = schema.value(value.is_array() ? "items" : "additionalProperties", Json(true));
    if (inner.is_array()) inner = Json(inner.at(index++));
    if (!schema_accepts(schema.value("properties", Json::object()).value(key, inner), part)) return false;
  }
  return true;
}

/// The keywords of JSON Schema that say which fields a pack has, and of what type.
bool schema_accepts(const Json& schema, const Json& value) {
  if (schema.is_boolean()) return schema.get<bool>();
  const auto accepts = [&](const Json& other) { return schema_accepts(other, value); };
  const auto is_there = [&](const Json& name) { return !value.is_object() || value.contains(name.get<std::string>()); };
  return has_schema_type(schema, value) && schema.value("const", value) == value &&
         std::ranges::all_of(schema.value("required", Json::array()), is_there) &&
         std::ranges::all_of(schema.value("allOf", Json::array()), accepts) &&
         accepts(schema.value(accepts(schema.value("if", Json(true))) ? "then" : "else", Json(true))) &&
         (!value.is_structured() || schema_accepts_parts(schema, value));
}

TEST(Schema, AsksLessOfAPackOfSeveralFilesAndOfAPart) {
  const Json pack = Json::parse(schema_json());
  const Json part = Json::parse(part_schema_json());
  const Json some = Json::parse(R"({"population": {"boss_slots": 2}, "profiles": {"explore": {"limit": 3}}})");
  const auto with = [&](const char* fields) {
    Json more = some;
    more.update(Json::parse(fields));
    return more;
  };
  EXPECT_TRUE(schema_accepts(part, some));
  EXPECT_FALSE(schema_accepts(part, with(R"({"format": 2})")));
  EXPECT_FALSE(schema_accepts(part, with(R"({"stages": [{"name": "no_profile"}]})")));
  EXPECT_TRUE(schema_accepts(pack, with(R"({"format": 2, "base": "game.json"})")));
  EXPECT_TRUE(schema_accepts(pack, with(R"({"format": 2, "include": ["a.csv"]})")));
  EXPECT_FALSE(schema_accepts(pack, with(R"({"base": "game.json"})")));
  EXPECT_FALSE(schema_accepts(pack, with(R"({"format": 2, "name": "whole"})")));
}

TEST(Schema, KnowsEveryFieldOfTheShippedPacks) {
  const Json schema = Json::parse(schema_json());
  const auto read = [](const std::filesystem::path& path) {
    return Json::parse(muster::testing::file_text(path), nullptr, true, true);
  };
  for (const auto& file : std::filesystem::directory_iterator(muster::testing::source_path("content/packs")))
    EXPECT_TRUE(schema_accepts(schema, read(file))) << file;
  Json pack = read(muster::testing::source_path("tests/snapshots/directors.json"));
  EXPECT_TRUE(schema_accepts(schema, pack));
  pack["profiles"]["explore"]["by_difficulty"]["hard"]["ceiling"] = 1;
  EXPECT_FALSE(schema_accepts(schema, pack));
}

} // namespace
} // namespace muster::content
