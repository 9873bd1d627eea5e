using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using Muster;
using Muster.Hosting;
using Muster.Rules;
using Muster.Samples;
using NUnit.Framework;

/// <summary>Four players in a fake world, with a log. host.sh names the program and the folder of packs.</summary>
sealed class Match : IDisposable
{
    public const double Frame = 1 / 60.0;

    public readonly string PackPath, LogPath = NewPath();
    public readonly Pack Pack;
    public readonly TraceLog Log;
    public FakeWorld World = new FakeWorld(4);
    public Host Host;

    public Match(string pack = "baseline", bool isLogged = true)
    {
        PackPath = Path.Combine(Environment.GetEnvironmentVariable("MUSTER_PACKS"), pack + ".json");
        Pack = Pack.Load(Muster($"compile \"{PackPath}\""));
        var director = new Director(Pack, seed: 7);
        Log = isLogged ? TraceLog.Create(LogPath, director) : null;
        Host = new Host(director, World, World, World, Log);
        Host.StartStage(Pack.AllStages[0].Name);
    }

    public Director Director => Host.Director;

    public static string NewPath() => Guid.NewGuid() + ".jsonl.gz";

    public static string Muster(string arguments)
    {
        var start = new ProcessStartInfo(Environment.GetEnvironmentVariable("MUSTER"), arguments) { UseShellExecute = false, RedirectStandardOutput = true };
        using (Process muster = Process.Start(start))
        {
            string output = muster.StandardOutput.ReadToEnd();
            muster.WaitForExit();
            Assert.AreEqual(0, muster.ExitCode, output);
            return output;
        }
    }

    public static long[] IdsIn(FakeWorld world) => world.Enemies.Select(enemy => enemy.Id).OrderBy(id => id).ToArray();

    public long[] LivingIds() => Enumerable.Range(0, Director.Alive).Select(index => Director.LivingAt(index).Born.Id).ToArray();

    public void Play(double seconds)
    {
        for (long frames = (long)Math.Round(seconds / Frame); frames > 0; frames--) World.Frame(Host, Frame);
        Assert.IsTrue(LivingIds().SequenceEqual(IdsIn(World)), "the world and the director have different enemies");
    }

    public void PlayUntil(Func<bool> holds)
    {
        for (int frames = 0; !holds(); frames++)
        {
            Assert.Less(frames, 60 * 900, "it never happened");
            World.Frame(Host, Frame);
        }
    }

    /// <summary>The monitors must pass the log, and the C++ director must give the same events.</summary>
    public void Judge(string path = null)
    {
        if (path == null) Log.Dispose();
        Json audit = Json.Parse(Muster($"audit \"{PackPath}\" {path ?? LogPath} --format json"));
        Assert.AreEqual("pass", audit["verdict"].String);
        StringAssert.Contains("no difference", Muster($"replay \"{PackPath}\" {path ?? LogPath}").Trim().Split('\n').Last());
    }

    public void Dispose() => Log?.Dispose();
}
