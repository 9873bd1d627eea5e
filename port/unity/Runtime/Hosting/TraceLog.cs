using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.IO.Compression;
using System.Text;

namespace Muster
{
    /// <summary>
    /// Writes a playtest as a trace, for <c>muster audit</c> and <c>muster replay</c>. One log holds one run. A file whose
    /// name ends in <c>.gz</c> is compressed, and a crash loses at most its last second. Any other loses no line.
    /// </summary>
    public sealed class TraceLog : IDisposable
    {
        const long MostHeldMs = 1000;
        static readonly Encoding Utf8 = new UTF8Encoding(false);

        readonly TextWriter writer;
        readonly FileStream file; // null if the caller gave the writer
        readonly MemoryStream held; // the lines that are still to be compressed; null for plain text
        readonly Stopwatch sinceFlush = Stopwatch.StartNew();
        long flushedAtMs;
        bool isDisposed;

        /// <param name="writer">The log disposes of it.</param>
        /// <param name="pack">What <c>muster compile</c> prints.</param>
        public TraceLog(TextWriter writer, Json pack, ulong seed, string difficulty)
        {
            this.writer = writer;
            Begin(pack["name"].String, pack["pack_hash"].String, seed, difficulty);
        }

        // It never replaces a file, so that an earlier playtest is never lost.
        TraceLog(string path)
        {
            file = new FileStream(path, FileMode.CreateNew, FileAccess.Write, FileShare.Read);
            held = IsCompressed(path) ? new MemoryStream() : null;
            writer = new StreamWriter((Stream)held ?? file, Utf8);
        }

        /// <summary>Starts a new file, for a director that has taken no input yet. Throws if the file exists.</summary>
        public static TraceLog Create(string path, Rules.Director director)
        {
            if (Fingerprint(director) != Fingerprint(new Rules.Director(director.Pack, director.Seed, director.Difficulty)))
            {
                throw new ArgumentException("a log must hold its run from the start; for a loaded game, use TraceLog.Continue", nameof(director));
            }
            return Open(path, log => log.Begin(director.Pack.Name, director.Pack.Hash, director.Seed, director.Difficulty));
        }

        /// <summary>Starts a new file, for a director of the game's own. Throws if the file exists.</summary>
        public static TraceLog Create(string path, Json pack, ulong seed, string difficulty) =>
            Open(path, log => log.Begin(pack["name"].String, pack["pack_hash"].String, seed, difficulty));

        /// <summary>Starts a new file for a loaded game, with a copy of the earlier log up to the save. Throws if the file exists.</summary>
        /// <param name="mark">What <see cref="Mark"/> gave when the game was saved.</param>
        public static TraceLog Continue(string path, Rules.Director loaded, string earlierPath, string mark)
        {
            if (IsCompressed(path) != IsCompressed(earlierPath)) throw new ArgumentException("both names must end in .gz, or neither");
            string[] parts = mark.Split(':');
            if (parts.Length != 2 || parts[1] != Fingerprint(loaded) || !long.TryParse(parts[0], NumberStyles.None, CultureInfo.InvariantCulture, out long length))
            {
                throw new ArgumentException("the mark was not made at the moment when this game was saved", nameof(mark));
            }
            using (var earlier = new FileStream(earlierPath, FileMode.Open, FileAccess.Read, FileShare.ReadWrite))
            {
                if (length > earlier.Length) throw new ArgumentException($"{earlierPath} ends before the mark", nameof(earlierPath));
                return Open(path, log =>
                {
                    earlier.CopyTo(log.file);
                    log.file.SetLength(length);
                });
            }
        }

        /// <summary>Call it for every input, in order, whether or not it had events.</summary>
        public void Write(Json input, StepResult result)
        {
            writer.Write(result.AddTo(new Json { { "in", input } }) + "\n");
            // The clock counts too, since run time stands still while the game is paused.
            if (held != null && Math.Abs(result.TimeMs - flushedAtMs) < MostHeldMs && sinceFlush.ElapsedMilliseconds < MostHeldMs) return;
            flushedAtMs = result.TimeMs;
            Flush();
        }

        /// <summary>Writes the step that the director has just taken. A <see cref="Hosting.Host"/> does this itself.</summary>
        public void Write(Rules.DirectorInput input, Rules.Director director) => Write(Rules.Messages.ToJson(input), Rules.Messages.ResultOf(director));

        /// <summary>Names the log's present end, and the director's state there. Keep it with a saved game, for <see cref="Continue"/>.</summary>
        public string Mark(Rules.Director director)
        {
            if (file == null) throw new InvalidOperationException("only a log that was given a path has marks");
            Flush();
            return FormattableString.Invariant($"{file.Length}:{Fingerprint(director)}");
        }

        public void Dispose()
        {
            if (isDisposed) return;
            isDisposed = true;
            using (file)
            using (writer)
            {
                Flush();
            }
        }

        static string Fingerprint(Rules.Director director)
        {
            byte[] state = Rules.SnapshotWriter.Fields(director.State);
            return director.Pack.Hash + Rules.PackHash.Fnv1a(state, state.Length).ToString("x16");
        }

        static bool IsCompressed(string path) => path.EndsWith(".gz", StringComparison.OrdinalIgnoreCase);

        static TraceLog Open(string path, Action<TraceLog> begin)
        {
            var log = new TraceLog(path);
            try
            {
                begin(log);
                return log;
            }
            catch
            {
                log.Dispose();
                throw;
            }
        }

        void Begin(string pack, string hash, ulong seed, string difficulty)
        {
            var header = new Json
            {
                { "trace", 1 },
                { "rules", 1 },
                { "pack", pack },
                { "pack_hash", hash },
                { "seed", seed.ToString(CultureInfo.InvariantCulture) },
                { "difficulty", difficulty },
            };
            writer.Write(header + "\n");
            Flush();
        }

        // Each flush is a whole gzip member, so the file can be read to there whatever happens next.
        void Flush()
        {
            writer.Flush();
            if (held == null || held.Length == 0) return;
            byte[] lines = held.ToArray();
            held.SetLength(0); // first, so that a write that fails is not made again after its own remains
            using (var member = new GZipStream(file, CompressionMode.Compress, leaveOpen: true)) member.Write(lines, 0, lines.Length);
            file.Flush();
            sinceFlush.Restart();
        }
    }
}
