namespace Muster.Rules
{
    /// <summary>Whole-number geometry, in millimetres. Directions are level: they ignore height.</summary>
    public static class Geometry
    {
        internal const long Edge = 100000000;
        internal const int Bearings = 16;

        // NUM-6
        static readonly long[] Cosines = { 1000, 924, 707, 383, 0, -383, -707, -924, -1000, -924, -707, -383, 0, 383, 707, 924 };

        /// <summary>The square of the distance (NUM-3).</summary>
        public static long Dist2(Position a, Position b)
        {
            long dx = a.X - b.X, dy = a.Y - b.Y, dz = a.Z - b.Z;
            return dx * dx + dy * dy + dz * dz;
        }

        /// <summary>The square of the distance, leaving out height.</summary>
        public static long Level2(Position a, Position b)
        {
            long dx = a.X - b.X, dz = a.Z - b.Z;
            return dx * dx + dz * dz;
        }

        public static bool Within(Position a, Position b, long radius) => Dist2(a, b) <= radius * radius;

        /// <summary>Whether the director takes the position (NUM-4): each coordinate is within 100 km of 0.</summary>
        public static bool InBounds(Position pos) => Clamp(pos.X, pos.Y, pos.Z).Equals(pos);

        /// <summary>The point at that distance from <c>start</c>, in the direction from one point to another (NUM-7).</summary>
        public static Position Along(Position start, Position from, Position to, long distance)
        {
            long length = Numbers.SquareRoot(Level2(from, to));
            if (length == 0) return OnBearing(start, 0, distance);
            return Clamp(start.X + (to.X - from.X) * distance / length, start.Y, start.Z + (to.Z - from.Z) * distance / length);
        }

        internal static Position Clamp(long x, long y, long z) => new Position(Bounded(x), Bounded(y), Bounded(z));

        // NUM-5
        internal static Position Region(Position pos, long size)
        {
            long half = size / 2;
            return Clamp(Below(pos.X, size) + half, Below(pos.Y + half, size), Below(pos.Z, size) + half);
        }

        // NUM-6
        internal static int BearingOf(Position from, Position to)
        {
            long dx = to.X - from.X, dz = to.Z - from.Z, greatest = long.MinValue;
            int best = 0;
            for (int bearing = 0; bearing < Bearings; bearing++)
            {
                long agreement = dx * Cosines[bearing] + dz * Sine(bearing);
                if (agreement <= greatest) continue;
                greatest = agreement;
                best = bearing;
            }
            return best;
        }

        internal static Position OnBearing(Position from, long bearing, long distance) =>
            Clamp(from.X + distance * Cosines[bearing] / 1000, from.Y, from.Z + distance * Sine(bearing) / 1000);

        static long Sine(long bearing) => Cosines[(bearing + 12) % Bearings];
        static long Bounded(long value) => Numbers.Clamp(value, -Edge, Edge);
        static long Below(long value, long size) => value - (value % size + size) % size;
    }
}
