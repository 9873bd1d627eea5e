using System;
using System.Collections.Generic;

namespace Muster.Rules
{
    // Cues: a stage's scripted and pre-placed groups.
    public sealed partial class Director
    {
        // CUE-2, ADD-4
        bool CuesAreHeld => InBossFight || IsHeld;

        // CUE-1
        void SetUpCues(Cue[] rows)
        {
            foreach (CueInPlay old in state.Cues) spare.Cues.Return(old);
            state.Cues.Clear();
            foreach (Cue row in rows)
            {
                CueInPlay cue = spare.Cues.Take();
                cue.Row = row;
                cue.Fired = cue.Waits = false;
                cue.RetryAt = 0;
                cue.Owed.Clear();
                foreach (var members in row.Members)
                {
                    for (long copy = 0; copy < members.Count; copy++) cue.Owed.Add(members.Kind);
                }
                state.Cues.Add(cue);
            }
        }

        // CUE-2
        void RunCues()
        {
            PutGroupsToSleep();
            if (CuesAreHeld) return;
            foreach (CueInPlay cue in state.Cues)
            {
                if (cue.Owed.Count == 0) continue;
                if (!cue.Fired && IsDue(cue.Row.Trigger))
                {
                    cue.Fired = true;
                    events.Add(new CueFired { Cue = cue.Row.Name });
                }
                bool awaitsOpportunity = cue.Waits && state.Lead.Profile != null; // ADD-5
                if (IsReady(cue) && !awaitsOpportunity && AnyoneReachable()) Try(cue);
            }
        }

        // CUE-3
        bool IsDue(Trigger trigger)
        {
            if (state.Now - state.Stage.StartedAt < trigger.At || !Holds(trigger.When)) return false;
            if (!trigger.Near.HasValue) return true;
            return Geometry.Within(NearestLivingPlayer(trigger.Anchor.Pos).Pos, trigger.Anchor.Pos, trigger.Near.Value);
        }

        bool IsReady(CueInPlay cue) => cue.Fired && cue.Owed.Count > 0 && state.Now >= cue.RetryAt;

        /// <summary>Makes the draft the cue's next part: as many as would fit with nobody alive or pending (CUE-4).</summary>
        Draft NextPart(CueInPlay cue)
        {
            draft.Clear();
            foreach (Kind kind in cue.Owed)
            {
                draft.Add(kind, 1);
                if (draft.Slots <= pack.HardCap - BossSlots && !draft.BreaksMaxAlive(null)) continue;
                draft.RemoveLast();
                break;
            }
            return draft;
        }

        // CUE-4, ADD-5
        void Try(CueInPlay cue)
        {
            Draft part = NextPart(cue);
            if (part.Size > 0 && part.Slots <= RoomUnderCap && !part.BreaksMaxAlive(state.Counted))
            {
                cue.Owed.RemoveRange(0, part.Rows.Count);
                PartyMember recipient = LeastPressed(null);
                Group group = OpenGroup(recipient.Id);
                group.Cue = cue;
                group.Anchor = cue.Row.Trigger.Anchor;
                events.Add(new Cued { Cue = cue.Row.Name, Group = group.Id, Area = recipient.Area.Value, Members = QueueDraft(group, isPaid: false) });
            }
            cue.Waits = cue.Row.WaitForOpportunity && cue.Owed.Count > 0;
            if (cue.Waits && state.Lead.Profile == null) cue.RetryAt = state.Now + pack.Expiry;
        }

        /// <summary>Tries the cues that wait for an opportunity, and says whether one still waits for slots (ADD-5).</summary>
        bool ServeWaitingCues()
        {
            if (CuesAreHeld) return false;
            foreach (CueInPlay cue in state.Cues)
            {
                if (cue.Waits && IsReady(cue)) Try(cue);
            }
            foreach (CueInPlay cue in state.Cues)
            {
                if (cue.Waits && IsReady(cue) && NextPart(cue).Slots > Math.Max(RoomUnderCap, 0)) return true;
            }
            return false;
        }

        // CUE-5. One group's sleep has no bearing on another's.
        void PutGroupsToSleep()
        {
            for (int place = 0; place < state.Groups.Count; place++)
            {
                Group group = state.Groups[place];
                if (!MaySleep(group)) continue;
                group.Cue.Fired = group.Cue.Waits = false;
                while (group.Squad.Count > 0)
                {
                    group.Cue.Owed.Add(group.Squad[0].Kind);
                    Remove(group.Squad[0], RemovalReason.Slept);
                }
                WakeSquads();
                place--; // it has closed
            }
        }

        bool MaySleep(Group group)
        {
            if (group.Cue == null || !group.Cue.Row.Sleep.HasValue || group.Squad.Count < group.Members) return false;
            long distance = group.Cue.Row.Sleep.Value;
            if (!IsRemote(group.Anchor.Pos, distance)) return false;
            foreach (Enemy member in group.Squad)
            {
                if (member.Watched || !IsRemote(member.Pos, distance)) return false;
                foreach (Knowledge known in member.Knows)
                {
                    if (InSight(known)) return false;
                }
            }
            return true;
        }

        bool IsRemote(Position pos, long distance)
        {
            foreach (PartyMember player in state.Party)
            {
                Position centre = RegionOf(player.Pos);
                var gaps = new Position(Gap(pos.X, centre.X), Gap(pos.Y, centre.Y), Gap(pos.Z, centre.Z));
                if (player.Alive && Geometry.Within(gaps, default(Position), distance)) return false;
            }
            return true;
        }

        long Gap(long point, long centre) => Math.Max(Math.Abs(point - centre) - (pack.RegionSize + 1) / 2, 0);
    }
}
