using System;
using System.Collections.Generic;
using System.Linq;

namespace Muster.PurchasingCore
{
    /// <summary>The director in plain C#, through the suite <c>reports</c>. It has no squads and no opt-in rules.</summary>
    public sealed class CorePort : IPortWithAdditions
    {
        Pack pack;
        Director director;

        public IReadOnlyList<string> Additions { get; } = new[] { "skip_barred", "keep_waits", "area_share", "outlast_boss" };

        public void Load(Json compiled, string source)
        {
            Json needed = compiled["additions"];
            string lacking = needed.IsNull ? null : needed.Items.Select(name => name.String).Except(Additions).FirstOrDefault();
            if (lacking != null) throw new NotSupportedException($"the pack turns on `{lacking}`, which this port lacks");
            pack = PackReader.Read(compiled);
        }

        public void Start(ulong seed, string difficulty)
        {
            if (pack == null) throw new InvalidOperationException("no pack is loaded");
            director = new Director(pack, seed, difficulty);
        }

        public StepResult Step(Json input)
        {
            if (director == null) throw new InvalidOperationException("no run has started");
            return director.Step(input);
        }

        public IReadOnlyList<long> Draw(DrawRequest request)
        {
            Pcg32 stream = request.Starts == 0
                ? new Pcg32(request.Seed, request.Stream)
                : Pcg32.Stream(request.Seed, request.Starts, request.Stream);
            var values = new long[request.Count];
            for (int index = 0; index < values.Length; index++) values[index] = DrawOne(ref stream, request);
            return values;
        }

        static long DrawOne(ref Pcg32 stream, DrawRequest request)
        {
            switch (request.Kind)
            {
                case DrawKind.Bits: return stream.Next32();
                case DrawKind.Range: return stream.DrawIn(request.Args[0], request.Args[1]);
                default: return stream.DrawWeighted(request.Args);
            }
        }
    }
}
