using System;

namespace Muster.PurchasingCore
{
    sealed class IllegalRoll : Exception { }

    /// <summary>The results that an input states for its step's draws. Each is null if it is to be drawn.</summary>
    sealed class Rolls
    {
        readonly Json rolls;

        public Rolls(Json rolls) { this.rolls = rolls.IsNull ? new Json() : rolls; }

        // ROL-3
        public long? CadenceMs => Number(rolls["cadence_ms"]);
        public long? Size => Number(rolls["size"]);
        public long? Area => Number(rolls["area"]);
        public long? Mode => rolls["mode"].IsNull ? (long?)null : Array.IndexOf(PackReader.ModeNames, rolls["mode"].String);
        public int? Followers => rolls["members"].IsNull ? (int?)null : rolls["members"].Items.Count;

        public long? Follower(int index) => index < Followers ? Number(rolls["members"][index]) : null;

        public long? Choice(Profile profile, bool ofTemplate)
        {
            Json choice = rolls["choice"];
            if (choice.Kind != JsonKind.String) return Number(choice);
            return ofTemplate ? Array.FindIndex(profile.Templates, template => template.Name == choice.String) : -1;
        }

        // ROL-1, ROL-2
        public static long OrDrawIn(long? roll, ref Pcg32 stream, Interval range)
        {
            if (roll == null) return stream.DrawIn(range.Min, range.Max);
            if (!range.Contains(roll.Value)) throw new IllegalRoll();
            return roll.Value;
        }

        public static int OrDrawWeighted(long? roll, ref Pcg32 stream, long[] weights)
        {
            if (roll == null) return stream.DrawWeighted(weights);
            if (roll < 0 || roll >= weights.Length || weights[roll.Value] == 0) throw new IllegalRoll();
            return (int)roll.Value;
        }

        static long? Number(Json roll) => roll.IsNull ? (long?)null : roll.Long;
    }
}
