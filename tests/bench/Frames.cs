using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using Muster;
using Muster.Hosting;
using Muster.Rules;
using Muster.Samples;

// What a frame of the C# director costs, with 17 enemies and 4 players at 60 frames a second, and how large its log is.
sealed class Frames
{
    const int Enemies = 17, FramesAMinute = 3600;

    readonly FakeWorld world = new FakeWorld(players: 4) { SecondsPerKill = 5 };
    readonly Host host;

    // The pack buys faster than the party kills, and the surplus is retired, so there are births and deaths throughout.
    Frames(Director director, long lookEveryMs, TraceLog log = null)
    {
        host = new Host(director, world, world, world, log) { LookEveryMs = lookEveryMs };
        host.StartStage(director.Pack.AllStages[0].Name);
    }

    void Play()
    {
        world.Frame(host, 60.0 / FramesAMinute);
        while (host.Director.Alive > Enemies) host.Send(DirectorInput.Retired(host.Director.LivingAt(0).Born.Id));
    }

    static void Time(Pack pack, long lookEveryMs)
    {
        var game = new Frames(new Director(pack, seed: 7), lookEveryMs);
        for (int frame = 0; frame < 10 * FramesAMinute; frame++) game.Play();

        var micros = new double[30 * FramesAMinute];
        long alive = 0, before = GC.GetAllocatedBytesForCurrentThread();
        for (int frame = 0; frame < micros.Length; frame++)
        {
            long start = Stopwatch.GetTimestamp();
            game.Play();
            micros[frame] = (Stopwatch.GetTimestamp() - start) * 1e6 / Stopwatch.Frequency;
            alive += game.host.Director.Alive;
        }
        long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
        Array.Sort(micros);
        Console.WriteLine($"looking every {lookEveryMs} ms, {(double)alive / micros.Length:F1} alive: mean {micros.Average():F1} us, " +
                          $"median {micros[micros.Length / 2]:F1}, 99th percentile {micros[micros.Length * 99 / 100]:F1}; " +
                          $"{allocated} bytes allocated in {micros.Length} frames");
    }

    static void Weigh(Pack pack, long lookEveryMs, string path)
    {
        var director = new Director(pack, seed: 7);
        var clock = Stopwatch.StartNew();
        using (TraceLog log = TraceLog.Create(path, director))
        {
            var game = new Frames(director, lookEveryMs, log);
            for (int frame = 0; frame < 60 * FramesAMinute; frame++) game.Play();
        }
        Console.WriteLine($"an hour in {path}, looking every {lookEveryMs} ms: {new FileInfo(path).Length / 1e6:F1} MB, " +
                          $"{clock.Elapsed.TotalMilliseconds * 1000 / (60 * FramesAMinute):F0} us a frame");
        File.Delete(path);
    }

    static void Main(string[] arguments)
    {
        Pack pack = Pack.Load(File.ReadAllText(arguments[0]));
        Time(pack, 100);
        Time(pack, 0);
        Weigh(pack, 100, "log.jsonl");
        Weigh(pack, 100, "log.jsonl.gz");
        Weigh(pack, 0, "log.jsonl.gz");
    }
}
