using System;
using System.Collections.Generic;
using Muster.Hosting;
using Muster.Rules;
using UnityEngine;

namespace Muster.Samples
{
    /// <summary>Runs a director in a scene. Enable it only on the machine that hosts the game. It has not been run in Unity.</summary>
    public sealed class MusterDirector : MonoBehaviour, IParty, IEnemies
    {
        public MusterPack CompiledPack;
        [Tooltip("Empty for the pack's first.")] public string FirstStage, Difficulty;
        [Tooltip("One for each of the pack's enemies.")] public MusterEnemy[] Prefabs;
        [Tooltip("The level's geometry, without players and enemies.")] public LayerMask Obstacles;

        readonly Dictionary<long, MusterEnemy> living = new Dictionary<long, MusterEnemy>();
        readonly List<long> lost = new List<long>();
        MusterEnemy[] prefabByKind;

        /// <summary>Null until the run begins, and another after each load.</summary>
        public Host Host { get; private set; }

        /// <summary>Every event of every host. Subscribe in Awake, to hear the first.</summary>
        public event Action<DirectorEvent> Heard;

        /// <summary>Goes on from what <see cref="Hosting.Host.Save"/> gave, in place of the present run.</summary>
        public void Load(byte[] snapshot) => Begin(Director.Restore(CompiledPack.Load(), snapshot));

        void Start()
        {
            if (Host == null) Begin(new Director(CompiledPack.Load(), (ulong)DateTime.UtcNow.Ticks, string.IsNullOrEmpty(Difficulty) ? null : Difficulty));
            if (Host.Director.Stage == null) Host.StartStage(string.IsNullOrEmpty(FirstStage) ? Host.Director.Pack.AllStages[0].Name : FirstStage);
        }

        void Update()
        {
            if (Host == null) return;
            foreach (long id in lost) Host.Killed(id);
            lost.Clear();
            Host.Tick(Time.deltaTime);
        }

        /// <summary>Replaces the present run. Call it before Start to choose the seed, or to keep a log.</summary>
        public void Begin(Director director, TraceLog log = null)
        {
            var prefabs = new MusterEnemy[director.Pack.EnemyKinds.Count];
            foreach (Kind kind in director.Pack.EnemyKinds)
            {
                prefabs[kind.Index] = Array.Find(Prefabs, prefab => prefab.KindName == kind.Name);
                if (prefabs[kind.Index] == null) throw new InvalidOperationException($"no prefab has the KindName `{kind.Name}`");
            }
            prefabByKind = prefabs;
            foreach (MusterEnemy enemy in living.Values) Destroy(enemy.gameObject);
            living.Clear();
            lost.Clear();
            Host = new Host(director, this, new NavMeshGround(Obstacles), this, log);
            Host.Heard += each => Heard?.Invoke(each);
        }

        internal void ReportDeath(MusterEnemy enemy, long? byPlayer)
        {
            if (Unlist(enemy)) Host.Killed(enemy.Id, enemy.transform.position.ToPosition(), byPlayer);
        }

        // One that is destroyed without a death, as by a fall out of the level, would keep its slot for ever.
        internal void Forget(MusterEnemy enemy)
        {
            if (Unlist(enemy)) lost.Add(enemy.Id);
        }

        // After a load, another object may have the same id.
        bool Unlist(MusterEnemy enemy) => living.TryGetValue(enemy.Id, out MusterEnemy listed) && listed == enemy && living.Remove(enemy.Id);

        void IParty.ListPlayers(List<PlayerState> players)
        {
            foreach (MusterPlayer each in MusterPlayer.All)
            {
                players.Add(new PlayerState { Id = each.Id, Life = each.Life, Alive = each.Alive, Pos = each.transform.position.ToPosition(), Area = each.Area });
            }
        }

        void IEnemies.Spawn(Born born)
        {
            MusterEnemy enemy = Instantiate(prefabByKind[born.Enemy.Index], born.Pos.ToVector(), Quaternion.identity);
            living.Add(born.Id, enemy);
            enemy.Begin(this, born);
        }

        void IEnemies.Despawn(long id)
        {
            if (living.TryGetValue(id, out MusterEnemy enemy) && Unlist(enemy)) Destroy(enemy.gameObject);
        }

        void IEnemies.Follow(Intent intent)
        {
            if (living.TryGetValue(intent.Id, out MusterEnemy enemy)) enemy.Follow(intent);
        }

        void IEnemies.Look(View view)
        {
            if (living.TryGetValue(view.Id, out MusterEnemy enemy)) enemy.Look(view, Obstacles);
        }
    }
}
