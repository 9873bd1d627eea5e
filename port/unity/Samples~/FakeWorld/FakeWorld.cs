using System;
using System.Collections.Generic;
using Muster.Hosting;
using Muster.Rules;

namespace Muster.Samples
{
    /// <summary>
    /// A game with no engine, for a <see cref="Host"/>: a flat field, players who walk in a circle and shoot what comes
    /// near, and enemies who walk straight to where they are sent. It has no chance of its own.
    /// </summary>
    public sealed class FakeWorld : IParty, IGround, IEnemies
    {
        const long SightRange = 45000, GunRange = 60000, CircleRadius = 25000, LapMs = 60000;

        public sealed class Enemy
        {
            public long Id;
            public Kind Kind;
            public Position Pos;
            public Intent? Intent;
            internal double NextSwingMs;
        }

        readonly Stack<Enemy> spare = new Stack<Enemy>(64);
        double clockMs, reloadedAtMs;

        /// <summary>Starts with players of the ids 1 and up.</summary>
        public FakeWorld(int players)
        {
            while (spare.Count < 64) spare.Push(new Enemy());
            for (long id = 1; id <= players; id++) Join(id);
        }

        /// <summary>Change a row, or take one out, to have a player die, respawn or leave.</summary>
        public List<PlayerState> Players { get; } = new List<PlayerState>();

        public List<Enemy> Enemies { get; } = new List<Enemy>(64);

        /// <summary>The party kills one enemy so often, if any is in range.</summary>
        public double SecondsPerKill { get; set; } = 4;

        public long Attacks { get; private set; }

        public void Join(long id) => Players.Add(new PlayerState { Id = id, Life = 1, Alive = true, Area = 0, Pos = PlaceOf(Players.Count) });

        /// <summary>One frame of the game. This is all that a real one does with its host, too.</summary>
        public void Frame(Host host, double seconds)
        {
            Move(seconds);
            host.Tick(seconds);
            foreach (Enemy enemy in Enemies)
            {
                if (WantsToAttack(enemy, out long player) && host.TryAttack(enemy.Id, player)) Attacks++;
            }
            if (clockMs >= reloadedAtMs) Shoot(host);
        }

        public void ListPlayers(List<PlayerState> players)
        {
            foreach (PlayerState player in Players) players.Add(player);
        }

        public bool FindFooting(Kind kind, Position near, Position target, out Position footing)
        {
            footing = new Position(near.X, 0, near.Z);
            return true;
        }

        public void Spawn(Born born)
        {
            if (Find(born.Id) != null) throw new InvalidOperationException($"enemy {born.Id} is already here");
            Enemy enemy = spare.Count > 0 ? spare.Pop() : new Enemy();
            enemy.Id = born.Id;
            enemy.Kind = born.Enemy;
            enemy.Pos = born.Pos;
            enemy.Intent = null;
            enemy.NextSwingMs = 0;
            Enemies.Add(enemy);
        }

        public void Despawn(long id)
        {
            Enemy enemy = Get(id);
            Enemies.Remove(enemy);
            spare.Push(enemy);
        }

        public void Follow(Intent intent) => Get(intent.Id).Intent = intent;

        public void Look(View view)
        {
            Position pos = Get(view.Id).Pos;
            view.Pos = pos;
            foreach (PlayerState player in Players)
            {
                if (!player.Alive || !Geometry.Within(pos, player.Pos, SightRange)) continue;
                view.Sees.Add(player.Id);
                view.ClearShot.Add(player.Id);
                view.Watched = true;
            }
        }

        Enemy Find(long id)
        {
            foreach (Enemy enemy in Enemies)
            {
                if (enemy.Id == id) return enemy;
            }
            return null;
        }

        Enemy Get(long id) => Find(id) ?? throw new InvalidOperationException($"there is no enemy {id}");

        // The players walk in single file.
        Position PlaceOf(int rank)
        {
            double angle = 2 * Math.PI * (clockMs / LapMs - rank / 50.0);
            return new Position((long)(CircleRadius * Math.Cos(angle)), 0, (long)(CircleRadius * Math.Sin(angle)));
        }

        void Move(double seconds)
        {
            clockMs += seconds * 1000;
            for (int rank = 0; rank < Players.Count; rank++)
            {
                PlayerState player = Players[rank];
                if (player.Alive) player.Pos = PlaceOf(rank);
                Players[rank] = player;
            }
            foreach (Enemy enemy in Enemies)
            {
                if (!enemy.Intent.HasValue) continue;
                Position goal = enemy.Intent.Value.Pos;
                long stride = (long)(enemy.Kind.Body.SpeedPerSecond * seconds);
                if (Geometry.Level2(enemy.Pos, goal) > stride * stride) enemy.Pos = Geometry.Along(enemy.Pos, enemy.Pos, goal, stride);
            }
        }

        // An enemy in range tries about twice a second, as if at the start of each swing.
        bool WantsToAttack(Enemy enemy, out long target)
        {
            target = enemy.Intent?.Player ?? 0;
            if (enemy.Intent?.Player == null || clockMs < enemy.NextSwingMs) return false;
            foreach (PlayerState player in Players)
            {
                if (player.Id != target || !Geometry.Within(enemy.Pos, player.Pos, enemy.Kind.Role.Range.Max)) continue;
                enemy.NextSwingMs = clockMs + 500;
                return true;
            }
            return false;
        }

        void Shoot(Host host)
        {
            foreach (PlayerState player in Players)
            {
                foreach (Enemy enemy in Enemies)
                {
                    if (!player.Alive || !Geometry.Within(enemy.Pos, player.Pos, GunRange)) continue;
                    reloadedAtMs = clockMs + SecondsPerKill * 1000;
                    Despawn(enemy.Id);
                    host.Killed(enemy.Id, enemy.Pos, player.Id);
                    return;
                }
            }
        }
    }
}
