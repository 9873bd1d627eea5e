using System.Collections.Generic;

// What the director tells the host. Each struct is the event of docs/spec/messages.md that has its name, with its fields.
// `Id` is always an enemy's, and a `Director` of 0 is the lead.
namespace Muster.Rules
{
    public struct Ignored { public IgnoreReason Reason; }

    /// <summary><c>Profile</c> is null if none has started.</summary>
    public struct ProfileStarted { public string Profile; }

    public struct DirectorStarted { public long Director; public string Profile; }

    public struct DirectorStopped { public long Director; public string Profile; }

    /// <summary>An index into the profile's templates or its pool, and perhaps one into that entry's promotions.</summary>
    public struct Choice { public Mode Mode; public int Index; public int? Promotion; }

    public struct Member { public long Id; public Kind Enemy; }

    /// <summary>Here and in <see cref="Cued"/> and <see cref="Summoned"/>, <c>Members</c> lasts until the next step.</summary>
    public struct Purchased
    {
        public long Group, Area, Director;
        public string Profile;
        public Choice Choice;
        public IReadOnlyList<Member> Members;
    }

    /// <summary><c>Name</c> is that of the choice's template or enemy, if there is a choice.</summary>
    public struct Skipped { public SkipReason Reason; public string Profile, Name; public Choice? Choice; public long Director; }

    /// <summary>
    /// The host must answer with a position or a failure. The position must be in the <c>Anchor</c>'s disc if there is one,
    /// or else within the footprint of <c>Near</c> if that is given, or else on the ring of a player in the <c>Area</c>.
    /// </summary>
    public struct PlacementRequested
    {
        public long Request, Id, Area;
        public Kind Enemy;
        public Position? Near;
        public Anchor Anchor;
        public bool KeepInnerRadius;
    }

    public struct PlacementRefused { public long Request; public RefusalReason Reason; }

    public struct Born { public long Id, Group, ReadyAt; public Kind Enemy; public Position Pos; public BirthSource Source; }

    public struct Cancelled { public long Id, Refund; public CancelReason Reason; }

    public struct Died { public long Id; }

    public struct Removed { public long Id; public RemovalReason Reason; }

    public struct Report { public long From, To, Observer, Player, Life, SeenAt, Force; public Position Pos; }

    public struct AttackAllowed { public long Id, Player; }

    public struct AttackDenied { public long Id, Player; public DenialReason Reason; }

    public struct Joined { public long Id, Group; }

    public struct Left { public long Id, Group; public PartingReason Reason; }

    public struct SupportStarted { public long Id, Ally; }

    /// <summary>The death or removal of either ends it too, without this event.</summary>
    public struct SupportEnded { public long Id, Ally; }

    public struct Assigned { public long Group; public Objective Objective; public Position Region; }

    /// <summary>What an enemy means to do, until its next intent.</summary>
    public struct Intent { public long Id; public Goal Goal; public Position Pos; public long? Player, Ally, Until; }

    public struct MeterChanged { public string Meter; public long Value; }

    public struct CueFired { public string Cue; }

    public struct Cued { public string Cue; public long Group, Area; public IReadOnlyList<Member> Members; }

    /// <summary>The event <c>squad_state</c>.</summary>
    public struct SquadChanged { public long Group, Spacing; public SquadState State; public Position Pos; }

    public struct Summoned { public long Id, Group, Area; public string Template; public IReadOnlyList<Member> Members; }

    public struct SummonDenied { public long Id; public string Template; public SummonDenial Reason; }
}
