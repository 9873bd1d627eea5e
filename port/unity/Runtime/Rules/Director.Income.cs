using System;

namespace Muster.Rules
{
    public sealed partial class Director
    {
        const long MostRate = 100000000000;

        // INC-2, INC-3
        void Earn(Purse purse, long from)
        {
            Profile profile = purse.Profile;
            long gain = 0;
            int row = 0;
            while (from < state.Now)
            {
                while (row + 1 < profile.ByTime.Length && profile.ByTime[row + 1].From <= from) row++;
                long to = row + 1 < profile.ByTime.Length ? Math.Min(profile.ByTime[row + 1].From, state.Now) : state.Now;
                long rate = RateOf(profile, profile.ByTime[row].Value);

                // ADD-20
                Coefficient coefficient = profile.Coefficient;
                if (coefficient != null)
                {
                    long steps = Numbers.Clamp((from - coefficient.From) / coefficient.Every, 0, coefficient.Steps);
                    if (steps < coefficient.Steps) to = Math.Min(to, coefficient.From + coefficient.Every * (steps + 1));
                    rate = Math.Min(Numbers.Scale(rate, FactorOf(coefficient, steps)), MostRate);
                }

                long length = to - from;
                long earned = rate > 0 && length > Numbers.MostCredits / rate ? Numbers.MostCredits : rate * length;
                gain = Math.Min(gain + earned, Numbers.MostCredits);
                from = to;
            }
            purse.Bank = Math.Min(purse.Bank + gain, profile.Ceiling - purse.PendingCost);
        }

        // INC-1
        long RateOf(Profile profile, long timeFactor)
        {
            long rate = Numbers.Scale(profile.Income, timeFactor);
            rate = Numbers.Scale(rate, Numbers.Held(profile.StageFactors, state.Stage.Number));
            rate = Numbers.Scale(rate, profile.DifficultyFactors[state.Difficulty]);
            rate = Numbers.Scale(rate, Numbers.Held(profile.PlayerFactors, state.Party.Count));
            foreach (Steps table in profile.IncomeScale) rate = Numbers.Scale(rate, StepOf(table));
            return rate;
        }

        // ADD-20
        long FactorOf(Coefficient coefficient, long steps)
        {
            int players = state.Party.Count;
            long value = Numbers.Held(coefficient.Start, players) + Numbers.Held(coefficient.Gain, players) * steps;
            value = Numbers.Scale(value, Numbers.Held(coefficient.Stage, state.Stage.Number));
            return Math.Min(1000 + Numbers.Scale(value, coefficient.Weight), Numbers.Billion);
        }
    }
}
