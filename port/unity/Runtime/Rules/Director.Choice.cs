using System;
using System.Collections.Generic;

namespace Muster.Rules
{
    // Which template or pool entry an opportunity tries to buy.
    public sealed partial class Director
    {
        static readonly Mode[] Modes = { Mode.Single, Mode.Template, Mode.Procedural };

        readonly List<long> weights = new List<long>(), modeWeights = new List<long>();
        readonly List<long> categorySums = new List<long>(), categoryWeights = new List<long>();

        /// <summary>Leaves a choice in the buyer's <c>Saved</c>, or else gives the reason why none can be drawn.</summary>
        SkipReason? Choose()
        {
            room = Math.Min(RoomUnder(offers.Terms.Limit), SurveyAreas());
            if (!buyer.Saved.HasValue || !IsStillWanted(buyer.Saved.Value))
            {
                buyer.Saved = DrawChoice();
                buyer.DrawnAt = state.Now;
                buyer.Bought = 0;
            }
            if (!buyer.Saved.HasValue) return WhyNothingIsDrawn();
            buyer.Saved = AtItsTier(buyer.Saved.Value);
            return null;
        }

        // SEL-1, ADD-18
        bool IsStillWanted(Choice saved) =>
            (buyer.Bought > 0 || state.Now - buyer.DrawnAt <= buyer.Profile.Patience) && CanBeDrawn(Plain(saved.Mode, saved.Index));

        // SEL-2, ADD-15
        bool Holds(When when)
        {
            foreach (var row in when.Meters)
            {
                if (!row.Values.Contains(state.Meters[row.Meter])) return false;
            }
            if (when.StageTime.HasValue && !when.StageTime.Value.Contains(state.Now - state.Stage.StartedAt)) return false;
            return when.Time.Contains(state.Now) && when.StageNumber.Contains(state.Stage.Number) &&
                   when.Players.Contains(state.Party.Count) && when.Difficulties[state.Difficulty];
        }

        // SEL-3
        bool IsOnOffer(Choice choice) => offers.CanOffer(choice, draft) && Holds(offers[choice].When);

        // ADD-1, ADD-14
        bool CanBeDrawn(Choice choice) => IsOnOffer(choice) && !IsRationed(offers[choice]) &&
            !(pack.SkipBarred && offers.Smallest(choice, draft).BreaksMaxAlive(state.Counted));

        static Choice Plain(Mode mode, int index) => new Choice { Mode = mode, Index = index };

        /// <summary>Fills <c>weights</c> with each choice's weight in a fresh draw of the mode.</summary>
        void Weigh(Mode mode)
        {
            weights.Clear();
            foreach (Offer offer in offers.ListOf(mode)) weights.Add(CanBeDrawn(Plain(mode, weights.Count)) ? offer.Weight : 0);
        }

        /// <summary>Fills the two lists by category, from the pool's <c>weights</c> (SEL-5).</summary>
        void WeighCategories()
        {
            categorySums.Clear();
            categoryWeights.Clear();
            Profile profile = buyer.Profile;
            while (categorySums.Count < profile.Categories.Length) categorySums.Add(0);
            foreach (Entry entry in profile.Pool) categorySums[entry.Category] += weights[entry.Index];
            foreach (var category in profile.Categories) categoryWeights.Add(categorySums[categoryWeights.Count] > 0 ? category.Weight : 0);
        }

        // SEL-4, SEL-5, SEL-6
        Choice? DrawChoice()
        {
            modeWeights.Clear();
            foreach (Mode each in Modes)
            {
                Weigh(each);
                modeWeights.Add(Numbers.Sum(weights) > 0 ? buyer.Profile.Modes[(int)each] : 0);
            }
            if (Numbers.Sum(modeWeights) == 0) return null;
            Mode mode = Modes[DrawIndex(ref buyer.Selection, modeWeights, (long?)RollsOf(buyer).Mode)];

            Weigh(mode);
            long? rolled = RolledChoice(mode);
            if (!rolled.HasValue && mode != Mode.Template && buyer.Profile.Categories.Length > 0)
            {
                WeighCategories();
                int category = buyer.Selection.DrawWeighted(categoryWeights);
                foreach (Entry entry in buyer.Profile.Pool)
                {
                    if (entry.Category != category) weights[entry.Index] = 0;
                }
            }
            return Plain(mode, DrawIndex(ref buyer.Selection, weights, rolled));
        }

        // ROL-3
        long? RolledChoice(Mode mode)
        {
            Rolls rolls = RollsOf(buyer);
            if (rolls.Template == null) return rolls.Choice;
            if (mode != Mode.Template) throw new IllegalRoll();
            return Array.IndexOf(buyer.Profile.Templates, Row.Find(pack.Templates, rolls.Template));
        }

        // OPP-2, ADD-1, ADD-14
        SkipReason WhyNothingIsDrawn()
        {
            SkipReason reason = SkipReason.NothingOnOffer;
            foreach (Mode mode in Modes)
            {
                Offer[] list = offers.ListOf(mode);
                for (int index = 0; index < list.Length; index++)
                {
                    if (!IsOnOffer(Plain(mode, index))) continue;
                    if (!IsRationed(list[index])) return SkipReason.MaxAlive;
                    reason = SkipReason.Rationed;
                }
            }
            return reason;
        }

        // ADD-16
        Choice AtItsTier(Choice saved)
        {
            if (saved.Mode != Mode.Single) return saved;
            Choice plain = Plain(Mode.Single, saved.Index), dearer = plain;
            if (buyer.Bought > 0) return Fits(saved) ? saved : plain;
            var promotions = buyer.Profile.Pool[saved.Index].Promotions;
            for (int row = 0; row < promotions.Length; row++)
            {
                dearer.Promotion = row;
                if (Holds(promotions[row].When) && Fits(dearer)) return dearer;
            }
            return plain;
        }

        bool Fits(Choice choice) => !MisfitOf(offers.Smallest(choice, draft)).HasValue;

        // ADD-17
        bool IsTooCheap(Choice choice)
        {
            if (!buyer.Profile.TooCheap.HasValue) return false;
            long price = offers.Smallest(choice, draft).Cost;
            if (price >= buyer.Bank || price * buyer.Profile.TooCheap.Value >= buyer.Bank) return false;
            foreach (Mode mode in Modes)
            {
                for (int index = 0; index < offers.ListOf(mode).Length; index++)
                {
                    if (CanBeDrawn(Plain(mode, index)) && offers.Smallest(Plain(mode, index), draft).Cost > price) return true;
                }
            }
            return false;
        }
    }
}
