using System.Collections.Generic;
using System.Linq;

namespace Muster
{
    /// <summary>
    /// A director, as the conformance tests drive it. A part that is not written yet may throw: that fails only the
    /// suites which need it.
    /// </summary>
    public interface IPort
    {
        /// <param name="pack">What <c>muster compile</c> prints, which is all that a rewrite needs.</param>
        /// <param name="source">The same pack as its author wrote it.</param>
        void Load(Json pack, string source);

        /// <summary>Begins a new run of the pack last loaded.</summary>
        void Start(ulong seed, string difficulty);

        StepResult Step(Json input);

        /// <summary>Seeds one generator and draws from it. It leaves the run alone.</summary>
        IReadOnlyList<long> Draw(DrawRequest request);
    }

    /// <summary>A port that has some of the additions to the rules. Any other port is tested without them.</summary>
    public interface IPortWithAdditions : IPort
    {
        /// <summary>Their names, such as <c>skip_barred</c>.</summary>
        IReadOnlyList<string> Additions { get; }
    }

    /// <summary>An input's events, and the totals after it.</summary>
    public sealed class StepResult
    {
        public List<Json> Events = new List<Json>();
        public long TimeMs;
        /// <summary>The lead director's, in millionths of a credit.</summary>
        public long Bank;
        public long Alive;
        public long Pending;
        /// <summary>The banks of the side directors and encounters that run, by director.</summary>
        public SortedDictionary<long, long> Banks = new SortedDictionary<long, long>();

        /// <summary>Reads the result from a line of a trace.</summary>
        public static StepResult From(Json line)
        {
            var result = new StepResult
            {
                Events = new List<Json>(line["out"].Items),
                TimeMs = line["t"].Long,
                Bank = line["bank"].Long,
                Alive = line["alive"].Long,
                Pending = line["pending"].Long,
            };
            if (line["banks"].IsNull) return result;
            foreach (Json other in line["banks"].Items) result.Banks[other["director"].Long] = other["bank"].Long;
            return result;
        }

        /// <summary>Adds this result's fields to a line of a trace or a reply, and returns the line.</summary>
        public Json AddTo(Json line)
        {
            line.Add("out", Json.List(Events));
            line.Add("t", TimeMs);
            line.Add("bank", Bank);
            line.Add("alive", Alive);
            line.Add("pending", Pending);
            if (Banks.Count == 0) return line;
            line.Add("banks", Json.List(Banks.Select(other => new Json { { "director", other.Key }, { "bank", other.Value } })));
            return line;
        }
    }

    public enum DrawKind { Bits, Range, Weighted }

    public sealed class DrawRequest
    {
        public ulong Seed;
        /// <summary>0 to seed PCG32 directly, or else the run's count of starts (for stream 4, the squad's group).</summary>
        public long Starts;
        /// <summary>PCG32's own if <see cref="Starts"/> is 0, or else 1 cadence, 2 selection, 3 area, 4 squad.</summary>
        public ulong Stream;
        public DrawKind Kind;
        /// <summary>None, the least and the greatest, or the weights.</summary>
        public long[] Args = new long[0];
        public int Count;
    }
}
