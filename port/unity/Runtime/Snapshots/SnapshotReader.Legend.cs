using System.Collections.Generic;

namespace Muster.Rules
{
    // A snapshot of another pack, and the legend that tells what its indexes stand for.
    sealed partial class SnapshotReader
    {
        // Rows that have only an index, in place of the other pack's. Null while the snapshot is of the reader's own.
        Dictionary<(System.Type, int), Row> standIns;

        /// <summary>Reads the rest of the bytes, and carries them onto the reader's pack.</summary>
        public Director TakeCarried(long itsFormat, List<Change> changes)
        {
            format = itsFormat;
            standIns = new Dictionary<(System.Type, int), Row>();
            TakeState();
            Legend legend = TakeLegend();
            Invariants.Require(at == end, "it goes on past its end");
            Invariants.RequireLists(state);
            var director = new Director(pack, state);
            new Carry(director, legend, changes).Run(meters, rations);
            Invariants.RequireLists(state);
            Derive();
            Invariants.RequireAll(pack, state);
            return director;
        }

        T TakeRow<T>(T[] table) where T : Row, new()
        {
            if (standIns == null) return table[TakeIndex(table.Length)];
            int index = TakeIndex(int.MaxValue);
            if (standIns.TryGetValue((typeof(T), index), out Row row)) return (T)row;
            standIns[(typeof(T), index)] = row = new T { Index = index };
            if (row is Kind kind) kind.Cost = long.MaxValue; // so that any price may have been paid for it
            return (T)row;
        }

        Legend TakeLegend() => new Legend
        {
            Difficulty = TakeText(),
            Stage = TakeText(),
            Room = Take(),
            Window = Take(),
            Boss = TakeText(),
            BossEnteredAt = TakeTime(),
            Phases = TakeList(TakeText),
            Phase = TakeText(),
            Chain = TakeList(TakeText),
            Encounters = TakeList(TakeEncounterRow),
            Directors = TakeList(() => new Legend.DirectorRow { Profile = TakeText(), Procedural = TakeFlag(), Choice = TakeNth(), Promotion = TakeNth() }),
            Cues = TakeList(() => new Legend.CueRow { Name = TakeText(), Untouched = TakeFlag() }),
            Meters = TakeList(TakeText),
            Kinds = TakeList(() => new Legend.KindRow { Index = Take(), Name = TakeText(), Exclusions = TakeList(TakePart), FitsCue = TakeFlag() }),
            Anchors = TakeList(() => new Legend.AnchorRow { Index = Take(), Name = TakeText() }),
            Rations = TakeList(() => new Legend.RationRow { Ration = TakeUnsigned(int.MaxValue), Profile = TakeText(), Row = TakeNth(), When = Take(), Terms = Take() }),
        };

        Legend.EncounterRow TakeEncounterRow() => new Legend.EncounterRow
        {
            Profile = TakeText(), Anchor = TakeText(), At = TakeTime(), When = Take(), Near = TakeOptional(), Lasts = TakeOptionalTime(),
        };

        Legend.NthName TakeNth() => new Legend.NthName { Name = TakeText(), Nth = Take() };

        Legend.Part TakePart() => new Legend.Part { Rule = TakeUnsigned(int.MaxValue), First = Take(), Second = Take() };
    }
}
