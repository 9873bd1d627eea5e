using System.Collections.Generic;

namespace Muster.Rules
{
    // Whatever switches the lead's profile: a stage, a phase, the boss and a reset.
    public sealed partial class Director
    {
        bool InBossFight => state.BossFamily > 0;

        bool InEntryWindow => state.Stage.WindowEnd.HasValue && state.Now <= state.Stage.WindowEnd.Value;

        // ADD-4, ADD-9
        bool IsHeld => InEntryWindow && (InBossFight ? state.Stage.BossPhases > 0 : state.Stage.Row.Boss.OutlastBoss);

        // STG-1
        IgnoreReason? StartStage(string name, long number)
        {
            Stage stage = Row.Find(pack.Stages, name);
            if (stage == null) return IgnoreReason.UnknownStage;
            if (number <= state.Stage.Number || number > Numbers.Billion) return IgnoreReason.StaleStage;

            StopAll(CancelReason.StageChange);
            RemoveEveryone(RemovalReason.StageChange);
            if (state.Stage.Row != null)
            {
                foreach (Meter meter in pack.Meters) AddToMeter(meter, meter.PerStage); // MET-4
            }
            state.Stage.Begin(stage, number, state.Now);
            ForgetWaits();
            for (int ration = 0; ration < state.Rations.Length; ration++) state.Rations[ration].Times = 0; // ADD-14
            SetUpCues(stage.Cues);
            StartProfile(stage.Profile);
            return null;
        }

        // STG-4
        IgnoreReason? Reset()
        {
            StopAll(CancelReason.Reset);
            RemoveEveryone(RemovalReason.Reset);
            Purse lead = state.Lead;
            if (lead.Profile != null) StartProfile(null);
            foreach (Meter meter in pack.Meters) SetMeter(meter, meter.Start);
            SetUpCues(System.Array.Empty<Cue>());
            System.Array.Clear(state.Rations, 0, state.Rations.Length);
            state.Posture = Posture.Offensive;
            state.Stage.Begin(null, 0, 0);
            state.Now = state.NextBirth = lead.NextOpportunity = lead.StartedAt = 0;
            lead.Starts++;
            return null;
        }

        // PHA-1
        void TryNextPhase()
        {
            if (state.Lead.Profile == null || InBossFight) return;
            foreach (var next in state.Lead.Profile.Next)
            {
                if (state.Now - state.Lead.StartedAt < next.After || !Holds(next.When)) continue;
                CancelAll(CancelReason.PhaseChange);
                StartProfile(next.Profile);
                return;
            }
        }

        // BOS-1, BOS-2
        IgnoreReason? EnterBoss(long number, IReadOnlyList<Position> positions)
        {
            for (int body = 0; body < positions.Count; body++)
            {
                if (!Geometry.InBounds(positions[body])) return IgnoreReason.BadPosition;
            }
            StageInPlay stage = state.Stage;
            if (stage.Row == null || stage.Number != number) return IgnoreReason.StaleStage;
            Boss boss = stage.Row.Boss;
            if (boss == null) return IgnoreReason.NoBoss;
            if (stage.BossEntered) return IgnoreReason.BossAlreadyEntered;
            if (positions.Count != boss.Count) return IgnoreReason.WrongBodyCount;

            StopAll(CancelReason.BossEntry);
            stage.BossEntered = true;
            stage.ClearedAt = null;
            if (pack.ReadsEntryWindow(boss)) stage.WindowEnd = state.Now + boss.Window;
            Group group = OpenGroup(null);
            for (int body = 0; body < positions.Count; body++)
            {
                BringToLife(Enrol(boss.Kind, group, state.Lead, 0), positions[body], BirthSource.Boss);
            }
            StartProfile(boss.Profile);
            return null;
        }

        // ADD-9
        IgnoreReason? StartBossPhase(long number, string name)
        {
            StageInPlay stage = state.Stage;
            if (stage.Row == null || stage.Number != number) return IgnoreReason.StaleStage;
            if (stage.Row.Boss == null) return IgnoreReason.NoBoss;
            BossPhase phase = Row.Find(stage.Row.Boss.Phases, name);
            if (phase == null) return IgnoreReason.UnknownPhase;
            if (!InBossFight || phase.Index < stage.BossPhases) return IgnoreReason.StalePhase;

            stage.BossPhases = phase.Index + 1;
            CancelAll(CancelReason.PhaseChange);
            StartProfile(phase.Profile);
            return null;
        }

        // BOS-3
        void EndFight()
        {
            CancelAll(CancelReason.BossDefeat);
            StartProfile(state.Stage.Row.Boss.After);
        }

        void StopAll(CancelReason reason)
        {
            CancelAll(reason);
            StopDirectors(0, long.MaxValue);
        }

        void ForgetWaits()
        {
            foreach (PartyMember player in state.Party) player.PassedOver = 0;
        }
    }
}
