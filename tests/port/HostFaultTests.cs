using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Muster;
using Muster.Hosting;
using Muster.Rules;
using Muster.Samples;
using NUnit.Framework;

/// <summary>The host, in a game that makes mistakes, throws, stutters, and reports from its callbacks.</summary>
[TestFixture]
public sealed class HostFaultTests
{
    /// <summary>The fake world's enemies, with something else done first.</summary>
    sealed class Meddler : IEnemies
    {
        public FakeWorld World;
        public Action<Born> OnSpawn;
        public Action<long> OnDespawn;

        public void Spawn(Born born)
        {
            OnSpawn?.Invoke(born);
            World.Spawn(born);
        }

        public void Despawn(long id)
        {
            OnDespawn?.Invoke(id);
            World.Despawn(id);
        }

        public void Follow(Intent intent) => World.Follow(intent);
        public void Look(View view) => World.Look(view);
    }

    sealed class FullDisk : StringWriter
    {
        public bool IsFull;

        public override void Flush()
        {
            if (IsFull) throw new IOException("the disk is full");
        }
    }

    static Match Crowded()
    {
        var match = new Match();
        match.World.SecondsPerKill = 1000;
        match.PlayUntil(() => match.Director.Alive >= 5);
        return match;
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
            StringAssert.Contains("too_many_players", Assert.Throws<MusterException>(() => match.Host.Tick(60)).Message);
            match.World.Players.RemoveAt(4);
            match.Host.Tick(1);
            Assert.AreEqual(1000, match.Director.Now);
        }
    }

    [Test]
    public void ABadArgumentOrADirectStepLeavesTheHostWorking()
    {
        using (var match = new Match(isLogged: false))
        {
            Assert.Throws<ArgumentNullException>(() => match.Host.EnterBoss(null));
            Assert.Throws<ArgumentException>(() => match.Host.Send(default(DirectorInput)));
            match.Director.Step(DirectorInput.Advance(0));
            match.PlayUntil(() => match.World.Enemies.Count > 0);
            match.Host.Send(DirectorInput.Reset());
            StringAssert.Contains("stale_stage", Assert.Throws<MusterException>(() => match.Host.EnterBoss(new Position())).Message);
        }
    }

    [Test]
    public void AnEnemyThatACallbackKilledIsLeftAlone()
    {
        using (Match match = Crowded())
        {
            long last = match.LivingIds().Last();
            match.Host.Heard += each =>
            {
                if (!each.Is<Removed>() || match.World.Enemies.All(enemy => enemy.Id != last)) return;
                match.World.Despawn(last);
                match.Host.Killed(last);
            };
            match.Host.StartStage("ruins");
            Assert.IsEmpty(match.World.Enemies);
            match.Judge();
        }
    }

    [Test]
    public void AStageIsNumberedWhenItIsTaken()
    {
        using (var match = new Match())
        {
            match.Host.StartStage("ruins");
            match.Host.Heard += each =>
            {
                if (!each.Is<Ignored>()) return;
                match.Host.Send(DirectorInput.Reset());
                match.Host.StartStage("ruins");
                match.Host.EnterBoss(new Position());
            };
            match.Host.Killed(99);
            Assert.AreEqual(1, match.Director.StageNumber);
            Assert.AreEqual("warden", match.World.Enemies.Single().Kind.Name);
        }
    }

    [Test]
    public void EnemiesAttackThoughEachFrameOutlastsTheirSight()
    {
        using (Match match = Crowded())
        {
            long before = match.World.Attacks;
            for (int frame = 0; frame < 200; frame++) match.World.Frame(match.Host, match.Pack.SightMs / 1000.0 + 0.1);
            Assert.Greater(match.World.Attacks, before + 10);
        }
    }

    [Test]
    public void AFallenEnemyIsNamedAndCostsTheOthersNothing()
    {
        using (Match match = Crowded())
        {
            FakeWorld.Enemy fallen = match.World.Enemies[0], other = match.World.Enemies[1];
            fallen.Pos = new Position(0, -200000000, 0);
            other.Pos = new Position(1, 2, 3);
            long before = match.Director.Now;
            StringAssert.Contains($"enemy {fallen.Id} ", Assert.Throws<MusterException>(() => match.Host.Tick(1)).Message);
            Assert.AreEqual(before + 1000, match.Director.Now);
            Assert.AreEqual(other.Pos, match.Director.LivingAt(Array.IndexOf(match.LivingIds(), other.Id)).Born.Pos);
        }
    }

    [Test]
    public void AnEnemyThatFailsToSpawnIsRetired()
    {
        using (var match = new Match())
        {
            var enemies = new Meddler { World = match.World, OnSpawn = born => throw new InvalidOperationException("no prefab") };
            match.Host = new Host(match.Director, match.World, match.World, enemies, match.Log);
            Assert.Throws<InvalidOperationException>(() => match.Play(60));
            enemies.OnSpawn = null;
            match.Play(10);
            match.Judge();
        }
    }

    [Test]
    public void AFailedLogIsReportedOnceAndHasNoHole()
    {
        using (var match = new Match(isLogged: false))
        {
            var disk = new FullDisk();
            var log = new TraceLog(disk, Json.Parse(Match.Muster($"compile \"{match.PackPath}\"")), 7, "normal");
            match.Host = new Host(new Director(match.Pack, 7), match.World, match.World, match.World, log);
            disk.IsFull = true;
            Assert.Throws<IOException>(() => match.Host.StartStage("ruins"));
            string written = disk.ToString();
            match.PlayUntil(() => match.World.Enemies.Count > 0);
            Assert.AreEqual(written, disk.ToString());
        }
    }

    [Test]
    public void AKillThatADespawnReportsAtATakeOverHitsNoNewEnemy()
    {
        using (Match match = Crowded())
        {
            match.Host.StartStage("ruins"); // the first stage has no splitter
            match.PlayUntil(() =>
            {
                FakeWorld.Enemy first = match.World.Enemies.Find(enemy => enemy.Kind.Name != "splitter");
                if (first != null) match.Host.Send(DirectorInput.Retired(first.Id));
                return match.World.Enemies.Any(enemy => enemy.Kind.Name == "splitter");
            });
            byte[] snapshot = match.Host.Save();
            long splitter = match.World.Enemies.Find(enemy => enemy.Kind.Name == "splitter").Id;
            match.World.Despawn(splitter);
            match.Host.Killed(splitter);

            var enemies = new Meddler { World = match.World, OnDespawn = id => match.Host.Killed(id) };
            match.Host = new Host(Director.Restore(match.Pack, snapshot), match.World, match.World, enemies);
            match.Host.TakeOver(Match.IdsIn(match.World), new[] { splitter });
            Assert.AreEqual(3, match.World.Enemies.Count(enemy => enemy.Kind.Name == "mite"));
            CollectionAssert.AreEqual(match.LivingIds(), Match.IdsIn(match.World));
        }
    }
}
