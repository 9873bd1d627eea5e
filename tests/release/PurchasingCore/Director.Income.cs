using System;
using System.Linq;

namespace Muster.PurchasingCore
{
    sealed partial class Director
    {
        const long MaxGain = 100000000000000;

        // INC-3
        void EarnIncome(long before)
        {
            long pendingCost = state.Queue.Sum(member => member.Paid);
            state.Bank = Math.Min(state.Bank + Gain(before), state.Profile.Ceiling - pendingCost);
        }

        // INC-2
        long Gain(long before)
        {
            TimeFactor[] rows = state.Profile.ByTime;
            long gain = 0;
            for (int row = 0; row < rows.Length; row++)
            {
                long until = row + 1 < rows.Length ? Math.Min(rows[row + 1].FromMs, state.Now) : state.Now;
                long lengthMs = until - Math.Max(rows[row].FromMs, before);
                if (lengthMs <= 0) continue;
                long rate = Rate(rows[row].FactorMilli);
                gain += rate > 0 && lengthMs > MaxGain / rate ? MaxGain : rate * lengthMs;
            }
            return Math.Min(gain, MaxGain);
        }

        // INC-1
        long Rate(long timeFactorMilli)
        {
            Profile profile = state.Profile;
            long rate = Numbers.Scale(profile.Income, timeFactorMilli);
            rate = Numbers.Scale(rate, Numbers.Held(profile.ByStageMilli, state.StageNumber));
            rate = Numbers.Scale(rate, profile.ByDifficultyMilli[difficulty]);
            return Numbers.Scale(rate, Numbers.Held(profile.ByPlayersMilli, state.Party.Count));
        }
    }
}
