using System;
using System.Collections;
using System.Collections.Generic;

namespace Muster.Rules
{
    /// <summary>Holds one of the structs of Events.cs. The director fills it again at a later step, so copy the struct out.</summary>
    /// <example><c>if (each.Is(out Born born)) Spawn(born.Enemy.Name, born.Pos);</c></example>
    public abstract class Event
    {
        internal Event() { }

        public bool Is<T>() where T : struct => this is Holder<T>;

        public bool Is<T>(out T value) where T : struct
        {
            var holder = this as Holder<T>;
            value = holder == null ? default(T) : holder.Value;
            return holder != null;
        }

        /// <summary>The event as a trace writes it.</summary>
        public override string ToString() => Messages.ToJson(this).ToString();

        internal sealed class Holder<T> : Event where T : struct
        {
            public T Value;
        }
    }

    /// <summary>The events of one step, in order. The next step empties the list and fills it again.</summary>
    public sealed class EventList : IReadOnlyList<Event>
    {
        sealed class Shelf
        {
            public readonly List<Event> Holders = new List<Event>();
            public int Used;
            public long UsedInStep;
        }

        readonly List<Event> events;
        readonly Dictionary<Type, Shelf> shelves = new Dictionary<Type, Shelf>(32);
        readonly List<List<Member>> memberLists = new List<List<Member>>();
        readonly int crowd;
        int memberListsUsed;
        long step;

        /// <param name="crowd">How many events of one type to make room for at a time.</param>
        internal EventList(int crowd)
        {
            this.crowd = crowd;
            events = new List<Event>(8 * crowd);
        }

        public int Count => events.Count;
        public Event this[int index] => events[index];

        /// <summary>A struct, so that <c>foreach</c> allocates nothing.</summary>
        public List<Event>.Enumerator GetEnumerator() => events.GetEnumerator();
        IEnumerator<Event> IEnumerable<Event>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal void Clear()
        {
            events.Clear();
            memberListsUsed = 0;
            step++;
        }

        internal void Add<T>(T value) where T : struct
        {
            if (!shelves.TryGetValue(typeof(T), out Shelf shelf)) shelves[typeof(T)] = shelf = new Shelf();
            if (shelf.UsedInStep != step) shelf.Used = 0;
            shelf.UsedInStep = step;
            if (shelf.Used == shelf.Holders.Count)
            {
                for (int more = Math.Max(crowd, shelf.Used); more > 0; more--) shelf.Holders.Add(new Event.Holder<T>());
            }
            var holder = (Event.Holder<T>)shelf.Holders[shelf.Used++];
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
    }
}
