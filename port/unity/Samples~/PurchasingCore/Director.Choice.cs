using System.Collections.Generic;
using System.Linq;

namespace Muster.PurchasingCore
{
    sealed partial class Director
    {
        static readonly Mode[] Modes = { Mode.Single, Mode.Template, Mode.Procedural };

        // SEL-1
        bool StillWanted(Choice saved) =>
            state.Now - saved.DrawnAt <= state.Profile.PatienceMs && Holds(state.Profile.Offers(saved.Mode)[saved.Index].When) &&
            !Barred(saved.Mode, saved.Index);

        // ADD-1
        bool Barred(Mode mode, int index)
        {
            if (!pack.SkipBarred) return false;
            var draft = new Draft(pack, state, room: 0);
            AddSmallestGroup(mode, state.Profile.Offers(mode)[index], draft);
            return draft.OverMaxAlive;
        }

        long[] DrawWeights(Mode mode) => OfferedWeights(mode).Select((weight, index) => Barred(mode, index) ? 0 : weight).ToArray();

        // SEL-2
        bool Holds(When when) =>
            when.TimeMs.Contains(state.Now) && when.StageNumber.Contains(state.StageNumber) &&
            when.Players.Contains(state.Party.Count) && when.Difficulties.Contains(difficulty);

        // SEL-3
        long[] OfferedWeights(Mode mode) =>
            state.Profile.Offers(mode).Select(offer => OnOffer(mode, offer) ? offer.WeightMilli : 0).ToArray();

        bool OnOffer(Mode mode, Offer offer)
        {
            Profile profile = state.Profile;
            int category = (offer as Entry)?.Category ?? -1;
            if (profile.ModesMilli[(int)mode] == 0 || (category >= 0 && profile.CategoriesMilli[category] == 0)) return false;
            Batch[] smallest = SmallestGroup(mode, offer);
            return Holds(offer.When) &&
                   smallest.Sum(batch => batch.Count * pack.Kinds[batch.Kind].Cost) <= profile.Ceiling &&
                   smallest.Sum(batch => batch.Count * pack.Kinds[batch.Kind].Slots) <= profile.Limit;
        }

        static Batch[] SmallestGroup(Mode mode, Offer offer)
        {
            if (mode == Mode.Template) return ((Template)offer).Members;
            var entry = (Entry)offer;
            return new[] { new Batch { Kind = entry.Kind, Count = mode == Mode.Single ? entry.GroupSize.Min : 1 } };
        }

        /// <summary>Null if nothing can be drawn.</summary>
        Choice? DrawChoice()
        {
            // SEL-4
            Profile profile = state.Profile;
            long[][] offered = Modes.Select(DrawWeights).ToArray();
            long[] modeWeights = profile.ModesMilli.Select((weight, each) => offered[each].Sum() > 0 ? weight : 0).ToArray();
            if (modeWeights.Sum() == 0) return null;
            var mode = (Mode)Rolls.OrDrawWeighted(rolls.Mode, ref state.SelectionStream, modeWeights);

            // SEL-5
            long[] weights = offered[(int)mode];
            long? roll = rolls.Choice(profile, mode == Mode.Template);
            if (roll == null && mode != Mode.Template && profile.CategoriesMilli.Length > 0)
            {
                int category = state.SelectionStream.DrawWeighted(CategoryWeights(SumByCategory(weights)));
                weights = weights.Select((weight, entry) => profile.Pool[entry].Category == category ? weight : 0).ToArray();
            }

            // SEL-6
            int index = Rolls.OrDrawWeighted(roll, ref state.SelectionStream, weights);
            return new Choice { Mode = mode, Index = index, DrawnAt = state.Now };
        }

        long[] SumByCategory(IReadOnlyList<long> poolWeights)
        {
            var sums = new long[state.Profile.CategoriesMilli.Length];
            for (int entry = 0; entry < poolWeights.Count; entry++) sums[state.Profile.Pool[entry].Category] += poolWeights[entry];
            return sums;
        }

        long[] CategoryWeights(long[] offeredSums) =>
            state.Profile.CategoriesMilli.Select((weight, category) => offeredSums[category] > 0 ? weight : 0).ToArray();
    }
}
