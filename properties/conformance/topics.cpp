#include "topics.hpp"

#include "rules/additions.hpp"

#include <algorithm>
#include <array>

namespace muster::conformance {
namespace {

constexpr auto topics = std::to_array<Citation>({
    {"NUM-5", "the region of a position"},
    {"NUM-6", "bearings"},
    {"NUM-7", "going along a direction"},
    {"RND-1", "the generator"},
    {"RND-2", "its seeding"},
    {"RND-3", "mixing"},
    {"RND-4", "the seeding of streams"},
    {"RND-5", "a draw from a range"},
    {"RND-6", "a weighted draw"},
    {"ROL-1", "a roll replaces its draw"},
    {"ROL-2", "when a roll is illegal"},
    {"ROL-3", "what each roll names"},
    {"STP-1", "a step, and its totals"},
    {"STP-2", "an advance"},
    {"STP-3", "the parts of an advance, in order"},
    {"PTY-1", "a change of party"},
    {"PTY-3", "a wipe and a revival"},
    {"STG-1", "the start of a stage"},
    {"STG-2", "the start of a profile"},
    {"STG-3", "the draw of a cadence"},
    {"STG-4", "a reset"},
    {"INC-1", "the rate is rounded down after each factor"},
    {"INC-2", "income is integrated exactly, in whole numbers"},
    {"INC-3", "the ceiling covers pending members"},
    {"OPP-1", "when an opportunity comes"},
    {"OPP-2", "the steps of an opportunity"},
    {"SEL-1", "how long a choice is saved for"},
    {"SEL-2", "when a `when` holds"},
    {"SEL-3", "what is on offer"},
    {"SEL-4", "the draw of the mode, which comes first"},
    {"SEL-5", "the draw of the category, which comes next"},
    {"SEL-6", "the draw of the choice, which comes last"},
    {"GRP-1", "whether a group fits"},
    {"GRP-2", "the size of a single"},
    {"GRP-3", "the members of a template"},
    {"GRP-4", "the size of a procedural group"},
    {"GRP-5", "an entry's share"},
    {"GRP-6", "the draw of a follower"},
    {"GRP-7", "whom a group excludes"},
    {"GRP-8", "why a group was stranded"},
    {"BUY-1", "a purchase, and its ids"},
    {"ARE-1", "the reachable areas, and their pressure"},
    {"ARE-2", "a neglected player is served first"},
    {"ARE-3", "the draw of the area"},
    {"ARE-4", "a group's recipient, and who is passed over"},
    {"ARE-5", "how a group passes to another player"},
    {"ARR-1", "when a placement is requested, and for whom"},
    {"ARR-2", "answers to a request"},
    {"ARR-3", "when a position is refused"},
    {"ARR-4", "the birth of a member"},
    {"ARR-5", "a member expires only after its time"},
    {"ARR-6", "cancelling a member, and its refund"},
    {"ARR-7", "a birth, and its reaction window"},
    {"DTH-1", "a kill"},
    {"DTH-2", "the birth of descendants"},
    {"DTH-3", "how many descendants are born"},
    {"DTH-4", "a retirement"},
    {"DTH-5", "the moment at which an empty group closes"},
    {"BOS-1", "when the boss may enter"},
    {"BOS-2", "the boss's entry"},
    {"BOS-3", "the end of the boss fight"},
    {"SEE-1", "when sight and memory lapse"},
    {"SEE-2", "an observation"},
    {"SEE-3", "learning a sighting, and when its pursuit ends"},
    {"SEE-4", "the end of a player's life"},
    {"REP-1", "when a group has news"},
    {"REP-2", "when a round of reports is held, and its order"},
    {"REP-3", "who holds a piece of news"},
    {"REP-4", "a report copies its sighting, and is never refreshed"},
    {"ATK-1", "when an attack is denied"},
    {"ATK-2", "the cooldown after an attack"},
    {"SQD-2", "what ends with an enemy"},
    {"COO-1", "which elites cooperate"},
    {"COO-2", "when an elite leaves a squad"},
    {"COO-3", "when an elite joins a squad"},
    {"SUP-1", "whom a role can support"},
    {"SUP-2", "when support starts and ends"},
    {"SUP-3", "whom a supporter follows"},
    {"ASG-1", "when an assignment is refreshed"},
    {"ASG-2", "a squad's assignment"},
    {"INT-1", "how an enemy decides"},
    {"INT-2", "the choice of a target"},
    {"INT-4", "when an intent is emitted"},
    {"ENG-1", "closing and pursuit"},
    {"ENG-2", "keeping range, on a lane"},
    {"ENG-3", "the choice of a lane"},
    {"LVL-1", "what a level replaces"},
    {"MET-1", "setting a meter"},
    {"MET-2", "the host's change to a meter"},
    {"MET-3", "a meter's drift"},
    {"MET-4", "a meter's gain at each stage"},
    {"MET-5", "the score of a kill"},
    {"MET-6", "tables over a meter"},
    {"PHA-1", "the change of phase"},
    {"ANC-1", "placement at an anchor"},
    {"CUE-1", "a stage's cues"},
    {"CUE-2", "when a cue fires and is tried"},
    {"CUE-3", "when a cue is due"},
    {"CUE-4", "the release of a part of a cue"},
    {"CUE-5", "when a group goes to sleep"},
    {"CUE-6", "a cue owes a cancelled member again"},
    {"CUE-7", "guards and patrols"},
    {"TAC-1", "the attacker cap"},
    {"TAC-2", "the timetable"},
    {"TAC-3", "where a role's `target` heads"},
    {"CMD-1", "which groups are under command"},
    {"CMD-2", "orders and stances"},
    {"CMD-3", "when a squad decides"},
    {"CMD-4", "what a squad knows"},
    {"CMD-5", "how a squad judges"},
    {"CMD-6", "traps"},
    {"CMD-7", "the formation"},
    {"CMD-8", "intents under command"},
    {"ADD-1", "a choice that `max_alive` bars"},
    {"ADD-2", "a wait that lasts through the stage"},
    {"ADD-3", "an area's share of the limit"},
    {"ADD-4", "an entry window that outlasts the boss"},
    {"ADD-5", "a cue that waits for an opportunity"},
    {"ADD-6", "the inner radius at a cue's anchor"},
    {"ADD-7", "side directors"},
    {"ADD-8", "an encounter"},
    {"ADD-9", "a phase of the boss fight"},
    {"ADD-10", "a summon, and when it is denied"},
    {"ADD-11", "a boss's own slots"},
    {"ADD-12", "a rest after a clear"},
    {"ADD-13", "what the party's size and the difficulty replace"},
    {"ADD-14", "cooldowns and `max_times`"},
    {"ADD-15", "a condition on the time since the stage started"},
    {"ADD-16", "a promotion"},
    {"ADD-17", "a choice that is too cheap"},
    {"ADD-18", "a series of repeats"},
    {"ADD-19", "the wait after a purchase"},
    {"ADD-20", "the coefficient of income"},
});

} // namespace

Citation citation_of(std::string_view rule) {
  return topics.at(index_of(std::ranges::find(topics, rule, &Citation::rule) - topics.begin()));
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
  if (rule.starts_with("ADD")) {
    const std::size_t index = std::stoul(std::string(rule.substr(4))) - 1;
    if (index >= index_of(Addition::alongside)) name = index < index_of(Addition::rest) ? "directors" : "spending";
  }
  return "docs/spec/" + std::string(name) + ".md";
}

} // namespace muster::conformance
