// The close proof of `entry_burst`. It unrolls the fight's first moments, one step for each purchase that gives a
// birth. The window is finite, so refuting every length of schedule is a complete proof. Each simplification can only
// help the schedule: enemies die at birth, only one of the boss's family is left, members that will never be born are
// refunded at once, and the rest are born in order as soon as the stagger allows.
#include "claims.hpp"

#include "solver/model/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace muster::solver {
namespace {

/// One purchase, whose time, party size and members are variables.
struct Bought {
  std::string prefix;
  Term time;
  Term players;
  std::map<KindId, Term> members{};
  std::map<RationId, Truth> takes{};
};

Term income_by(const Earnings& earnings, Term time) {
  std::vector<Term> rows;
  for (std::size_t i = 0; i < earnings.rows.size(); ++i) {
    const Term until = i + 1 < earnings.rows.size() ? least(time, Term(earnings.rows[i + 1].from.value)) : time;
    rows.push_back(greatest(until - earnings.rows[i].from.value, Term(0)) * earnings.rows[i].rate.value);
  }
  return sum(rows);
}

/// The sum over the group's members of a figure of their kind.
Term total(const Pack& pack, const std::map<KindId, Term>& members, auto figure) {
  std::vector<Term> counts;
  std::vector<Int> weights;
  for (const auto& [kind, count] : members) {
    counts.push_back(count);
    weights.push_back(figure(pack.kinds[kind]));
  }
  return weighted_sum(counts, weights);
}

Int one(const Kind& /*kind*/) { return 1; }
Int cost_of(const Kind& kind) { return kind.cost.value; }

Truth on_offer(const Pack& pack, const Profile& profile, const Bought& group, const Offer& offer) {
  const Truth open = within(group.time, offer.window.time) && within(group.players, offer.window.players);
  const std::optional<RationId> ration = ration_of(pack, profile, offer.choice);
  return ration ? open && group.takes.at(*ration) : open;
}

Truth has_no_excluded_pair(const Pack& pack, const Bought& group) {
  std::vector<Truth> rules;
  for (const Exclusion& rule : pack.exclude) {
    const auto carrying = [&](LabelId a, LabelId b) {
      return total(pack, group.members,
                   [&](const Kind& kind) { return has_label(kind, a) && has_label(kind, b) ? 1 : 0; });
    };
    rules.push_back(no_excluded_pair(carrying(rule.first, rule.first), carrying(rule.second, rule.second),
                                     carrying(rule.first, rule.second)));
  }
  return all(rules);
}

Truth is_legal(const Pack& pack, const Profile& profile, const std::vector<Offer>& offers, const Bought& group) {
  const Term size = total(pack, group.members, one);
  std::vector<Truth> ways;
  std::map<KindId, Truth> may_follow;
  for (const auto& [kind, count] : group.members) may_follow[kind] = count == 0;
  for (const Offer& offer : offers) {
    const std::vector<KindCount> smallest = smallest_group(pack, profile, offer.choice);
    const KindId lead = smallest.front().kind;
    if (offer.choice.mode == Mode::procedural) {
      may_follow[lead] = may_follow[lead] || on_offer(pack, profile, group, offer);
    } else if (offer.choice.mode == Mode::single) {
      ways.push_back(all({on_offer(pack, profile, group, offer), group.members.at(lead) == size,
                          within(size, profile.pool[offer.choice.index].group_size)}));
    } else {
      std::vector<Truth> exactly{on_offer(pack, profile, group, offer)};
      Int members = 0;
      for (const KindCount& member : smallest) {
        exactly.push_back(group.members.at(member.kind) == member.count);
        members += member.count;
      }
      ways.push_back(all(exactly) && size == members);
    }
  }
  std::vector<Truth> procedural{within(size, profile.group_size), has_no_excluded_pair(pack, group)};
  for (const auto& [kind, allowed] : may_follow) procedural.push_back(allowed);
  ways.push_back(all(procedural));
  return any(ways);
}

/// The fight so far. Its ledger is as the last purchase left it, less the members that will never be born.
struct Schedule {
  Ledger<Term> ledger;
  Term last_birth;
  Term births;
  std::vector<Truth> facts;
  std::vector<Term> times{};                           ///< of its purchases
  std::map<RationId, std::pair<Term, Term>> rations{}; ///< when each is ready, and how often it has been taken
};

class Unroller {
public:
  Unroller(Prover& prover, const Pack& pack, const StageModel& stage)
      : pack_(pack), phase_(stage.phases[index_of(StagePart::fight)]), profile_(profile_of(pack, phase_)),
        offers_(phase_.by_party.empty() ? distinct_offers(pack, phase_, [](KindId) { return 0; }) : phase_.offers),
        cheapest_(least_member(pack, phase_)), tuning_(lifted(tuning_of(pack, phase_))),
        survivors_(boss_survivors(pack, *stage.boss)) {
    // Each edge of the curve is only a guess at a fact, so it is kept if Z3 finds that a first purchase obeys it.
    const std::vector<Yield> curve = yield_curve(catalogue_of_births(pack, phase_).purchases);
    Schedule first = entry();
    add_purchase(first, 1);
    for (std::size_t corner = 2; corner < curve.size(); ++corner) {
      const Range<Yield> edge{curve[corner - 1], curve[corner]};
      if (prover.check(all(first.facts) && !is_under(edge, first, 1)) == Answer::unsat) edges_.push_back(edge);
    }
  }

  [[nodiscard]] Schedule entry() const {
    Ledger<Term> ledger{.now = {variable("entered_at")}};
    ledger = start_profile(ledger, tuning_, Time{phase_.first_cadence.value});
    return {ledger, ledger.now.value - stagger(), 0, {ledger.now.value >= 0}};
  }

  /// What every birth so far has cost in credits and in time. Proved a step at a time, it spares Z3 the whole history.
  [[nodiscard]] Truth summary(const Schedule& schedule, Int purchases) const {
    const Term entered = variable("entered_at");
    std::vector<Truth> paid{schedule.births * cheapest_.cost.value <= spent(schedule)};
    for (const Range<Yield>& edge : edges_) paid.push_back(is_under(edge, schedule, purchases));
    return all(paid) && schedule.last_birth >= entered + (schedule.births - 1) * stagger() &&
           schedule.ledger.now.value >= entered + Term(purchases) * phase_.cadence.min.value &&
           schedule.ledger.purse.next_opportunity.value >= schedule.ledger.now.value + phase_.cadence.min.value;
  }

  void add_purchase(Schedule& schedule, Int number) const {
    const std::string prefix = fmt::format("purchase_{}_", number);
    Bought group{prefix, variable(prefix + "time"), variable(prefix + "players")};
    std::map<KindId, Term> born;
    for (const Offer& offer : offers_) {
      for (const KindCount& member : smallest_group(pack_, profile_, offer.choice)) {
        if (born.contains(member.kind)) continue;
        const Int kind = number_of(member.kind);
        group.members[member.kind] = variable(fmt::format("{}bought_of_kind_{}", prefix, kind));
        born[member.kind] = variable(fmt::format("{}born_of_kind_{}", prefix, kind));
        schedule.facts.push_back(born[member.kind] >= 0 && born[member.kind] <= group.members[member.kind]);
      }
    }
    take_rations(schedule, group);
    if (const std::optional<Series> series = phase_.series; series && std::ssize(schedule.times) >= series->length)
      schedule.facts.push_back(group.time >=
                               schedule.times[schedule.times.size() - index_of(series->length)] + series->span.value);
    schedule.times.push_back(group.time);
    schedule.facts.push_back(is_legal(pack_, profile_, offers_, group) && suits_a_party(group));
    const Term waiting = wait_until(schedule, group);
    buy(schedule, group, waiting);
    add_births(schedule, group, born);
  }

private:
  void take_rations(Schedule& schedule, Bought& group) const {
    for (const Offer& offer : offers_) {
      const std::optional<RationId> id = ration_of(pack_, profile_, offer.choice);
      if (!id || group.takes.contains(*id)) continue;
      const Ration& ration = pack_.rations[*id];
      const Truth takes = group.takes[*id] =
          variable(fmt::format("{}takes_ration_{}", group.prefix, number_of(*id))) == 1;
      auto& [ready_at, times] = schedule.rations[*id];
      schedule.facts.push_back(
          implies(takes, group.time >= ready_at && times < ration.max_times.value_or(limits::meter)));
      ready_at = select(takes, group.time + ration.cooldown.value, ready_at);
      times = select(takes, times + 1, times);
    }
  }

  /// The director's own profile allows whatever any party size does, so this asks for one size that allows it all.
  [[nodiscard]] Truth suits_a_party(const Bought& group) const {
    std::vector<Truth> parties;
    for (const DirectorModel& one : phase_.by_party) {
      parties.push_back(is_legal(pack_, profile_of(pack_, one), one.offers, group) &&
                        total(pack_, group.members, std::mem_fn(&Kind::slots)) <= one.room.slots);
    }
    return parties.empty() ? truth(true) : any(parties);
  }

  /// The most that the births so far can have cost.
  [[nodiscard]] Term spent(const Schedule& schedule) const {
    return income_by(phase_.earnings, schedule.ledger.now.value) - income_by(phase_.earnings, variable("entered_at")) +
           profile_.start_credits.value - schedule.ledger.purse.bank.value;
  }

  /// The average purchase lies under the line through the edge.
  [[nodiscard]] Truth is_under(Range<Yield> edge, const Schedule& schedule, Int purchases) const {
    return (schedule.births - Term(purchases) * edge.min.births) * (edge.max.cost - edge.min.cost) <=
           (spent(schedule) - Term(purchases) * edge.min.cost) * (edge.max.births - edge.min.births);
  }

  [[nodiscard]] Int stagger() const { return pack_.arrival.stagger.value; }

  /// Gives the least number of earlier members that are still pending at the purchase.
  Term wait_until(Schedule& schedule, const Bought& group) const {
    const Ledger<Term>& before = schedule.ledger;
    const Term waiting = variable(group.prefix + "waiting");
    const auto passed = pass_time(before, Time{group.time} - before.now);
    schedule.facts.push_back(
        all({passed.allowed, waiting >= 0, waiting * stagger() > schedule.last_birth - group.time}));

    Ledger<Term> ledger = passed.next;
    ledger.population.pending = {waiting, waiting * cheapest_.bodies.slots};
    ledger.purse.pending_cost = {waiting * cheapest_.cost.value};
    const Term income_now = income_by(phase_.earnings, group.time);
    ledger.purse = earn(ledger.purse, tuning_, Money{income_now - income_by(phase_.earnings, before.now.value)});
    // Until the last member was born, its cost kept the bank below the ceiling.
    const Term refilled =
        tuning_.ceiling.value - cheapest_.cost.value + income_now - income_by(phase_.earnings, schedule.last_birth);
    ledger.purse.bank.value =
        select(schedule.births > 0 && waiting == 0, least(ledger.purse.bank.value, refilled), ledger.purse.bank.value);
    schedule.ledger = ledger;
    return waiting;
  }

  void buy(Schedule& schedule, const Bought& group, Term waiting) const {
    const Price<Term> price{{total(pack_, group.members, one), total(pack_, group.members, std::mem_fn(&Kind::slots))},
                            {total(pack_, group.members, cost_of)}};
    const Ledger<Term> before = schedule.ledger;
    std::vector<Truth> fits;
    for (const KindId survivor : survivors_) {
      const Kind& boss = pack_.kinds[survivor];
      Ledger<Term> ledger = before;
      ledger.population.boss = {1, boss.peak};
      const auto taken = take_opportunity(ledger.purse, ledger.now, Time{phase_.cadence.min.value});
      const auto bought = purchase({ledger.now, ledger.population, taken.next}, tuning_, price);
      fits.push_back(all({taken.allowed, bought.allowed, keeps_every_max_alive(group, waiting, boss)}));
      schedule.ledger = bought.next; // the same beside any survivor, but for the boss
    }
    schedule.facts.push_back(any(fits));
  }

  [[nodiscard]] Truth keeps_every_max_alive(const Bought& group, Term waiting, const Kind& boss) const {
    const std::vector<MaxAlive>& rules = pack_.population.max_alive;
    const std::vector<std::size_t> counting_all = rules_counting_all(pack_, kinds_offered(pack_, phase_));
    std::vector<Truth> kept;
    for (std::size_t rule = 0; rule < rules.size(); ++rule) {
      const auto counted = [rule](const Kind& kind) { return std::ranges::count(kind.max_alive, rule); };
      const Term ahead = (std::ranges::binary_search(counting_all, rule) ? waiting : 0) + counted(boss);
      kept.push_back(keeps_max_alive<Term>(ahead, total(pack_, group.members, counted), rules[rule].most));
    }
    return all(kept);
  }

  void add_births(Schedule& schedule, const Bought& group, const std::map<KindId, Term>& born) const {
    const Term count = total(pack_, born, one);
    schedule.ledger.purse.bank.value =
        schedule.ledger.purse.bank.value + total(pack_, group.members, cost_of) - total(pack_, born, cost_of);
    schedule.last_birth = greatest(group.time, schedule.last_birth + stagger()) + (count - 1) * stagger();
    schedule.births = schedule.births + count;
    schedule.facts.push_back(count >= 1 && schedule.last_birth - group.time <= pack_.arrival.expiry.value);

    // Naming the results keeps the next step's formula as small as this one's.
    const auto name = [&](Term& term, const char* what) {
      const Term named = variable(group.prefix + what);
      schedule.facts.push_back(named == std::exchange(term, named));
    };
    name(schedule.ledger.now.value, "now");
    name(schedule.ledger.purse.next_opportunity.value, "next_opportunity");
    name(schedule.ledger.purse.bank.value, "bank");
    name(schedule.last_birth, "last_birth");
    name(schedule.births, "births");
  }

  const Pack& pack_;
  const StagePhase& phase_;
  const Profile& profile_;
  std::vector<Offer> offers_;
  Price<Int> cheapest_;
  Tuning<Term> tuning_;
  std::vector<KindId> survivors_;
  std::vector<Range<Yield>> edges_; ///< of the `yield_curve`
};

} // namespace

void prove_entry_burst_closely(Proof& proof, const Pack& pack, const StageModel& stage) {
  const EntryBurst& budget = stage.boss->entry_burst;
  const std::string name = name_of_burst(stage);
  const Unroller unroller(proof.prover(), pack, stage);
  Schedule schedule = unroller.entry();
  const Term deadline = schedule.ledger.now.value + budget.window.value;

  proof.require(name + ".entry.summary", all(schedule.facts), unroller.summary(schedule, 0));
  const auto refuted = [&](Truth formula) { return proof.prover().check(formula) == Answer::unsat; };

  // Each purchase gives a birth, so a schedule that overruns the budget does so within this many.
  constexpr Int longest_schedule = 200;
  for (Int purchases = 1; purchases <= budget.max_births + 1 && proof.holds(); ++purchases) {
    const std::string step = fmt::format("{}.{}-purchases", name, purchases);
    const std::vector<Truth> history = std::exchange(schedule.facts, {unroller.summary(schedule, purchases - 1)});
    unroller.add_purchase(schedule, purchases);
    proof.require(step + ".summary", all(schedule.facts), unroller.summary(schedule, purchases));

    // The last step alone is much the cheaper premise, so the whole history is used only where that is too weak.
    const Truth within_budget = schedule.births <= budget.max_births;
    Truth in_time = all(schedule.facts) && schedule.last_birth <= deadline;
    schedule.facts.insert(schedule.facts.end(), history.begin(), history.end());
    if (!refuted(in_time && !within_budget)) in_time = all(schedule.facts) && schedule.last_birth <= deadline;
    if (refuted(in_time) || purchases == longest_schedule) {
      return proof.require(step + "-do-not-fit", in_time, truth(false)); // and no longer schedule does
    }
    proof.require_possible(step, in_time);
    proof.require(step, in_time, within_budget);
  }
}

} // namespace muster::solver
