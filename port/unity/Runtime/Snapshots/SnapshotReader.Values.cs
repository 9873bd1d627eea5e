using System;
using System.Collections.Generic;
using System.Text;

namespace Muster.Rules
{
    // Single values, each checked against the range of its type.
    sealed partial class SnapshotReader
    {
        const string OutOfRange = "a time, a length or a sum of credits is out of range";
        const string Unknown = "it names something that neither the pack nor the rules have";

        readonly byte[] bytes;
        readonly int end;
        int at;

        public long Take()
        {
            ulong bits = TakeBits();
            return unchecked((long)(bits >> 1) ^ -(long)(bits & 1));
        }

        public string TakeText() => Encoding.UTF8.GetString(TakeList(TakeByte).ToArray());

        byte TakeByte()
        {
            Invariants.Require(at < end, "it ends too soon");
            return bytes[at++];
        }

        ulong TakeBits()
        {
            ulong bits = 0;
            for (int shift = 0;; shift += 7)
            {
                ulong next = TakeByte();
                Invariants.Require((shift < 63 || next <= 1) && (shift == 0 || next != 0), "a number is too long");
                bits |= (next & 0x7F) << shift;
                if (next < 0x80) return bits;
            }
        }

        int TakeUnsigned(int most)
        {
            ulong bits = TakeBits();
            Invariants.Require(bits <= (ulong)most, "a flag or an index is too large");
            return (int)bits;
        }

        long TakeIn(long min, long max, string otherwise)
        {
            long number = Take();
            Invariants.Require(min <= number && number <= max, otherwise);
            return number;
        }

        bool TakeFlag() => TakeUnsigned(1) == 1;

        // A deadline is a run time plus a duration, and -1 is before the run.
        long TakeTime() => TakeIn(-1, 2 * Numbers.EndOfTime, OutOfRange);

        long TakeCredits() => TakeIn(0, Invariants.MostPressure, OutOfRange);

        int TakeIndex(int count) => (int)TakeIn(0, count - 1, Unknown);

        int TakeWord<T>() where T : struct, IConvertible => TakeIndex(Words<T>.All.Length);

        T TakeOptionalRow<T>(T[] table) where T : Row, new() => TakeFlag() ? TakeRow(table) : null;

        long? TakeOptional() => TakeFlag() ? Take() : (long?)null;

        long? TakeOptionalTime() => TakeFlag() ? TakeTime() : (long?)null;

        Pcg32 TakeStream() => new Pcg32 { State = TakeBits(), Increment = TakeBits() };

        Position TakePosition()
        {
            var pos = new Position(Take(), Take(), Take());
            Invariants.Require(Geometry.InBounds(pos), "a position is out of bounds");
            return pos;
        }

        // The list grows one item at a time, so that a forged count cannot allocate a huge amount of memory.
        List<T> TakeList<T>(Func<T> take)
        {
            var list = new List<T>();
            for (ulong left = TakeBits(); left > 0; left--) list.Add(take());
            return list;
        }

        void Skip(int numbers)
        {
            for (; numbers > 0; numbers--) TakeBits();
        }
    }
}
