#include "unjudged.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::audit {
namespace {

constexpr bool in_part = true;
constexpr bool at_all = false;

/// The first row that applies to a guarantee is the one that is given.
struct Limitation {
  bool applies = false;
  Guarantee guarantee{};
  bool partly = false;
  std::string why;
};

std::vector<Unjudged> first_of_each(const std::vector<Limitation>& rows) {
  std::vector<Unjudged> all;
  for (const Promise& promise : promises) {
    const auto row = std::ranges::find_if(
        rows, [&](const Limitation& one) { return one.applies && one.guarantee == promise.guarantee; });
    if (row != rows.end()) all.push_back({row->guarantee, row->partly, row->why});
  }
  return all;
}

/// Where the log has none of the events that a guarantee is about.
std::vector<Limitation> silences(const Contents& contents, const Pack& pack) {
  using enum Guarantee;
  const bool has_boss = std::ranges::any_of(pack.stages, [](const Stage& stage) { return stage.boss.has_value(); });
  const bool has_intents = contents.has<event::Intends>();
  const bool has_attacks = contents.has<event::AttackAllowed>();
  return {{!contents.has<event::Purchased>(), hard_exclusions, at_all, "the log has no `purchased`"},
          {has_boss && !contents.boss, boss_no_burst, at_all, "no boss is born in the log"},
          {!contents.has<event::Report>(), report_age, at_all, "the log has no `report`"},
          {!has_intents, no_hidden_tracking, at_all, "the log has no `intent`"},
          {!has_attacks, own_sight, at_all, "the log has no `attack_allowed`"},
          {!has_intents && !has_attacks, no_free_reset, at_all, "the log has no `intent` and no `attack_allowed`"}};
}

/// Says what would be a breach of the cap, if those who are never heard of again had stayed.
std::string doubt_of_cap(const Findings& findings, Needs held) {
  const auto of_cap = [&](Needs more) -> std::optional<Finding> {
    const std::vector<Finding> all = findings.standing(held | more);
    const auto found = std::ranges::find(all, Guarantee::hard_cap, &Finding::guarantee);
    return found != all.end() ? std::optional(*found) : std::nullopt;
  };
  const std::optional<Finding> doubtful = of_cap(needs::cancellations | needs::removals);
  if (of_cap(needs::nothing) && (held & needs::removals) == 0)
    return "the log has no `removed`, so an enemy that the game took away may have been counted";
  if (!doubtful || of_cap(needs::nothing)) return "";
  return fmt::format(
      "some enemies are never heard of again, and were taken to be gone; if they stayed, then at line {} "
      "{}. Log `removed` and `cancelled` to settle it",
      doubtful->line, doubtful->message);
}

} // namespace

std::vector<Unjudged> unjudged_without_handshake(const Contents& contents, const Pack& pack) {
  using enum Guarantee;
  std::vector<Limitation> rows = silences(contents, pack);
  rows.insert(
      rows.end(),
      {{true, progress, in_part, "without placement requests, not whether each member was placed in its turn"},
       {true, safe_placement, in_part, "without placement requests, not whether a group came to the right area"},
       {true, stale_inputs, in_part, "without placement requests, not whether late answers were ignored"},
       {!contents.has<event::AttackAllowed>(), reaction_window, in_part,
        "each `ready_at` was judged, but the log has no `attack_allowed`"}});
  return first_of_each(rows);
}

std::vector<Unjudged> unjudged_by_events(const Contents& contents, const Pack& pack, const Findings& findings) {
  using enum Guarantee;
  const Needs held = held_by(contents, pack);
  const auto lacks = [held](Needs wanted) { return (held & wanted) == 0; };
  const bool has_attacks = contents.has<event::AttackAllowed>();
  const std::string doubt = doubt_of_cap(findings, held);
  const std::string no_time = "some purchases or births have no `t`";
  const std::string no_director = "the pack has several directors, and no purchase names its `director`";
  const std::string no_trace = "it needs a whole trace, with every `observe`";
  const std::string no_purchase = "the log has no `purchased`";

  std::vector<Limitation> rows = silences(contents, pack);
  rows.insert(
      rows.end(),
      {{!doubt.empty(), hard_cap, in_part, doubt},
       {lacks(needs::purchases), hard_cap, in_part, "only the living were counted, since " + no_purchase},
       {lacks(needs::cancellations) && !contents.bank, no_kill_refund, at_all,
        "the log has no `cancelled` and no `bank`"},
       {!contents.bank, no_kill_refund, in_part, "each `cancelled` was judged, but the log has no `bank`"},
       {true, no_kill_refund, in_part, "only against the most that the bank could hold"},
       {lacks(needs::time) && contents.boss, boss_no_burst, in_part, "not the entry window, since " + no_time},
       {lacks(needs::purchases) && contents.boss, boss_no_burst, in_part,
        "only the entry window, since " + no_purchase},
       {lacks(needs::time), report_age, at_all, no_time},
       {true, report_age, in_part, "only each report's age; for the rest " + no_trace},
       {lacks(needs::time), bank_ceiling, at_all, no_time},
       {lacks(needs::purchases), bank_ceiling, at_all, no_purchase},
       {lacks(needs::directors), bank_ceiling, at_all, no_director},
       {lacks(needs::births), bank_ceiling, in_part, "only the cost of each group by itself, since no member is born"},
       {true, bank_ceiling, in_part, "only against the most that the director could have earned"},
       {lacks(needs::time), no_catch_up, at_all, no_time},
       {lacks(needs::purchases), no_catch_up, in_part, "only the stagger, since " + no_purchase},
       {lacks(needs::directors), no_catch_up, in_part, "only the stagger, since " + no_director},
       {lacks(needs::births), no_catch_up, in_part, "only the cadence, since no member is born"},
       {!contents.has<event::Skipped>(), earned_space, at_all, "the log has no `skipped`"},
       {lacks(needs::time), earned_space, at_all, no_time},
       {true, earned_space, in_part, "only against the shortest cadence"},
       {!contents.ready_at && !has_attacks, reaction_window, at_all,
        "the log has no `ready_at` and no `attack_allowed`"},
       {lacks(needs::time), reaction_window, at_all, no_time},
       {!has_attacks, reaction_window, in_part, "each `ready_at` was judged, but the log has no `attack_allowed`"},
       {!contents.position || lacks(needs::births), safe_placement, at_all, "no birth of a member has a `pos`"},
       {lacks(needs::purchases), safe_placement, at_all, no_purchase},
       {lacks(needs::party), safe_placement, in_part,
        "only the footprint, since no `party` comes before the first purchase"},
       {true, safe_placement, in_part, "the ring and the footprint were judged, but not areas or anchors"},
       {lacks(needs::purchases), no_adaptation, at_all, no_purchase},
       {lacks(needs::directors), no_adaptation, at_all, no_director},
       {true, no_adaptation, in_part, "only whether each group could be on offer"},
       {true, no_hidden_tracking, at_all, no_trace},
       {true, own_sight, at_all, no_trace},
       {true, no_free_reset, at_all, no_trace},
       {lacks(needs::births), stale_inputs, at_all, "no member is born in the log"},
       {true, stale_inputs, in_part, "only that nobody dies twice, or without being born"},
       {true, progress, at_all, "it needs a whole trace, with every `advance` and `skipped`"}});
  return first_of_each(rows);
}

} // namespace muster::audit
