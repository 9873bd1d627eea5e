using System;
using System.Collections.Generic;

namespace Muster.Rules
{
    /// <summary>The C# director, as <c>muster conform</c> and the vectors drive it.</summary>
    public class DirectorPort : IPortWithAdditions
    {
        Pack loaded;
        Director director;

        public IReadOnlyList<string> Additions => Pack.KnownAdditions;

        public void Load(Json pack, string source) => loaded = Pack.Load(pack);

        public void Start(ulong seed, string difficulty)
        {
            if (loaded == null) throw new InvalidOperationException("no pack is loaded");
            director = new Director(loaded, seed, difficulty);
        }

        public StepResult Step(Json input)
        {
            if (director == null) throw new InvalidOperationException("no run has started");
            director.Step(Messages.InputOf(input));
            return Messages.ResultOf(director);
        }

        public IReadOnlyList<long> Draw(DrawRequest request)
        {
            Pcg32 stream = request.Starts == 0
                ? Pcg32.Seeded(request.Seed, request.Stream)
                : Pcg32.Stream(request.Seed, request.Starts, (long)request.Stream);
            var weights = new List<long>(request.Args);
            var values = new long[request.Count];
            for (int index = 0; index < values.Length; index++)
            {
                values[index] = request.Kind == DrawKind.Bits ? stream.Next32()
                    : request.Kind == DrawKind.Range ? stream.DrawIn(request.Args[0], request.Args[1])
                    : stream.DrawWeighted(weights);
            }
            return values;
        }
    }
}
