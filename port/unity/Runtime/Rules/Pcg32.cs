using System.Collections.Generic;

namespace Muster.Rules
{
    /// <summary>The generator of docs/spec/random.md. It is a struct, so draw from it where it is stored.</summary>
    struct Pcg32
    {
        public ulong State, Increment;

        // RND-2
        public static Pcg32 Seeded(ulong seed, ulong stream)
        {
            var generator = new Pcg32 { Increment = (stream << 1) | 1 };
            generator.Next32();
            generator.State = unchecked(generator.State + seed);
            generator.Next32();
            return generator;
        }

        // RND-4
        public static Pcg32 Stream(ulong seed, long number, long purpose) =>
            unchecked(Seeded(Mix(Mix(Mix(seed) + (ulong)number) + (ulong)purpose), (ulong)purpose));

        // RND-1
        public uint Next32()
        {
            unchecked
            {
                ulong old = State;
                State = old * 6364136223846793005 + Increment;
                uint bits = (uint)(((old >> 18) ^ old) >> 27);
                int turn = (int)(old >> 59);
                return (bits >> turn) | (bits << -turn);
            }
        }

        // RND-5
        public long DrawIn(long min, long max)
        {
            unchecked
            {
                ulong count = (ulong)(max - min) + 1, rejected = (0 - count) % count, bits = Next64();
                for (int redraws = 0; bits < rejected && redraws < 64; redraws++) bits = Next64();
                return min + (long)(bits % count);
            }
        }

        // RND-6
        public int DrawWeighted(List<long> weights)
        {
            long left = DrawIn(0, Numbers.Sum(weights) - 1);
            int index = 0;
            for (; left >= weights[index]; index++) left -= weights[index];
            return index;
        }

        ulong Next64()
        {
            ulong high = Next32(), low = Next32();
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
