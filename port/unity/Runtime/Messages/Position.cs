using System;

namespace Muster.Rules
{
    /// <summary>Millimetres, y up.</summary>
    public struct Position : IEquatable<Position>
    {
        public readonly long X, Y, Z;

        public Position(long x, long y, long z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public bool Equals(Position other) => X == other.X && Y == other.Y && Z == other.Z;
        public override bool Equals(object other) => other is Position && Equals((Position)other);
        public override int GetHashCode() => (X, Y, Z).GetHashCode();
        public override string ToString() => FormattableString.Invariant($"[{X}, {Y}, {Z}]");
    }
}
