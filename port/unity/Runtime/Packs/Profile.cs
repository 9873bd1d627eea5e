// The parts of a pack that say what a director earns and may buy.
namespace Muster.Rules
{
    sealed class Profile : Row
    {
        public long Income, Ceiling, StartCredits, Patience, Rest, Repeat;
        public long? TooCheap;
        public Interval? AfterPurchase;
        public StepRow[] ByTime;
        public long[] StageFactors, DifficultyFactors, PlayerFactors;
        public Steps[] IncomeScale, CadenceScale;
        public Coefficient Coefficient;
        public long[] Modes; // indexed by Mode
        public Category[] Categories;
        public Entry[] Pool;
        public Template[] Templates;
        public Anchor Anchor;
        public Meter[] Resets;
        public Successor[] Next;
        public Profile[] Alongside;
        public Terms[] Levels; // never empty: a profile without levels has its own terms here
        public Overrides[] ByPlayers;
        public Overrides[] ByDifficulty; // one for each difficulty

        /// <summary>The template's name, or the lead enemy's.</summary>
        public string NameOf(Choice? chosen)
        {
            if (!chosen.HasValue) return null;
            Choice choice = chosen.Value;
            if (choice.Mode == Mode.Template) return Templates[choice.Index].Name;
            Entry entry = Pool[choice.Index];
            return (choice.Promotion.HasValue ? entry.Promotions[choice.Promotion.Value].Kind : entry.Kind).Name;
        }
    }

    struct Category { public string Name; public long Weight; }

    struct Successor { public Profile Profile; public long After; public When When; }

    struct Promotion { public Kind Kind; public When When; }

    struct MeterRange { public int Meter; public Interval Values; }

    struct StepRow { public long From, Value; }

    /// <summary>The fields of a profile that a level, the party's size or the difficulty can replace.</summary>
    struct Terms
    {
        public Interval Cadence, GroupSize;
        public long Limit;
        public Interval[] EntrySizes;
        public bool SizeOverridden; // GroupSize then replaces the size of each entry that lacks its own
    }

    struct Overrides
    {
        public Interval? Cadence, GroupSize;
        public long? Limit;
    }

    /// <summary>A pool entry or a template.</summary>
    abstract class Offer : Row
    {
        public long Weight;
        public When When;
        public Ration Ration;
    }

    sealed class Entry : Offer
    {
        public Kind Kind;
        public int Category; // -1 if the profile has none
        public bool OwnSize;
        public Promotion[] Promotions;
    }

    sealed class Template : Offer
    {
        public KindCount[] Members;
    }

    sealed class Ration : Row
    {
        public long Cooldown;
        public long? MaxTimes;
    }

    sealed class When
    {
        public Interval Time, StageNumber, Players;
        public Interval? StageTime;
        public bool[] Difficulties; // one for each of the pack's
        public MeterRange[] Meters;
    }

    /// <summary>A step table over a meter's value.</summary>
    sealed class Steps
    {
        public int Meter;
        public StepRow[] Rows;
    }

    sealed class Coefficient
    {
        public long Weight, Every, From, Steps;
        public long[] Start, Gain, Stage;
    }
}
