using System;
using System.Linq;
using System.Text;

namespace Muster
{
    /// <summary>A run of the reference director. It belongs to one thread at a time.</summary>
    public sealed class ReferenceRun : IDisposable
    {
        readonly RunHandle handle;

        internal ReferenceRun(RunHandle handle) { this.handle = handle; }

        /// <summary>The first line of its trace.</summary>
        public string Header() => Native.Text(Native.Call((byte[] result, UIntPtr capacity, out UIntPtr size) =>
            Native.muster_run_header(handle, result, capacity, out size)));

        public StepResult Step(Json input) => StepResult.From(Json.Parse(StepLine(input.ToString())));

        /// <summary>For a game with a JSON library of its own: takes an input, and gives its line of the trace.</summary>
        public string StepLine(string input)
        {
            byte[] bytes = Encoding.UTF8.GetBytes(input);
            return Native.Text(Native.Call((byte[] result, UIntPtr capacity, out UIntPtr size) =>
                Native.muster_run_step(handle, bytes, Native.Length(bytes), result, capacity, out size)));
        }

        /// <summary>An independent run from the same point.</summary>
        public ReferenceRun Copy()
        {
            RunHandle copy = null;
            Native.Call((byte[] result, UIntPtr capacity, out UIntPtr size) =>
                Native.muster_run_copy(handle, out copy, result, capacity, out size));
            return new ReferenceRun(copy);
        }

        public byte[] Save() => Native.Call((byte[] result, UIntPtr capacity, out UIntPtr size) =>
            Native.muster_run_save(handle, result, capacity, out size)).ToArray();

        public void Dispose() => handle.Dispose();
    }
}
