using System.Linq;

namespace Muster.PurchasingCore
{
    sealed partial class Director
    {
        // ARR-1
        void RequestPlacement()
        {
            if (state.Queue.Count == 0 || state.Request != null || state.Now < state.NextBirth || !state.Reachable.Any()) return;
            if (Held) return;
            Member head = state.Queue[0];
            Group group = state.GroupOf(head);
            var request = new Request { Id = ++state.LastRequest, Area = state.Player(group.Recipient.Value).Area.Value };
            state.Request = request;
            events.Add(new Json
            {
                { "type", "placement_requested" }, { "request", request.Id }, { "id", head.Id },
                { "enemy", head.Kind.Name }, { "area", request.Area }, { "near", group.Origin?.ToJson() },
            });
        }

        // ARR-2
        string PlacementFailed(long request)
        {
            if (state.Request?.Id != request) return "stale_request";
            state.Queue.Add(TakeHead());
            return null;
        }

        string Placed(long request, Position pos)
        {
            if (!pos.InBounds) return "bad_position";
            if (state.Request?.Id != request) return "stale_request";
            string refusal = Refusal(pos);
            if (refusal != null)
            {
                events.Add(new Json { { "type", "placement_refused" }, { "request", request }, { "reason", refusal } });
                return PlacementFailed(request);
            }

            // ARR-4
            state.NextBirth = state.Now + pack.StaggerMs;
            ComeToLife(TakeHead(), pos, "purchase");
            return null;
        }

        // ARR-3
        string Refusal(Position pos)
        {
            if (state.Living.Any(player => player.Pos.Dist2(pos) < pack.RingMm.Min * pack.RingMm.Min)) return "too_near";
            Position? origin = state.GroupOf(state.Queue[0]).Origin;
            if (origin != null) return pos.Within(pack.FootprintMm, origin.Value) ? null : "outside_footprint";
            long area = state.Request.Value.Area;
            return state.Living.Any(player => player.Area == area && pos.Within(pack.RingMm.Max, player.Pos)) ? null : "too_far";
        }

        Member TakeHead()
        {
            Member head = state.Queue[0];
            state.Queue.RemoveAt(0);
            state.Request = null;
            return head;
        }

        // ARR-5
        void Expire()
        {
            foreach (Member member in state.Queue.FindAll(each => state.Now > each.ExpiresAfter)) Cancel(member, "expired", refund: true);
        }

        void CancelAll(string reason, bool refund)
        {
            while (state.Queue.Count > 0) Cancel(state.Queue[0], reason, refund);
        }

        // ARR-6
        void Cancel(Member member, string reason, bool refund)
        {
            if (member == state.Queue[0]) state.Request = null;
            state.Queue.Remove(member);
            long credits = refund ? member.Paid : 0;
            state.Bank += credits;
            events.Add(new Json { { "type", "cancelled" }, { "id", member.Id }, { "reason", reason }, { "refund", credits } });
        }

        // ARR-7
        void ComeToLife(Member enemy, Position pos, string source)
        {
            enemy.Pos = pos;
            enemy.ReadyAt = state.Now + enemy.Kind.ReactionMs;
            state.Enemies.Insert(state.Enemies.FindLastIndex(other => other.Id < enemy.Id) + 1, enemy);
            Group group = state.GroupOf(enemy);
            group.Origin = group.Origin ?? pos;
            group.HasNews = true;
            events.Add(new Json
            {
                { "type", "born" }, { "id", enemy.Id }, { "enemy", enemy.Kind.Name }, { "pos", pos.ToJson() },
                { "ready_at", enemy.ReadyAt }, { "source", source }, { "group", group.Id },
            });
        }
    }
}
