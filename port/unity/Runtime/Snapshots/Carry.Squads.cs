using System.Collections.Generic;
using System.Linq;

namespace Muster.Rules
{
    // Squads: their anchors, command, routes, ties and support. What an enemy knows is never touched.
    sealed partial class Carry
    {
        void CarrySquads()
        {
            var arriving = new HashSet<Group>(state.Queue.Select(member => member.Group));
            var standing = new HashSet<Group>(state.Enemies.Select(enemy => enemy.Group));
            state.Groups.RemoveAll(group => !arriving.Contains(group) && !standing.Contains(group));
            foreach (Enemy enemy in state.Enemies)
            {
                // As at a death, the links of a despawned enemy end without a report of their own.
                enemy.Supports.RemoveAll(ally => state.FindEnemy(ally.Id) == null);
                enemy.SupportedBy.RemoveAll(helper => state.FindEnemy(helper.Id) == null);
            }
            foreach (Group group in state.Groups)
            {
                CarryAnchor(group, arriving.Contains(group));
                if (!group.HasManoeuvre || (pack.Command != null && (group.Cue?.Row.Objective ?? Objective.Press) == Objective.Press)) continue;
                group.HasManoeuvre = false;
                Report(ChangeSort.CommandEnded, group.Id, "", 0, 0, $"group {group.Id} is no longer under command");
            }
            foreach (Enemy enemy in state.Enemies)
            {
                CarryRoute(enemy);
                CarryTies(enemy);
                CarrySupport(enemy);
            }
            state.SquadsDue = 0;
        }

        static string PlaceOf(string anchor) => anchor == "" ? "the ring" : $"anchor `{anchor}`";

        // A group that still arrives, or is a cue's, takes the anchor that the new pack would give it.
        void CarryAnchor(Group group, bool isArriving)
        {
            string before = group.Anchor == null ? "" : legend.Anchors.Find(row => row.Index == group.Anchor.Index).Name;
            RequireLegend(before != null);
            group.Anchor = Row.Find(pack.Anchors, before);
            Profile buyer = isArriving && !group.Summoned ? state.FindPurse(group.Director)?.Profile : null;
            if (group.Cue == null && buyer == null) return;
            group.Anchor = group.Cue != null ? group.Cue.Row.Trigger.Anchor : buyer.Anchor;
            string after = Legend.NameOf(group.Anchor);
            if (before == after) return;
            Report(ChangeSort.AnchorChanged, group.Id, after, 0, 0, $"group {group.Id} goes from {PlaceOf(before)} to {PlaceOf(after)}");
            if (isArriving && state.Queue[0].Group == group) VoidRequest("its anchor has changed");
        }

        void CarryRoute(Enemy enemy)
        {
            if (enemy.PatrolPoint < (enemy.Group.Cue?.Row.Route?.Length ?? 0) || (enemy.PatrolPoint == 0 && !enemy.PausedUntil.HasValue)) return;
            Report(ChangeSort.PatrolRestarted, enemy.Id, enemy.Kind.Name, enemy.PatrolPoint, 0,
                $"enemy {enemy.Id} loses its place on a route that is shorter, or gone");
            enemy.PatrolPoint = 0;
            enemy.PausedUntil = null;
        }

        void CarryTies(Enemy enemy)
        {
            long partners = enemy.Kind.IsElite ? enemy.Role.Cooperate?.Partners ?? 0 : 0;
            for (; enemy.Ties.Count > partners; enemy.Ties.RemoveAt(enemy.Ties.Count - 1))
            {
                long joined = enemy.Ties.Last().Group;
                Report(ChangeSort.TieEnded, enemy.Id, enemy.Kind.Name, joined, 0, $"enemy {enemy.Id} leaves group {joined}: it now joins fewer squads, or none");
            }
        }

        // A link goes on if the new pack allows it, beside those of the two enemies that started before it.
        void CarrySupport(Enemy supporter)
        {
            Role role = supporter.Role;
            long targets = 0;
            KeepWhere(supporter.Supports, ally =>
            {
                int stacked = ally.SupportedBy.TakeWhile(helper => helper != supporter).Count(helper => helper.Role == role);
                if (role.Stance == Stance.Support && Director.CanSupport(role, ally) && targets < role.Targets && stacked < role.Stacks)
                {
                    targets++;
                    return true;
                }
                ally.SupportedBy.Remove(supporter);
                Report(ChangeSort.SupportEnded, supporter.Id, supporter.Kind.Name, ally.Id, 0,
                    $"enemy {supporter.Id} stops supporting enemy {ally.Id}: its role no longer allows it");
                return false;
            });
        }
    }
}
