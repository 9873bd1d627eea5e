#include "reports.hpp"

#include "roster.hpp"
#include "sight.hpp"

#include <algorithm>

namespace muster::phases {
namespace {

struct News {
  PlayerId player{};
  Sighting<Int> sighting;
  EnemyId holder{};
};

/// For each player, by id, the latest sighting that any member remembers.
std::vector<News> gather(Turn& turn, const Group& group) {
  std::vector<News> all;
  for (const EnemyId member : group.squad) {
    for (const Knowledge& known : find_enemy(turn.state, member)->knows) {
      if (!remembered(known.latest, now(turn), turn.pack.squads.memory)) continue;
      auto news = std::ranges::lower_bound(all, known.player, std::less{}, &News::player);
      if (news == all.end() || news->player != known.player) news = all.insert(news, News{.player = known.player});
      const Int serial_before = news->sighting.serial;
      news->sighting = merge(news->sighting, known.latest);
      if (news->sighting.serial != serial_before || news->sighting.observer == number_of(member)) news->holder = member;
    }
  }
  return all;
}

Int serial_held(const Enemy& enemy, PlayerId player) {
  const auto known = std::ranges::find(enemy.knows, player, &Knowledge::player);
  return known != enemy.knows.end() ? known->latest.serial : 0;
}

void tell(Turn& turn, const News& news, Enemy& listener) {
  if (serial_held(listener, news.player) >= news.sighting.serial) return;
  // The event shows what the listener now holds, so that a trace cannot hide a fault in the merge.
  const Sighting<Int>& held = learn(turn, listener, news.sighting).latest;
  turn.events.emplace_back(event::Report{news.holder, listener.body.id, EnemyId{held.observer}, PlayerId{held.player},
                                         LifeId{held.life}, Position{held.x, held.y, held.z}, held.seen_at});
}

} // namespace

void share_reports(Turn& turn) {
  for (Group& group : turn.state.groups) {
    if (!group.has_news || now(turn) < group.next_report) continue;
    group.has_news = false;
    const std::size_t events_before = turn.events.size();
    for (const News& news : gather(turn, group)) {
      for (const EnemyId member : group.squad) tell(turn, news, *find_enemy(turn.state, member));
    }
    if (turn.events.size() > events_before) group.next_report = now(turn) + turn.pack.squads.report;
  }
}

} // namespace muster::phases
