using System;
using System.Collections.Generic;
using System.Linq;

namespace Muster.PurchasingCore
{
    sealed partial class Director
    {
        const long NeglectedAfter = 8;
        static readonly string[] ObstacleNames = { null, "no_room", "max_alive", "no_credits", "excluded" };

        // OPP-1, OPP-2
        void TakeOpportunity()
        {
            if (state.Now < state.NextOpportunity) return;
            ScheduleOpportunity();
            if (!state.Reachable.Any())
            {
                events.Add(Skipped("no_area"));
                return;
            }
            if (state.Saved == null || !StillWanted(state.Saved.Value)) state.Saved = DrawChoice();
            if (state.Saved == null)
            {
                events.Add(Skipped(Modes.Any(mode => OfferedWeights(mode).Sum() > 0) ? "max_alive" : "nothing_on_offer"));
                return;
            }
            Choice choice = state.Saved.Value;
            long room = Math.Min(state.Profile.Limit, BesideBoss) - Committed;
            var draft = new Draft(pack, state, Math.Min(room, state.Reachable.Max(RoomAround)));
            Obstacle obstacle = Assemble(choice, draft);
            if (obstacle == Obstacle.MaxAlive && pack.SkipBarred) state.Saved = null;
            Json outcome = obstacle == Obstacle.None ? Buy(draft) : Skipped(ObstacleNames[(int)obstacle]);
            outcome.Add("mode", PackReader.ModeNames[(int)choice.Mode]);
            outcome.Add("choice", choice.Index);
            events.Add(outcome);
        }

        Json Skipped(string reason) => new Json { { "type", "skipped" }, { "reason", reason }, { "profile", state.Profile.Name } };

        // BUY-1
        Json Buy(Draft draft)
        {
            state.Bank -= draft.Cost;
            state.Saved = null;
            var candidates = state.Reachable.Where(player => RoomAround(player) >= draft.Members.Sum(kind => kind.Slots)).ToList();
            long area = ChooseArea(draft.Cost, candidates);
            Group group = OpenGroup(ChooseRecipient(area, candidates));
            var members = new List<Json>();
            foreach (Kind kind in draft.Members)
            {
                Member member = NewMember(kind, group.Id, pressure: kind.Cost, bossFamily: false);
                member.Paid = kind.Cost;
                member.ExpiresAfter = state.Now + pack.ExpiryMs;
                state.Queue.Add(member);
                members.Add(new Json { { "id", member.Id }, { "enemy", kind.Name } });
            }
            return new Json
            {
                { "type", "purchased" }, { "group", group.Id }, { "profile", state.Profile.Name },
                { "area", area }, { "members", Json.List(members) },
            };
        }

        Group OpenGroup(long? recipient)
        {
            var group = new Group { Id = ++state.LastGroup, Recipient = recipient };
            state.Groups.Add(group);
            return group;
        }

        Member NewMember(Kind kind, long group, long pressure, bool bossFamily) => new Member
        {
            Id = ++state.LastEnemy,
            Kind = kind,
            Group = group,
            Slots = bossFamily ? kind.Peak : kind.Slots,
            Pressure = pressure,
            BossFamily = bossFamily,
        };

        // ADD-3
        long RoomAround(Player player)
        {
            if (state.Reachable.All(other => other.Area == player.Area)) return long.MaxValue;
            long held = state.Reachable.Where(other => other.Area == player.Area).SelectMany(SentTo).Sum(member => member.Slots);
            long limit = Numbers.Clamp(pack.HardCap - pack.BossSlots, 0, state.Profile.Limit);
            return held == 0 ? long.MaxValue : Numbers.Scale(limit, pack.AreaShareMilli) - held;
        }

        long ChooseArea(long cost, List<Player> candidates)
        {
            // ARE-2
            long? rolled = rolls.Area;
            Player neglected = candidates.Where(player => player.PassedOver >= NeglectedAfter)
                .OrderByDescending(player => player.PassedOver).ThenBy(player => player.Id).FirstOrDefault();
            if (neglected != null)
            {
                if (rolled != null && rolled != neglected.Area) throw new IllegalRoll();
                return neglected.Area.Value;
            }

            // ARE-1: GroupBy keeps the order of first appearance.
            var areas = candidates.GroupBy(player => player.Area.Value).ToList();

            // ARE-3
            long g = Math.Max(cost, 1000000) / 1000;
            long[] weights = areas.Select(area => area.Count() * Math.Max(1000000 * g / (g + area.Sum(Pressure) / 1000), 1)).ToArray();
            long? roll = rolled == null ? rolled : areas.FindIndex(area => area.Key == rolled);
            return areas[Rolls.OrDrawWeighted(roll, ref state.AreaStream, weights)].Key;
        }

        // ARE-4
        long ChooseRecipient(long area, List<Player> candidates)
        {
            foreach (Player player in candidates) player.PassedOver++;
            foreach (Player player in state.Party.Where(each => !each.Reachable || each.Area == area)) player.PassedOver = 0;
            return state.Reachable.Where(player => player.Area == area).OrderBy(Pressure).ThenBy(player => player.Id).First().Id;
        }

        IEnumerable<Member> SentTo(Player player) => state.Members.Where(member => state.GroupOf(member).Recipient == player.Id);

        long Pressure(Player player) => SentTo(player).Sum(member => member.Pressure);
    }
}
