using System;
using System.Collections.Generic;

namespace Muster.Rules
{
    /// <summary>All that a run is, apart from its pack: the state of docs/spec/time.md.</summary>
    sealed class State
    {
        public ulong Seed;
        public int Difficulty;
        public long Now, NextBirth;
        public long LastEnemy, LastGroup, LastRequest, LastSighting;
        public Posture Posture;

        /// <summary>The squads have nothing to do before this time. It only saves work: 0 is always right.</summary>
        public long SquadsDue;

        public readonly Purse Lead = new Purse();
        public readonly List<Purse> Others = new List<Purse>(); // by id
        public readonly StageInPlay Stage = new StageInPlay();
        public readonly List<CueInPlay> Cues = new List<CueInPlay>(); // in the stage's order
        public readonly List<PartyMember> Party; // by id
        public readonly List<Enemy> Queue; // in order of arrival
        public readonly List<Enemy> Enemies; // the living, by id
        public readonly List<Group> Groups; // by id
        public readonly long[] Meters;
        public readonly RationUse[] Rations;

        /// <summary>The open request, which is for the head of the queue.</summary>
        public long? Request;
        public long RequestArea;

        // Sums over the pending and the living, which Count keeps.
        public long Committed, BossFamily, BossFamilySlots;
        public readonly long[] Counted;

        public State(Pack pack)
        {
            int crowd = CrowdOf(pack);
            Party = new List<PartyMember>(pack.MaxPlayers);
            Queue = new List<Enemy>(crowd);
            Enemies = new List<Enemy>(crowd);
            Groups = new List<Group>(crowd);
            Meters = Array.ConvertAll(pack.Meters, meter => meter.Start);
            Rations = new RationUse[pack.Rations.Length];
            Counted = new long[pack.MaxAlive.Length];
        }

        public static State First(Pack pack, ulong seed, string difficulty) =>
            new State(pack ?? throw new ArgumentNullException(nameof(pack))) { Seed = seed, Difficulty = pack.IndexOfDifficulty(difficulty) };

        /// <summary>How many enemies a run makes room for at its start. Lists grow past that when they must.</summary>
        public static int CrowdOf(Pack pack) => (int)Math.Min(pack.HardCap, 64);

        /// <summary>Adds a member to the sums, or with a change of -1 takes it out.</summary>
        public void Count(Enemy member, long change)
        {
            foreach (int rule in member.Kind.MaxAlive) Counted[rule] += change;
            member.Group.Members += change;
            member.Group.Pressure += change * member.Pressure;
            if (member.OfBoss) BossFamily += change;
            if (member.OfBoss) BossFamilySlots += change * member.Slots;
            else Committed += change * member.Slots;
        }

        public Enemy FindEnemy(long id) => Numbered.Find(Enemies, id);
        public Group FindGroup(long id) => Numbered.Find(Groups, id);
        public PartyMember FindPlayer(long id) => Numbered.Find(Party, id);
        public Purse FindPurse(long id) => id == 0 ? Lead : Numbered.Find(Others, id);
    }

    /// <summary>Something with an id, that is kept in lists in ascending order of id.</summary>
    abstract class Numbered
    {
        public long Id;

        public static T Find<T>(List<T> list, long id) where T : Numbered
        {
            int place = PlaceOf(list, id);
            return place < list.Count && list[place].Id == id ? list[place] : null;
        }

        public static void Insert<T>(List<T> list, T item) where T : Numbered => list.Insert(PlaceOf(list, item.Id), item);

        /// <summary>The item must be in the list.</summary>
        public static void Remove<T>(List<T> list, T item) where T : Numbered => list.RemoveAt(PlaceOf(list, item.Id));

        static int PlaceOf<T>(List<T> list, long id) where T : Numbered
        {
            int low = 0, high = list.Count;
            while (low < high)
            {
                int middle = (low + high) / 2;
                if (list[middle].Id < id) low = middle + 1;
                else high = middle;
            }
            return low;
        }
    }

    /// <summary>What one director has of its own (ADD-7). The lead has the id 0.</summary>
    sealed class Purse : Numbered
    {
        public Profile Profile;
        public long StartedAt, NextOpportunity, Starts, Bank, PendingCost;
        public Pcg32 Cadence = Unseeded, Selection = Unseeded, Area = Unseeded;

        /// <summary>The choice that it saves for, and how often it has bought that since the draw.</summary>
        public Choice? Saved;
        public long DrawnAt, Bought;

        /// <summary>It had an opportunity at this very time, and bought nothing. No rule reads this, but a snapshot holds it.</summary>
        public bool MayBuy;

        static Pcg32 Unseeded => new Pcg32 { Increment = 1 };
    }

    sealed class StageInPlay
    {
        public Stage Row; // null while there is no stage
        public long Number, StartedAt, BossPhases;
        public bool BossEntered;
        public long? WindowEnd, ClearedAt;
        public readonly List<long> Encounters = new List<long>(); // the directors of those that have started

        public void Begin(Stage row, long number, long now)
        {
            Row = row;
            Number = number;
            StartedAt = now;
            BossPhases = 0;
            BossEntered = false;
            WindowEnd = ClearedAt = null;
            Encounters.Clear();
        }
    }

    struct RationUse
    {
        public long ReadyAt, Times;
    }

    sealed class CueInPlay
    {
        public Cue Row;
        public bool Fired, Waits;
        public long RetryAt;
        public readonly List<Kind> Owed = new List<Kind>();
    }

    sealed class PartyMember : Numbered
    {
        public long Life, PassedOver;
        public bool Alive;
        public Position Pos;
        public long? Area, Force;

        public bool Reachable => Alive && Area.HasValue;
    }
}
