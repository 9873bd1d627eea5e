using System.Collections.Generic;
using System.Linq;
using Muster;
using Muster.Hosting;
using Muster.Rules;
using Muster.Samples;
using NUnit.Framework;

/// <summary>The three cases of docs/co-op.md. Each goes through a snapshot, and ends with a clean audit.</summary>
[TestFixture]
public sealed class CoopTests
{
    /// <summary>What a client keeps: a copy of the enemies, and the kills that it has been told of.</summary>
    sealed class Client
    {
        public readonly FakeWorld World = new FakeWorld(0);
        public readonly List<long> Killed = new List<long>();

        public Client(Host host)
        {
            host.Introduce(World);
            host.Heard += Hear;
        }

        void Hear(DirectorEvent each)
        {
            if (each.Is(out Born born)) World.Spawn(born);
            if (each.Is(out Intent intent)) World.Follow(intent);
            if (each.Is(out Removed removed)) World.Despawn(removed.Id);
            if (!each.Is(out Died died)) return;
            World.Despawn(died.Id);
            Killed.Add(died.Id);
        }
    }

    static string[] Described(FakeWorld world) => world.Enemies.OrderBy(enemy => enemy.Id)
        .Select(enemy => $"{enemy.Id} {enemy.Kind} {enemy.Intent?.Goal} {enemy.Intent?.Pos} {enemy.Intent?.Player}").ToArray();

    static Match Crowded(int players)
    {
        var match = new Match();
        match.World.Players.RemoveRange(players, 4 - players);
        match.World.SecondsPerKill = 1000;
        match.PlayUntil(() => match.Director.Alive >= 5);
        match.World.SecondsPerKill = 2;
        return match;
    }

    // The game goes on from its snapshot, in the same world.
    static void SaveAndRestore(Match match)
    {
        match.Host = new Host(Director.Restore(match.Pack, match.Host.Save()), match.World, match.World, match.World, match.Log);
        match.Host.TakeOver(Match.IdsIn(match.World), new long[0]);
    }

    [Test]
    public void ALateJoinerIsShownEveryEnemyAndMovesNoTimer()
    {
        using (Match match = Crowded(players: 2))
        {
            SaveAndRestore(match);
            Director without = Director.Restore(match.Pack, match.Host.Save());
            match.World.Join(-7);
            var client = new Client(match.Host);
            CollectionAssert.AreEqual(Described(match.World), Described(client.World));

            long opportunityWith = 0;
            bool isTargeted = false;
            match.Host.Heard += each =>
            {
                if (opportunityWith == 0 && (each.Is<Purchased>() || each.Is<Skipped>())) opportunityWith = match.Director.Now;
                isTargeted |= each.Is(out Report report) && report.Player == -7;
            };
            match.Play(60);
            CollectionAssert.AreEqual(Described(match.World), Described(client.World));
            Assert.IsTrue(isTargeted);

            while (!without.Step(DirectorInput.Advance(1)).Any(each => each.Is<Purchased>() || each.Is<Skipped>())) { }
            Assert.That(opportunityWith - without.Now, Is.InRange(0, 17), "the join moved the next opportunity by more than a frame");
            match.Judge();
        }
    }

    [Test]
    public void ADisconnectPassesGroupsOnAndTheLastOneRefundsThePending()
    {
        using (Match match = Crowded(players: 2))
        {
            match.PlayUntil(() => match.Director.Pending > 0);
            int pending = match.Director.Pending, alive = match.Director.Alive;
            match.World.Players.RemoveAt(0);
            SaveAndRestore(match);
            match.Host.Tick(0);
            Assert.AreEqual(new[] { alive, pending }, new[] { match.Director.Alive, match.Director.Pending });
            match.Play(15);
            Assert.IsFalse(match.World.Enemies.Any(enemy => enemy.Intent?.Player == 1));

            match.PlayUntil(() => match.Director.Pending > 0);
            long bank = match.Director.Bank;
            match.World.Players.Clear();
            match.Host.Tick(0);
            Assert.AreEqual(0, match.Director.Pending);
            Assert.Greater(match.Director.Bank, bank);

            SaveAndRestore(match);
            bank = match.Director.Bank;
            match.Play(30);
            Assert.AreEqual(bank, match.Director.Bank, "an empty game earned credits");
            match.World.Join(1);
            match.Play(30);
            match.Judge();
        }
    }

    [Test]
    public void ANewHostGoesOnFromAnOldSnapshot()
    {
        using (Match match = Crowded(players: 3))
        {
            var client = new Client(match.Host);
            byte[] snapshot = match.Host.Save();
            string mark = match.Log.Mark(match.Director);
            long[] then = match.LivingIds();

            // Before the old host goes, one enemy of the snapshot dies, and of those born since, one dies and one lives.
            System.Action<long> kill = id =>
            {
                match.World.Despawn(id);
                match.Host.Killed(id);
            };
            kill(then[0]);
            match.PlayUntil(() => match.LivingIds().Except(then).Count() >= 2);
            kill(match.LivingIds().Last());
            long[] survivors = match.LivingIds().Intersect(then).ToArray();

            match.World = client.World;
            match.World.Join(2);
            match.World.Join(3);
            string path = Match.NewPath();
            Director restored = Director.Restore(match.Pack, snapshot);
            using (TraceLog log = TraceLog.Continue(path, restored, match.LogPath, mark))
            {
                long bank = restored.Bank;
                var died = new List<long>();
                match.Host = new Host(restored, match.World, match.World, match.World, log);
                match.Host.Heard += each => died.AddRange(each.Is(out Died one) ? new[] { one.Id } : new long[0]);
                match.Host.TakeOver(Match.IdsIn(client.World), client.Killed);

                CollectionAssert.AreEqual(then.Except(survivors), died.OrderBy(id => id));
                CollectionAssert.AreEqual(match.LivingIds(), Match.IdsIn(match.World));
                CollectionAssert.IsSubsetOf(survivors, match.LivingIds());
                Assert.AreEqual(bank, restored.Bank, "a kill was refunded");
                match.Play(60);
            }
            match.Judge(path);
        }
    }
}
