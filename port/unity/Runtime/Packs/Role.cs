// The parts of a pack that say how enemies and squads fight.
namespace Muster.Rules
{
    enum Stance { Close, Hold, Support }

    enum Targeting { Direct, Ambusher, Flanker, Shy }

    public sealed class Role : Row
    {
        /// <summary>The distances from its target at which an enemy of this role fights.</summary>
        public Interval Range { get; internal set; }

        internal Stance Stance;
        internal Targeting Target;
        internal long Cooldown, Pursuit, Lead, Shy;
        internal Position? Corner;
        internal Cooperation Cooperate;
        internal int[] Allies; // the labels that it supports; null for every enemy of another stance
        internal long SupportRange, Targets, Stacks;
    }

    sealed class Cooperation
    {
        public long Join, Leave, Dwell, Partners;
        public bool ReportsBack;
    }

    struct TimetableRow { public long FromStage; public long[] Periods; }

    struct Skill { public long Decision, Traps; }

    sealed class Command
    {
        public Skill[] Skills;
        public Steps SkillBy, SpacingBy;
        public long Engage, RetreatRatio, Retreat, Regroup, Scattered, Explore, ExploreTime;
        public long BaitFrom, BaitShare, Trap, TrapTime, OrderTime, Spacing;
    }
}
