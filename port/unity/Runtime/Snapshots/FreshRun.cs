using System;
using System.Linq;

namespace Muster.Rules
{
    /// <summary>A run of a snapshot's stage from its start, whose players stand together and kill nobody.</summary>
    sealed class FreshRun
    {
        readonly Pack pack;
        readonly Director director;

        FreshRun(Pack pack, State saved)
        {
            this.pack = pack;
            director = new Director(pack, 1, pack.Difficulties[saved.Difficulty]);
            director.Step(DirectorInput.Party(Enumerable.Range(1, pack.MaxPlayers).Select(id => new PlayerState { Id = id, Life = 1, Alive = true, Area = 0 }).ToArray()));
            director.Step(DirectorInput.StartStage(saved.Stage.Row.Name, saved.Stage.Number));
        }

        /// <summary>True only if such a run can break the cap.</summary>
        public static bool BreaksCap(Pack pack, State saved, long ordinarySlots)
        {
            Boss boss = saved.Stage.Row.Boss;
            long mostGrown = pack.DescendantsIgnoreCap ? long.MaxValue : ordinarySlots;
            var run = new FreshRun(pack, saved);
            if (run.Overruns(mostGrown, Cast.FamilySlots(boss))) return true;
            if (boss == null || !pack.DescendantsIgnoreCap) return false;
            run.director.Step(DirectorInput.BossEntered(saved.Stage.Number, new Position[boss.Count]));
            return run.Overruns(mostGrown, Cast.FamilySlots(boss));
        }

        // Whether the living, once all have split, come to leave the boss's family too little room.
        bool Overruns(long mostGrown, long bossSlots)
        {
            for (long frames = 50 + 4 * Math.Min(pack.HardCap, 250); frames > 0; frames--)
            {
                PlayFrame(director.State);
                long grown = director.State.Enemies.Where(enemy => !enemy.OfBoss).Sum(enemy => enemy.Kind.Peak);
                if (Math.Min(grown, mostGrown) + bossSlots > pack.HardCap) return true;
            }
            return false;
        }

        // When a long wait brings nobody, the smallest family leaves, so that a larger one may take its place.
        void PlayFrame(State state)
        {
            bool wasIdle = state.Queue.Count == 0;
            director.Step(DirectorInput.Advance(wasIdle ? Math.Max(30000, state.Lead.NextOpportunity - state.Now) : pack.Stagger));
            if (state.Request is long request)
            {
                Group group = state.Queue[0].Group;
                director.Step(DirectorInput.Placed(request, group.Anchor?.Pos ?? group.Origin ?? new Position(pack.Ring.Max, 0, 0)));
            }
            else if (wasIdle && state.Queue.Count == 0)
            {
                Enemy smallest = state.Enemies.Where(enemy => !enemy.OfBoss).OrderBy(enemy => enemy.Kind.Peak).FirstOrDefault();
                if (smallest != null) director.Step(DirectorInput.Retired(smallest.Id));
            }
        }
    }
}
