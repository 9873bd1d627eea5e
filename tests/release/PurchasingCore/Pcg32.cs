using System.Linq;

namespace Muster.PurchasingCore
{
    /// <summary>A struct, so that copying a state copies its streams. Never keep one in a readonly field.</summary>
    struct Pcg32
    {
        ulong state;
        readonly ulong increment;

        // RND-2
        public Pcg32(ulong seed, ulong stream)
        {
            state = 0;
            increment = (stream << 1) | 1;
            Next32();
            state = unchecked(state + seed);
            Next32();
        }

        // RND-4
        public static Pcg32 Stream(ulong seed, long starts, ulong purpose) =>
            new Pcg32(unchecked(Mix(Mix(Mix(seed) + (ulong)starts) + purpose)), purpose);

        // RND-1
        public uint Next32()
        {
            unchecked
            {
                ulong old = state;
                state = old * 6364136223846793005 + increment;
                uint bits = (uint)(((old >> 18) ^ old) >> 27);
                int turn = (int)(old >> 59);
                return (bits >> turn) | (bits << (-turn & 31));
            }
        }

        // RND-5
        public long DrawIn(long min, long max)
        {
            ulong count = (ulong)(max - min) + 1;
            ulong rejected = unchecked(0 - count) % count;
            ulong bits = Next64();
            for (int tries = 0; tries < 64 && bits < rejected; tries++) bits = Next64();
            return min + (long)(bits % count);
        }

        // RND-6
        public int DrawWeighted(long[] weights)
        {
            long left = DrawIn(0, weights.Sum() - 1);
            int index = 0;
            while (left >= weights[index]) left -= weights[index++];
            return index;
        }

        ulong Next64()
        {
            ulong high = Next32();
            ulong low = Next32();
            return (high << 32) | low;
        }

        // RND-3
        static ulong Mix(ulong z)
        {
            z = unchecked((z ^ (z >> 30)) * 0xbf58476d1ce4e5b9);
            z = unchecked((z ^ (z >> 27)) * 0x94d049bb133111eb);
            return z ^ (z >> 31);
        }
    }
}
