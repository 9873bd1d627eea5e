using System;
using System.Collections.Generic;

namespace Muster.Rules
{
    // An opportunity, from its timer to its purchase.
    public sealed partial class Director
    {
        readonly Draft draft;
        readonly List<Ration> rationsTaken = new List<Ration>(8);

        // These belong to the opportunity that is under way.
        Purse buyer;
        Offers offers;
        long room;

        // ADD-11
        internal static long BossReserve(Pack pack, Stage stage) => stage.Boss?.Slots ?? pack.BossSlots;

        long BossSlots => BossReserve(pack, state.Stage.Row);

        long BesideBoss => pack.HardCap - Math.Max(BossSlots, state.BossFamilySlots);

        /// <summary>The slots that a birth which nobody pays for may take.</summary>
        long RoomUnderCap => BesideBoss - state.Committed;

        long RoomUnder(long limit) => Math.Min(limit, BesideBoss) - state.Committed;

        Offers OffersOf(Profile profile) => new Offers(profile, state.Stage.Number, state.Party.Count, state.Difficulty);

        Terms TermsOf(Profile profile) => OffersOf(profile).Terms;

        // OPP-1, OPP-2
        void TakeOpportunity(Purse purse)
        {
            ScheduleCadence(purse);
            buyer = purse;
            offers = OffersOf(purse.Profile);
            SkipReason? reason = ReasonToWait() ?? Choose();
            Choice? choice = reason.HasValue ? null : purse.Saved;
            if (choice.HasValue) reason = IsTooCheap(choice.Value) ? SkipReason.TooCheap : Assemble(choice.Value);
            if (!reason.HasValue)
            {
                Buy(choice.Value);
                return;
            }

            bool isBarred = reason.Value == SkipReason.MaxAlive && pack.SkipBarred;
            if (isBarred || reason.Value == SkipReason.TooCheap || purse.Bought > 0) purse.Saved = null; // ADD-1, ADD-17, ADD-18
            purse.MayBuy = true;
            Profile profile = purse.Profile;
            events.Add(new Skipped { Reason = reason.Value, Profile = profile.Name, Choice = choice, Name = profile.NameOf(choice), Director = purse.Id });
        }

        SkipReason? ReasonToWait()
        {
            if (!AnyoneReachable()) return SkipReason.NoArea;
            if (ServeWaitingCues()) return SkipReason.NoRoom; // ADD-5
            long? cleared = state.Stage.ClearedAt;
            if (cleared.HasValue && state.Now - cleared.Value < buyer.Profile.Rest) return SkipReason.Resting; // ADD-12
            return null;
        }

        // GRP-1
        SkipReason? MisfitOf(Draft group)
        {
            if (group.Slots > room) return SkipReason.NoRoom;
            if (group.BreaksMaxAlive(state.Counted)) return SkipReason.MaxAlive;
            if (group.Cost > buyer.Bank) return SkipReason.NoCredits;
            return null;
        }

        // BUY-1. The group is in the draft.
        void Buy(Choice choice)
        {
            Profile profile = buyer.Profile;
            buyer.Bank -= draft.Cost;
            buyer.PendingCost += draft.Cost;
            foreach (Ration ration in rationsTaken) Take(ration);

            // ADD-18, ADD-19
            bool isLast = ++buyer.Bought == profile.Repeat;
            if (isLast) buyer.Saved = null;
            if (profile.AfterPurchase.HasValue && !(isLast && profile.Repeat > 1))
            {
                Schedule(buyer, profile.AfterPurchase.Value, RollsOf(buyer).AfterPurchaseMs);
            }

            PartyMember recipient = ChooseRecipient();
            Group group = OpenGroup(recipient.Id);
            group.Anchor = profile.Anchor;
            group.Director = buyer.Id;
            events.Add(new Purchased
            {
                Group = group.Id,
                Profile = profile.Name,
                Choice = choice,
                Area = recipient.Area.Value,
                Members = QueueDraft(group, isPaid: true),
                Director = buyer.Id,
            });
        }

        // ADD-14
        bool IsRationed(Offer offer)
        {
            if (offer.Ration == null) return false;
            var use = state.Rations[offer.Ration.Index];
            return state.Now < use.ReadyAt || use.Times >= (offer.Ration.MaxTimes ?? long.MaxValue);
        }

        void Take(Ration ration)
        {
            state.Rations[ration.Index].ReadyAt = state.Now + ration.Cooldown;
            state.Rations[ration.Index].Times++;
        }
    }
}
