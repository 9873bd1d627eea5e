using System.Collections.Generic;

namespace Muster.Rules
{
    /// <summary>A member of a group, from its purchase to its death.</summary>
    sealed class Enemy : Numbered
    {
        public Kind Kind;
        public Role Role; // its kind's
        public Group Group;
        public long Slots, Paid, Pressure, ExpiresAfter;
        public bool OfBoss;

        /// <summary>Its director's count of starts when it was enrolled. No rule reads this, but a snapshot holds it.</summary>
        public long Start;

        // The rest is for the living.
        public Position Pos;
        public long ReadyAt, CooledAt;
        public long? Island;
        public bool Watched;
        public readonly List<Knowledge> Knows = new List<Knowledge>(4); // by player
        public readonly List<long> UnseenAllies = new List<long>(4);
        public readonly List<Tie> Ties = new List<Tie>(2); // in order of joining
        public readonly List<Enemy> Supports = new List<Enemy>(4), SupportedBy = new List<Enemy>(4); // in order of starting
        public bool HasIntent, HasLane;
        public Intent Intent; // as last emitted
        public int LaneBearing;
        public long LaneUntil;
        public int PatrolPoint;
        public long? PausedUntil;

        /// <summary>Empties all that the living have, apart from <see cref="Knows"/>, whose items go back to their pool.</summary>
        public void Awaken(Position pos, long readyAt)
        {
            Pos = pos;
            ReadyAt = readyAt;
            CooledAt = PatrolPoint = 0;
            Island = PausedUntil = null;
            Watched = HasIntent = HasLane = false;
            UnseenAllies.Clear();
            Ties.Clear();
            Supports.Clear();
            SupportedBy.Clear();
        }
    }

    /// <summary>An elite has joined the squad of this group, which may since have closed.</summary>
    struct Tie
    {
        public long Group, Since;
    }

    struct Sighting
    {
        public long Serial, Observer, Life, SeenAt, Force;
        public Position Pos;
    }

    /// <summary>What one enemy knows of one player, whose id is <see cref="Numbered.Id"/>.</summary>
    sealed class Knowledge : Numbered
    {
        public Sighting Latest;
        public bool HasSight, ClearShot, HasEarlier;
        public long SightSince, PursuitUntil;
        public Position Earlier;
    }

    /// <summary>One purchase, one part of a cue, one summon, or the bodies of a boss. Its living members are a squad.</summary>
    sealed class Group : Numbered
    {
        public long? Recipient;
        public Position? Origin;
        public long Director, Members, Pressure;
        public Anchor Anchor;
        public CueInPlay Cue;
        public bool Summoned, HasNews, HasAssignment, HasManoeuvre;
        public long NextReport, NextRefresh;
        public Objective Objective;
        public Position Region;
        public Manoeuvre Manoeuvre;
        public readonly List<Enemy> Squad, Guests = new List<Enemy>(4); // by id

        public Group(int squad = 0) { Squad = new List<Enemy>(squad); }

        /// <summary>Makes a group that has closed as good as new.</summary>
        public void Reopen(long id, long? recipient)
        {
            Id = id;
            Recipient = recipient;
            Origin = null;
            Anchor = null;
            Cue = null;
            Director = NextReport = NextRefresh = 0;
            Summoned = HasNews = HasAssignment = HasManoeuvre = false;
            Guests.Clear();
        }
    }

    /// <summary>A squad's state under command (CMD-1).</summary>
    struct Manoeuvre
    {
        public SquadState State;
        public Position Pos, Contact;
        public long Spacing, Since, NextDecision, ForcedUntil;
        public Posture Posture;
        public Directive? Order;
        public bool WeighedTrap;
        public Pcg32 Random;
    }
}
