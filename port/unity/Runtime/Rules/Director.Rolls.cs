using System;
using System.Collections.Generic;

namespace Muster.Rules
{
    // Draws, and the rolls that an input may state in their place.
    public sealed partial class Director
    {
        sealed class IllegalRoll : Exception { }

        static readonly Rolls NoRolls = new Rolls();

        Rolls stepRolls;

        // ROL-2. Whether a roll is legal shows only part of the way through the step.
        IgnoreReason? TakeOrUndo(ref DirectorInput input)
        {
            byte[] before = SnapshotWriter.Fields(state);
            try
            {
                return Take(ref input);
            }
            catch (IllegalRoll)
            {
                state = SnapshotReader.Fields(pack, before);
                events.Clear();
                return IgnoreReason.IllegalRoll;
            }
        }

        // ADD-7
        Rolls RollsOf(Purse purse)
        {
            if (stepRolls == null) return NoRolls;
            if (purse == state.Lead) return stepRolls;
            foreach (Rolls other in stepRolls.Others ?? Array.Empty<Rolls>())
            {
                if (other.Director == purse.Id) return other;
            }
            return NoRolls;
        }

        // ROL-1: a roll replaces its draw, and the stream does not move.
        static long DrawIn(ref Pcg32 stream, Interval range, long? rolled)
        {
            if (!rolled.HasValue) return stream.DrawIn(range.Min, range.Max);
            if (!range.Contains(rolled.Value)) throw new IllegalRoll();
            return rolled.Value;
        }

        static int DrawIndex(ref Pcg32 stream, List<long> weights, long? rolled)
        {
            if (!rolled.HasValue) return stream.DrawWeighted(weights);
            if (rolled.Value < 0 || rolled.Value >= weights.Count || weights[(int)rolled.Value] == 0) throw new IllegalRoll();
            return (int)rolled.Value;
        }

        // STG-3
        internal void ScheduleCadence(Purse purse) => Schedule(purse, TermsOf(purse.Profile).Cadence, RollsOf(purse).CadenceMs);

        // STG-3, MET-6
        void Schedule(Purse purse, Interval range, long? rolled)
        {
            long wait = DrawIn(ref purse.Cadence, range, rolled);
            foreach (Steps table in purse.Profile.CadenceScale)
            {
                wait = Numbers.Clamp(Numbers.Scale(wait, StepOf(table)), 1, Numbers.EndOfTime);
            }
            purse.NextOpportunity = state.Now + wait;
            purse.MayBuy = false;
        }
    }
}
