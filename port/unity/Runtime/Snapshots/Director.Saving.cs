using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Muster.Rules
{
    // A snapshot's envelope: its mark, its versions, its pack's hash and its checksum.
    public sealed partial class Director
    {
        const string Mark = "MUSTERSN";
        const int RulesVersion = 1, ChecksumBytes = 8;

        /// <summary>The whole run, as the same bytes that the C++ director would save.</summary>
        public byte[] Save()
        {
            var writer = new SnapshotWriter(SnapshotWriter.NewestFormat);
            writer.Bytes.AddRange(Encoding.ASCII.GetBytes(Mark));
            writer.Put(SnapshotWriter.NewestFormat, RulesVersion);
            writer.PutText(pack.Hash);
            writer.Put(state);
            writer.Put(Legend.Of(pack, state));
            writer.Bytes.AddRange(ChecksumOf(writer.Bytes.ToArray(), writer.Bytes.Count));
            return writer.Bytes.ToArray();
        }

        /// <summary>Continues a run that this or any earlier release saved, in C# or in C++.</summary>
        /// <exception cref="MusterException">The bytes are damaged, of another pack, or not a state of the director.</exception>
        public static Director Restore(Pack pack, byte[] snapshot)
        {
            SnapshotReader reader = Open(pack, snapshot, out long format, out string hash);
            if (hash == pack.Hash) return new Director(pack, reader.TakeCheckedState(format));
            throw Invariants.Refusal($"the snapshot is of another pack, or another version of this one: its pack's hash is {hash}, not {pack.Hash}. " +
                "To carry it over, use restore_snapshot_onto (C++), muster_run_restore_onto (C) or RestoreOnto (C#)");
        }

        /// <summary>As <see cref="Restore"/>, but the run may be of an earlier version of the pack. See docs/saved-games.md.</summary>
        /// <param name="changes">What was changed. The game must remove each enemy that is <see cref="ChangeSort.Despawned"/>.</param>
        /// <param name="oldPack">The pack that saved it. Only a snapshot of format 1, 2 or 3 needs this.</param>
        /// <exception cref="MusterException">The bytes are damaged, or cannot be carried. The message gives the cause.</exception>
        public static Director RestoreOnto(Pack pack, byte[] snapshot, out List<Change> changes, Pack oldPack = null)
        {
            changes = new List<Change>();
            SnapshotReader reader = Open(pack, snapshot, out long format, out string hash);
            if (hash == pack.Hash) return new Director(pack, reader.TakeCheckedState(format));
            if (format >= SnapshotWriter.FirstFormatWithLegend) return reader.TakeCarried(format, changes);
            if (hash == oldPack?.Hash) return RestoreOnto(pack, Restore(oldPack, snapshot).Save(), out changes);
            throw Carry.Refusal($"it is of format {format}, which holds no names, so the pack that saved it must be given too. " +
                $"That pack's hash is {hash}" + (oldPack == null ? "" : ", not " + oldPack.Hash));
        }

        // Reads what stands before the state.
        static SnapshotReader Open(Pack pack, byte[] snapshot, out long format, out string hash)
        {
            var reader = new SnapshotReader(pack, snapshot, Mark.Length, EndOfFields(snapshot));
            format = TakeVersion(reader, "format", SnapshotWriter.NewestFormat);
            TakeVersion(reader, "rules version", RulesVersion);
            hash = reader.TakeText();
            Invariants.Require(hash.Length == 16 && hash.All("0123456789abcdef".Contains), "its pack's hash is not 16 hex digits");
            return reader;
        }

        static byte[] ChecksumOf(byte[] bytes, int count)
        {
            ulong hash = PackHash.Fnv1a(bytes, count);
            return Enumerable.Range(0, ChecksumBytes).Select(place => (byte)((hash >> (8 * place)) & 0xFF)).ToArray();
        }

        static int EndOfFields(byte[] snapshot)
        {
            if (snapshot.Length == 0) throw Invariants.Refusal("the snapshot is empty");
            if (Mark.Zip(snapshot, (letter, given) => letter != given).Contains(true)) throw Invariants.Refusal("this is not a muster snapshot");
            int end = snapshot.Length - ChecksumBytes;
            if (end < Mark.Length || !snapshot.Skip(end).SequenceEqual(ChecksumOf(snapshot, end)))
            {
                throw Invariants.Refusal("the snapshot is damaged or cut short: its checksum is wrong");
            }
            return end;
        }

        static long TakeVersion(SnapshotReader reader, string what, long newest)
        {
            long version = reader.Take();
            if (version >= 1 && version <= newest) return version;
            throw Invariants.Refusal($"the snapshot is of {what} {version}, and this muster knows only {(newest > 1 ? "up to " : "")}{newest}");
        }
    }
}
