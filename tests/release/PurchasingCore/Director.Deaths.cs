using System.Linq;

namespace Muster.PurchasingCore
{
    sealed partial class Director
    {
        // DTH-1
        string Killed(long id, Position? pos, Position? facing)
        {
            if (pos?.InBounds == false || facing?.InBounds == false) return "bad_position";
            Member enemy = state.Enemy(id);
            if (enemy == null) return "not_alive";
            events.Add(new Json { { "type", "died" }, { "id", id } });
            state.Enemies.Remove(enemy);
            Split(enemy, pos ?? enemy.Pos);
            if (enemy.BossFamily && !state.Enemies.Any(other => other.BossFamily)) EndBossFight();
            return null;
        }

        // DTH-2, DTH-3
        void Split(Member parent, Position place)
        {
            bool needRoom = pack.DescendantsNeedRoom && !parent.BossFamily;
            long heirs = parent.Kind.SplitsInto.Sum(row => row.Count);
            foreach (Batch row in parent.Kind.SplitsInto)
            {
                long count = needRoom ? Numbers.Clamp(BesideBoss - Committed, 0, row.Count) : row.Count;
                for (long born = 0; born < count; born++)
                {
                    Member child = NewMember(pack.Kinds[row.Kind], parent.Group, parent.Pressure / heirs, parent.BossFamily);
                    ComeToLife(child, place, "descendant");
                }
            }
        }

        // DTH-4
        string Retired(long id)
        {
            Member enemy = state.Enemy(id);
            if (enemy == null) return "not_alive";
            if (enemy.BossFamily) return "boss_family";
            Remove(enemy, "retired");
            return null;
        }

        void Remove(Member enemy, string reason)
        {
            state.Enemies.Remove(enemy);
            events.Add(new Json { { "type", "removed" }, { "id", enemy.Id }, { "reason", reason } });
        }
    }
}
