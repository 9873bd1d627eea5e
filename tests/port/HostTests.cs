using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Muster;
using Muster.Hosting;
using Muster.Rules;
using Muster.Samples;
using NUnit.Framework;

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
            string mark = match.Log.Mark(match.Director);
            long[] living = match.LivingIds();
            match.Play(5);

            var world = match.World = new FakeWorld(4);
            Director loaded = Director.Restore(match.Pack, saved);
            string path = Match.NewPath();
            Assert.Throws<ArgumentException>(() => TraceLog.Create(path, loaded));
            Assert.Throws<ArgumentException>(() => TraceLog.Continue(path, loaded, match.LogPath, match.Log.Mark(match.Director)));
            using (TraceLog log = TraceLog.Continue(path, loaded, match.LogPath, mark))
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
    public void AGameGoesOnUnderAPatchThatLowersTheCap()
    {
        using (var match = new Match(isLogged: false))
        {
            match.World.SecondsPerKill = 1000;
            match.PlayUntil(() => match.Director.Alive >= 10);
            File.WriteAllText("patched.json", File.ReadAllText(match.PackPath).Replace("\"hard_cap\": 17", "\"hard_cap\": 8"));
            Pack patched = Pack.Load(Match.Muster("compile patched.json"));
            long[] before = Match.IdsIn(match.World);

            Director carried = Director.RestoreOnto(patched, match.Host.Save(), out List<Change> changes);
            match.Host = new Host(carried, match.World, match.World, match.World);
            match.Host.TakeOver(before, new long[0]);
            Assert.AreEqual(7, match.World.Enemies.Count);
            CollectionAssert.AreEquivalent(before.Except(Match.IdsIn(match.World)), changes.Where(change => change.What == ChangeSort.Despawned).Select(change => change.Id));
            match.Play(30);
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

    // An endless wall runs along z at every 4 m of x.
    sealed class WalledGround : IRoutedGround
    {
        public int Refused;

        public static long LaneOf(Position pos) => (long)Math.Floor(pos.X / 4000.0);

        public bool FindFooting(Kind kind, Position near, Position target, out Position footing)
        {
            footing = new Position(near.X, 0, near.Z);
            return true;
        }

        public bool HasShortRoute(Kind kind, Position footing, Position leader, long longest)
        {
            double straight = Math.Sqrt(Math.Pow(footing.X - leader.X, 2) + Math.Pow(footing.Z - leader.Z, 2));
            Assert.AreEqual(2 * Math.Max(6000, straight), longest, 2);
            if (LaneOf(footing) == LaneOf(leader)) return true;
            Refused++;
            return false;
        }
    }

    [TestCase("")]
    [TestCase("'anchor': 'yard', ")]
    public void AGroupIsBornOnOneSideOfAWall(string anchor)
    {
        File.WriteAllText("walled.json", ("{'format': 1, 'name': 'walled', 'population': {'hard_cap': 40}, 'enemies': {'orc': {'cost': 0}}," +
            "'anchors': {'yard': {'pos_m': [0, 0, 0], 'radius_m': 10}}, 'stages': [{'name': 's', 'profile': 'main'}], 'profiles': {'main': {" +
            anchor + "'cadence_s': 6, 'group_size': 5, 'pool': ['orc'], 'income_per_s': 0, 'ceiling': 0}}}").Replace('\'', '"'));
        var world = new FakeWorld(1);
        var ground = new WalledGround();
        var host = new Host(new Director(Pack.Load(Match.Muster("compile walled.json")), seed: 7), world, ground, world);
        var births = new List<Born>();
        host.Heard += each =>
        {
            if (each.Is(out Born born)) births.Add(born);
        };
        host.StartStage("s");
        for (int frame = 0; frame < 60 * 35; frame++) world.Frame(host, Match.Frame);
        Assert.GreaterOrEqual(births.Count, 25);
        Assert.Greater(ground.Refused, 0);
        foreach (IGrouping<long, Born> group in births.GroupBy(born => born.Group))
        {
            Assert.AreEqual(1, group.Select(born => WalledGround.LaneOf(born.Pos)).Distinct().Count());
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
