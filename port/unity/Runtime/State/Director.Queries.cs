using System.Collections.Generic;

namespace Muster.Rules
{
    /// <summary>A living enemy, as the director last heard of it.</summary>
    public struct LivingEnemy
    {
        /// <summary>As at its birth, but with its present position. A descendant has the source of its group's first members.</summary>
        public Born Born;
        /// <summary>Null until its first.</summary>
        public Intent? Intent;
    }

    // What a host may read between steps. Nothing here changes the run.
    public sealed partial class Director
    {
        public Pack Pack => pack;
        public ulong Seed => state.Seed;
        public string Difficulty => pack.Difficulties[state.Difficulty];

        /// <summary>Run time, in milliseconds.</summary>
        public long Now => state.Now;

        /// <summary>The lead director's, in millionths of a credit.</summary>
        public long Bank => state.Lead.Bank;

        public int Alive => state.Enemies.Count;
        public int Pending => state.Queue.Count;

        /// <summary>Null before the first stage.</summary>
        public Stage Stage => state.Stage.Row;

        /// <summary>0 before the first stage.</summary>
        public long StageNumber => state.Stage.Number;

        /// <summary>The events of the last step.</summary>
        public EventList Events => events;

        internal State State => state;

        /// <summary>The living in order of id, from 0 to <see cref="Alive"/> - 1. A loaded game or a late joiner spawns these.</summary>
        public LivingEnemy LivingAt(int index)
        {
            Enemy enemy = state.Enemies[index];
            Group group = enemy.Group;
            var born = new Born { Id = enemy.Id, Enemy = enemy.Kind, Group = group.Id, Pos = enemy.Pos, ReadyAt = enemy.ReadyAt };
            born.Source = enemy.OfBoss ? BirthSource.Boss : SourceOf(group);
            return new LivingEnemy { Born = born, Intent = enemy.HasIntent ? enemy.Intent : (Intent?)null };
        }

        /// <summary>The ids of those whom the living enemy at that index supports.</summary>
        public IEnumerable<long> SupportedByLivingAt(int index) => state.Enemies[index].Supports.ConvertAll(ally => ally.Id);

        /// <summary>Whether the position would be taken as the answer to the open request. False if none is open.</summary>
        public bool WouldPlace(Position pos) => state.Request.HasValue && Geometry.InBounds(pos) && !RefusalOf(pos).HasValue;
    }
}
