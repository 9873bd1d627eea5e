using System.Collections.Generic;

// The compiled pack, as docs/spec/compiled.md gives it. Times are in milliseconds, lengths in millimetres, credits in
// millionths, and weights and factors in thousandths.
namespace Muster.Rules
{
    /// <summary>A content pack. It never changes once it is loaded, so any number of runs and threads may share it.</summary>
    public sealed class Pack
    {
        internal Pack() { }

        /// <summary>Loads what <c>muster compile</c> prints.</summary>
        /// <exception cref="MusterException">It is not a compiled pack, was edited, or needs a later release.</exception>
        public static Pack Load(string compiled) => PackReader.Read(compiled ?? throw new System.ArgumentNullException(nameof(compiled)));

        /// <inheritdoc cref="Load(string)"/>
        public static Pack Load(Json compiled) => PackReader.Read(compiled ?? Json.Null);

        /// <summary>The additions to the rules that this release has, which is all of them.</summary>
        public static IReadOnlyList<string> KnownAdditions { get; } = new[]
        {
            "skip_barred", "keep_waits", "area_share", "outlast_boss", "wait_for_opportunity", "keep_inner_radius",
            "alongside", "encounters", "phases", "summons", "slots", "rest", "overrides", "rations", "stage_time",
            "promote", "too_cheap", "repeat", "after_purchase", "coefficient",
        };

        public string Name { get; internal set; }
        public string Hash { get; internal set; }
        public int MaxPlayers { get; internal set; }
        public long HardCap { get; internal set; }
        /// <summary>How near to a player, and how far from one, a group's first member may be born.</summary>
        public Interval Ring { get; internal set; }
        /// <summary>How far from a group's first birth the rest may be born.</summary>
        public long Footprint { get; internal set; }
        /// <summary>How long an observation counts as sight.</summary>
        public long SightMs { get; internal set; }
        public IReadOnlyList<string> DifficultyNames => Difficulties;
        public IReadOnlyList<Kind> EnemyKinds => Kinds;
        public IReadOnlyList<Stage> AllStages => Stages;

        internal long BossSlots;
        internal bool DescendantsNeedRoom, DescendantsIgnoreCap, SkipBarred, KeepWaits, HasSummons;
        internal long AreaShare;
        internal long[] MaxAttackers;
        internal long Stagger, Expiry, RegionSize, Memory, ReportEvery, RefreshEvery;
        internal string[] Difficulties, Labels;
        internal long[] MaxAlive; // the most that each rule allows
        internal Exclusion[] Exclude;
        internal Preference[] Prefer;
        internal TimetableRow[] Timetable;
        internal Command Command;
        internal Kind[] Kinds;
        internal Template[] Templates;
        internal Profile[] Profiles;
        internal Stage[] Stages;
        internal Meter[] Meters;
        internal Anchor[] Anchors;
        internal Cue[] Cues;
        internal Ration[] Rations;

        internal int IndexOfDifficulty(string name)
        {
            int index = name == null ? 0 : System.Array.IndexOf(Difficulties, name);
            if (index >= 0) return index;
            throw new MusterException(MusterStatus.BadArgument, $"there is no difficulty `{name}`; the pack has `{string.Join("`, `", Difficulties)}`");
        }

        /// <summary>Whether any rule needs to know when the boss's entry window ends (ADD-4, ADD-9, ADD-10).</summary>
        internal bool ReadsEntryWindow(Boss boss) => boss.OutlastBoss || boss.Phases.Length > 0 || HasSummons;
    }

    /// <summary>A named row of one of the pack's tables.</summary>
    public abstract class Row
    {
        internal Row() { }

        public string Name { get; internal set; }
        /// <summary>Its place in its table, from 0. It is the same on every machine that has the same pack.</summary>
        public int Index { get; internal set; }

        public override string ToString() => Name;

        internal static T Find<T>(T[] rows, string name) where T : Row
        {
            foreach (T row in rows)
            {
                if (row.Name == name) return row;
            }
            return null;
        }
    }

    /// <summary>A row of the pack's <c>enemies</c>. An enemy is one body of its kind in a run.</summary>
    public sealed class Kind : Row
    {
        public string Tier { get; internal set; }
        public Role Role { get; internal set; }
        public Body Body { get; internal set; }

        internal long Cost, Reaction, Peak, Slots;
        internal bool IsElite;
        internal int[] Labels, MaxAlive;
        internal KindCount[] SplitsInto;
        internal Template[] Summons;

        internal bool Has(int label) => System.Array.BinarySearch(Labels, label) >= 0;
    }

    /// <summary>The shape of an enemy, for the host that must find it a place. The director never reads it.</summary>
    public sealed class Body : Row
    {
        public long Radius { get; internal set; }
        public long Height { get; internal set; }
        public long Climb { get; internal set; }
        public long SlopeDegrees { get; internal set; }
        public long SpeedPerSecond { get; internal set; }
        public bool Flying { get; internal set; }
    }

    /// <summary>A level disc in which some groups are born.</summary>
    public sealed class Anchor : Row
    {
        public Position Pos { get; internal set; }
        public long Radius { get; internal set; }
    }

    public sealed class Stage : Row
    {
        /// <summary>How many positions the boss's entry takes, or 0 if the stage has no boss.</summary>
        public long BossBodies => Boss == null ? 0 : Boss.Count;

        internal Profile Profile;
        internal Boss Boss;
        internal Cue[] Cues;
        internal Encounter[] Encounters;
    }

    struct KindCount { public Kind Kind; public long Count; }

    // These two are of labels.
    struct Exclusion { public int First, Second; }

    struct Preference { public int Given, Then; public long Factor; }

    sealed class Boss
    {
        public Kind Kind;
        public long Count, Window;
        public long? Slots;
        public bool OutlastBoss;
        public Profile Profile, After;
        public BossPhase[] Phases;
    }

    sealed class BossPhase : Row
    {
        public Profile Profile;
    }

    /// <summary>What makes a cue or an encounter due.</summary>
    sealed class Trigger
    {
        public long At;
        public When When;
        public Anchor Anchor;
        public long? Near;
    }

    sealed class Encounter
    {
        public Profile Profile;
        public Trigger Trigger;
        public long? Lasts;
    }

    sealed class Cue : Row
    {
        public KindCount[] Members;
        public Trigger Trigger;
        public long? Sleep;
        public Objective Objective;
        public Position[] Route; // null without a patrol
        public long Pause;
        public bool WaitForOpportunity, KeepInnerRadius;
    }

    sealed class Meter : Row
    {
        public Interval Bounds;
        public long Start, PerStage;
        public bool Host;
        public long DriftBy, DriftEvery = 1;
        public long KillPoints, Hidden, FacingAway;
        public Interval? Fade;
    }
}
