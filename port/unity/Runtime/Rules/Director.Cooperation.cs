namespace Muster.Rules
{
    // Roaming elites: joining a nearby squad, and leaving it.
    public sealed partial class Director
    {
        static bool CanReach(Enemy one, Enemy other) => !one.Island.HasValue || !other.Island.HasValue || one.Island.Value == other.Island.Value;

        // COO-1
        static bool IsUseful(Enemy member, Enemy elite) =>
            !member.Kind.IsElite && (elite.Role.Stance != Stance.Support || CanSupport(elite.Role, member));

        void Cooperate()
        {
            foreach (Enemy elite in state.Enemies)
            {
                if (!elite.Kind.IsElite || elite.Role.Cooperate == null) continue;
                LeaveSquads(elite);
                JoinSquads(elite);
            }
        }

        // COO-2
        void LeaveSquads(Enemy elite)
        {
            for (int place = 0; place < elite.Ties.Count; place++)
            {
                Tie tie = elite.Ties[place];
                Group joined = state.FindGroup(tie.Group);
                PartingReason? reason = joined == null ? PartingReason.PackGone : ReasonToPart(elite, joined, tie.Since);
                if (!reason.HasValue) continue;
                joined?.Guests.Remove(elite);
                elite.Ties.RemoveAt(place--);
                events.Add(new Left { Id = elite.Id, Group = tie.Group, Reason = reason.Value });
            }
        }

        PartingReason? ReasonToPart(Enemy elite, Group joined, long since)
        {
            bool anyUseful = false, anyInReach = false;
            foreach (Enemy member in joined.Squad)
            {
                if (!IsUseful(member, elite)) continue;
                anyUseful = true;
                if (!CanReach(elite, member)) continue;
                anyInReach = true;
                if (Geometry.Within(elite.Pos, member.Pos, elite.Role.Cooperate.Leave)) return null;
            }
            if (!anyUseful) return PartingReason.PackGone;
            if (!IsTime(since + elite.Role.Cooperate.Dwell)) return null;
            return anyInReach ? PartingReason.TooFar : PartingReason.Unreachable;
        }

        // COO-3
        void JoinSquads(Enemy elite)
        {
            while (elite.Ties.Count < elite.Role.Cooperate.Partners)
            {
                Group joined = Nearest(elite, elite.Role.Cooperate.Join, Invites)?.Group;
                if (joined == null) return;
                elite.Ties.Add(new Tie { Group = joined.Id, Since = state.Now });
                Numbered.Insert(joined.Guests, elite);
                joined.HasNews = true;
                events.Add(new Joined { Id = elite.Id, Group = joined.Id });
            }
        }

        // A delegate that is made once, since making one allocates.
        static readonly System.Func<Enemy, Enemy, bool> Invites = (member, elite) =>
            member.Group != elite.Group && IsUseful(member, elite) && CanReach(elite, member) && !member.Group.Guests.Contains(elite);

        /// <summary>The nearest other enemy within the radius that passes the test, the lowest id on a tie, or null.</summary>
        Enemy Nearest(Enemy to, long radius, System.Func<Enemy, Enemy, bool> test)
        {
            Enemy best = null;
            long bound = radius * radius + 1;
            foreach (Enemy other in state.Enemies)
            {
                long distance = Geometry.Dist2(other.Pos, to.Pos);
                if (distance >= bound || other == to || !test(other, to)) continue;
                best = other;
                bound = distance;
            }
            return best;
        }
    }
}
