using System;
using System.Globalization;
using System.IO;
using System.Text;

namespace Muster
{
    /// <summary>Writes a playtest as a trace, for <c>muster audit</c> and <c>muster replay</c>. One log holds one run.</summary>
    public sealed class TraceLog : IDisposable
    {
        readonly TextWriter writer;

        /// <param name="writer">The log disposes of it.</param>
        /// <param name="pack">What <c>muster compile</c> prints.</param>
        public TraceLog(TextWriter writer, Json pack, ulong seed, string difficulty)
        {
            this.writer = writer;
            WriteLine(new Json
            {
                { "trace", 1 },
                { "rules", 1 },
                { "pack", pack["name"].String },
                { "pack_hash", pack["pack_hash"].String },
                { "seed", seed.ToString(CultureInfo.InvariantCulture) },
                { "difficulty", difficulty },
            });
        }

        /// <summary>Starts a new file. Throws if the file exists, so that an earlier playtest is never lost.</summary>
        public static TraceLog Create(string path, Json pack, ulong seed, string difficulty)
        {
            var file = new FileStream(path, FileMode.CreateNew, FileAccess.Write, FileShare.Read);
            try
            {
                return new TraceLog(new StreamWriter(file, new UTF8Encoding(false)), pack, seed, difficulty);
            }
            catch
            {
                file.Dispose();
                throw;
            }
        }

        /// <summary>Call it for every input, in order, whether or not it had events.</summary>
        public void Write(Json input, StepResult result) => WriteLine(result.AddTo(new Json { { "in", input } }));

        public void Dispose() => writer.Dispose();

        // Flush each line, so that the lines just before a crash are not lost.
        void WriteLine(Json line)
        {
            writer.Write(line.ToString() + "\n");
            writer.Flush();
        }
    }
}
