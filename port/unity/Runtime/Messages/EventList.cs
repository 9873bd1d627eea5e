using System;
using System.Collections;
using System.Collections.Generic;

namespace Muster.Rules
{
    /// <summary>Holds one of the structs of Events.cs. The director fills it again at a later step, so copy the struct out.</summary>
    /// <example><c>if (each.Is(out Born born)) Spawn(born.Enemy.Name, born.Pos);</c></example>
    public abstract class DirectorEvent
    {
        internal DirectorEvent() { }

        public bool Is<T>() where T : struct => this is Holder<T>;

        public bool Is<T>(out T value) where T : struct
        {
            var holder = this as Holder<T>;
            value = holder == null ? default(T) : holder.Value;
            return holder != null;
        }

        /// <summary>The event as a trace writes it.</summary>
        public override string ToString() => Messages.ToJson(this).ToString();

        internal sealed class Holder<T> : DirectorEvent where T : struct
        {
            public T Value;
        }
    }

    /// <summary>The events of one step, in order. The next step empties the list and fills it again.</summary>
    public sealed class EventList : IReadOnlyList<DirectorEvent>
    {
        sealed class Shelf
        {
            public readonly List<DirectorEvent> Holders = new List<DirectorEvent>();
            public int Used;
            public long UsedInStep;
        }

        readonly List<DirectorEvent> events;
        readonly Dictionary<Type, Shelf> shelves = new Dictionary<Type, Shelf>(32);
        readonly List<List<Member>> memberLists = new List<List<Member>>();
        readonly int crowd;
        int memberListsUsed;

        /// <summary>Makes room for all that a step usually emits among so many enemies, so that no rare event allocates later.</summary>
        internal EventList(int crowd)
        {
            this.crowd = crowd;
            events = new List<DirectorEvent>(8 * crowd);
            Reserve<Report>(4 * crowd).Reserve<Intent>(crowd).Reserve<Born>(crowd).Reserve<Cancelled>(crowd).Reserve<Removed>(crowd);
            Reserve<Assigned>(crowd).Reserve<SquadChanged>(crowd).Reserve<Joined>().Reserve<Left>();
            Reserve<SupportStarted>().Reserve<SupportEnded>().Reserve<AttackAllowed>(1).Reserve<AttackDenied>(1);
            Reserve<ProfileStarted>().Reserve<DirectorStarted>().Reserve<DirectorStopped>().Reserve<Purchased>().Reserve<Skipped>();
            Reserve<PlacementRequested>(1).Reserve<PlacementRefused>(1).Reserve<Died>(1).Reserve<Ignored>(1);
            Reserve<MeterChanged>().Reserve<CueFired>().Reserve<Cued>().Reserve<Summoned>(1).Reserve<SummonDenied>(1);
        }

        /// <summary>Counts the steps, so that a reader can tell that the list has been filled again.</summary>
        internal long Step { get; private set; }

        public int Count => events.Count;
        public DirectorEvent this[int index] => events[index];

        /// <summary>A struct, so that <c>foreach</c> allocates nothing.</summary>
        public List<DirectorEvent>.Enumerator GetEnumerator() => events.GetEnumerator();
        IEnumerator<DirectorEvent> IEnumerable<DirectorEvent>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal void Clear()
        {
            events.Clear();
            memberListsUsed = 0;
            Step++;
        }

        internal void Add<T>(T value) where T : struct
        {
            Shelf shelf = shelves[typeof(T)];
            if (shelf.UsedInStep != Step) shelf.Used = 0;
            shelf.UsedInStep = Step;
            if (shelf.Used == shelf.Holders.Count) Reserve<T>(shelf.Used);
            var holder = (DirectorEvent.Holder<T>)shelf.Holders[shelf.Used++];
            holder.Value = value;
            events.Add(holder);
        }

        /// <summary>An empty list, for the members of one event.</summary>
        internal List<Member> NewMembers()
        {
            if (memberListsUsed == memberLists.Count) memberLists.Add(new List<Member>(crowd));
            List<Member> members = memberLists[memberListsUsed++];
            members.Clear();
            return members;
        }

        EventList Reserve<T>(int more = 8) where T : struct
        {
            if (!shelves.TryGetValue(typeof(T), out Shelf shelf)) shelves[typeof(T)] = shelf = new Shelf();
            for (; more > 0; more--) shelf.Holders.Add(new DirectorEvent.Holder<T>());
            return this;
        }
    }
}
