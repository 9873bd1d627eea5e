using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Muster.Rules;

namespace Muster
{
    /// <summary>A pack, loaded by the reference director. A refusal is a <see cref="MusterException"/>.</summary>
    public sealed class ReferencePack : IDisposable
    {
        readonly PackHandle handle;

        /// <param name="source">The pack as its author wrote it.</param>
        public ReferencePack(string source) : this(Encoding.UTF8.GetBytes(source)) { }

        /// <param name="file">The bytes of its file, such as a TextAsset's.</param>
        public ReferencePack(byte[] file)
        {
            PackHandle loaded = null;
            Native.Call((byte[] result, UIntPtr capacity, out UIntPtr size) =>
                Native.muster_pack_load(file, Native.Length(file), out loaded, result, capacity, out size));
            handle = loaded;
        }

        /// <summary>What <c>muster compile</c> prints.</summary>
        public Json Compile() => Json.Parse(Native.Text(Native.Call((byte[] result, UIntPtr capacity, out UIntPtr size) =>
            Native.muster_pack_compile(handle, result, capacity, out size))));

        /// <param name="difficulty">Null for the pack's first.</param>
        public ReferenceRun Start(ulong seed, string difficulty = null)
        {
            byte[] name = difficulty == null ? null : Encoding.UTF8.GetBytes(difficulty + "\0");
            RunHandle run = null;
            Native.Call((byte[] result, UIntPtr capacity, out UIntPtr size) =>
                Native.muster_run_start(handle, seed, name, out run, result, capacity, out size));
            return new ReferenceRun(run);
        }

        /// <summary>Continues a run from the bytes that <see cref="ReferenceRun.Save"/> returned.</summary>
        public ReferenceRun Restore(byte[] snapshot)
        {
            RunHandle run = null;
            Native.Call((byte[] result, UIntPtr capacity, out UIntPtr size) =>
                Native.muster_run_restore(handle, snapshot, Native.Length(snapshot), out run, result, capacity, out size));
            return new ReferenceRun(run);
        }

        /// <inheritdoc cref="Director.RestoreOnto"/>
        public ReferenceRun RestoreOnto(byte[] snapshot, out List<Change> changes, ReferencePack oldPack = null)
        {
            RunHandle run = null;
            PackHandle old = oldPack?.handle ?? PackHandle.None;
            Json report = Json.Parse(Native.Text(Native.Call((byte[] result, UIntPtr capacity, out UIntPtr size) =>
                Native.muster_run_restore_onto(handle, old, snapshot, Native.Length(snapshot), out run, result, capacity, out size))));
            changes = report["changes"].Items.Select(one => new Change
            {
                What = Words<ChangeSort>.Read(one["what"]), Id = one["id"].Long, Name = one["name"].String,
                Before = one["before"].Long, After = one["after"].Long, Text = one["text"].String,
            }).ToList();
            return new ReferenceRun(run);
        }

        /// <summary>Runs of this pack stay valid after it is disposed of.</summary>
        public void Dispose() => handle.Dispose();
    }
}
