using System;
using System.Linq;

namespace Muster.PurchasingCore
{
    sealed partial class Director
    {
        const long WholeShare = 1000000000;
        const long MaxFollowerWeight = 100000000000000;

        long Committed => state.Members.Where(member => !member.BossFamily).Sum(member => member.Slots);
        long BesideBoss =>
            pack.HardCap - Math.Max(pack.BossSlots, state.Enemies.Where(enemy => enemy.BossFamily).Sum(enemy => enemy.Slots));

        // GRP-2 to GRP-4 all begin with the choice's smallest group.
        Obstacle Assemble(Choice choice, Draft draft)
        {
            Offer offer = state.Profile.Offers(choice.Mode)[choice.Index];
            AddSmallestGroup(choice.Mode, offer, draft);
            switch (choice.Mode)
            {
                case Mode.Single: return GrowSingle((Entry)offer, draft);
                case Mode.Procedural: return GrowProcedural(draft);
                default: return draft.Fit();
            }
        }

        void AddSmallestGroup(Mode mode, Offer offer, Draft draft)
        {
            foreach (Batch batch in SmallestGroup(mode, offer))
            {
                for (long added = 0; added < batch.Count; added++) draft.Add(pack.Kinds[batch.Kind]);
            }
        }

        // GRP-2
        Obstacle GrowSingle(Entry entry, Draft draft)
        {
            long size = Rolls.OrDrawIn(rolls.Size, ref state.SelectionStream, entry.GroupSize);
            Kind kind = pack.Kinds[entry.Kind];
            while (draft.Members.Count < size && draft.FitWith(kind) == Obstacle.None) draft.Add(kind);
            return draft.Fit();
        }

        // GRP-4
        Obstacle GrowProcedural(Draft draft)
        {
            Interval sizes = state.Profile.GroupSize;
            long? sizeRoll = rolls.Size;
            if (sizeRoll == null && rolls.Followers != null) sizeRoll = Numbers.Clamp(rolls.Followers.Value + 1, sizes.Min, sizes.Max);
            long size = Rolls.OrDrawIn(sizeRoll, ref state.SelectionStream, sizes);
            if (draft.Fit() != Obstacle.None) return draft.Fit();

            Kind[] kinds = state.Profile.Pool.Select(entry => pack.Kinds[entry.Kind]).ToArray();
            long[] shares = Shares();
            while (draft.Members.Count < size)
            {
                long[] weights = kinds.Select((kind, entry) => FollowerWeight(draft, kind, shares[entry])).ToArray();
                long? roll = rolls.Follower(draft.Members.Count - 1);
                if (roll == null && weights.Sum() == 0) break;
                draft.Add(kinds[Rolls.OrDrawWeighted(roll, ref state.SelectionStream, weights)]);
            }
            if (draft.Members.Count >= sizes.Min) return Obstacle.None;

            // GRP-8
            return kinds.Where((kind, entry) => shares[entry] > 0 && !draft.Excludes(kind))
                .Select(draft.FitWith).DefaultIfEmpty(Obstacle.Excluded).Min();
        }

        // GRP-5
        long[] Shares()
        {
            long[] offered = OfferedWeights(Mode.Procedural);
            bool categorised = state.Profile.CategoriesMilli.Length > 0;
            long[] sums = categorised ? SumByCategory(offered) : new[] { offered.Sum() };
            long[] categories = categorised ? CategoryWeights(sums) : new[] { 1L };
            long allCategories = categories.Sum();
            var shares = new long[offered.Length];
            for (int entry = 0; entry < offered.Length; entry++)
            {
                if (offered[entry] == 0) continue;
                int category = categorised ? state.Profile.Pool[entry].Category : 0;
                shares[entry] = Math.Max(1, WholeShare * offered[entry] / sums[category] * categories[category] / allCategories);
            }
            return shares;
        }

        // GRP-6
        long FollowerWeight(Draft draft, Kind kind, long share)
        {
            if (share == 0 || draft.Excludes(kind) || draft.FitWith(kind) != Obstacle.None) return 0;
            long weight = share;
            foreach (Preference rule in pack.Prefer.Where(each => draft.Has(each.Given) && kind.Has(each.Then)))
            {
                weight = Numbers.Clamp(Numbers.Scale(weight, rule.FactorMilli), 1, MaxFollowerWeight);
            }
            return weight;
        }
    }
}
