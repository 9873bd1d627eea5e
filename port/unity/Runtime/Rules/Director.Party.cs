using System.Collections.Generic;

namespace Muster.Rules
{
    public sealed partial class Director
    {
        internal const long MostForce = 10000;

        readonly List<PartyMember> formerParty = new List<PartyMember>();

        bool AnyoneLives()
        {
            foreach (PartyMember player in state.Party)
            {
                if (player.Alive) return true;
            }
            return false;
        }

        bool AnyoneReachable()
        {
            foreach (PartyMember player in state.Party)
            {
                if (player.Reachable) return true;
            }
            return false;
        }

        // PTY-2
        IgnoreReason? SetParty(IReadOnlyList<PlayerState> players)
        {
            IgnoreReason? fault = FaultOf(players);
            if (fault.HasValue) return fault;

            bool wasWiped = !AnyoneLives();
            ReplaceParty(players);
            foreach (PartyMember former in formerParty)
            {
                PartyMember player = state.FindPlayer(former.Id);
                if (former.Alive && (player == null || !player.Alive || player.Life != former.Life)) LoseSightOf(former.Id);
            }
            RenewRecipients();
            WakeSquads();

            // PTY-3
            if (!AnyoneLives())
            {
                CancelAll(CancelReason.Wipe);
            }
            else if (wasWiped)
            {
                foreach (Purse each in Running()) ScheduleFirstOpportunity(each);
            }
            return null;
        }

        // PTY-1
        IgnoreReason? FaultOf(IReadOnlyList<PlayerState> players)
        {
            if (players.Count > pack.MaxPlayers) return IgnoreReason.TooManyPlayers;
            bool badForce = false, duplicate = false;
            for (int index = 0; index < players.Count; index++)
            {
                PlayerState player = players[index];
                if (!Geometry.InBounds(player.Pos)) return IgnoreReason.BadPosition;
                if (!new Interval(0, MostForce).Contains(player.Force ?? 1)) badForce = true;
                for (int earlier = 0; earlier < index; earlier++)
                {
                    if (players[earlier].Id == player.Id) duplicate = true;
                }
            }
            if (badForce) return IgnoreReason.BadForce;
            if (duplicate) return IgnoreReason.DuplicatePlayer;
            return null;
        }

        void ReplaceParty(IReadOnlyList<PlayerState> players)
        {
            foreach (PartyMember old in formerParty) spare.Players.Return(old);
            formerParty.Clear();
            foreach (PartyMember old in state.Party) formerParty.Add(old);
            state.Party.Clear();
            for (int index = 0; index < players.Count; index++)
            {
                PlayerState given = players[index];
                PartyMember player = spare.Players.Take();
                player.Id = given.Id;
                player.Life = given.Life;
                player.Alive = given.Alive;
                player.Pos = given.Pos;
                player.Area = given.Area;
                player.Force = given.Force;
                player.PassedOver = Numbered.Find(formerParty, given.Id)?.PassedOver ?? 0;
                Numbered.Insert(state.Party, player);
            }
        }

        // ARE-5
        void RenewRecipients()
        {
            foreach (Group group in state.Groups)
            {
                if (!group.Recipient.HasValue) continue;
                PartyMember recipient = state.FindPlayer(group.Recipient.Value);
                if (recipient != null && recipient.Reachable) continue;
                PartyMember former = Numbered.Find(formerParty, group.Recipient.Value);
                PartyMember heir = former != null ? HeirTo(former.Area, former.Pos) : HeirTo(null, group.Origin.GetValueOrDefault());
                if (heir != null) group.Recipient = heir.Id;
            }
        }

        PartyMember HeirTo(long? area, Position pos)
        {
            PartyMember best = null;
            long least = 0;
            foreach (PartyMember player in state.Party)
            {
                if (!player.Reachable) continue;
                long distance = Geometry.Dist2(RegionOf(player.Pos), RegionOf(pos));
                bool sameArea = player.Area == area;
                bool isBetter = best == null || (sameArea == (best.Area == area) ? distance < least : sameArea);
                if (!isBetter) continue;
                best = player;
                least = distance;
            }
            return best;
        }

        Position RegionOf(Position pos) => Geometry.Region(pos, pack.RegionSize);
    }
}
