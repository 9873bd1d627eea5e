using System;

namespace Muster.Rules
{
    // The last part of an advance, and each squad's assignment.
    public sealed partial class Director
    {
        // SQD-1
        void RunSquads()
        {
            state.SquadsDue = Numbers.EndOfTime;
            int before = events.Count;
            ShareReports();
            Cooperate();
            GiveSupport();
            AssignSquads();
            CommandSquads();
            FormIntents();

            // What one part changed, an earlier part may act on next time.
            if (events.Count > before || pack.Command != null) WakeSquads();
        }

        /// <summary>Something has changed that the squads may act on.</summary>
        void WakeSquads() => state.SquadsDue = 0;

        void WakeSquadsAt(long time) => state.SquadsDue = Math.Min(state.SquadsDue, time);

        /// <summary>Whether that time has come. If not, the squads will look again when it does.</summary>
        bool IsTime(long time)
        {
            if (state.Now >= time) return true;
            WakeSquadsAt(time);
            return false;
        }

        // ASG-1
        void AssignSquads()
        {
            foreach (Group group in state.Groups)
            {
                if (group.Squad.Count == 0 || !IsTime(group.NextRefresh)) continue;
                group.NextRefresh = state.Now + pack.RefreshEvery;
                WakeSquadsAt(group.NextRefresh);
                Objective objective = AssignmentOf(group, out Position region);
                if (group.HasAssignment && group.Objective == objective && group.Region.Equals(region)) continue;
                group.HasAssignment = true;
                group.Objective = objective;
                group.Region = region;
                events.Add(new Assigned { Group = group.Id, Objective = objective, Region = region });
            }
        }

        // ASG-2
        Objective AssignmentOf(Group group, out Position region)
        {
            if (CueObjective(group) != Objective.Press)
            {
                region = group.Anchor.Pos;
                return CueObjective(group);
            }

            Position from = group.Squad[0].Pos;
            region = group.HasAssignment ? group.Region : RegionOf(from);
            Objective objective = Objective.Hold;
            foreach (PartyMember player in state.Party)
            {
                if (!player.Reachable || (group.Recipient.HasValue && group.Recipient.Value != player.Id)) continue;
                Position pressed = RegionOf(player.Pos);
                if (objective == Objective.Hold || Geometry.Dist2(pressed, from) < Geometry.Dist2(region, from)) region = pressed;
                objective = Objective.Press;
            }
            return objective;
        }

        /// <summary>A group that is no cue's presses.</summary>
        static Objective CueObjective(Group group) => group.Cue == null ? Objective.Press : group.Cue.Row.Objective;
    }
}
