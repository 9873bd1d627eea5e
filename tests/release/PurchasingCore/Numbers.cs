using System;

namespace Muster.PurchasingCore
{
    static class Numbers
    {
        // NUM-1
        public static long Scale(long value, long factorMilli) => value / 1000 * factorMilli + value % 1000 * factorMilli / 1000;

        // NUM-2
        public static long Held(long[] list, long n) => list[Math.Min(n, list.Length) - 1];

        public static long Clamp(long value, long min, long max) => Math.Min(Math.Max(value, min), max);
    }

    /// <summary>A range, with both ends included.</summary>
    struct Interval
    {
        public readonly long Min, Max;

        public Interval(long min, long max)
        {
            Min = min;
            Max = max;
        }

        public static Interval Read(Json range) => new Interval(range["min"].Long, range["max"].Long);

        public bool Contains(long value) => Min <= value && value <= Max;
    }

    /// <summary>In millimetres, y up.</summary>
    struct Position
    {
        const long Bound = 100000000;

        readonly long x, y, z;

        Position(long x, long y, long z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Position Read(Json pos) => new Position(pos[0].Long, pos[1].Long, pos[2].Long);

        public Json ToJson() => Json.List(x, y, z);

        // NUM-3
        public long Dist2(Position to) => (x - to.x) * (x - to.x) + (y - to.y) * (y - to.y) + (z - to.z) * (z - to.z);
        public bool Within(long radiusMm, Position of) => Dist2(of) <= radiusMm * radiusMm;

        // NUM-4
        public bool InBounds => Clamp(x) == x && Clamp(y) == y && Clamp(z) == z;
        static long Clamp(long coordinate) => Numbers.Clamp(coordinate, -Bound, Bound);

        // NUM-5
        public Position Region(long sizeMm)
        {
            long half = sizeMm / 2;
            return new Position(Clamp(Below(x, sizeMm) + half), Clamp(Below(y + half, sizeMm)), Clamp(Below(z, sizeMm) + half));
        }

        static long Below(long value, long size) => value - (value % size + size) % size;
    }
}
