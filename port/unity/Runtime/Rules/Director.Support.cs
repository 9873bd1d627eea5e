using System;

namespace Muster.Rules
{
    // Support: who helps whom. What the help does is up to the game.
    public sealed partial class Director
    {
        // SUP-1
        internal static bool CanSupport(Role role, Enemy ally)
        {
            if (role.Allies == null) return ally.Role.Stance != Stance.Support;
            foreach (int label in role.Allies)
            {
                if (ally.Kind.Has(label)) return true;
            }
            return false;
        }

        // SUP-2
        void GiveSupport()
        {
            foreach (Enemy supporter in state.Enemies)
            {
                if (supporter.Role.Stance != Stance.Support || !IsTime(supporter.ReadyAt)) continue;
                EndLinks(supporter);
                StartLinks(supporter);
            }
        }

        void EndLinks(Enemy supporter)
        {
            for (int place = 0; place < supporter.Supports.Count; place++)
            {
                Enemy ally = supporter.Supports[place];
                if (Geometry.Within(supporter.Pos, ally.Pos, supporter.Role.SupportRange) && !supporter.UnseenAllies.Contains(ally.Id)) continue;
                supporter.Supports.RemoveAt(place--);
                ally.SupportedBy.Remove(supporter);
                events.Add(new SupportEnded { Id = supporter.Id, Ally = ally.Id });
            }
        }

        void StartLinks(Enemy supporter)
        {
            while (supporter.Supports.Count < supporter.Role.Targets)
            {
                Enemy ally = Nearest(supporter, supporter.Role.SupportRange, WantsHelp);
                if (ally == null) return;
                supporter.Supports.Add(ally);
                ally.SupportedBy.Add(supporter);
                events.Add(new SupportStarted { Id = supporter.Id, Ally = ally.Id });
            }
        }

        static readonly Func<Enemy, Enemy, bool> WantsHelp = (ally, supporter) =>
        {
            if (!CanSupport(supporter.Role, ally) || supporter.UnseenAllies.Contains(ally.Id)) return false;
            long stacked = 0;
            foreach (Enemy helper in ally.SupportedBy)
            {
                if (helper == supporter) return false;
                if (helper.Role == supporter.Role) stacked++;
            }
            return stacked < supporter.Role.Stacks;
        };

        // SUP-3. By now every tie is to an open group (COO-2).
        Enemy WardOf(Enemy supporter)
        {
            foreach (Enemy ally in supporter.Supports)
            {
                if (CanEscort(supporter, ally)) return ally;
            }
            Enemy ward = NearerWard(supporter, supporter.Group, null);
            foreach (Tie tie in supporter.Ties) ward = NearerWard(supporter, state.FindGroup(tie.Group), ward);
            return ward;
        }

        static bool CanEscort(Enemy supporter, Enemy ally) =>
            ally.Role.Stance != Stance.Support && CanSupport(supporter.Role, ally) && CanReach(supporter, ally);

        static Enemy NearerWard(Enemy supporter, Group group, Enemy best)
        {
            foreach (Enemy ally in group.Squad)
            {
                if (!CanEscort(supporter, ally)) continue;
                long nearer = best == null ? 1 : Geometry.Dist2(best.Pos, supporter.Pos) - Geometry.Dist2(ally.Pos, supporter.Pos);
                if (nearer > 0 || (nearer == 0 && ally.Id < best.Id)) best = ally;
            }
            return best;
        }
    }
}
