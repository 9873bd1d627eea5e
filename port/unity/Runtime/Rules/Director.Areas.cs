using System;
using System.Collections.Generic;

namespace Muster.Rules
{
    // Which area of a split party a group is sent to, and which player there is its recipient.
    public sealed partial class Director
    {
        const long LongestWait = 8;

        struct Area
        {
            public long Id, Players, Pressure, Held, Room;
        }

        readonly List<Area> areas = new List<Area>(4);

        /// <summary>Lists the reachable areas for the buyer (ARE-1, ADD-3), and gives the greatest room of any.</summary>
        long SurveyAreas()
        {
            areas.Clear();
            foreach (PartyMember player in state.Party)
            {
                if (!player.Reachable) continue;
                if (IndexOfArea(player.Area) < 0) areas.Add(new Area { Id = player.Area.Value });
                int index = IndexOfArea(player.Area);
                Area area = areas[index];
                area.Players++;
                area.Pressure += PressureOn(player);
                area.Held += SlotsSentTo(player, state.Queue) + SlotsSentTo(player, state.Enemies);
                areas[index] = area;
            }

            long share = Numbers.Scale(Math.Max(0, Math.Min(offers.Terms.Limit, pack.HardCap - BossSlots)), pack.AreaShare);
            long greatest = long.MinValue;
            for (int index = 0; index < areas.Count; index++)
            {
                Area area = areas[index];
                area.Room = pack.AreaShare < 1000 && areas.Count > 1 && area.Held > 0 ? share - area.Held : long.MaxValue;
                areas[index] = area;
                greatest = Math.Max(greatest, area.Room);
            }
            return greatest;
        }

        int IndexOfArea(long? id)
        {
            int index = areas.Count - 1;
            while (index >= 0 && areas[index].Id != id) index--;
            return index;
        }

        long PressureOn(PartyMember player)
        {
            long pressure = 0;
            foreach (Group group in state.Groups)
            {
                if (group.Recipient == player.Id) pressure += group.Pressure;
            }
            return pressure;
        }

        static long SlotsSentTo(PartyMember player, List<Enemy> members)
        {
            long slots = 0;
            foreach (Enemy member in members)
            {
                if (member.Group.Recipient == player.Id) slots += member.Slots;
            }
            return slots;
        }

        /// <summary>Whether the group in the draft may be sent to the player (ADD-3).</summary>
        bool CanReceive(PartyMember player) => player.Reachable && areas[IndexOfArea(player.Area)].Room >= draft.Slots;

        // ARE-4
        PartyMember ChooseRecipient()
        {
            long area = NeglectedArea() ?? DrawArea();
            foreach (PartyMember player in state.Party)
            {
                if (!player.Reachable || player.Area == area) player.PassedOver = 0;
                else if (CanReceive(player)) player.PassedOver++;
            }
            return LeastPressed(area);
        }

        // ARE-2
        long? NeglectedArea()
        {
            PartyMember longest = null;
            foreach (PartyMember player in state.Party)
            {
                if (!CanReceive(player) || player.PassedOver < LongestWait) continue;
                if (longest == null || player.PassedOver > longest.PassedOver) longest = player;
            }
            if (longest == null) return null;
            long? rolled = RollsOf(buyer).Area;
            if (rolled.HasValue && rolled != longest.Area) throw new IllegalRoll();
            return longest.Area;
        }

        // ARE-3
        long DrawArea()
        {
            long g = Math.Max(draft.Cost, 1000000) / 1000;
            weights.Clear();
            foreach (Area area in areas)
            {
                weights.Add(area.Room < draft.Slots ? 0 : area.Players * Math.Max(1000000 * g / (g + area.Pressure / 1000), 1));
            }
            long? rolled = RollsOf(buyer).Area;
            return areas[DrawIndex(ref buyer.Area, weights, rolled.HasValue ? IndexOfArea(rolled) : (long?)null)].Id;
        }

        /// <summary>The reachable player with the least pressure, in that area or in any (ARE-4, CUE-4).</summary>
        PartyMember LeastPressed(long? area)
        {
            PartyMember best = null;
            foreach (PartyMember player in state.Party)
            {
                if (!player.Reachable || (area.HasValue && player.Area != area)) continue;
                if (best == null || PressureOn(player) < PressureOn(best)) best = player;
            }
            return best;
        }
    }
}
