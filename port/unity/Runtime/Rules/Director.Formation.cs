using System;

namespace Muster.Rules
{
    // What a squad's state asks of one member. `rank` is the member's place in the squad.
    public sealed partial class Director
    {
        // CMD-7. A squad that is not under command has no formation.
        static Position PlaceInFormation(Group group, Position centre, long rank)
        {
            if (!group.HasManoeuvre) return centre;
            long size = group.Squad.Count, spacing = group.Manoeuvre.Spacing;
            long columns = Numbers.SquareRoot(size - 1) + 1, rows = (size + columns - 1) / columns;
            return Geometry.Clamp(centre.X + Offset(rank % columns, columns, spacing), centre.Y, centre.Z + Offset(rank / columns, rows, spacing));
        }

        static long Offset(long place, long count, long spacing) => (2 * place - count + 1) * spacing / 2;

        /// <summary>False if the squad's state leaves the member to follow its own role (CMD-8).</summary>
        bool ObeyCommand(Enemy enemy, int rank, Knowledge target)
        {
            Group group = enemy.Group;
            if (!group.HasManoeuvre) return false;
            switch (group.Manoeuvre.State)
            {
                case SquadState.Engaging:
                    if (group.Manoeuvre.Posture != Posture.HoldPosition || state.Now < group.Manoeuvre.ForcedUntil) return false;
                    Stand(enemy, target);
                    break;
                case SquadState.Idle: Stand(enemy, target); break;
                case SquadState.Retreating: TakePost(Goal.Withdraw, group, rank); break;
                case SquadState.SettingTrap: TakePost(Goal.Ambush, group, rank); break;
                case SquadState.Baiting: Bait(group, rank, target); break;
                default: TakePost(Goal.March, group, rank); break;
            }
            return true;
        }

        void TakePost(Goal goal, Group group, int rank) => Intend(goal, PlaceInFormation(group, group.Manoeuvre.Pos, rank));

        // The bait shows itself, and then leads the way back to the rest.
        void Bait(Group group, int rank, Knowledge target)
        {
            if (rank >= Math.Max(Numbers.Scale(group.Squad.Count, pack.Command.BaitShare), 1))
            {
                TakePost(Goal.Ambush, group, rank);
            }
            else if (InSight(target))
            {
                TakePost(Goal.Withdraw, group, rank);
                intent.Player = target.Id;
            }
            else
            {
                Intend(Goal.March, group.Manoeuvre.Contact);
            }
        }
    }
}
