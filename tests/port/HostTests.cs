using System;
using System.Collections.Generic;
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

[TestFixture]
public sealed class HostTests
{
    static IEnumerable<string> Packs() =>
        Directory.GetFiles(Environment.GetEnvironmentVariable("MUSTER_PACKS"), "*.json").Select(Path.GetFileNameWithoutExtension).OrderBy(name => name);

    [TestCaseSource(nameof(Packs))]
    public void EachShippedPackPlaysAndIsAuditedClean(string pack)
    {
        using (var match = new Match(pack))
        {
            int births = 0, refusals = 0;
            match.Host.Heard += each =>
            {
                if (each.Is<Born>()) births++;
                if (each.Is<PlacementRefused>()) refusals++;
            };
            match.PlayUntil(() => births >= 3);
            match.Play(20);
            Assert.AreEqual(0, refusals);
            match.Judge();
        }
    }

    [Test]
    public void AFightRunsFromTheFirstBirthToTheNextStage()
    {
        using (var match = new Match())
        {
            match.World.SecondsPerKill = 15;
            match.PlayUntil(() => match.World.Attacks > 10);
            match.Host.EnterBoss(new Position(0, 0, 0));
            Assert.IsTrue(match.World.Enemies.Any(enemy => enemy.Kind.Name == "warden"));
            match.Play(10);
            match.Host.StartStage("ruins");
            Assert.AreEqual(2, match.Director.StageNumber);
            Assert.IsEmpty(match.World.Enemies);
            match.Judge();
        }
    }

    [Test]
    public void FractionsOfAMillisecondAddUp()
    {
        using (var match = new Match(isLogged: false))
        {
            for (int frame = 0; frame < 4096; frame++) match.Host.Tick(1 / 4096.0);
            Assert.AreEqual(1000, match.Director.Now);
            foreach (double bad in new[] { -1, double.NaN, double.PositiveInfinity }) Assert.Throws<ArgumentOutOfRangeException>(() => match.Host.Tick(bad));
        }
    }

    [Test]
    public void ALoadedGameSpawnsItsEnemiesAndItsLogGoesOn()
    {
        using (var match = new Match())
        {
            match.World.SecondsPerKill = 60;
            match.PlayUntil(() => match.Director.Alive >= 4);
            byte[] saved = match.Host.Save();
            long mark = match.Log.Mark();
            long[] living = match.LivingIds();
            match.Play(5);

            var world = match.World = new FakeWorld(4);
            Director loaded = Director.Restore(match.Pack, saved);
            using (TraceLog empty = TraceLog.Create(Match.NewPath(), loaded))
            {
                Assert.Throws<ArgumentException>(() => new Host(loaded, world, world, world, empty));
            }
            string path = Match.NewPath();
            using (TraceLog log = TraceLog.Continue(path, match.LogPath, mark))
            {
                match.Host = new Host(loaded, world, world, world, log);
                match.Host.Tick(0);
                CollectionAssert.AreEqual(living, Match.IdsIn(world));
                match.Play(30);
            }
            match.Judge(path);
        }
    }

    [Test]
    public void ARequestThatWasOpenAtTheSaveIsAnswered()
    {
        using (var match = new Match(isLogged: false))
        {
            match.Host.Tick(0);
            while (!match.Director.OpenRequest.HasValue) match.Director.Step(DirectorInput.Advance(100));
            match.Host = new Host(Director.Restore(match.Pack, match.Director.Save()), match.World, match.World, match.World);
            match.Host.Tick(Match.Frame);
            Assert.AreEqual(1, match.World.Enemies.Count);
        }
    }

    sealed class NoGround : IGround
    {
        public int Asked;

        public bool FindFooting(Kind kind, Position near, Position target, out Position footing)
        {
            footing = target; // which the ring forbids
            return ++Asked % 2 == 0;
        }
    }

    [Test]
    public void WithNoFootingAPurchaseExpiresAndIsRefunded()
    {
        using (var match = new Match())
        {
            var ground = new NoGround();
            match.Host = new Host(match.Director, match.World, ground, match.World, match.Log) { PlacementTries = 3 };
            long requests = 0, refund = 0;
            match.Host.Heard += each =>
            {
                if (each.Is<PlacementRequested>()) requests++;
                if (each.Is(out Cancelled cancelled)) refund += cancelled.Refund;
            };
            match.PlayUntil(() => refund > 0);
            Assert.AreEqual(3 * requests, ground.Asked);
            Assert.IsEmpty(match.World.Enemies);
            match.Judge();
        }
    }

    [Test]
    public void ACallbackMayReportAndMayThrow()
    {
        using (var match = new Match())
        {
            var heard = new List<string>();
            match.Host.Heard += each =>
            {
                heard.Add(Messages.ToJson(each)["type"].String);
                if (each.Is(out Born born)) match.Host.Send(DirectorInput.Retired(born.Id));
                if (each.Is<Purchased>()) match.Host.TryAttack(1, 1);
            };
            StringAssert.Contains("callbacks", Assert.Throws<InvalidOperationException>(() => match.Play(120)).Message);
            match.Host.Tick(Match.Frame);
            CollectionAssert.AreEqual(new[] { "purchased", "placement_requested", "born", "removed" }, heard.Where(type => type != "skipped"));
            Assert.IsEmpty(match.World.Enemies);
            match.Judge();
        }
    }

    [Test]
    public void AMistakeIsNamedAndALateMessageIsNot()
    {
        using (var match = new Match(isLogged: false))
        {
            StringAssert.Contains("unknown_stage", Assert.Throws<MusterException>(() => match.Host.StartStage("runis")).Message);
            StringAssert.Contains("wrong_body_count", Assert.Throws<MusterException>(() => match.Host.EnterBoss()).Message);
            match.Host.Killed(99);
            match.World.Join(5);
            StringAssert.Contains("too_many_players", Assert.Throws<MusterException>(() => match.Play(1)).Message);
            match.World.Players.RemoveAt(4);
            match.Play(1);
            Assert.Greater(match.Director.Now, 0);
        }
    }

    [Test]
    public void AWarmFrameAllocatesNothing()
    {
        using (var match = new Match(isLogged: false))
        {
            match.World.SecondsPerKill = 8;
            match.Play(900);
            int births = 0, most = 0;
            match.Host.Heard += each => births += each.Is<Born>() ? 1 : 0;
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = 0; frame < 60 * 300; frame++)
            {
                match.World.Frame(match.Host, Match.Frame);
                most = Math.Max(most, match.Director.Alive);
            }
            long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
            Assert.AreEqual(0, allocated);
            Assert.Greater(births, 20);
            Assert.Greater(most, 10);
            match.Host.Save();
            Assert.Greater(GC.GetAllocatedBytesForCurrentThread() - before, 0, "the counter counts nothing");
        }
    }

    [Test]
    public void ACrashCostsACompressedLogLessThanASecond()
    {
        using (var match = new Match())
        {
            match.Play(10.9);
            string left = Match.NewPath();
            File.Copy(match.LogPath, left);
            Json audit = Json.Parse(Match.Muster($"audit \"{match.PackPath}\" {left} --format json"));
            long linesPerSecond = 2 * 60;
            Assert.That(audit["inputs"].Long, Is.InRange(9.9 * linesPerSecond, 10.9 * linesPerSecond + 200));
        }
    }

    [TestCase("\"hard_cap\": 17", "\"hard_cap\": 18", "does not match its hash")]
    [TestCase("\"compiled\": 1", "\"compiled\": 2", "form 2")]
    [TestCase("\"compiled\"", "\"format\"", "not a compiled pack")]
    [TestCase("\"stages\"", "", "not a whole compiled pack")]
    public void ABadPackIsRefusedWithItsCause(string old, string edit, string words)
    {
        using (var match = new Match(isLogged: false))
        {
            string compiled = Match.Muster($"compile \"{match.PackPath}\"");
            foreach (string same in new[] { "\uFEFF" + compiled.Replace("\n", "\r\n"), Json.Parse(compiled).ToString() })
            {
                Assert.AreEqual(match.Pack.Hash, Pack.Load(same).Hash);
            }
            StringAssert.Contains(words, Assert.Throws<MusterException>(() => Pack.Load(compiled.Replace(old, edit))).Message);
        }
    }
}
