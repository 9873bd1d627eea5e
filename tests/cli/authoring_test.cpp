// `explain`, `init` and `schema`.
#include "cli/explain/explanations.hpp"
#include "content/schema.hpp"
#include "content/starter.hpp"
#include "engine/trace/read.hpp"
#include "engine/trace/write.hpp"
#include "muster.hpp"
#include "properties/monitors/monitors.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace muster::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Words = std::vector<std::string>;

template <class Example> Words codes_with() {
  Words codes;
  for (const cli::Explanation& explanation : cli::explanations()) {
    if (std::holds_alternative<Example>(explanation.example)) codes.emplace_back(explanation.code);
  }
  return codes;
}

std::string test_name(const ::testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::ranges::replace(name, '-', '_');
  return name;
}

/// The codes of the findings, and of the guarantees that are violated or unknown.
Words complaints_about(const std::string& pack, bool strict) {
  const Scratch scratch;
  Words arguments{"check", scratch.write("p.json", pack), "--format", "json", "--runs", "20"};
  if (strict) arguments.emplace_back("--strict");
  const nlohmann::json card = nlohmann::json::parse(muster(arguments).out).at("packs").at(0);
  Words codes;
  for (const auto& finding : card.at("findings")) codes.push_back(finding.at("code"));
  for (const auto& row : card.at("guarantees")) {
    if (row.at("verdict") == "violated") codes.push_back(row.at("id"));
    if (row.at("verdict") == "unknown") codes.push_back("unknown " + row.at("id").get<std::string>());
  }
  return codes;
}

class ExamplePack : public ::testing::TestWithParam<std::string> {};

TEST_P(ExamplePack, GetsItsCodeUntilItIsFixed) {
  const nlohmann::json example =
      nlohmann::json::parse(muster({"explain", GetParam(), "--format", "json"}).out)["example"];
  EXPECT_THAT(complaints_about(example.at("failing"), example.at("strict")), Contains(GetParam()));
  const std::string fixed = example.at("fixed");
  const bool has_waves = fixed.find(R"("reason": "waves")") != std::string::npos; // those need their waivers
  EXPECT_THAT(complaints_about(fixed, !has_waves), IsEmpty());

  const std::string failing = example.at("failing");
  const std::string_view wrong = std::get<cli::PackExample>(cli::find_explanation(GetParam())->example).wrong;
  EXPECT_EQ(failing.find(wrong), failing.rfind(wrong)) << "a reader must know which one to replace";
}

INSTANTIATE_TEST_SUITE_P(Explain, ExamplePack, ::testing::ValuesIn(codes_with<cli::PackExample>()), test_name);

/// The one run that all the examples of traces are taken from.
std::vector<engine::Line> true_run(const Pack& pack) {
  engine::Script script;
  for (const char* input : {
           R"({"type":"party","players":[{"id":1,"life":1,"alive":true,"pos":[0,0,0],"area":1}]})",
           R"({"type":"start_stage","stage":"field","number":1})",
           R"({"type":"advance","ms":1000})", // 2: the bank is full
           R"({"type":"advance","ms":4000})", // 3: a purchase
           R"({"type":"placed","request":1,"pos":[5000,0,0]})",
           R"({"type":"advance","ms":1000})",
           R"({"type":"placed","request":2,"pos":[30000,0,0]})", // 6: a birth
           R"({"type":"advance","ms":100})",
           R"({"type":"advance","ms":900})",
           R"({"type":"placed","request":3,"pos":[30000,0,0]})",
           R"({"type":"advance","ms":1500})",
           R"({"type":"observe","enemies":[{"id":1,"sees":[1],"clear_shot":[1]}]})",
           R"({"type":"advance","ms":100})", // 12: a report
           R"({"type":"attack","id":2,"player":1})",
           R"({"type":"killed","id":1})",
           R"({"type":"killed","id":1})",
           R"({"type":"advance","ms":400})",
           R"({"type":"advance","ms":1000})", // 17: the next opportunity
           R"({"type":"observe","enemies":[{"id":2,"sees":[1]}]})",
           R"({"type":"party","players":[{"id":1,"life":1,"alive":true,"pos":[5000,0,0],"area":1}]})",
           R"({"type":"advance","ms":300})", // 20: a pursuit
           R"({"type":"party","players":[{"id":1,"life":1,"alive":true,"pos":[25000,0,0],"area":1}]})",
           R"({"type":"advance","ms":700})",
           R"({"type":"observe","enemies":[{"id":2,"sees":[1],"clear_shot":[1]}]})",
           R"({"type":"attack","id":2,"player":1})",
           R"({"type":"advance","ms":100})", // 25: a reassignment
           R"({"type":"attack","id":2,"player":1})",
       }) {
    script.inputs.push_back(engine::read_input(input));
  }
  return engine::play(pack, script);
}

/// The index of the faulty line, and that line.
std::pair<std::size_t, engine::Line> fault_in(std::vector<engine::Line> run, const Pack& pack, Guarantee guarantee) {
  const auto with_events = [&](std::size_t at, const Events& events) {
    return std::pair(at, engine::Line{run[at].in, events, run[at].totals});
  };
  const auto with_more_credits = [&](std::size_t at, Credits more) {
    run[at].totals.bank += more;
    return std::pair(at, run[at]);
  };
  const EnemyId first{1};
  switch (guarantee) {
  case Guarantee::hard_exclusions:
    std::get<event::Purchased>(run[3].out[0]).members[1].kind = pack.kinds.find("marksman").value();
    return {3, run[3]};
  case Guarantee::report_age: std::get<event::Report>(run[12].out[0]).seen_at = run[12].totals.t; return {12, run[12]};
  case Guarantee::no_kill_refund: return with_more_credits(14, one_credit * 10);
  case Guarantee::bank_ceiling: return with_more_credits(2, one_credit * 2);
  case Guarantee::no_adaptation: return with_more_credits(16, Credits{800'000});
  case Guarantee::no_catch_up: return with_events(7, run[8].out);
  case Guarantee::earned_space: return with_events(16, run[17].out);
  case Guarantee::safe_placement:
    return with_events(4,
                       {event::Born{first, KindId{0}, {5000, 0, 0}, Millis{6200}, BirthSource::purchase, GroupId{1}}});
  case Guarantee::own_sight: return with_events(13, {event::AttackAllowed{EnemyId{2}, PlayerId{1}}});
  case Guarantee::no_hidden_tracking:
    std::get<event::Intends>(run[20].out.back()).intent.pos.x = 5000;
    return {20, run[20]};
  case Guarantee::no_free_reset: return with_events(26, {event::AttackAllowed{EnemyId{2}, PlayerId{1}}});
  case Guarantee::stale_inputs: return with_events(15, {event::Died{first}});
  case Guarantee::progress: return with_events(17, {});
  default: throw std::logic_error("this guarantee's example has no faulty line");
  }
}

class ExampleTrace : public ::testing::TestWithParam<std::string> {};

TEST_P(ExampleTrace, BreaksItsGuaranteeWhereTheTrueLineDoesNot) {
  const Pack pack = pack_from(cli::failing_pack(
      {.enemies = R"({"grunt": {"cost": 10, "weight": 1000}, "marksman": {"cost": 10, "role": "sniper"}})",
       .compatibility = R"({"exclude": [["sniper", "melee"]]})",
       .explore = R"("income_per_s": 2, "ceiling": 40, "start_credits": 40, "cadence_s": 5,
                     "modes": {"procedural": 1}, "group_size": 2, "pool": ["grunt", "marksman"])"}));
  const std::vector<engine::Line> run = true_run(pack);
  const Guarantee guarantee = find_guarantee(GetParam()).value();
  const auto [at, faulty] = fault_in(run, pack, guarantee);

  const auto& example = std::get<cli::TraceExample>(cli::find_explanation(GetParam())->example);
  const auto quotes = [](std::string_view part) { return HasSubstr(part.substr(0, part.find("..."))); };
  EXPECT_THAT(engine::line_text(pack, faulty), AllOf(HasSubstr(example.input), quotes(example.wrong)));
  EXPECT_THAT(engine::line_text(pack, run[at]), AllOf(quotes(example.right), Not(quotes(example.wrong))));

  properties::Monitors of_truth(pack, DifficultyId{0});
  for (const engine::Line& line : run) EXPECT_THAT(of_truth.watch(line), IsEmpty());
  properties::Monitors of_fault(pack, DifficultyId{0});
  for (std::size_t index = 0; index < at; ++index) of_fault.watch(run[index]);
  EXPECT_THAT(of_fault.watch(faulty), Contains(::testing::Field(&properties::Breach::guarantee, guarantee)));
}

INSTANTIATE_TEST_SUITE_P(Explain, ExampleTrace, ::testing::ValuesIn(codes_with<cli::TraceExample>()), test_name);

TEST(Explain, KnowsEveryCode) {
  Words codes{"syntax",     "unknown-field", "duplicate-key",     "missing-field",
              "wrong-type", "out-of-range",  "unknown-name",      "cycle",
              "dead-entry", "empty-profile", "expectation",       "waiver",
              "dead-end",   "starved-entry", "cannot-arrive",     "template-conflict",
              "unused",     "nothing-new",   "falling-attackers", "include"};
  codes.insert(codes.end(), {"stall", "offer-gap", "starved-cue", "neglect", "instant-refill", "kill-credit",
                             "unsafe-cue", "vacuous", "narrow-expectation", "unreachable", "suspicious"});
  for (const Promise& promise : promises) codes.emplace_back(promise.id);
  const std::string list = '\n' + muster({"explain"}).out;
  for (const std::string& code : codes) {
    EXPECT_THAT(list, HasSubstr('\n' + code + ' '));
    EXPECT_THAT(muster({"explain", code}).out, AllOf(HasSubstr('[' + code + "]: "), HasSubstr("\nWhy\n"),
                                                     HasSubstr("\nExample\n"), HasSubstr("\nFix\n")));
  }
  EXPECT_EQ(nlohmann::json::parse(muster({"explain", "--format", "json"}).out).at("codes").size(), codes.size());
}

TEST(Explain, SaysWhatCanBeWaived) {
  EXPECT_THAT(muster({"explain", "hard-cap"}).out, HasSubstr("cannot be waived"));
  EXPECT_THAT(muster({"explain", "dead-entry"}).out, HasSubstr("cannot be waived"));
  EXPECT_THAT(muster({"explain", "dead-end"}).out, HasSubstr("can waive"));
}

TEST(Explain, SuggestsTheNearestCode) {
  const Ran ran = muster({"explain", "dead-entyr\x1b"});
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, AllOf(HasSubstr("`dead-entry`"), Not(HasSubstr("\x1b"))));
  EXPECT_EQ(ran.out, "");
}

TEST(Init, WritesAPackThatPassesStrictly) {
  const Scratch scratch;
  const Ran ran = muster({"init"});
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.out, HasSubstr("muster check pack.json"));
  const Ran checked = muster({"check", "--strict", "pack.json", "--runs", "20"});
  EXPECT_EQ(checked.status, 0) << checked.out;
}

TEST(Init, ReplacesAFileOnlyWhenForced) {
  const Scratch scratch;
  const std::string path = scratch.write("packs/mine.json", "precious");
  EXPECT_EQ(muster({"init", path}).status, 2);
  EXPECT_EQ(file_text(path), "precious");
  EXPECT_EQ(muster({"init", path, "--force"}).status, 0);
  EXPECT_EQ(file_text(path), content::starter_pack());
}

TEST(Init, NeverReplacesAFolderOrALink) {
  const Scratch scratch;
  std::filesystem::create_directory("packs");
  std::filesystem::create_symlink("nowhere", "link.json");
  EXPECT_EQ(muster({"init", "packs", "--force"}).status, 2);
  EXPECT_EQ(muster({"init", "link.json", "--force"}).status, 2);
  EXPECT_TRUE(std::filesystem::is_symlink("link.json"));
}

TEST(Init, PrintsThePackForADash) {
  const Scratch scratch;
  EXPECT_EQ(muster({"init", "-"}).out, content::starter_pack());
  EXPECT_TRUE(std::filesystem::is_empty("."));
}

TEST(Schema, IsTheReadersOwn) { EXPECT_EQ(muster({"schema"}).out, content::schema_json()); }

} // namespace
} // namespace muster::testing
