using System.Collections.Generic;

namespace Muster.Rules
{
    // The queue of pending members: requests, answers, births and cancellations.
    public sealed partial class Director
    {
        // ARR-1, ANC-1, ADD-4
        void RequestPlacement()
        {
            if (state.Queue.Count == 0 || state.Request.HasValue || state.Now < state.NextBirth || !AnyoneReachable() || IsHeld) return;
            Group group = state.Queue[0].Group;
            state.Request = ++state.LastRequest;
            state.RequestArea = state.FindPlayer(group.Recipient.Value).Area.Value;
            events.Add(OpenRequest.Value);
        }

        /// <summary>The request that awaits an answer, if any. A host that has loaded a saved game may never have seen it.</summary>
        public PlacementRequested? OpenRequest
        {
            get
            {
                if (!state.Request.HasValue) return null;
                Enemy head = state.Queue[0];
                return new PlacementRequested
                {
                    Request = state.Request.Value,
                    Id = head.Id,
                    Enemy = head.Kind,
                    Area = state.RequestArea,
                    Near = head.Group.Anchor == null ? head.Group.Origin : null,
                    Anchor = head.Group.Anchor,
                    KeepInnerRadius = KeepsInnerRadius(head.Group),
                };
            }
        }

        // ADD-6
        static bool KeepsInnerRadius(Group group) => group.Anchor != null && group.Cue != null && group.Cue.Row.KeepInnerRadius;

        // ARR-2, ARR-4
        IgnoreReason? Place(long request, Position pos)
        {
            if (!Geometry.InBounds(pos)) return IgnoreReason.BadPosition;
            if (state.Request != request) return IgnoreReason.StaleRequest;
            RefusalReason? refusal = RefusalOf(pos);
            if (refusal.HasValue)
            {
                events.Add(new PlacementRefused { Request = request, Reason = refusal.Value });
                return FailPlacement(request);
            }

            Enemy head = TakeHead();
            PayerOf(head.Group).PendingCost -= head.Paid;
            state.NextBirth = state.Now + pack.Stagger;
            BringToLife(head, pos, SourceOf(head.Group));
            return null;
        }

        static BirthSource SourceOf(Group group) => group.Summoned ? BirthSource.Summon : group.Cue != null ? BirthSource.Cue : BirthSource.Purchase;

        // ARR-2
        IgnoreReason? FailPlacement(long request)
        {
            if (state.Request != request) return IgnoreReason.StaleRequest;
            state.Queue.Add(TakeHead());
            return null;
        }

        Enemy TakeHead()
        {
            Enemy head = state.Queue[0];
            state.Queue.RemoveAt(0);
            state.Request = null;
            return head;
        }

        /// <summary>Why the position would be refused for the open request, or null if it would not (ARR-3, ANC-1, ADD-6).</summary>
        internal RefusalReason? RefusalOf(Position pos)
        {
            Group group = state.Queue[0].Group;
            Anchor anchor = group.Anchor;
            if (anchor != null && Geometry.Level2(anchor.Pos, pos) > anchor.Radius * anchor.Radius) return RefusalReason.OutsideAnchor;
            if (anchor != null && !KeepsInnerRadius(group)) return null;

            bool inReach = false;
            foreach (PartyMember player in state.Party)
            {
                if (!player.Alive) continue;
                if (Geometry.Dist2(player.Pos, pos) < pack.Ring.Min * pack.Ring.Min) return RefusalReason.TooNear;
                if (player.Area == state.RequestArea && Geometry.Within(player.Pos, pos, pack.Ring.Max)) inReach = true;
            }
            if (anchor != null) return null;
            if (!group.Origin.HasValue) return inReach ? (RefusalReason?)null : RefusalReason.TooFar;
            return Geometry.Within(group.Origin.Value, pos, pack.Footprint) ? (RefusalReason?)null : RefusalReason.OutsideFootprint;
        }

        // ARR-5
        void ExpirePending()
        {
            for (int place = 0; place < state.Queue.Count; place++)
            {
                if (state.Now > state.Queue[place].ExpiresAfter) Cancel(place--, CancelReason.Expired);
            }
        }

        void CancelAll(CancelReason reason)
        {
            while (state.Queue.Count > 0) Cancel(0, reason);
        }

        // ADD-8
        void CancelEncounter(long id)
        {
            for (int place = 0; place < state.Queue.Count; place++)
            {
                if (state.Queue[place].Group.Director / IdsPerEncounter == id / IdsPerEncounter) Cancel(place--, CancelReason.EncounterEnd);
            }
        }

        // ARR-6. An encounter outlasts a change of phase, so it is refunded then (ADD-8).
        void Cancel(int place, CancelReason reason)
        {
            Enemy member = state.Queue[place];
            state.Queue.RemoveAt(place);
            if (place == 0) state.Request = null;

            Purse payer = PayerOf(member.Group);
            bool isRefunded = reason == CancelReason.Expired || reason == CancelReason.Wipe ||
                              (reason == CancelReason.PhaseChange && payer.Id >= IdsPerEncounter);
            long refund = isRefunded ? member.Paid : 0;
            payer.Bank += refund;
            payer.PendingCost -= member.Paid;
            events.Add(new Cancelled { Id = member.Id, Reason = reason, Refund = refund });

            // CUE-6
            CueInPlay cue = member.Group.Cue;
            cue?.Owed.Add(member.Kind);
            if (cue != null && reason == CancelReason.Expired) cue.RetryAt = state.Now + pack.Expiry;

            state.Count(member, -1);
            Discard(member);
        }
    }
}
