using System;
using System.Collections.Generic;
using System.Linq;

namespace Muster.Rules
{
    // The boss: who it is, its phases and its entry window.
    sealed partial class Carry
    {
        const int MostPhases = 64;

        bool wasHeld; // an earlier patch marked the boss, to hold its entry window
        int phase = -1; // the new boss's phase in which the fight goes on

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
            string name = boss.Kind.Name;
            if (inFight && name != legend.Boss)
            {
                Report(ChangeSort.BossReplaced, 0, name, 0, 0, $"the stage's boss is now `{name}`, but this fight goes on against `{legend.Boss}`");
            }
            CarryPhases(boss.Phases.Select(Legend.NameOf).ToList());
        }

        // Every phase that was passed stays passed, in any new order, so that none can bring its start credits twice.
        void CarryPhases(List<string> names)
        {
            RequireLegend(0 <= stage.BossPhases && stage.BossPhases <= MostPhases);
            wasHeld = stage.BossPhases > legend.Phases.Count;
            List<int> passed = legend.Phases.Take((int)stage.BossPhases).Select(name => HeirOf(name, legend.Phases, names)).ToList();
            int last = passed.DefaultIfEmpty(-1).Max();
            stage.BossPhases = last + 1;
            if (!inFight) return;

            phase = HeirOf(legend.Phase, legend.Phases, names);
            if (phase < 0) phase = last;
            string after = phase >= 0 ? names[phase] : "", reached = phase >= 0 ? $"`{after}`" : "its opening";
            if (after != legend.Phase)
            {
                Report(ChangeSort.PhaseChanged, 0, after, 0, 0, $"the boss goes from phase `{legend.Phase}` to {reached}: its phases have changed");
            }
            foreach (int index in Enumerable.Range(0, last + 1).Except(passed))
            {
                Report(ChangeSort.PhaseClosed, 0, names[index], 0, 0,
                    $"phase `{names[index]}` cannot start in this fight: it now comes before `{names[last]}`, which has been passed");
            }
        }

        // Null unless the run is inside the new pack's entry window, and that still guards the players.
        long? OpenWindowEnd()
        {
            if (!stage.BossEntered) return null;
            long end = legend.BossEnteredAt + stage.Row.Boss.Window;
            return state.Now <= end && (inFight || stage.Row.Boss.OutlastBoss) ? end : (long?)null;
        }

        // The rules let nobody arrive in the window once the boss is dead or has started a phase. They end that hold with the fight
        // or the stage, so a boss without phases is marked as having started one. The mark would close a real first phase, so there
        // the stagger holds the births: no input brings it forward.
        void HoldBirths(long end)
        {
            if (!inFight || stage.BossPhases > 0) return;
            if (stage.Row.Boss.Phases.Length == 0)
            {
                stage.BossPhases = 1;
                stage.WindowEnd = end;
            }
            else
            {
                state.NextBirth = Math.Max(state.NextBirth, Math.Min(end + 1, 2 * Numbers.EndOfTime));
            }
        }

        // No rule counts the births of an entry window, so if the patch bears on them, nobody more is born in it. The timers wait too,
        // so that no crowd queues up behind the hold.
        void KeepEntryWindow()
        {
            long? open = OpenWindowEnd();
            if (open.HasValue && legend.Window == Digest.OfWindow(pack, state))
            {
                if (wasHeld) HoldBirths(open.Value);
                return;
            }
            long before = state.NextBirth;
            state.NextBirth = Math.Min(before, state.Now + pack.Stagger);
            if (open.HasValue) HoldBirths(open.Value);
            ReportTimer(0, "", "the wait for the next birth", before, state.NextBirth);
            if (!open.HasValue) return;
            long end = open.Value;
            foreach (Purse purse in Purses()) purse.NextOpportunity = Math.Max(purse.NextOpportunity, end);
            Report(ChangeSort.BirthsHeld, 0, "", 0, end, $"nobody arrives for {end - state.Now} ms: the boss's entry window is open");
            VoidRequest("the boss's entry window is open");
        }
    }
}
