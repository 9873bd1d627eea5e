using System;
using System.Collections.Generic;

namespace Muster.Rules
{
    // From a choice to a group, in each of the three modes.
    public sealed partial class Director
    {
        const long HeaviestFollower = 100000000000000;

        readonly List<long> shares = new List<long>();

        /// <summary>Leaves the group in the draft, or else gives the reason why none fits (GRP-2, GRP-3, GRP-4).</summary>
        SkipReason? Assemble(Choice choice)
        {
            rationsTaken.Clear();
            NoteRation(offers[choice]);
            long size = DrawSize(choice);
            if (choice.Mode == Mode.Procedural) FindShares();
            SkipReason? misfit = MisfitOf(offers.Smallest(choice, draft));
            if (misfit.HasValue) return misfit;
            if (choice.Mode == Mode.Procedural) return DrawFollowers(size);

            Kind kind = draft.Rows[0].Kind;
            while (draft.Size < size && !MisfitWith(kind).HasValue) draft.Add(kind, 1);
            return null;
        }

        // A template has no size to draw. ROL-3
        long DrawSize(Choice choice)
        {
            if (choice.Mode == Mode.Template) return 0;
            Rolls rolls = RollsOf(buyer);
            if (choice.Mode == Mode.Single) return DrawIn(ref buyer.Selection, offers.SizeOf(buyer.Profile.Pool[choice.Index]), rolls.Size);
            Interval range = offers.Terms.GroupSize;
            if (rolls.Size.HasValue || rolls.Members == null) return DrawIn(ref buyer.Selection, range, rolls.Size);
            return Numbers.Clamp(rolls.Members.Length + 1, range.Min, range.Max);
        }

        SkipReason? MisfitWith(Kind kind)
        {
            draft.Add(kind, 1);
            SkipReason? misfit = MisfitOf(draft);
            draft.RemoveLast();
            return misfit;
        }

        // ADD-14: a purchase takes each ration once.
        void NoteRation(Offer offer)
        {
            if (offer.Ration != null && !rationsTaken.Contains(offer.Ration)) rationsTaken.Add(offer.Ration);
        }

        // GRP-5
        void FindShares()
        {
            Entry[] pool = buyer.Profile.Pool;
            weights.Clear();
            foreach (Entry entry in pool) weights.Add(IsOnOffer(Plain(Mode.Procedural, entry.Index)) ? entry.Weight : 0);
            bool hasCategories = buyer.Profile.Categories.Length > 0;
            if (hasCategories) WeighCategories();
            long total = Numbers.Sum(hasCategories ? categoryWeights : weights);

            shares.Clear();
            foreach (Entry entry in pool)
            {
                long share = Numbers.Billion * weights[entry.Index];
                if (share == 0 || IsRationed(entry)) shares.Add(0); // ADD-14
                else if (hasCategories) shares.Add(Math.Max(share / categorySums[entry.Category] * categoryWeights[entry.Category] / total, 1));
                else shares.Add(Math.Max(share / total, 1));
            }
        }

        // GRP-4, GRP-6
        SkipReason? DrawFollowers(long size)
        {
            Entry[] pool = buyer.Profile.Pool;
            long[] rolled = RollsOf(buyer).Members ?? Array.Empty<long>();
            while (draft.Size < size)
            {
                weights.Clear();
                foreach (Entry entry in pool) weights.Add(FollowerWeight(entry));
                long? roll = draft.Size <= rolled.Length ? rolled[draft.Size - 1] : (long?)null;
                if (Numbers.Sum(weights) == 0 && !roll.HasValue) break;
                Entry follower = pool[DrawIndex(ref buyer.Selection, weights, roll)];
                draft.Add(follower.Kind, 1);
                NoteRation(follower);
            }
            return draft.Size < offers.Terms.GroupSize.Min ? WhyStranded() : (SkipReason?)null;
        }

        bool MayFollow(Entry entry) => shares[entry.Index] > 0 && !draft.Excludes(entry.Kind);

        // GRP-6
        long FollowerWeight(Entry entry)
        {
            if (!MayFollow(entry) || MisfitWith(entry.Kind).HasValue) return 0;
            long weight = shares[entry.Index];
            foreach (var rule in pack.Prefer)
            {
                if (!draft.Has(rule.Given) || !entry.Kind.Has(rule.Then)) continue;
                weight = Numbers.Clamp(Numbers.Scale(weight, rule.Factor), 1, HeaviestFollower);
            }
            return weight;
        }

        // GRP-8. SkipReason lists these four in the rule's order.
        SkipReason WhyStranded()
        {
            SkipReason first = SkipReason.Excluded;
            foreach (Entry entry in buyer.Profile.Pool)
            {
                if (MayFollow(entry)) first = (SkipReason)Math.Min((int)first, (int)MisfitWith(entry.Kind).Value);
            }
            return first;
        }
    }
}
