using System;

namespace Muster.Mutation
{
    /// <summary>
    /// Instrument.cs makes each site of the director call one of these. A site has a few changes, numbered from 1, and
    /// each is one mutant. With change 0 the site does what the source says.
    /// </summary>
    public static class Hooks
    {
        const int MostSites = 1 << 13;

        /// <summary>The change that is switched on at each site.</summary>
        public static readonly byte[] Change = new byte[MostSites];

        /// <summary>While <see cref="Noting"/>, each site sets the bit of every change that would alter its value.</summary>
        public static readonly int[] WouldDiffer = new int[MostSites];
        public static bool Noting;

        /// <summary>The tests that may still be made. This ends an endless loop, and any memory that it would fill.</summary>
        public static long Fuel = long.MaxValue;

        /// <summary>1: always true. 2: never true.</summary>
        public static bool Test(bool value, int site)
        {
            if (--Fuel < 0) throw new TimeoutException();
            if (Noting) WouldDiffer[site] |= value ? 1 << 2 : 1 << 1;
            return Change[site] == 0 ? value : Change[site] == 1;
        }

        /// <summary>As <see cref="Test"/>, and 3: the other answer when the two are equal.</summary>
        static bool Order(bool value, bool equal, int site)
        {
            if (Noting && equal) WouldDiffer[site] |= 1 << 3;
            if (Change[site] != 3) return Test(value, site);
            if (--Fuel < 0) throw new TimeoutException();
            return value != equal;
        }

        public static bool Less(long a, long b, int site) => Order(a < b, a == b, site);
        public static bool Greater(long a, long b, int site) => Order(a > b, a == b, site);
        public static bool AtMost(long a, long b, int site) => Order(a <= b, a == b, site);
        public static bool AtLeast(long a, long b, int site) => Order(a >= b, a == b, site);

        /// <summary>Flips the top bit, after which unsigned numbers compare as signed ones do.</summary>
        public static long Signed(long unsigned) => unsigned ^ long.MinValue;

        /// <summary>1: always the first. 2: always the second.</summary>
        static long Pick(bool first, long a, long b, int site) => a == b || Test(first, site) ? a : b;
        public static long Min(long a, long b, int site) => Pick(a < b, a, b, site);
        public static long Max(long a, long b, int site) => Pick(a > b, a, b, site);

        /// <summary>1: one more. 2: one less.</summary>
        public static long Constant(long value, int site)
        {
            if (Noting) WouldDiffer[site] = ~0;
            return Change[site] == 0 ? value : Change[site] == 1 ? value + 1 : value - 1;
        }

        /// <summary>Each constant of the table is a site of its own.</summary>
        public static long[] Table(long[] values, int firstSite)
        {
            for (int index = 0; index < values.Length; index++) values[index] = Constant(values[index], firstSite + index);
            return values;
        }

        /// <summary>1, 2 and 3: only 8, 16 or 32 bits are kept. 4 and 5: it is rounded to a float, or a double.</summary>
        public static long Width(long value, int site)
        {
            if (Noting && Narrow(value, 1) != value)
            {
                for (int change = 1; change <= 5; change++) WouldDiffer[site] |= Narrow(value, change) != value ? 1 << change : 0;
            }
            return Change[site] == 0 ? value : Narrow(value, Change[site]);
        }

        public static long? OptionalWidth(long? value, int site) => value.HasValue ? Width(value.Value, site) : value;

        // A value survives if it fits either the signed type or the unsigned, which is the harder mutant to kill.
        static long Narrow(long value, int change)
        {
            switch (change)
            {
                case 1: return value < 0 ? (long)(sbyte)value : (byte)value;
                case 2: return value < 0 ? (long)(short)value : (ushort)value;
                case 3: return value < 0 ? (long)(int)value : (uint)value;
                case 4: return (long)BitConverter.Int64BitsToDouble(ToSingle(BitConverter.DoubleToInt64Bits(value)));
                default: return (long)(double)value;
            }
        }

        // Mono may keep a float in a double's register, so the 29 bits that a float lacks are rounded away by hand.
        static long ToSingle(long bits) => (bits + (1L << 28)) >> 29 << 29;
    }
}
