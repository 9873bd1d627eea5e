using System;
using System.Collections.Generic;
using System.Linq;

namespace Muster.PurchasingCore
{
    sealed partial class Director
    {
        const long MaxStageNumber = 1000000000;
        const int NoProfile = -1;

        // STG-1
        string StartStage(string name, long number)
        {
            Stage stage = Array.Find(pack.Stages, each => each.Name == name);
            if (stage == null) return "unknown_stage";
            if (number > MaxStageNumber || number <= state.StageNumber) return "stale_stage";
            ClearField("stage_change");
            state.Stage = stage;
            state.StageNumber = number;
            state.BossEntered = false;
            state.WindowEnd = null;
            ForgetWaits();
            StartProfile(stage.Profile);
            return null;
        }

        // STG-2
        void StartProfile(int index)
        {
            state.Profile = index == NoProfile ? null : pack.Profiles[index];
            state.Saved = null;
            if (!pack.KeepWaits) ForgetWaits(); // ADD-2
            events.Add(new Json { { "type", "profile_started" }, { "profile", state.Profile?.Name } });
            state.Starts++;
            state.CadenceStream = Pcg32.Stream(seed, state.Starts, 1);
            state.SelectionStream = Pcg32.Stream(seed, state.Starts, 2);
            state.AreaStream = Pcg32.Stream(seed, state.Starts, 3);
            state.Bank = state.Profile?.StartCredits ?? 0;
            if (state.Profile != null) ScheduleOpportunity();
        }

        void ForgetWaits() => state.Party.ForEach(player => player.PassedOver = 0);

        // STG-3
        void ScheduleOpportunity()
        {
            state.NextOpportunity = state.Now + Rolls.OrDrawIn(rolls.CadenceMs, ref state.CadenceStream, state.Profile.CadenceMs);
            if (Held) state.NextOpportunity = Math.Max(state.NextOpportunity, state.WindowEnd.Value);
        }

        // ADD-4
        bool Held => state.Now <= state.WindowEnd && !state.Enemies.Any(enemy => enemy.BossFamily);

        // STG-4
        string Reset()
        {
            ClearField("reset");
            if (state.Profile != null) StartProfile(NoProfile);
            state.Stage = null;
            state.StageNumber = state.Now = state.Bank = state.NextOpportunity = state.NextBirth = 0;
            state.Starts++;
            return null;
        }

        void ClearField(string reason)
        {
            CancelAll(reason, refund: false);
            foreach (Member enemy in state.Enemies.ToList()) Remove(enemy, reason);
        }

        string BossEntered(long number, List<Position> positions)
        {
            // BOS-1
            if (positions.Any(pos => !pos.InBounds)) return "bad_position";
            if (state.Stage == null || number != state.StageNumber) return "stale_stage";
            Boss boss = state.Stage.Boss;
            if (boss == null) return "no_boss";
            if (state.BossEntered) return "boss_already_entered";
            if (positions.Count != boss.Count) return "wrong_body_count";

            // BOS-2
            state.BossEntered = true;
            if (boss.WindowOutlasts) state.WindowEnd = state.Now + boss.WindowMs;
            CancelAll("boss_entry", refund: false);
            Group group = OpenGroup(recipient: null);
            foreach (Position pos in positions)
            {
                ComeToLife(NewMember(pack.Kinds[boss.Kind], group.Id, pressure: 0, bossFamily: true), pos, "boss");
            }
            StartProfile(boss.Profile);
            return null;
        }

        // BOS-3
        void EndBossFight()
        {
            CancelAll("boss_defeat", refund: false);
            StartProfile(state.Stage.Boss.After);
        }
    }
}
