// Purchases and banks, as far as events alone can judge them.
#include "events.hpp"

#include "content/text.hpp"
#include "engine/trace/clears.hpp"

#include <fmt/format.h>

#include <utility>

namespace muster::audit {
namespace {

using content::format_credits;
using content::format_seconds;

double millionths(Credits credits) { return static_cast<double>(credits.value); }

std::string credits_text(double amount) {
  return format_credits({std::llround(std::min(amount, millionths(limits::credits)) / 1000) * 1000});
}

std::optional<std::pair<KindId, KindId>> first_excluded_pair(const Pack& pack, const std::vector<KindId>& kinds) {
  std::vector<KindId> earlier;
  for (const KindId kind : kinds) {
    for (const KindId other : earlier) {
      if (properties::excluded_pair(pack, other, kind)) return std::pair{other, kind};
    }
    if (std::ranges::count(earlier, kind) == 0) earlier.push_back(kind);
  }
  return std::nullopt;
}

bool is_a_choice(const Profile& profile, Choice choice) {
  if (choice.index >= properties::choices_in(profile, choice.mode)) return false;
  return !choice.promotion ||
         (choice.mode == Mode::single && *choice.promotion < profile.pool[choice.index].promotions.size());
}

} // namespace

void EventJudge::start(DirectorId id, std::optional<ProfileId> profile) {
  const bool at_entry = fight_ && fight_->at == known_.now;
  buyers_[id] = {.profile = profile,
                 .waits_from = known_.now,
                 .blame = at_entry ? Guarantee::boss_no_burst : Guarantee::no_catch_up,
                 .most_held = profile ? millionths(pack().profiles[*profile].start_credits) : 0,
                 .counted_at = known_.now};
}

EventJudge::Buyer& EventJudge::buyer_for(DirectorId id, std::optional<ProfileId> named) {
  Buyer& buyer = buyers_[id];
  if (named && named != buyer.profile) buyer.profile.reset(); // the log has left out a start
  return buyer;
}

/// Returns by how much the game's sum may be above ours. Unless the log says which profile runs, any may, and any may
/// just have started.
double EventJudge::earn(Buyer& buyer) const {
  double rate = 0;
  double ceiling = 0;
  for (const ProfileId id : buyer.profile ? std::vector{*buyer.profile} : pack().profiles.ids()) {
    const Profile& profile = pack().profiles[id];
    rate = std::max(rate, highest_rate(known_, profile));
    ceiling = std::max(ceiling, millionths(profile.ceiling));
    if (!buyer.profile) buyer.most_held = std::max(buyer.most_held, millionths(profile.start_credits));
  }
  const Millis passed = known_.now - std::exchange(buyer.counted_at, known_.now);
  buyer.most_held = std::min(buyer.most_held + rate * static_cast<double>(passed.value), ceiling);
  constexpr double rounding = 1e-9;
  return rate * static_cast<double>(known_.leeway.time.value) + ceiling * rounding;
}

void EventJudge::judge_wait(Buyer& buyer, const std::vector<Form>& forms) {
  Millis shortest = limits::run_time;
  for (const Form& form : forms) shortest = std::min(shortest, shortest_wait(form));
  const Millis wait = std::min(std::exchange(buyer.wait, shortest), shortest);
  const Guarantee blame = std::exchange(buyer.blame, Guarantee::no_catch_up);
  const std::optional<Millis> from = std::exchange(buyer.waits_from, known_.now);
  if (!from || known_.now + known_.leeway.time >= *from + wait) return;
  breach(blame, needs::time | needs::directors,
         fmt::format("an opportunity comes at {} s, but none is due before {} s", format_seconds(known_.now),
                     format_seconds(*from + wait)));
}

std::vector<Way> EventJudge::judge_group(const std::vector<Form>& forms, const event::Purchased& purchased) {
  std::vector<KindId> kinds;
  for (const event::Member& member : purchased.members) kinds.push_back(member.kind);
  const std::optional<Mode> mode = lacks("mode") ? std::nullopt : std::optional(purchased.choice.mode);
  std::vector<Way> ways = ways_to_buy(known_, forms, kinds, mode);

  const bool is_procedural =
      mode ? mode == Mode::procedural
           : std::ranges::all_of(ways, [](const Way& way) { return way.choice.mode == Mode::procedural; });
  if (const auto pair = is_procedural ? first_excluded_pair(pack(), kinds) : std::nullopt) {
    breach(Guarantee::hard_exclusions, needs::nothing,
           fmt::format("a {}group of {} holds the excluded pair {} and {}", mode ? "procedural " : "", kinds.size(),
                       content::ticked(pack().kinds[pair->first].name),
                       content::ticked(pack().kinds[pair->second].name)));
  } else if (ways.empty()) {
    breach(Guarantee::no_adaptation, needs::directors,
           fmt::format("a group of {} is bought that nothing on offer can make", kinds.size()));
  } else if (std::ranges::none_of(ways, &Way::is_on_time)) {
    breach(Guarantee::no_adaptation, needs::time | needs::directors,
           fmt::format("a group of {} is bought at {} s, when it is not on offer", kinds.size(),
                       format_seconds(known_.now)));
  }
  return ways;
}

/// The members are pending already.
void EventJudge::judge_room(const std::vector<Form>& forms, const std::vector<event::Member>& members) {
  const Population& population = pack().population;
  Int limit = 0;
  for (const Form& form : forms) limit = std::max(limit, form.terms.limit);
  limit = std::min(limit, population.hard_cap - boss_reserve(pack(), known_.stage));
  roster_.require({.in_slots = true}, limit, number_, [&](Int slots) {
    return fmt::format("a purchase brings the living and pending enemies to {} slots, where its limit is {}", slots,
                       limit);
  });
  for (const MaxAlive& rule : population.max_alive) {
    const auto counts = [&](const event::Member& one) {
      return properties::carries_label(pack(), one.kind, rule.label);
    };
    if (std::ranges::none_of(members, counts)) continue;
    roster_.require({rule.label}, rule.most, number_, [&](Int count) {
      return fmt::format("a purchase brings {} to {} living and pending, where `max_alive` is {}",
                         content::ticked(pack().labels[rule.label].name), count, rule.most);
    });
  }
}

void EventJudge::judge_purchase(event::Purchased& purchased) {
  const std::optional<ProfileId> named = lacks("profile") ? std::nullopt : std::optional(purchased.profile);
  Buyer& buyer = buyer_for(purchased.director, named);
  // A purchase that names neither its profile nor its director may be a side director's.
  const bool may_be_anothers = buyers_.size() > 1 && purchased.director == lead_director;
  std::vector<Form> forms = possible_forms(known_, named || may_be_anothers ? named : buyer.profile);
  const std::vector<Way> ways = judge_group(forms, purchased);
  if (!ways.empty()) forms.clear();
  for (const Way& way : ways) forms.push_back(way.form);
  judge_wait(buyer, forms);
  buyer.has_skipped = false;

  double cost = 0;
  for (const event::Member& member : purchased.members) cost += millionths(pack().kinds[member.kind].cost);
  if (const double slack = earn(buyer); cost > buyer.most_held + slack) {
    breach(Guarantee::bank_ceiling, needs::time | needs::directors,
           fmt::format("a group that costs {} credits is bought from a bank of at most {}", credits_text(cost),
                       credits_text(buyer.most_held)));
  }
  const bool has_anchor = std::ranges::any_of(forms, [](const Form& form) { return form.level->anchor.has_value(); });
  enqueue(purchased.members, purchased.group,
          {.source = BirthSource::purchase, .director = purchased.director, .may_have_anchor = has_anchor});
  judge_room(forms, purchased.members);

  purchased.profile = named.value_or(buyer.profile.value_or(forms.front().id));
  const auto is_the_first = [&](const Way& way) {
    return way.form.id == purchased.profile && way.choice == ways[0].choice;
  };
  if (!lacks("choice") && !lacks("mode") && is_a_choice(pack().profiles[purchased.profile], purchased.choice)) return;
  const bool is_implied = !ways.empty() && std::ranges::all_of(ways, is_the_first);
  purchased.choice = is_implied ? ways[0].choice : Choice{.index = engine::unknown_choice};
}

void EventJudge::judge_skip(event::Skipped& skipped) {
  const std::optional<ProfileId> named = lacks("profile") ? std::nullopt : std::optional(skipped.profile);
  Buyer& buyer = buyer_for(skipped.director, named);
  judge_wait(buyer, possible_forms(known_, named ? named : buyer.profile));
  buyer.has_skipped = true;
  skipped.profile = named.value_or(buyer.profile.value_or(ProfileId{}));
  if (skipped.choice && (lacks("choice") || !is_a_choice(pack().profiles[skipped.profile], *skipped.choice)))
    skipped.choice.reset();
}

void EventJudge::judge_bank(DirectorId id, Credits bank) {
  Buyer& buyer = buyers_[id];
  const double slack = earn(buyer);
  if (millionths(bank) < -slack) {
    breach(Guarantee::bank_ceiling, needs::nothing, fmt::format("a bank holds {} credits", format_credits(bank)));
  } else if (millionths(bank) > buyer.most_held + slack) {
    breach(engine::has_event<event::Died>(logged_->line) ? Guarantee::no_kill_refund : Guarantee::bank_ceiling,
           needs::time | needs::directors | needs::purchases,
           fmt::format("a bank holds {} credits where its start, income, purchases and refunds come to at most {}",
                       format_credits(bank), credits_text(buyer.most_held)));
  }
  double held = millionths(bank);
  for (const auto& [member_id, member] : roster_.pending()) {
    if (member.source == BirthSource::purchase && member.director == id)
      held += millionths(pack().kinds[member.kind].cost);
  }
  // A bank above our sum but within the leeway is not taken over, so that small gains add up to a breach.
  buyer.most_held = millionths(bank) > buyer.most_held + slack ? held : std::min(buyer.most_held, held + slack);
}

} // namespace muster::audit
