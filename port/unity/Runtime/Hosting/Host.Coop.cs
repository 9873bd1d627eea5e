using System;
using System.Collections.Generic;
using System.Linq;
using Muster.Rules;

namespace Muster.Hosting
{
    // Bringing a world level with the director: after a load, for a late joiner, and at a change of host.
    public sealed partial class Host
    {
        readonly HashSet<long> shown = new HashSet<long>(); // the enemies that the world had before this host began
        int restored; // how many of the director's enemies have been brought level
        bool hasBegun;

        /// <summary>Spawns each living enemy in another world, such as a late joiner's, and gives it its intent.</summary>
        public void Introduce(IEnemies newcomer)
        {
            RequireNoCallback(nameof(Introduce));
            CatchUp();
            using (new Callback(this))
            {
                for (int index = 0; index < Director.Alive; index++)
                {
                    LivingEnemy enemy = Director.LivingAt(index);
                    newcomer.Spawn(enemy.Born);
                    if (enemy.Intent.HasValue) newcomer.Follow(enemy.Intent.Value);
                }
            }
        }

        /// <summary>
        /// Begins with a world that already has enemies, and has gone on since the director's snapshot was taken. Those born
        /// since are despawned, and those killed since stay dead. It must be the first call.
        /// </summary>
        /// <param name="present">The ids of the enemies that the world has.</param>
        /// <param name="killed">The ids of those killed since the snapshot. Older ones may be among them.</param>
        public void TakeOver(IEnumerable<long> present, IEnumerable<long> killed)
        {
            if (hasBegun || restored > 0) throw new InvalidOperationException("TakeOver must be the first call of a new host");
            shown.UnionWith(present);

            using (new Callback(this))
            {
                foreach (long id in shown.Where(id => Director.State.FindEnemy(id) == null).OrderBy(id => id)) enemies.Despawn(id);

                // The ids that came after the snapshot will be issued again, so nothing said of them now may count.
                waiting.Clear();
                gone.Clear();
                foreach (long id in killed.Where(id => Director.State.FindEnemy(id) != null).Distinct()) Killed(id);
            }
            CatchUp();
        }

        void SpawnTheRestored()
        {
            if (hasBegun) return;
            using (new Callback(this))
            {
                while (restored < Director.Alive)
                {
                    LivingEnemy enemy = Director.LivingAt(restored++);
                    long id = enemy.Born.Id;
                    if (!gone.Contains(id) && !shown.Contains(id)) Spawn(enemy.Born);
                    if (!gone.Contains(id) && enemy.Intent.HasValue) enemies.Follow(enemy.Intent.Value);
                }
            }
            hasBegun = true;
        }
    }
}
