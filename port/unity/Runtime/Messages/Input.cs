using System.Collections.Generic;

namespace Muster.Rules
{
    public struct Player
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
    public struct Input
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
        internal IReadOnlyList<Player> Players;
        internal IReadOnlyList<View> Views;
        internal IReadOnlyList<Position> Positions;

        /// <param name="players">All who are connected, living or not.</param>
        public static Input Party(IReadOnlyList<Player> players) => new Input { Type = InputType.Party, Players = players };

        /// <param name="number">Above that of the present stage; the first is usually 1.</param>
        public static Input StartStage(string stage, long number) => new Input { Type = InputType.StartStage, Name = stage, Number = number };

        public static Input Advance(long ms) => new Input { Type = InputType.Advance, Number = ms };

        public static Input Placed(long request, Position pos) => new Input { Type = InputType.Placed, Number = request, Pos = pos };

        public static Input PlacementFailed(long request) => new Input { Type = InputType.PlacementFailed, Number = request };

        /// <param name="pos">Null for where the enemy was last seen to be. The other details are for meters (MET-5).</param>
        public static Input Killed(long id, Position? pos = null, long? by = null, bool? inSight = null, Position? facing = null) =>
            new Input { Type = InputType.Killed, Number = id, Pos = pos, PlayerId = by, InSight = inSight, Facing = facing };

        public static Input Retired(long id) => new Input { Type = InputType.Retired, Number = id };

        public static Input BossEntered(long stageNumber, IReadOnlyList<Position> positions) =>
            new Input { Type = InputType.BossEntered, Number = stageNumber, Positions = positions };

        /// <param name="views">An enemy that is left out sees nobody.</param>
        public static Input Observe(IReadOnlyList<View> views) => new Input { Type = InputType.Observe, Views = views };

        public static Input Attack(long id, long player) => new Input { Type = InputType.Attack, Number = id, PlayerId = player };

        public static Input Reset() => new Input { Type = InputType.Reset };

        public static Input Meter(string meter, long? set = null, long? add = null) =>
            new Input { Type = InputType.Meter, Name = meter, Set = set, Add = add };

        /// <param name="group">Null for every squad under command.</param>
        public static Input Order(Directive order, long? group = null) => new Input { Type = InputType.Order, Directive = order, Group = group };

        /// <param name="group">Null for every squad under command, and those to come.</param>
        public static Input Stance(Posture stance, long? group = null) => new Input { Type = InputType.Stance, Posture = stance, Group = group };

        public static Input BossPhase(long stageNumber, string phase) => new Input { Type = InputType.BossPhase, Number = stageNumber, Name = phase };

        public static Input Summon(long id, string template) => new Input { Type = InputType.Summon, Number = id, Name = template };
    }
}
