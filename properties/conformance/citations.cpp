#include "citations.hpp"

#include "engine/trace/fields.hpp"

#include <algorithm>
#include <ranges>

namespace muster::conformance {
namespace {

/// A rule to cite for a difference in `subject`. `key` is the field that differs, the event's reason, the event that
/// came in its place, or the input's type. A row with no key applies when no other row does.
struct Row {
  std::string_view subject;
  std::string_view key;
  Citation citation;
};

/// The words of each list are parted by spaces.
struct AdditionRow {
  Citation citation;
  std::string_view changes; ///< the events and totals that it can change; empty for any
  std::string_view own;     ///< the events, totals, fields and reasons that it brings, for which it is cited first
};

bool has_word(std::string_view list, std::string_view word) {
  return !word.empty() && (' ' + std::string(list) + ' ').find(' ' + std::string(word) + ' ') != std::string::npos;
}

namespace table {

constexpr Citation opportunity{"OPP-1", "when an opportunity comes"};
constexpr Citation cadence{"STG-3", "the draw of a cadence"};
constexpr Citation mode{"SEL-4", "the draw of the mode, which comes first"};
constexpr Citation category{"SEL-5", "the draw of the category, which comes next"};
constexpr Citation choice{"SEL-6", "the draw of the choice, which comes last"};
constexpr Citation patience{"SEL-1", "how long a choice is saved for"};
constexpr Citation fit{"GRP-1", "whether a group fits"};
constexpr Citation ring{"ARR-3", "when a position is refused"};
constexpr Citation anchor{"ANC-1", "placement at an anchor"};
constexpr Citation descendants{"DTH-2", "the birth of descendants"};
constexpr Citation new_profile{"STG-2", "the start of a profile"};
constexpr Citation stage{"STG-1", "the start of a stage"};
constexpr Citation reset{"STG-4", "a reset"};
constexpr Citation phase{"PHA-1", "the change of phase"};
constexpr Citation cancelling{"ARR-6", "cancelling a member, and its refund"};
constexpr Citation entry{"BOS-2", "the boss's entry"};
constexpr Citation defeat{"BOS-3", "the end of the boss fight"};
constexpr Citation copy{"REP-4", "a report copies its sighting, and is never refreshed"};
constexpr Citation lapse{"SEE-1", "when sight and memory lapse"};
constexpr Citation denial{"ATK-1", "when an attack is denied"};
constexpr Citation links{"SUP-2", "when support starts and ends"};
constexpr Citation range{"ENG-2", "keeping range, on a lane"};
constexpr Citation aside{"TAC-3", "where a role's `target` heads"};
constexpr Citation obedience{"CMD-8", "intents under command"};
constexpr Citation patrol{"CUE-7", "guards and patrols"};
constexpr Citation death{"DTH-1", "a kill"};
constexpr Citation retirement{"DTH-4", "a retirement"};
constexpr Citation answer{"ARR-2", "answers to a request"};
constexpr Citation told{"CMD-2", "orders and stances"};
constexpr Citation boss_phase{"ADD-9", "a phase of the boss fight"};
constexpr Citation summon{"ADD-10", "a summon, and when it is denied"};
constexpr Citation totals{"STP-1", "a step, and its totals"};

/// For each type of input, the rule that says what the input does and when it is ignored.
constexpr auto input_rules = std::to_array<Citation>({{"PTY-1", "a change of party"},
                                                      stage,
                                                      {"STP-2", "an advance"},
                                                      answer,
                                                      answer,
                                                      death,
                                                      retirement,
                                                      {"BOS-1", "when the boss may enter"},
                                                      {"SEE-2", "an observation"},
                                                      denial,
                                                      reset,
                                                      {"MET-2", "the host's change to a meter"},
                                                      told,
                                                      told,
                                                      boss_phase,
                                                      summon});
static_assert(input_rules.size() == engine::input_types.size());

constexpr auto rows = std::to_array<Row>({
    {"bank", "advance", {"INC-2", "income is integrated exactly, in whole numbers"}},
    {"bank", "advance", {"INC-1", "the rate is rounded down after each factor"}},
    {"bank", "advance", {"INC-3", "the ceiling covers pending members"}},
    {"bank", "start_stage", new_profile},
    {"bank", "boss_entered", new_profile},
    {"bank", "party", cancelling},
    {"banks", "advance", {"INC-2", "income is integrated exactly, in whole numbers"}},
    {"alive", "", totals},
    {"pending", "", totals},
    {"ignored", "illegal_roll", {"ROL-2", "when a roll is illegal"}},
    {"profile_started", "advance", phase},
    {"profile_started", "killed", defeat},
    {"profile_started", "reset", reset},
    {"profile_started", "", new_profile},
    {"purchased", "mode", mode},
    {"purchased", "mode", patience},
    {"purchased", "choice", choice},
    {"purchased", "choice", category},
    {"purchased", "choice", mode},
    {"purchased", "choice", patience},
    {"purchased", "area", {"ARE-3", "the draw of the area"}},
    {"purchased", "area", {"ARE-2", "a neglected player is served first"}},
    {"purchased", "members", {"GRP-2", "the size of a single"}},
    {"purchased", "members", {"GRP-4", "the size of a procedural group"}},
    {"purchased", "members", {"GRP-6", "the draw of a follower"}},
    {"purchased", "members", {"SEL-6", "the draws that come before the size"}},
    {"purchased", "group", {"BUY-1", "a purchase, and its ids"}},
    {"purchased", "skipped", fit},
    {"purchased", "skipped", choice},
    {"purchased", "", opportunity},
    {"purchased", "", cadence},
    {"purchased", "", fit},
    {"skipped", "mode", mode},
    {"skipped", "mode", patience},
    {"skipped", "choice", choice},
    {"skipped", "choice", patience},
    {"skipped", "choice", category},
    {"skipped", "choice", mode},
    {"skipped", "reason", fit},
    {"skipped", "reason", {"GRP-8", "why a group was stranded"}},
    {"skipped", "purchased", patience},
    {"skipped", "", opportunity},
    {"skipped", "", cadence},
    {"skipped", "", {"SEL-3", "what is on offer"}},
    {"placement_requested", "area", {"ARE-5", "how a group passes to another player"}},
    {"placement_requested", "area", {"ARE-4", "a group's recipient"}},
    {"placement_requested", "anchor", anchor},
    {"placement_requested", "", {"ARR-1", "when a placement is requested, and for whom"}},
    {"placement_refused", "outside_anchor", anchor},
    {"placement_refused", "", ring},
    {"born", "ready_at", {"ARR-7", "a birth, and its reaction window"}},
    {"born", "descendant", descendants},
    {"born", "descendant", {"DTH-3", "how many descendants are born"}},
    {"born", "boss", entry},
    {"born", "", {"ARR-4", "the birth of a member"}},
    {"born", "", ring},
    {"cancelled", "refund", cancelling},
    {"cancelled", "expired", {"ARR-5", "a member expires only after its time"}},
    {"cancelled", "wipe", {"PTY-3", "a wipe"}},
    {"cancelled", "boss_entry", entry},
    {"cancelled", "boss_defeat", defeat},
    {"cancelled", "phase_change", phase},
    {"removed", "slept", {"CUE-5", "when a group goes to sleep"}},
    {"report", "seen_at", copy},
    {"report", "observer", copy},
    {"report", "pos", copy},
    {"report", "life", copy},
    {"report", "force", copy},
    {"report", "from", {"REP-3", "who holds a piece of news"}},
    {"report", "", {"REP-2", "when a round of reports is held, and its order"}},
    {"report", "", lapse},
    {"attack_allowed", "", denial},
    {"attack_allowed", "", lapse},
    {"attack_denied", "attacker_cap", {"TAC-1", "the attacker cap"}},
    {"assigned", "region", {"ASG-2", "a squad's assignment"}},
    {"assigned", "region", {"NUM-5", "the region of a position"}},
    {"assigned", "", {"ASG-1", "when an assignment is refreshed"}},
    {"joined", "", {"COO-3", "when an elite joins a squad"}},
    {"left", "", {"COO-2", "when an elite leaves a squad"}},
    {"support_started", "", links},
    {"support_ended", "", links},
    {"intent", "player", {"INT-2", "the choice of a target"}},
    {"intent", "take_lane", range},
    {"intent", "take_lane", {"ENG-3", "the choice of a lane"}},
    {"intent", "pursue", {"ENG-1", "closing and pursuit"}},
    {"intent", "pursue", {"SEE-3", "when a pursuit ends"}},
    {"intent", "escort", {"SUP-3", "whom a supporter follows"}},
    {"intent", "scatter", {"TAC-2", "the timetable"}},
    {"intent", "flank", aside},
    {"intent", "ambush", aside},
    {"intent", "ambush", obedience},
    {"intent", "withdraw", aside},
    {"intent", "withdraw", obedience},
    {"intent", "march", obedience},
    {"intent", "patrol", patrol},
    {"intent", "pause", patrol},
    {"intent", "", {"INT-1", "how an enemy decides"}},
    {"intent", "", {"INT-4", "when an intent is emitted"}},
    {"meter_changed", "advance", {"MET-3", "a meter's drift"}},
    {"meter_changed", "killed", {"MET-5", "the score of a kill"}},
    {"meter_changed", "", {"MET-1", "setting a meter"}},
    {"cue_fired", "", {"CUE-3", "when a cue is due"}},
    {"cued", "", {"CUE-4", "the release of a part of a cue"}},
    {"squad_state", "", {"CMD-5", "how a squad judges"}},
    {"squad_state", "", {"CMD-3", "when a squad decides"}},
});

constexpr std::string_view buying = "purchased skipped ignored";
constexpr auto additions = std::to_array<AdditionRow>({
    {{"ADD-1", "a choice that `max_alive` bars"}},
    {{"ADD-2", "a wait that lasts through the stage"}},
    {{"ADD-3", "an area's share of the limit"}},
    {{"ADD-4", "an entry window that outlasts the boss"}},
    {{"ADD-5", "a cue that waits for an opportunity"}},
    {{"ADD-6", "the inner radius at a cue's anchor"}},
    {{"ADD-7", "side directors"},
     "purchased skipped ignored cancelled bank",
     "director_started director_stopped director banks"},
    {{"ADD-8", "an encounter"},
     "purchased skipped ignored cancelled banks",
     "director_started director_stopped encounter_end"},
    {boss_phase, "purchased skipped profile_started placement_requested cancelled", "unknown_phase stale_phase"},
    {summon, "ignored", "summoned summon_denied summon unknown_template"},
    {{"ADD-11", "a boss's own slots"}, "purchased skipped born cued summoned summon_denied"},
    {{"ADD-12", "a rest after a clear"}, buying, "resting"},
    {{"ADD-13", "what the party's size and the difficulty replace"},
     "purchased skipped ignored summoned summon_denied"},
    {{"ADD-14", "cooldowns and `max_times`"}, "purchased skipped ignored summoned summon_denied", "rationed"},
    {{"ADD-15", "a condition on the time since the stage started"},
     "purchased skipped ignored profile_started cue_fired director_started summoned summon_denied"},
    {{"ADD-16", "a promotion"}, buying, "promotion"},
    {{"ADD-17", "a choice that is too cheap"}, buying, "too_cheap"},
    {{"ADD-18", "a series of repeats"}, buying},
    {{"ADD-19", "the wait after a purchase"}, buying},
    {{"ADD-20", "the coefficient of income"}, "bank banks"},
});
static_assert(additions.size() == names(Addition{}).size());

} // namespace table

std::vector<Citation> rules_about(const Subject& subject, std::string_view input_type) {
  std::vector<std::string_view> keys(subject.keys.begin(), subject.keys.end());
  std::erase(keys, "");
  keys.insert(keys.end(), {input_type, ""});
  std::vector<Citation> found;
  for (auto key = keys.begin(); key != keys.end() && found.empty(); ++key) {
    for (const Row& row : table::rows) {
      if (row.subject == subject.name && row.key == *key) found.push_back(row.citation);
    }
  }
  return found;
}

} // namespace

std::vector<Citation> rules_for(const Difference& difference, const Input* input) {
  if (input == nullptr) return {};
  std::vector<Citation> all;
  for (const Subject& subject : difference.subjects) {
    for (const Citation& cited : rules_about(subject, engine::input_types[input->action.index()])) {
      if (std::ranges::count(all, cited.rule, &Citation::rule) == 0) all.push_back(cited);
    }
  }
  if (all.empty()) all.push_back(table::input_rules[input->action.index()]);
  return all;
}

std::vector<Citation> rules_for(const Sample& sample) {
  if (sample.draw == Draw::weighted) return {{"RND-6", "a weighted draw"}};
  if (sample.draw == Draw::range) return {{"RND-5", "a draw from a range"}};
  if (sample.starts > 0) return {{"RND-4", "the seeding of streams"}, {"RND-3", "mixing"}};
  return {{"RND-1", "the generator"}, {"RND-2", "its seeding"}};
}

void cite_additions(std::vector<Citation>& rules, const Difference& difference, const Additions& additions,
                    const std::vector<std::string_view>& of_vector) {
  const auto put = [&rules](const Citation& cited, bool first) {
    if (!first && std::ranges::count(rules, cited.rule, &Citation::rule) > 0) return;
    std::erase_if(rules, [&](const Citation& other) { return other.rule == cited.rule; });
    rules.insert(first ? rules.begin() : rules.end(), cited);
  };
  for (const Addition addition : additions) {
    const AdditionRow& row = table::additions.at(index_of(addition));
    const auto is_own = [&](const Subject& subject) {
      return has_word(row.own, subject.name) ||
             std::ranges::any_of(subject.keys, [&](std::string_view key) { return has_word(row.own, key); });
    };
    const auto is_changed = [&](const Subject& subject) { return has_word(row.changes, subject.name); };
    const bool first = std::ranges::any_of(difference.subjects, is_own);
    if (first || row.changes.empty() || std::ranges::any_of(difference.subjects, is_changed)) put(row.citation, first);
  }
  for (const auto& rule : std::views::reverse(of_vector)) {
    for (const AdditionRow& row : table::additions) {
      if (row.citation.rule == rule) put(row.citation, true);
    }
  }
}

std::string page_of(std::string_view rule) {
  constexpr auto pages =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"RND ROL", "random"},
                                                                    {"STP PTY STG INC", "time"},
                                                                    {"OPP SEL GRP BUY ARE", "purchases"},
                                                                    {"ARR DTH BOS", "arrival"},
                                                                    {"SEE REP ATK", "reports"},
                                                                    {"SQD COO SUP ASG INT ENG", "squads"},
                                                                    {"LVL MET PHA ANC CUE TAC CMD", "opt-in"},
                                                                    {"ADD", "additions"}});
  std::string_view name = "README";
  for (const auto& [prefixes, page] : pages) {
    if (prefixes.find(rule.substr(0, 3)) != std::string_view::npos) name = page;
  }
  const auto is_it = [rule](const AdditionRow& row) { return row.citation.rule == rule; };
  const auto row = index_of(std::ranges::find_if(table::additions, is_it) - table::additions.begin());
  if (row >= index_of(Addition::alongside) && row < table::additions.size())
    name = row < index_of(Addition::rest) ? "directors" : "spending";
  return "docs/spec/" + std::string(name) + ".md";
}

} // namespace muster::conformance
