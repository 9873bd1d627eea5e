using System.Collections.Generic;
using System.Linq;

namespace Muster.PurchasingCore
{
    /// <summary>Why a group cannot be bought, in the order of GRP-8.</summary>
    enum Obstacle { None, NoRoom, MaxAlive, NoCredits, Excluded }

    /// <summary>A group that is being put together, and the room and credits that there are for it.</summary>
    sealed class Draft
    {
        readonly Pack pack;
        readonly long room, bank;
        readonly long[] counted;
        readonly HashSet<int> labels = new HashSet<int>();
        long slots;
        bool overMaxAlive;

        public Draft(Pack pack, State state, long room)
        {
            this.pack = pack;
            this.room = room;
            bank = state.Bank;
            counted = new long[pack.MostAlive.Length];
            foreach (int rule in state.Members.SelectMany(member => member.Kind.MaxAliveRules)) counted[rule]++;
        }

        public List<Kind> Members { get; } = new List<Kind>();
        public long Cost { get; private set; }

        public void Add(Kind kind)
        {
            overMaxAlive |= AtMaxAlive(kind);
            Members.Add(kind);
            Cost += kind.Cost;
            slots += kind.Slots;
            labels.UnionWith(kind.Labels);
            foreach (int rule in kind.MaxAliveRules) counted[rule]++;
        }

        // GRP-1
        public Obstacle Fit() => Fit(slots, overMaxAlive, Cost);
        public Obstacle FitWith(Kind kind) => Fit(slots + kind.Slots, overMaxAlive || AtMaxAlive(kind), Cost + kind.Cost);

        Obstacle Fit(long allSlots, bool tooMany, long allCost)
        {
            if (allSlots > room) return Obstacle.NoRoom;
            if (tooMany) return Obstacle.MaxAlive;
            return allCost > bank ? Obstacle.NoCredits : Obstacle.None;
        }

        public bool OverMaxAlive => overMaxAlive;

        bool AtMaxAlive(Kind kind) => kind.MaxAliveRules.Any(rule => counted[rule] >= pack.MostAlive[rule]);

        public bool Has(int label) => labels.Contains(label);

        // GRP-7
        public bool Excludes(Kind kind) =>
            pack.Exclude.Any(rule => (Has(rule.First) && kind.Has(rule.Second)) || (Has(rule.Second) && kind.Has(rule.First)));
    }
}
