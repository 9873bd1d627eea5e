#include "describe.hpp"

#include "content/text.hpp"
#include "fields.hpp"
#include "rules/offer.hpp"
#include "rules/overloaded.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace muster::engine {
namespace {

using content::format_credits;
using content::format_seconds;
using content::printable;

std::string in_credits(Credits credits) {
  return format_credits(credits) + (credits == one_credit ? " credit" : " credits");
}

std::string in_words(auto reason) {
  std::string words(name_of(reason));
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::set<AreaId> areas_of(const input::Party& party) {
  std::set<AreaId> areas;
  for (const Player& player : party.players) {
    if (player.alive && player.area) areas.insert(*player.area);
  }
  return areas;
}

std::string party_in_words(const input::Party& party) {
  const auto living = std::ranges::count(party.players, true, &Player::alive);
  const std::set<AreaId> areas = areas_of(party);
  if (living == 0) return "no player is alive";
  std::string text = party.players.size() == 1
                         ? "1 player is alive"
                         : fmt::format("{} of {} players are alive", living, party.players.size());
  if (areas.empty()) text += ", out of reach";
  if (areas.size() > 1) text += fmt::format(", in {} areas", areas.size());
  return text;
}

std::vector<KindCount> count_by_kind(const std::vector<event::Member>& members) {
  std::vector<KindCount> counts;
  for (const event::Member& member : members) {
    auto counted = std::ranges::find(counts, member.kind, &KindCount::kind);
    if (counted == counts.end()) counted = counts.insert(counted, {member.kind, 0});
    ++counted->count;
  }
  return counts;
}

std::string director_in_words(const Pack& pack, DirectorId id, ProfileId profile) {
  if (id == lead_director) return "the director";
  const std::optional<std::size_t> encounter = encounter_of(id);
  return fmt::format("{} {}", encounter && encounter_director(*encounter) == id ? "encounter" : "side director",
                     printable(pack.profiles[profile].name));
}

std::string purchase_in_words(const Pack& pack, const event::Purchased& purchased) {
  Credits cost;
  for (const event::Member& member : purchased.members) cost += pack.kinds[member.kind].cost;
  return fmt::format("{} buys {} for {}", director_in_words(pack, purchased.director, purchased.profile),
                     members_in_words(pack, count_by_kind(purchased.members)), in_credits(cost));
}

std::string in_metres(Position pos) {
  return fmt::format("({}, {}, {})", content::format_thousandths(pos.x), content::format_thousandths(pos.y),
                     content::format_thousandths(pos.z));
}

std::string skip_in_words(const Pack& pack, const event::Skipped& skipped) {
  const std::string subject =
      skipped.director == lead_director ? "an opportunity" : director_in_words(pack, skipped.director, skipped.profile);
  if (!skipped.choice && skipped.reason == SkipReason::no_room) return subject + " leaves the room to a waiting cue";
  if (!skipped.choice) return fmt::format("{} buys nothing: {}", subject, in_words(skipped.reason));
  return fmt::format("{} {} buy {}: {}", subject, skipped.reason == SkipReason::too_cheap ? "will not" : "cannot",
                     printable(name_of_choice(pack, pack.profiles[skipped.profile], *skipped.choice)),
                     in_words(skipped.reason));
}

std::optional<EnemyId> departed_enemy(const Event& event) {
  if (const auto* died = std::get_if<event::Died>(&event)) return died->id;
  if (const auto* removed = std::get_if<event::Removed>(&event)) return removed->id;
  if (const auto* cancelled = std::get_if<event::Cancelled>(&event)) return cancelled->id;
  return std::nullopt;
}

} // namespace

std::string members_in_words(const Pack& pack, const std::vector<KindCount>& counts) {
  std::string list;
  for (const KindCount& counted : counts) {
    list += fmt::format("{}{} {}", list.empty() ? "" : ", ", counted.count, printable(pack.kinds[counted.kind].name));
  }
  return list;
}

std::vector<std::string> Describer::describe(const Line& line) {
  std::vector<std::string> sentences;
  const auto say = [&sentences](std::string sentence) {
    if (!sentence.empty()) sentences.push_back(std::move(sentence));
  };
  const auto remember = [this](const std::vector<event::Member>& members) {
    for (const event::Member& member : members) kinds_[member.id] = member.kind;
  };
  if (!was_ignored(line)) say(sentence_for(line.in));
  for (const Event& event : line.out) {
    if (const auto* born = std::get_if<event::Born>(&event)) kinds_[born->id] = born->kind;
    if (const auto* purchased = std::get_if<event::Purchased>(&event)) remember(purchased->members);
    if (const auto* cued = std::get_if<event::Cued>(&event)) remember(cued->members);
    if (const auto* summoned = std::get_if<event::Summoned>(&event)) remember(summoned->members);
    say(sentence_for(event, line));
    if (const std::optional<EnemyId> gone = departed_enemy(event)) kinds_.erase(*gone);
  }
  return sentences;
}

std::string Describer::name(EnemyId id) const {
  const auto known = kinds_.find(id);
  return fmt::format("{} #{}", known != kinds_.end() ? printable(pack_->kinds[known->second].name) : "enemy",
                     number_of(id));
}

std::string Describer::sentence_for(const Input& input) {
  const Overloaded describe{
      [&](const input::Party& party) {
        split_ = areas_of(party).size() > 1;
        const std::string before = std::exchange(party_, party_in_words(party));
        return party_ != before ? party_ : "";
      },
      [](const input::StartStage& start) {
        return fmt::format("stage {} begins: {}", start.number, printable(start.stage));
      },
      [](const input::PlacementFailed&) -> std::string {
        return "the host finds no place, and the member goes to the back";
      },
      [](const input::BossEntered&) -> std::string { return "the boss enters"; },
      [](const input::BossPhase& change) { return "the boss begins its phase " + printable(change.phase); },
      [](const input::Reset&) -> std::string { return "the run is reset"; },
      [&](const input::Observe& observe) {
        squads_ = true;
        const auto seeing =
            std::ranges::count_if(observe.enemies, [](const input::View& view) { return !view.sees.empty(); });
        return seeing == 0
                   ? ""
                   : fmt::format("{} a player", seeing == 1 ? "1 enemy sees" : fmt::format("{} enemies see", seeing));
      },
      [](const input::Order& order) { return "the host orders: " + in_words(order.order); },
      [](const input::Stance& stance) { return "the host sets the stance: " + in_words(stance.stance); },
      [](const auto&) { return std::string(); },
  };
  return std::visit(describe, input.action);
}

std::string Describer::sentence_for(const event::Intends& intends) const {
  const Intent& intent = intends.intent;
  std::string text = fmt::format("{} intends to {}", name(intends.id), in_words(intent.goal));
  if (intent.ally) text += " " + name(*intent.ally);
  if (intent.player) text += fmt::format(", for player {},", number_of(*intent.player));
  text += " at " + in_metres(intent.pos);
  return intent.until ? fmt::format("{} until {} s", text, format_seconds(*intent.until)) : text;
}

std::string Describer::sentence_for(const Event& event, const Line& line) {
  const Overloaded describe{
      [&](const event::ProfileStarted& started) {
        if (!started.profile) return std::string("no profile is active");
        return fmt::format("profile {} starts with {}", printable(pack_->profiles[*started.profile].name),
                           in_credits(line.totals.bank));
      },
      [&](const event::Purchased& purchased) {
        return purchase_in_words(*pack_, purchased) +
               (split_ ? fmt::format(", for area {}", number_of(purchased.area)) : "");
      },
      [&](const event::Skipped& skipped) { return skip_in_words(*pack_, skipped); },
      [](const event::PlacementRequested&) { return std::string(); },
      [](const event::PlacementRefused& refused) {
        return fmt::format("the host's position is refused: {}", in_words(refused.reason));
      },
      [&](const event::Born& born) {
        return fmt::format("{} is born{}", name(born.id), born.source == BirthSource::descendant ? " from it" : "");
      },
      [&](const event::Cancelled& cancelled) {
        return fmt::format("{} is cancelled ({}), with a refund of {}", name(cancelled.id), in_words(cancelled.reason),
                           format_credits(cancelled.refund));
      },
      [&](const event::Died& died) { return fmt::format("{} is killed", name(died.id)); },
      [&](const event::Removed& removed) {
        return fmt::format("{} is removed ({})", name(removed.id), in_words(removed.reason));
      },
      [&](const event::Report& report) {
        return fmt::format("{} tells {} where player {} was at {} s", name(report.from), name(report.to),
                           number_of(report.player), format_seconds(report.seen_at));
      },
      [&](const event::AttackAllowed& attack) {
        return fmt::format("{} attacks player {}", name(attack.id), number_of(attack.player));
      },
      [&](const event::AttackDenied& attack) {
        return fmt::format("{} may not attack player {}: {}", name(attack.id), number_of(attack.player),
                           in_words(attack.reason));
      },
      [&](const event::Ignored& ignored) {
        return fmt::format("`{}` is ignored: {}", input_types[line.in.action.index()], in_words(ignored.reason));
      },
      [&](const event::Assigned& assigned) {
        if (!squads_) return std::string();
        return fmt::format("squad {} is to {} {}", number_of(assigned.group), in_words(assigned.assignment.objective),
                           in_metres(assigned.assignment.region));
      },
      [&](const event::Joined& joined) {
        return fmt::format("{} joins squad {}", name(joined.id), number_of(joined.group));
      },
      [&](const event::Left& left) {
        return fmt::format("{} leaves squad {}: {}", name(left.id), number_of(left.group), in_words(left.reason));
      },
      [&](const event::Intends& intends) { return squads_ ? sentence_for(intends) : ""; },
      [&](const event::SupportStarted& link) { return fmt::format("{} supports {}", name(link.id), name(link.ally)); },
      [&](const event::SupportEnded& link) {
        return fmt::format("{} no longer supports {}", name(link.id), name(link.ally));
      },
      [&](const event::MeterChanged& changed) {
        return fmt::format("meter {} is now {}", printable(pack_->meters[changed.meter].name), changed.value);
      },
      [&](const event::CueFired& fired) { return fmt::format("cue {} fires", printable(pack_->cues[fired.cue].name)); },
      [&](const event::Cued& cued) {
        return fmt::format("cue {} sends {}", printable(pack_->cues[cued.cue].name),
                           members_in_words(*pack_, count_by_kind(cued.members)));
      },
      [](const event::SquadChanged& changed) {
        return fmt::format("squad {} is {}", number_of(changed.group), in_words(changed.state));
      },
      [&](const event::DirectorStarted& started) {
        return fmt::format("{} starts with {}", director_in_words(*pack_, started.director, started.profile),
                           in_credits(pack_->profiles[started.profile].start_credits));
      },
      [&](const event::DirectorStopped& stopped) {
        return director_in_words(*pack_, stopped.director, stopped.profile) + " stops";
      },
      [&](const event::Summoned& summoned) {
        return fmt::format("{} summons {}", name(summoned.id),
                           members_in_words(*pack_, count_by_kind(summoned.members)));
      },
      [&](const event::SummonDenied& denied) {
        return fmt::format("{} may not summon {}: {}", name(denied.id),
                           printable(pack_->templates[denied.premade].name), in_words(denied.reason));
      },
  };
  return std::visit(describe, event);
}

} // namespace muster::engine
