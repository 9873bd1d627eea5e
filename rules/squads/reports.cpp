// Reports: copies of sightings, passed within a squad and to its cooperating elites.
#include "squads.hpp"

#include "../spawning/roster.hpp"
#include "sight.hpp"

#include <algorithm>

namespace muster::rules {
namespace {

struct News {
  PlayerId player{};
  Sighting<Int> sighting;
  EnemyId holder{};
};

bool reports_back(const Turn& turn, const Enemy& elite) {
  const std::optional<Cooperation>& cooperate = role_of(turn, elite).cooperate;
  return cooperate && cooperate->reports_back;
}

void add_news(const Turn& turn, std::vector<News>& all, const Enemy& teller) {
  for (const Knowledge& known : teller.knows) {
    if (!remembered(known.latest, now(turn), turn.pack.squads.memory)) continue;
    auto news = std::ranges::lower_bound(all, known.player, std::less{}, &News::player);
    if (news == all.end() || news->player != known.player) news = all.insert(news, News{.player = known.player});
    const Int serial_before = news->sighting.serial;
    news->sighting = merge(news->sighting, known.latest);
    if (news->sighting.serial != serial_before || news->sighting.observer == number_of(teller.body.id)) {
      news->holder = teller.body.id;
    }
  }
}

/// For each player, by id, the latest sighting that any member remembers, or any guest who reports back.
std::vector<News> gather(Turn& turn, const Group& group) {
  std::vector<News> all;
  for (const EnemyId member : group.squad) add_news(turn, all, *find_enemy(turn.state, member));
  for (const EnemyId id : group.guests) {
    const Enemy& guest = *find_enemy(turn.state, id);
    if (reports_back(turn, guest)) add_news(turn, all, guest);
  }
  return all;
}

void tell(Turn& turn, const News& news, Enemy& listener) {
  const Knowledge* known = knowledge_of(listener, news.player);
  if (known != nullptr && known->latest.serial >= news.sighting.serial) return;
  // The event shows what the listener now holds, so that a trace cannot hide a fault in the merge.
  const Sighting<Int>& held = learn(turn, listener, news.sighting).latest;
  turn.events.emplace_back(event::Report{news.holder, listener.body.id, EnemyId{held.observer}, PlayerId{held.player},
                                         LifeId{held.life}, place_of(held), held.seen_at,
                                         held.force != 1 ? std::optional(held.force) : std::nullopt});
  if (!listener.ties.empty()) flag_news(turn, listener);
}

void pass_reports(Turn& turn, Group& group) {
  const std::size_t events_before = turn.events.size();
  for (const News& news : gather(turn, group)) {
    for (const EnemyId member : group.squad) tell(turn, news, *find_enemy(turn.state, member));
    for (const EnemyId guest : group.guests) tell(turn, news, *find_enemy(turn.state, guest));
  }
  group.has_news = false;
  if (turn.events.size() > events_before) group.next_report = now(turn) + turn.pack.squads.report;
}

} // namespace

void flag_news(Turn& turn, const Enemy& enemy) {
  group_of(turn.state, enemy.body.group).has_news = true;
  if (enemy.ties.empty() || !reports_back(turn, enemy)) return;
  for (const Tie& tie : enemy.ties) {
    if (Group* joined = find_group(turn.state, tie.group)) joined->has_news = true;
  }
}

void share_reports(Turn& turn) {
  for (Group& group : turn.state.groups) {
    if (group.has_news && is_time(turn, group.next_report)) pass_reports(turn, group);
  }
}

} // namespace muster::rules
