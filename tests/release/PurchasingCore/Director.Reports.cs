using System.Collections.Generic;
using System.Linq;

namespace Muster.PurchasingCore
{
    // Sight, reports and attacks, without the parts that only squads read.
    sealed partial class Director
    {
        sealed class News
        {
            public Sighting Sighting;
            public long Holder;
        }

        // SEE-2
        string Observe(IReadOnlyList<Json> views)
        {
            if (views.Any(view => OptionalPosition(view["pos"])?.InBounds == false)) return "bad_position";
            foreach (Member enemy in state.Enemies) enemy.Sights.Clear();
            foreach (Json view in views)
            {
                Member enemy = state.Enemy(view["id"].Long);
                if (enemy == null) continue;
                enemy.Pos = OptionalPosition(view["pos"]) ?? enemy.Pos;
                foreach (long id in Ids(view["sees"]))
                {
                    Player player = state.Player(id);
                    if (player != null && player.Alive) See(enemy, player, Ids(view["clear_shot"]).Contains(id));
                    state.GroupOf(enemy).HasNews = true;
                }
            }
            return null;
        }

        static IEnumerable<long> Ids(Json list) => list.IsNull ? Enumerable.Empty<long>() : list.Items.Select(id => id.Long);

        void See(Member enemy, Player player, bool clearShot)
        {
            enemy.Sights[player.Id] = new Sight { Since = state.Now, ClearShot = clearShot };
            enemy.Latest[player.Id] = new Sighting
            {
                Serial = ++state.LastSighting,
                Observer = enemy.Id,
                Player = player.Id,
                Life = player.Life,
                Pos = player.Pos,
                Force = player.Force,
                SeenAt = state.Now,
            };
        }

        // SEE-4
        void LoseSightOfEndedLives(List<Player> old)
        {
            foreach (Player was in old.Where(player => player.Alive))
            {
                if (state.Living.Any(player => player.Id == was.Id && player.Life == was.Life)) continue;
                foreach (Member enemy in state.Enemies) enemy.Sights.Remove(was.Id);
            }
        }

        // REP-2
        void HoldReportRounds()
        {
            foreach (Group group in state.Groups.Where(each => each.HasNews && state.Now >= each.NextReport))
            {
                List<Member> squad = state.Enemies.FindAll(enemy => enemy.Group == group.Id);
                int earlierEvents = events.Count;
                foreach (News news in Gather(squad))
                {
                    foreach (Member listener in squad) Tell(listener, news);
                }
                group.HasNews = false;
                if (events.Count > earlierEvents) group.NextReport = state.Now + pack.ReportMs;
            }
        }

        // REP-3
        IEnumerable<News> Gather(List<Member> tellers)
        {
            var byPlayer = new SortedDictionary<long, News>();
            foreach (Member teller in tellers)
            {
                foreach (Sighting latest in teller.Latest.Values.Where(each => state.Now - each.SeenAt <= pack.MemoryMs))
                {
                    if (!byPlayer.TryGetValue(latest.Player, out News news) || latest.Serial > news.Sighting.Serial)
                    {
                        byPlayer[latest.Player] = new News { Sighting = latest, Holder = teller.Id };
                    }
                    else if (teller.Id == news.Sighting.Observer)
                    {
                        news.Holder = teller.Id;
                    }
                }
            }
            return byPlayer.Values;
        }

        // REP-4
        void Tell(Member listener, News news)
        {
            Sighting told = news.Sighting;
            if (listener.Latest.TryGetValue(told.Player, out Sighting known) && known.Serial >= told.Serial) return;
            listener.Latest[told.Player] = told;
            events.Add(new Json
            {
                { "type", "report" }, { "from", news.Holder }, { "to", listener.Id }, { "observer", told.Observer },
                { "player", told.Player }, { "life", told.Life }, { "pos", told.Pos.ToJson() }, { "seen_at", told.SeenAt },
                { "force", told.Force == 1 ? Json.Null : (Json)told.Force },
            });
        }

        // ATK-2
        string Attack(long id, long player)
        {
            Member enemy = state.Enemy(id);
            string denial = Denial(enemy, player);
            if (denial == null) enemy.CooledAt = state.Now + enemy.Kind.CooldownMs;
            string type = denial == null ? "attack_allowed" : "attack_denied";
            events.Add(new Json { { "type", type }, { "id", id }, { "player", player }, { "reason", denial } });
            return null;
        }

        // ATK-1, SEE-1
        string Denial(Member enemy, long player)
        {
            if (enemy == null) return "not_alive";
            if (state.Now < enemy.ReadyAt) return "arriving";
            if (!enemy.Sights.TryGetValue(player, out Sight sight) || state.Now - sight.Since > pack.SightMs) return "no_sight";
            if (!sight.ClearShot) return "no_clear_shot";
            return state.Now < enemy.CooledAt ? "cooldown" : null;
        }
    }
}
