// The vectors, and the specification that they and the messages cite.
#include "engine/trace/fields.hpp"
#include "properties/conformance/citations.hpp"
#include "properties/conformance/vectors/vectors.hpp"
#include "rules/hash.hpp"
#include "tests/cli/muster.hpp"
#include "tests/support/packs.hpp"

#include "content/compile.hpp"
#include "content/json/writer.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <set>

namespace muster::testing {
namespace {

using namespace conformance;
using nlohmann::json;
using ::testing::HasSubstr;

constexpr auto suite_names = names(Suite{});

/// Each field and the word that it can hold, by the event that has it.
std::vector<std::array<std::string_view, 3>> every_word() {
  std::vector<std::array<std::string_view, 3>> all;
  const auto add = [&all](std::string_view type, std::string_view field, const auto& words) {
    for (const std::string_view word : words) all.push_back({type, field, word});
  };
  for (const std::string_view type : engine::event_types) all.push_back({type, "type", type});
  add("skipped", "reason", names(SkipReason{}));
  add("placement_refused", "reason", names(RefusalReason{}));
  add("cancelled", "reason", names(CancelReason{}));
  add("removed", "reason", names(RemovalReason{}));
  add("attack_denied", "reason", names(DenialReason{}));
  add("left", "reason", names(PartingReason{}));
  add("ignored", "reason", names(IgnoreReason{}));
  add("purchased", "mode", names(Mode{}));
  add("born", "source", names(BirthSource{}));
  add("assigned", "objective", names(Objective{}));
  add("intent", "goal", names(Goal{}));
  add("squad_state", "state", names(SquadState{}));
  return all;
}

// A port's own tests hold copies of these files. Change a hash only with the rules, the compiled form or a vector.
TEST(Vectors, ArePinned) {
  const std::map<std::string, std::string> pinned{{"arrival.json", "ea5f322f4c2cd937"},
                                                  {"boss.json", "93bafa39a4670e11"},
                                                  {"draws.json", "62f24c10796ce0b3"},
                                                  {"groups.json", "47ff1dcb490ad6d2"},
                                                  {"income.json", "57a3824ecd099e49"},
                                                  {"opt-in.json", "b71e69514500bed4"},
                                                  {"random.json", "f8d695248faaf4ae"},
                                                  {"reports.json", "b60e29e2b88001f9"},
                                                  {"squads.json", "d6122c5238a2e830"},
                                                  {"additions/area_share.json", "7697446aec4dd0a6"},
                                                  {"additions/keep_inner_radius.json", "f9ec2a2d89e6abe5"},
                                                  {"additions/keep_waits.json", "49cb3d735cf65bae"},
                                                  {"additions/outlast_boss.json", "1e758121be5a4ad4"},
                                                  {"additions/skip_barred.json", "57e7313664fcf906"},
                                                  {"additions/wait_for_opportunity.json", "f078fcabdc83bea8"},
                                                  {"additions/alongside.json", "68ab064483b24412"},
                                                  {"additions/encounters.json", "f45e84c3e50a9f06"},
                                                  {"additions/phases.json", "0dcacc847889e86e"},
                                                  {"additions/summons.json", "c4d9da671254f394"},
                                                  {"additions/slots.json", "25b3c7ec60e9a72a"},
                                                  {"additions/rest.json", "0d1db7c289d285cc"},
                                                  {"additions/overrides.json", "8e931dc1a365b480"},
                                                  {"additions/rations.json", "1d1c474b8557c128"},
                                                  {"additions/stage_time.json", "20e4a713082d7943"},
                                                  {"additions/promote.json", "6cda549cf4ea375b"},
                                                  {"additions/too_cheap.json", "567341ed1a3206f0"},
                                                  {"additions/repeat.json", "78717787931921c5"},
                                                  {"additions/after_purchase.json", "f7e595c4715b3893"},
                                                  {"additions/coefficient.json", "3a32bf6e196e2602"}};
  const Scratch scratch;
  ASSERT_EQ(muster({"vectors", "v"}).status, 0);
  std::map<std::string, std::string> hashes;
  for (const auto& file : std::filesystem::recursive_directory_iterator("v")) {
    if (file.is_directory()) continue;
    hashes[file.path().lexically_relative("v")] = content::json::hex_digits(fnv1a(file_text(file.path())), 16);
    EXPECT_LT(file.file_size(), 200'000U) << file.path();
  }
  EXPECT_EQ(hashes, pinned);
}

TEST(Vectors, BeginWithThePublishedOutputsOfPcg32) {
  const json first = json::parse(vector_file(Suite::random))["cases"][0]["exchanges"][0]["expect"]["values"];
  const std::array<std::uint32_t, 6> published{0xa15c02b7, 0x7b47f409, 0xba1d3330, 0x83d2f293, 0xbfa4784b, 0xcbed606e};
  for (std::size_t index = 0; index < published.size(); ++index)
    EXPECT_EQ(first[index], std::to_string(published[index]));
}

void add_words(const json& exchange, std::set<std::string>& seen) {
  seen.insert(exchange["ask"]["in"]["type"].get<std::string>());
  for (const json& event : exchange["expect"]["out"]) {
    for (const auto& [field, value] : event.items()) {
      if (value.is_string()) seen.insert(event["type"].get<std::string>() + field + value.get<std::string>());
    }
  }
}

TEST(Vectors, ReachEveryInputEventAndReason) {
  std::set<std::string> seen;
  std::vector<json> files;
  for (const std::string_view suite : suite_names) files.push_back(json::parse(vector_file(*from_name<Suite>(suite))));
  for (const Addition addition : all_additions()) files.push_back(json::parse(vector_file(addition)));
  for (const json& file : files) {
    for (const json& one : file["cases"]) {
      for (const json& exchange : one["exchanges"]) {
        if (exchange["ask"]["op"] != "step") continue;
        add_words(exchange, seen);
      }
    }
  }
  for (const std::string_view type : engine::input_types) EXPECT_TRUE(seen.contains(std::string(type))) << type;
  for (const auto& [type, field, word] : every_word()) {
    EXPECT_TRUE(seen.contains(std::string(type).append(field).append(word))) << type << ' ' << word;
  }
}

TEST(Vectors, UseNothingOfALaterSuite) {
  for (std::size_t index = 1; index < suite_names.size(); ++index) {
    for (const Case& one : vectors_of(static_cast<Suite>(index))) {
      const Play& play = std::get<Play>(one.task);
      EXPECT_LE(suite_of(play.content->pack), one.suite) << one.name;
      for (const engine::Line& line : engine::play(play.content->pack, play.script)) {
        EXPECT_LE(suite_of(line.in), one.suite) << one.name;
        EXPECT_TRUE(is_within(one.suite, line.out)) << one.name;
      }
    }
  }
}

TEST(Vectors, OfAnAdditionNeedNoLaterSuiteAndFirstNoOtherAddition) {
  for (const Addition addition : all_additions()) {
    const std::vector<Case> cases = vectors_of(addition);
    ASSERT_FALSE(cases.empty()) << name_of(addition);
    for (const Case& one : cases) {
      const Play& play = std::get<Play>(one.task);
      std::set<std::string> rules;
      for (const Addition used : additions_of(play.content->pack)) {
        rules.insert("ADD-" + std::to_string(index_of(used) + 1));
        EXPECT_LE(suite_of(used), one.suite) << one.name;
      }
      EXPECT_THAT(rules, ::testing::IsSubsetOf(one.cites)) << one.name;
      EXPECT_TRUE(rules.size() == 1 || &one != &cases.front()) << one.name;
      EXPECT_EQ(one.cites.front(), "ADD-" + std::to_string(index_of(addition) + 1)) << one.name;
      EXPECT_LE(suite_of(play.content->pack), one.suite) << one.name;
      for (const Input& input : play.script.inputs)
        EXPECT_TRUE(suite_of(input) <= one.suite && is_meant_for(play.content->pack, input)) << one.name;
    }
  }
}

TEST(Vectors, RunOfflineAsTheManualSays) {
  const json file = json::parse(vector_file(Suite::arrival));
  for (const json& one : file["cases"]) {
    std::string requests;
    for (const json& exchange : one["exchanges"]) requests += exchange["ask"].dump() + '\n';
    std::istringstream replies(muster({"conform", "--serve"}, requests).out);
    for (const json& exchange : one["exchanges"]) {
      json reply;
      replies >> reply;
      if (reply.contains("out")) {
        std::erase_if(reply["out"].get_ref<json::array_t&>(),
                      [&](const json& event) { return std::ranges::count(file["events"], event["type"]) == 0; });
      }
      ASSERT_EQ(reply, exchange["expect"]) << one["name"];
    }
  }
}

/// Each word such as INC-2.
std::set<std::string> rules_cited_in(const std::string& text) {
  const auto is = [&text](std::size_t at, char low, char high) {
    return at < text.size() && text[at] >= low && text[at] <= high;
  };
  std::set<std::string> rules;
  for (std::size_t dash = text.find('-', 4); dash != std::string::npos; dash = text.find('-', dash + 1)) {
    if (is(dash - 4, 'A', 'Z') || !is(dash - 3, 'A', 'Z') || !is(dash - 2, 'A', 'Z') || !is(dash - 1, 'A', 'Z'))
      continue;
    std::size_t end = dash + 1;
    while (is(end, '0', '9')) ++end;
    const std::string word = text.substr(dash - 3, end - dash + 3);
    if (end > dash + 1 && !word.starts_with("UTF") && !word.starts_with("FNV")) rules.insert(word);
  }
  return rules;
}

TEST(Specification, DefinesEveryRuleThatIsCitedOnceOnThePageThatIsNamed) {
  std::set<std::string> cited = rules_cited_in(file_text(source_path("docs/conformance.md")));
  for (const char* folder : {"docs/spec", "properties/conformance"}) {
    for (const auto& file : std::filesystem::recursive_directory_iterator(source_path(folder))) {
      if (file.is_regular_file()) cited.merge(rules_cited_in(file_text(file.path())));
    }
  }
  EXPECT_GT(cited.size(), 100U);
  for (const std::string& rule : cited) {
    const std::string page = file_text(source_path(page_of(rule)));
    const std::string heading = "\n**" + rule + "** ";
    EXPECT_NE(page.find(heading), std::string::npos) << rule;
    EXPECT_EQ(page.find(heading), page.rfind(heading)) << rule;
  }
}

template <class... Types>
void expect_rows(const std::string& table, const auto& types, const std::variant<Types...>& /*which*/) {
  std::size_t index = 0;
  const auto expect_row = [&](const auto& value) {
    const std::size_t start = table.find("\n| `" + std::string(types[index++]) + "` |");
    ASSERT_NE(start, std::string::npos) << types[index - 1];
    const std::string row = table.substr(start, table.find('\n', start + 1) - start);
    engine::fields(value,
                   [&](const std::string& name, const auto&...) { EXPECT_THAT(row, HasSubstr('`' + name + '`')); });
  };
  (expect_row(Types{}), ...);
}

TEST(Specification, ListsEveryInputEventFieldAndReason) {
  const std::string page = file_text(source_path("docs/spec/messages.md"));
  expect_rows(page, engine::input_types, Action{});
  expect_rows(page.substr(page.find("## Events")), engine::event_types, Event{});
  for (const auto& [type, field, word] : every_word()) {
    const std::string part = page.substr(page.find(field == "reason" ? "## Reasons" : "## Events"));
    EXPECT_NE(part.find('`' + std::string(word) + '`'), std::string::npos) << type << ' ' << word;
  }
}

void add_keys(const json& value, std::set<std::string>& keys) {
  if (!value.is_structured()) return;
  for (const auto& [key, inner] : value.items()) {
    if (value.is_object()) keys.insert(key);
    add_keys(inner, keys);
  }
}

TEST(Specification, NamesEveryFieldOfTheCompiledForm) {
  std::set<std::string> keys;
  for (const Suite suite : {Suite::groups, Suite::squads, Suite::opt_in}) {
    for (const Case& one : vectors_of(suite)) {
      add_keys(json::parse(content::compile_json(std::get<Play>(one.task).content->pack)), keys);
    }
  }
  add_keys(json::parse(content::compile_json(pack_at("tests/snapshots/directors.json"))), keys);
  std::string page = file_text(source_path("docs/spec/compiled.md"));
  std::ranges::replace_if(
      page, [](char c) { return c != '_' && (c < 'a' || c > 'z'); }, ' ');
  for (const std::string& key : keys) EXPECT_NE(page.find(' ' + key + ' '), std::string::npos) << key;
}

} // namespace
} // namespace muster::testing
