using System;
using System.Collections.Generic;
using System.Linq;

namespace Muster.Rules
{
    // The stage: its encounters and its cues.
    sealed partial class Carry
    {
        const int MostEncounters = 64, SameEncounter = 6;

        int[] oldEncounters; // for each of the new stage's, the index of the one that it was, or -1

        static long DirectorOfEncounter(int index) => (index + 1) * Director.IdsPerEncounter;

        void CarryStage()
        {
            stage.Row = Row.Find(pack.Stages, legend.Stage);
            if (stage.Row == null) throw Refusal($"the run is in stage `{legend.Stage}`, which the pack lacks");
            RequireLegend((stage.BossEntered || !inFight) && legend.BossEnteredAt <= state.Now);
            Invariants.RequireStageNumber(stage);
        }

        // An encounter of another profile must have the same trigger, and one that says something: many have none.
        static int EncounterLikeness(Legend.EncounterRow old, Legend.EncounterRow now)
        {
            bool sameAnchor = old.Anchor == now.Anchor, sameTime = old.At == now.At, sameWhen = old.When == now.When;
            if (old.Profile != now.Profile) return sameAnchor && sameTime && sameWhen && (old.Anchor != "" || old.At > 0 || old.When != 0) ? 2 : 0;
            if (!sameAnchor) return 1;
            if (sameTime && sameWhen) return old.Near == now.Near && old.Lasts == now.Lasts ? SameEncounter : 5;
            return (sameTime && old.At > 0) || (sameWhen && old.When != 0) ? 4 : 3;
        }

        void ReportEncounter(int index, Legend.EncounterRow now)
        {
            int old = oldEncounters[index];
            string subject = $"an encounter of profile `{now.Profile}`";
            if (old < 0) Report(ChangeSort.EncounterAdded, DirectorOfEncounter(index), now.Profile, 0, 0, subject + " is new, and starts when its conditions hold");
            if (old < 0 || EncounterLikeness(legend.Encounters[old], now) == SameEncounter) return;
            long oldId = DirectorOfEncounter(old);
            bool hasStarted = stage.Encounters.Contains(oldId);
            Report(ChangeSort.EncounterChanged, DirectorOfEncounter(index), now.Profile, oldId, hasStarted ? 1 : 0,
                $"{subject} has changed, and is taken for that of director {oldId}" + (hasStarted ? ", so it does not start again" : ", which has not started"));
        }

        void CarryEncounters(List<Legend.EncounterRow> now)
        {
            oldEncounters = PairRows(legend.Encounters, now, SameEncounter, EncounterLikeness);
            for (int old = 0; old < legend.Encounters.Count; old++)
            {
                if (oldEncounters.Contains(old)) continue;
                string profile = legend.Encounters[old].Profile;
                Report(ChangeSort.EncounterRemoved, DirectorOfEncounter(old), profile, 0, 0, $"an encounter of profile `{profile}` has left the stage");
            }
            for (int index = 0; index < now.Count; index++) ReportEncounter(index, now[index]);
            List<long> started = stage.Encounters.ConvertAll(id => id / Director.IdsPerEncounter - 1);
            RequireLegend(started.All(old => 0 <= old && old < legend.Encounters.Count));
            stage.Encounters.Clear();
            stage.Encounters.AddRange(started.Select(old => Array.IndexOf(oldEncounters, (int)old)).Where(index => index >= 0).Select(DirectorOfEncounter));
        }

        void CarryCues()
        {
            List<CueInPlay> before = state.Cues.ToList();
            var carried = new Dictionary<CueInPlay, CueInPlay>();
            state.Cues.Clear();
            foreach (Cue row in stage.Row.Cues)
            {
                var cue = new CueInPlay { Row = row };
                state.Cues.Add(cue);
                int old = legend.Cues.FindIndex(one => one.Name == row.Name);
                if (old >= 0)
                {
                    CarryCue(before[old], carried[before[old]] = cue, legend.Cues[old].Untouched);
                    continue;
                }
                cue.Owed.AddRange(Legend.MembersOf(row));
                Report(ChangeSort.CueAdded, 0, row.Name, 0, cue.Owed.Count, $"cue `{row.Name}` is new, and fires when its conditions hold");
            }
            for (int old = 0; old < before.Count; old++)
            {
                string name = legend.Cues[old].Name;
                if (!carried.ContainsKey(before[old])) Report(ChangeSort.CueRemoved, 0, name, before[old].Owed.Count, 0, $"cue `{name}` has left the stage");
            }
            CancelWhere("its cue has left the stage", member => member.Group.Cue != null && !carried.ContainsKey(member.Group.Cue));
            foreach (Group group in state.Groups.Where(group => group.Cue != null))
            {
                // The living members of a cue that is gone become an ordinary squad.
                if (carried.TryGetValue(group.Cue, out group.Cue)) continue;
                group.HasAssignment = false;
                group.NextRefresh = 0;
            }
            state.Cues.ForEach(DropUnfitMembers);
        }

        // A cue that has not begun takes its new members. One that has goes on owing what it owed, if the pack still has it.
        void CarryCue(CueInPlay before, CueInPlay cue, bool untouched)
        {
            cue.Fired = before.Fired;
            cue.RetryAt = before.RetryAt;
            cue.Waits = before.Waits && cue.Row.WaitForOpportunity;
            List<Kind> owed = before.Owed.ConvertAll(kind => Row.Find(pack.Kinds, OldKind(kind).Name));
            cue.Owed.AddRange(untouched ? Legend.MembersOf(cue.Row) : owed.Where(kind => kind != null));
            if (cue.Owed.SequenceEqual(owed)) return;
            Report(ChangeSort.CueChanged, 0, cue.Row.Name, owed.Count, cue.Owed.Count,
                $"cue `{cue.Row.Name}` has other members to come: {cue.Owed.Count} in place of {owed.Count}");
        }

        bool NeverFits(Kind kind) => !Legend.FitsCue(pack, stage.Row, kind) && legend.Kinds.Find(old => old.Name == kind.Name)?.FitsCue == true;

        // A cue brings what it owes in order, so a kind that can no longer fit would stop it for good. A pending member is dropped too,
        // since the cue would owe it again if it expired.
        void DropUnfitMembers(CueInPlay cue)
        {
            CancelWhere("its cue can no longer bring it", member => member.Group.Cue == cue && NeverFits(member.Kind));
            Kind first = cue.Owed.Find(NeverFits);
            if (first == null || (!cue.Fired && cue.Owed.SequenceEqual(Legend.MembersOf(cue.Row)))) return;
            int before = cue.Owed.Count;
            cue.Owed.RemoveAll(NeverFits);
            Report(ChangeSort.CueChanged, 0, cue.Row.Name, before, cue.Owed.Count,
                $"cue `{cue.Row.Name}` gives up the members that can never fit, such as `{first.Name}`");
        }
    }
}
