using System;
using System.Collections.Generic;

namespace Muster.PurchasingCore
{
    enum Mode { Single, Template, Procedural }

    /// <summary>The parts of a compiled pack that the core reads. An int is an index, or -1 for none.</summary>
    sealed class Pack
    {
        public List<string> Difficulties;
        public long MaxPlayers, HardCap, BossSlots;
        public bool DescendantsNeedRoom, SkipBarred, KeepWaits;
        public long AreaShareMilli;
        public long[] MostAlive;
        public long StaggerMs, ExpiryMs, FootprintMm;
        public Interval RingMm;
        public long RegionMm, SightMs, MemoryMs, ReportMs;
        public Exclusion[] Exclude;
        public Preference[] Prefer;
        public Kind[] Kinds;
        public Profile[] Profiles;
        public Stage[] Stages;
    }

    sealed class Exclusion
    {
        public int First, Second;
    }

    sealed class Preference
    {
        public int Given, Then;
        public long FactorMilli;
    }

    /// <summary>A row of <c>enemies</c>.</summary>
    sealed class Kind
    {
        public string Name;
        public long Cost, ReactionMs, CooldownMs, Peak, Slots;
        public int[] Labels, MaxAliveRules;
        public Batch[] SplitsInto;

        public bool Has(int label) => Array.IndexOf(Labels, label) >= 0;
    }

    sealed class Batch
    {
        public int Kind;
        public long Count;
    }

    sealed class When
    {
        public Interval TimeMs, StageNumber, Players;
        public int[] Difficulties;
    }

    /// <summary>What a choice's index points to.</summary>
    abstract class Offer
    {
        public long WeightMilli;
        public When When;
    }

    sealed class Entry : Offer
    {
        public int Kind, Category;
        public Interval GroupSize;
    }

    sealed class Template : Offer
    {
        public string Name;
        public Batch[] Members;
    }

    sealed class TimeFactor
    {
        public long FromMs, FactorMilli;
    }

    sealed class Profile
    {
        public string Name;
        /// <summary>In millionths of a credit a millisecond.</summary>
        public long Income;
        public TimeFactor[] ByTime;
        public long[] ByStageMilli, ByDifficultyMilli, ByPlayersMilli;
        public long Ceiling, StartCredits, Limit, PatienceMs;
        public Interval CadenceMs, GroupSize;
        public long[] ModesMilli, CategoriesMilli;
        public Entry[] Pool;
        public Template[] Templates;

        public IReadOnlyList<Offer> Offers(Mode mode) => mode == Mode.Template ? Templates : (IReadOnlyList<Offer>)Pool;
    }

    sealed class Stage
    {
        public string Name;
        public int Profile;
        public Boss Boss;
    }

    sealed class Boss
    {
        public int Kind, Profile, After;
        public long Count, WindowMs;
        public bool WindowOutlasts;
    }
}
