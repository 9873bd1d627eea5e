using System;

namespace Muster.Rules
{
    // ADD-10
    public sealed partial class Director
    {
        IgnoreReason? Summon(long id, string name)
        {
            Template template = Row.Find(pack.Templates, name);
            if (template == null) return IgnoreReason.UnknownTemplate;
            Enemy summoner = state.FindEnemy(id);
            if (summoner == null) return IgnoreReason.NotAlive;

            draft.Of(template);
            SummonDenial? denial = DenialOfSummon(summoner.Kind, template);
            if (denial.HasValue)
            {
                events.Add(new SummonDenied { Id = id, Template = template.Name, Reason = denial.Value });
                return null;
            }
            if (template.Ration != null) Take(template.Ration);
            PartyMember recipient = LeastPressed(null);
            Group group = OpenGroup(recipient.Id);
            group.Summoned = true;
            events.Add(new Summoned
            {
                Id = id,
                Template = template.Name,
                Group = group.Id,
                Area = recipient.Area.Value,
                Members = QueueDraft(group, isPaid: false),
            });
            return null;
        }

        SummonDenial? DenialOfSummon(Kind summoner, Template template)
        {
            if (Array.IndexOf(summoner.Summons, template) < 0) return SummonDenial.NotListed;
            if (InEntryWindow) return SummonDenial.EntryWindow;
            if (!AnyoneReachable()) return SummonDenial.NoArea;
            if (!Holds(template.When)) return SummonDenial.NotOnOffer;
            if (IsRationed(template)) return SummonDenial.Rationed;
            if (state.Lead.Profile == null || draft.Slots > RoomUnder(TermsOf(state.Lead.Profile).Limit)) return SummonDenial.NoRoom;
            if (draft.BreaksMaxAlive(state.Counted)) return SummonDenial.MaxAlive;
            return null;
        }
    }
}
