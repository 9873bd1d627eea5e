using System;
using System.Collections.Generic;

namespace Muster
{
    /// <summary>The reference director behind the interface that a game's own implements.</summary>
    public sealed class ReferencePort : IPortWithAdditions, IDisposable
    {
        ReferencePack loaded;
        ReferenceRun run;

        public IReadOnlyList<string> Additions { get; } = new[]
        {
            "skip_barred", "keep_waits", "area_share", "outlast_boss", "wait_for_opportunity", "keep_inner_radius",
            "alongside", "encounters", "phases", "summons", "slots", "rest", "overrides", "rations", "stage_time",
            "promote", "too_cheap", "repeat", "after_purchase", "coefficient",
        };

        public void Load(Json pack, string source)
        {
            Dispose();
            loaded = new ReferencePack(source);
        }

        public void Start(ulong seed, string difficulty)
        {
            if (loaded == null) throw new InvalidOperationException("no pack is loaded");
            run?.Dispose();
            run = null;
            run = loaded.Start(seed, difficulty);
        }

        public StepResult Step(Json input)
        {
            if (run == null) throw new InvalidOperationException("no run has started");
            return run.Step(input);
        }

        public IReadOnlyList<long> Draw(DrawRequest request)
        {
            var values = new long[request.Count];
            Native.Call((byte[] result, UIntPtr capacity, out UIntPtr size) =>
                Native.muster_draw(request.Seed, request.Starts, request.Stream, request.Kind, request.Args,
                    Native.Length(request.Args), values, Native.Length(values), result, capacity, out size));
            return values;
        }

        public void Dispose()
        {
            run?.Dispose();
            loaded?.Dispose();
            run = null;
            loaded = null;
        }
    }
}
