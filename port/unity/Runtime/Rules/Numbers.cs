using System;
using System.Collections.Generic;

namespace Muster.Rules
{
    /// <summary>A range of whole numbers. Both ends are included.</summary>
    public struct Interval
    {
        public readonly long Min, Max;

        public Interval(long min, long max)
        {
            Min = min;
            Max = max;
        }

        public bool Contains(long value) => Min <= value && value <= Max;
    }

    /// <summary>The limits and the arithmetic of docs/spec/README.md. There is no floating point in the rules.</summary>
    static class Numbers
    {
        public const long EndOfTime = 1L << 40;
        public const long MostCredits = 100000000000000;
        public const long Billion = 1000000000;

        // NUM-1
        public static long Scale(long value, long factor) => value / 1000 * factor + value % 1000 * factor / 1000;

        // NUM-2
        public static T Held<T>(T[] list, long number) => list[Math.Min(number, list.Length) - 1];

        // NUM-3. Newton's method falls to the root from any start above it.
        public static long SquareRoot(long value)
        {
            long root = 1;
            while (root * root < value) root *= 2;
            while (root * root > value) root = (root + value / root) / 2;
            return root;
        }

        public static long Clamp(long value, long min, long max) => Math.Min(Math.Max(value, min), max);

        public static long Sum(List<long> values)
        {
            long sum = 0;
            foreach (long value in values) sum += value;
            return sum;
        }
    }
}
