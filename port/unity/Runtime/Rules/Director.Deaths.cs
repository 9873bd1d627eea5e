using System;

namespace Muster.Rules
{
    public sealed partial class Director
    {
        // DTH-1
        IgnoreReason? Kill(ref DirectorInput killed)
        {
            if (!Geometry.InBounds(killed.Pos.GetValueOrDefault()) || !Geometry.InBounds(killed.Facing.GetValueOrDefault()))
            {
                return IgnoreReason.BadPosition;
            }
            Enemy enemy = state.FindEnemy(killed.Number);
            if (enemy == null) return IgnoreReason.NotAlive;
            Position place = killed.Pos ?? enemy.Pos;

            events.Add(new Died { Id = enemy.Id });
            ScoreKill(enemy, place, ref killed);
            Unlist(enemy);
            WakeSquads();
            BearDescendants(enemy, place);
            Discard(enemy);
            if (state.Enemies.Count == 0 && state.Queue.Count == 0) state.Stage.ClearedAt = state.Now; // ADD-12
            if (enemy.OfBoss && !InBossFight) EndFight();
            return null;
        }

        // DTH-2, DTH-3
        void BearDescendants(Enemy parent, Position place)
        {
            long siblings = 0;
            foreach (var row in parent.Kind.SplitsInto) siblings += row.Count;
            foreach (var row in parent.Kind.SplitsInto)
            {
                long born = pack.DescendantsNeedRoom && !parent.OfBoss ? Math.Min(row.Count, RoomUnderCap) : row.Count;
                for (; born > 0; born--)
                {
                    BringToLife(Enrol(row.Kind, parent.Group, state.Lead, parent.Pressure / siblings), place, BirthSource.Descendant);
                }
            }
        }

        // DTH-4
        IgnoreReason? Retire(long id)
        {
            Enemy enemy = state.FindEnemy(id);
            if (enemy == null) return IgnoreReason.NotAlive;
            if (enemy.OfBoss) return IgnoreReason.BossFamily;
            Remove(enemy, RemovalReason.Retired);
            WakeSquads();
            return null;
        }
    }
}
