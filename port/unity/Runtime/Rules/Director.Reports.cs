using System.Collections.Generic;

namespace Muster.Rules
{
    // Reports: copies of sightings, passed within a squad and to its guests.
    public sealed partial class Director
    {
        struct News
        {
            public long Player, Holder;
            public Sighting Sighting;
        }

        // One piece for each player, in order of id.
        readonly List<News> news = new List<News>(4);

        static bool ReportsBack(Enemy enemy) => enemy.Role.Cooperate != null && enemy.Role.Cooperate.ReportsBack;

        // REP-1
        void FlagNews(Enemy enemy)
        {
            enemy.Group.HasNews = true;
            if (!ReportsBack(enemy)) return;
            foreach (Tie tie in enemy.Ties)
            {
                Group joined = state.FindGroup(tie.Group);
                if (joined != null) joined.HasNews = true;
            }
        }

        // REP-2
        void ShareReports()
        {
            foreach (Group group in state.Groups)
            {
                if (!group.HasNews || !IsTime(group.NextReport)) continue;
                int before = events.Count;
                GatherNews(group);
                foreach (News piece in news)
                {
                    foreach (Enemy member in group.Squad) Tell(member, piece);
                    foreach (Enemy guest in group.Guests) Tell(guest, piece);
                }
                group.HasNews = false;
                if (events.Count > before) group.NextReport = state.Now + pack.ReportEvery;
            }
        }

        // REP-3
        void GatherNews(Group group)
        {
            news.Clear();
            foreach (Enemy member in group.Squad) AddNews(member);
            foreach (Enemy guest in group.Guests)
            {
                if (ReportsBack(guest)) AddNews(guest);
            }
        }

        void AddNews(Enemy teller)
        {
            int place = 0;
            foreach (Knowledge known in teller.Knows)
            {
                if (!IsRemembered(known)) continue;
                while (place < news.Count && news[place].Player < known.Id) place++;
                if (place == news.Count || news[place].Player != known.Id) news.Insert(place, new News { Player = known.Id });
                News piece = news[place];
                bool isNewer = known.Latest.Serial > piece.Sighting.Serial;
                if (!isNewer && piece.Sighting.Observer != teller.Id) continue;
                if (isNewer) piece.Sighting = known.Latest;
                piece.Holder = teller.Id;
                news[place] = piece;
            }
        }

        // REP-4
        void Tell(Enemy listener, News piece)
        {
            Sighting told = piece.Sighting;
            Knowledge known = Numbered.Find(listener.Knows, piece.Player);
            if (known != null && known.Latest.Serial >= told.Serial) return;
            Learn(listener, piece.Player, ref told);
            events.Add(new Report
            {
                From = piece.Holder,
                To = listener.Id,
                Observer = told.Observer,
                Player = piece.Player,
                Life = told.Life,
                Pos = told.Pos,
                SeenAt = told.SeenAt,
                Force = told.Force,
            });
            if (listener.Ties.Count > 0) FlagNews(listener);
        }
    }
}
