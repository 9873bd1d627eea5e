using System.Collections.Generic;

namespace Muster.Rules
{
    public struct PlayerState
    {
        public long Id;
        /// <summary>Any number that changes at each respawn.</summary>
        public long Life;
        public bool Alive;
        public Position Pos;
        /// <summary>The same for players who are together, and null where no enemy can reach.</summary>
        public long? Area;
        /// <summary>How many enemies the player is worth to a squad that weighs a retreat; null for 1.</summary>
        public long? Force;
    }

    /// <summary>What one enemy sees. The director copies what it needs, so a view can be filled again.</summary>
    public sealed class View
    {
        public long Id;
        /// <summary>Null for where it was.</summary>
        public Position? Pos;
        /// <summary>Enemies on different islands cannot reach each other. Null for the one that it was on.</summary>
        public long? Island;
        /// <summary>A player can see it, so it may not go to sleep.</summary>
        public bool Watched;
        /// <summary>The ids of players.</summary>
        public readonly List<long> Sees = new List<long>(4), ClearShot = new List<long>(4);
        /// <summary>The ids of the enemies that it cannot support, for want of a line of sight.</summary>
        public readonly List<long> UnseenAllies = new List<long>();

        /// <summary>Empties the view, and makes it that enemy's.</summary>
        public void Begin(long id)
        {
            Id = id;
            Pos = null;
            Island = null;
            Watched = false;
            Sees.Clear();
            ClearShot.Clear();
            UnseenAllies.Clear();
        }
    }

    /// <summary>Stated results for a step's draws (ROL-3). They are for tests: a step with rolls copies the whole state.</summary>
    public sealed class Rolls
    {
        public long? CadenceMs, Choice, Size, Area, AfterPurchaseMs;
        public Mode? Mode;
        /// <summary>A template's name, in place of <see cref="Choice"/>.</summary>
        public string Template;
        public long[] Members;
        /// <summary>The rolls of directors other than the lead, each with its <see cref="Director"/>.</summary>
        public Rolls[] Others;
        public long Director;
    }

    public enum InputType
    {
        Party, StartStage, Advance, Placed, PlacementFailed, Killed, Retired, BossEntered, Observe, Attack, Reset, Meter,
        Order, Stance, BossPhase, Summon,
    }

    /// <summary>One thing that the host tells the director. docs/spec/messages.md gives the rule of each.</summary>
    public struct DirectorInput
    {
        public InputType Type { get; private set; }
        public Rolls Rolls { get; set; }

        internal long Number; // the id of an enemy or a request, a stage's number, or milliseconds
        internal string Name;
        internal long? PlayerId, Group, Set, Add;
        internal Position? Pos, Facing;
        internal bool? InSight;
        internal Directive Directive;
        internal Posture Posture;
        internal IReadOnlyList<PlayerState> Players;
        internal IReadOnlyList<View> Views;
        internal IReadOnlyList<Position> Positions;

        /// <param name="players">All who are connected, living or not.</param>
        public static DirectorInput Party(IReadOnlyList<PlayerState> players) => new DirectorInput { Type = InputType.Party, Players = Given(players, nameof(players)) };

        /// <param name="number">Above that of the present stage; the first is usually 1.</param>
        public static DirectorInput StartStage(string stage, long number) => new DirectorInput { Type = InputType.StartStage, Name = stage, Number = number };

        public static DirectorInput Advance(long ms) => new DirectorInput { Type = InputType.Advance, Number = ms };

        public static DirectorInput Placed(long request, Position pos) => new DirectorInput { Type = InputType.Placed, Number = request, Pos = pos };

        public static DirectorInput PlacementFailed(long request) => new DirectorInput { Type = InputType.PlacementFailed, Number = request };

        /// <param name="pos">Null for where the enemy was last seen to be. The other details are for meters (MET-5).</param>
        public static DirectorInput Killed(long id, Position? pos = null, long? by = null, bool? inSight = null, Position? facing = null) =>
            new DirectorInput { Type = InputType.Killed, Number = id, Pos = pos, PlayerId = by, InSight = inSight, Facing = facing };

        public static DirectorInput Retired(long id) => new DirectorInput { Type = InputType.Retired, Number = id };

        public static DirectorInput BossEntered(long stageNumber, IReadOnlyList<Position> positions) =>
            new DirectorInput { Type = InputType.BossEntered, Number = stageNumber, Positions = Given(positions, nameof(positions)) };

        /// <param name="views">An enemy that is left out sees nobody.</param>
        public static DirectorInput Observe(IReadOnlyList<View> views) => new DirectorInput { Type = InputType.Observe, Views = Given(views, nameof(views)) };

        public static DirectorInput Attack(long id, long player) => new DirectorInput { Type = InputType.Attack, Number = id, PlayerId = player };

        public static DirectorInput Reset() => new DirectorInput { Type = InputType.Reset };

        public static DirectorInput Meter(string meter, long? set = null, long? add = null) =>
            new DirectorInput { Type = InputType.Meter, Name = meter, Set = set, Add = add };

        /// <param name="group">Null for every squad under command.</param>
        public static DirectorInput Order(Directive order, long? group = null) => new DirectorInput { Type = InputType.Order, Directive = order, Group = group };

        /// <param name="group">Null for every squad under command, and those to come.</param>
        public static DirectorInput Stance(Posture stance, long? group = null) => new DirectorInput { Type = InputType.Stance, Posture = stance, Group = group };

        public static DirectorInput BossPhase(long stageNumber, string phase) => new DirectorInput { Type = InputType.BossPhase, Number = stageNumber, Name = phase };

        public static DirectorInput Summon(long id, string template) => new DirectorInput { Type = InputType.Summon, Number = id, Name = template };

        internal void RequireMade()
        {
            if (Type == InputType.Party && Players == null) throw new System.ArgumentException("make an input with one of the methods of DirectorInput");
        }

        static T Given<T>(T list, string name) where T : class => list ?? throw new System.ArgumentNullException(name);
    }
}
