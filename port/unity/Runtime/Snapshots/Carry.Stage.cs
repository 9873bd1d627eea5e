using System;
using System.Collections.Generic;
using System.Linq;

namespace Muster.Rules
{
    // The stage: its boss, its encounters and its cues.
    sealed partial class Carry
    {
        const int MostEncounters = 64;

        int[] oldEncounters; // for each of the new stage's, the index of the one that it was, or -1

        static long DirectorOfEncounter(int index) => (index + 1) * Director.IdsPerEncounter;

        void CarryStage()
        {
            stage.Row = Row.Find(pack.Stages, legend.Stage);
            if (stage.Row == null) throw Refusal($"the run is in stage `{legend.Stage}`, which the pack lacks");
            RequireLegend((stage.BossEntered || !inFight) && legend.BossEnteredAt <= state.Now);
            Invariants.RequireStageNumber(stage);
            if (stage.BossEntered) CarryBoss(stage.Row.Boss);
            CarryEncounters(Legend.EncountersOf(stage.Row));
        }

        void CarryBoss(Boss boss)
        {
            stage.WindowEnd = boss != null && pack.ReadsEntryWindow(boss) ? legend.BossEnteredAt + boss.Window : (long?)null;
            if (boss == null)
            {
                if (inFight) throw Refusal($"the boss is being fought, and stage `{legend.Stage}` now has none");
                stage.BossEntered = false;
                stage.BossPhases = 0;
                Report(ChangeSort.BossRemoved, 0, legend.Stage, 0, 0, $"stage `{legend.Stage}` no longer has the boss that was beaten");
                return;
            }
            // Every phase that has started stays passed, in any new order, so that none can bring its start credits twice.
            stage.BossPhases = Array.FindLastIndex(boss.Phases, phase => legend.Phases.Contains(phase.Name)) + 1;
            string before = legend.Phases.LastOrDefault() ?? "", after = stage.BossPhases > 0 ? boss.Phases[stage.BossPhases - 1].Name : "";
            if (!inFight || before == after) return;
            string reached = after == "" ? "its opening" : $"`{after}`";
            Report(ChangeSort.PhaseChanged, 0, after, 0, 0, $"the boss goes from phase `{before}` to {reached}: its phases have changed");
        }

        void PairOff(List<Legend.EncounterRow> now, Func<Legend.EncounterRow, Legend.EncounterRow, bool> alike)
        {
            for (int index = 0; index < now.Count; index++)
            {
                for (int old = 0; old < legend.Encounters.Count && oldEncounters[index] < 0; old++)
                {
                    if (alike(legend.Encounters[old], now[index]) && !oldEncounters.Contains(old)) oldEncounters[index] = old;
                }
            }
        }

        // Pairs old and new encounters that agree in all three respects, and then those that agree in fewer.
        void MatchEncounters(List<Legend.EncounterRow> now)
        {
            oldEncounters = now.Select(row => -1).ToArray();
            PairOff(now, (a, b) => a.Profile == b.Profile && a.Anchor == b.Anchor && a.At == b.At);
            PairOff(now, (a, b) => a.Profile == b.Profile && a.Anchor == b.Anchor);
            PairOff(now, (a, b) => a.Anchor == b.Anchor && a.At == b.At);
            PairOff(now, (a, b) => a.Profile == b.Profile);
        }

        void CarryEncounters(List<Legend.EncounterRow> now)
        {
            MatchEncounters(now);
            for (int old = 0; old < legend.Encounters.Count; old++)
            {
                if (oldEncounters.Contains(old)) continue;
                string profile = legend.Encounters[old].Profile;
                Report(ChangeSort.EncounterRemoved, DirectorOfEncounter(old), profile, 0, 0, $"an encounter of profile `{profile}` has left the stage");
            }
            for (int index = 0; index < now.Count; index++)
            {
                if (oldEncounters[index] >= 0) continue;
                Report(ChangeSort.EncounterAdded, DirectorOfEncounter(index), now[index].Profile, 0, 0,
                    $"an encounter of profile `{now[index].Profile}` is new, and starts when its conditions hold");
            }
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

        // No rule counts the births of an entry window, so nobody more is born in it. The stagger holds the births, since no input
        // brings it forward, and the timers wait too, so that no crowd queues up behind it.
        void KeepEntryWindow()
        {
            if (!stage.BossEntered) return;
            long end = legend.BossEnteredAt + stage.Row.Boss.Window;
            if (state.Now > end || (!inFight && !stage.Row.Boss.OutlastBoss)) return;
            state.NextBirth = Math.Max(state.NextBirth, Math.Min(end + 1, 2 * Numbers.EndOfTime));
            foreach (Purse purse in Purses()) purse.NextOpportunity = Math.Max(purse.NextOpportunity, end);
            Report(ChangeSort.BirthsHeld, 0, "", 0, end, $"nobody arrives for {end - state.Now} ms: the boss's entry window is open");
            VoidRequest("the boss's entry window is open");
        }
    }
}
