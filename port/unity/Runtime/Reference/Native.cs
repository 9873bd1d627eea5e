using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Muster
{
    /// <summary>The statuses of muster.h.</summary>
    public enum MusterStatus { Ok, TooSmall, BadArgument, BadPack, BadInput, BadSnapshot, Failed }

    /// <summary>The reference refused a call, and nothing has changed.</summary>
    public sealed class MusterException : Exception
    {
        public MusterException(MusterStatus status, string message) : base(message) { Status = status; }

        public MusterStatus Status { get; }
    }

    sealed class PackHandle : SafeHandle
    {
        PackHandle() : base(IntPtr.Zero, true) { }

        /// <summary>C's NULL. A null reference cannot be passed for a handle.</summary>
        public static readonly PackHandle None = new PackHandle();

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.muster_pack_free(handle);
            return true;
        }
    }

    sealed class RunHandle : SafeHandle
    {
        RunHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.muster_run_free(handle);
            return true;
        }
    }

    /// <summary>muster.h. Text goes as UTF-8 bytes, since a marshalled string would be in Windows' code page.</summary>
    static class Native
    {
        const string Library = "muster_c";
        const CallingConvention C = CallingConvention.Cdecl;

        [ThreadStatic] static byte[] buffer;

        public delegate MusterStatus Function(byte[] result, UIntPtr capacity, out UIntPtr size);

        /// <summary>A call that fails changes nothing, so it is made again if its result or its error did not fit.</summary>
        public static ArraySegment<byte> Call(Function function)
        {
            if (buffer == null) buffer = new byte[4096];
            MusterStatus status = function(buffer, Length(buffer), out UIntPtr size);
            while ((ulong)size >= (ulong)buffer.Length)
            {
                buffer = new byte[checked((int)size + (int)size / 2)];
                status = function(buffer, Length(buffer), out size);
            }
            var written = new ArraySegment<byte>(buffer, 0, (int)size);
            if (status != MusterStatus.Ok) throw new MusterException(status, Text(written));
            return written;
        }

        public static string Text(ArraySegment<byte> bytes) => Encoding.UTF8.GetString(bytes.Array, 0, bytes.Count);

        public static UIntPtr Length(Array array) => (UIntPtr)(uint)array.Length;

        [DllImport(Library, CallingConvention = C)]
        public static extern MusterStatus muster_pack_load(byte[] bytes, UIntPtr length, out PackHandle pack,
            [Out] byte[] result, UIntPtr capacity, out UIntPtr size);

        [DllImport(Library, CallingConvention = C)]
        public static extern MusterStatus muster_pack_compile(PackHandle pack,
            [Out] byte[] result, UIntPtr capacity, out UIntPtr size);

        [DllImport(Library, CallingConvention = C)]
        public static extern void muster_pack_free(IntPtr pack);

        [DllImport(Library, CallingConvention = C)]
        public static extern MusterStatus muster_run_start(PackHandle pack, ulong seed, byte[] difficulty,
            out RunHandle run, [Out] byte[] result, UIntPtr capacity, out UIntPtr size);

        [DllImport(Library, CallingConvention = C)]
        public static extern MusterStatus muster_run_copy(RunHandle original, out RunHandle run,
            [Out] byte[] result, UIntPtr capacity, out UIntPtr size);

        [DllImport(Library, CallingConvention = C)]
        public static extern MusterStatus muster_run_restore(PackHandle pack, byte[] bytes, UIntPtr length,
            out RunHandle run, [Out] byte[] result, UIntPtr capacity, out UIntPtr size);

        [DllImport(Library, CallingConvention = C)]
        public static extern MusterStatus muster_run_restore_onto(PackHandle pack, PackHandle oldPack, byte[] bytes, UIntPtr length,
            out RunHandle run, [Out] byte[] result, UIntPtr capacity, out UIntPtr size);

        [DllImport(Library, CallingConvention = C)]
        public static extern MusterStatus muster_run_header(RunHandle run,
            [Out] byte[] result, UIntPtr capacity, out UIntPtr size);

        [DllImport(Library, CallingConvention = C)]
        public static extern MusterStatus muster_run_step(RunHandle run, byte[] input, UIntPtr length,
            [Out] byte[] result, UIntPtr capacity, out UIntPtr size);

        [DllImport(Library, CallingConvention = C)]
        public static extern MusterStatus muster_run_save(RunHandle run,
            [Out] byte[] result, UIntPtr capacity, out UIntPtr size);

        [DllImport(Library, CallingConvention = C)]
        public static extern void muster_run_free(IntPtr run);

        [DllImport(Library, CallingConvention = C)]
        public static extern MusterStatus muster_draw(ulong seed, long starts, ulong stream, DrawKind draw,
            long[] args, UIntPtr argCount, [Out] long[] values, UIntPtr count,
            [Out] byte[] result, UIntPtr capacity, out UIntPtr size);
    }
}
