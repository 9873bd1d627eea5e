using System.Collections.Generic;
using System.Linq;

namespace Muster.PurchasingCore
{
    sealed partial class Director
    {
        const long MaxForce = 10000;

        static Player ReadPlayer(Json player) => new Player
        {
            Id = player["id"].Long,
            Life = player["life"].Long,
            Alive = player["alive"].Bool,
            Pos = Position.Read(player["pos"]),
            Area = player["area"].IsNull ? (long?)null : player["area"].Long,
            Force = player["force"].IsNull ? 1 : player["force"].Long,
        };

        string SetParty(List<Player> party)
        {
            // PTY-1
            if (party.Count > pack.MaxPlayers) return "too_many_players";
            if (party.Any(player => !player.Pos.InBounds)) return "bad_position";
            if (party.Any(player => player.Force < 0 || player.Force > MaxForce)) return "bad_force";
            if (party.Select(player => player.Id).Distinct().Count() < party.Count) return "duplicate_player";

            // PTY-2
            List<Player> old = state.Party;
            foreach (Player player in party) player.PassedOver = state.Player(player.Id)?.PassedOver ?? 0;
            state.Party = party;
            LoseSightOfEndedLives(old);
            foreach (Group group in state.Groups) RenewRecipient(group, old);

            // PTY-3
            if (!state.Living.Any()) CancelAll("wipe", refund: true);
            else if (!old.Any(player => player.Alive) && state.Profile != null) ScheduleOpportunity();
            return null;
        }

        // ARE-5
        void RenewRecipient(Group group, List<Player> old)
        {
            if (group.Recipient == null || state.Reachable.Any(player => player.Id == group.Recipient)) return;
            Player former = old.Find(player => player.Id == group.Recipient);
            long? area = former?.Area;
            Position region = (former != null ? former.Pos : group.Origin.GetValueOrDefault()).Region(pack.RegionMm);
            Player nearest = state.Reachable
                .OrderBy(player => player.Area == area ? 0 : 1)
                .ThenBy(player => player.Pos.Region(pack.RegionMm).Dist2(region))
                .ThenBy(player => player.Id)
                .FirstOrDefault();
            if (nearest != null) group.Recipient = nearest.Id;
        }
    }
}
