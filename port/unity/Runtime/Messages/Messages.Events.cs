using System;
using System.Collections.Generic;
using System.Linq;

namespace Muster.Rules
{
    public static partial class Messages
    {
        static readonly Dictionary<Type, Func<DirectorEvent, Json>> Writers = new[]
        {
            Writer<Ignored>("ignored", (e, json) => json.With("reason", Word(e.Reason))),
            Writer<ProfileStarted>("profile_started", (e, json) => json.Add("profile", e.Profile)),
            Writer<DirectorStarted>("director_started", (e, json) => json.With("director", e.Director).With("profile", e.Profile)),
            Writer<DirectorStopped>("director_stopped", (e, json) => json.With("director", e.Director).With("profile", e.Profile)),
            Writer<Purchased>("purchased", (e, json) => json.With("group", e.Group).With("profile", e.Profile).With(e.Choice)
                .With(e.Area, e.Members).With("director", Unless(0, e.Director))),
            Writer<Skipped>("skipped", (e, json) => json.With("reason", Word(e.Reason)).With("profile", e.Profile).With(e.Choice)
                .With("director", Unless(0, e.Director)).With(e.Choice?.Mode == Mode.Template ? "template" : "enemy", e.Name)),
            Writer<PlacementRequested>("placement_requested", (e, json) => json.With("request", e.Request).With("id", e.Id)
                .With("enemy", e.Enemy.Name).With("area", e.Area).With("near", At(e.Near)).With("anchor", e.Anchor?.Name)
                .With("keep_inner_radius", e.KeepInnerRadius ? true : Json.Null)),
            Writer<PlacementRefused>("placement_refused", (e, json) => json.With("request", e.Request).With("reason", Word(e.Reason))),
            Writer<Born>("born", (e, json) => json.With("id", e.Id).With("enemy", e.Enemy.Name).With("pos", At(e.Pos))
                .With("ready_at", e.ReadyAt).With("source", Word(e.Source)).With("group", e.Group)),
            Writer<Cancelled>("cancelled", (e, json) => json.With("id", e.Id).With("reason", Word(e.Reason)).With("refund", e.Refund)),
            Writer<Died>("died", (e, json) => json.With("id", e.Id)),
            Writer<Removed>("removed", (e, json) => json.With("id", e.Id).With("reason", Word(e.Reason))),
            Writer<Report>("report", (e, json) => json.With("from", e.From).With("to", e.To).With("observer", e.Observer)
                .With("player", e.Player).With("life", e.Life).With("pos", At(e.Pos)).With("seen_at", e.SeenAt).With("force", Unless(1, e.Force))),
            Writer<AttackAllowed>("attack_allowed", (e, json) => json.With("id", e.Id).With("player", e.Player)),
            Writer<AttackDenied>("attack_denied", (e, json) => json.With("id", e.Id).With("player", e.Player).With("reason", Word(e.Reason))),
            Writer<Joined>("joined", (e, json) => json.With("id", e.Id).With("group", e.Group)),
            Writer<Left>("left", (e, json) => json.With("id", e.Id).With("group", e.Group).With("reason", Word(e.Reason))),
            Writer<SupportStarted>("support_started", (e, json) => json.With("id", e.Id).With("ally", e.Ally)),
            Writer<SupportEnded>("support_ended", (e, json) => json.With("id", e.Id).With("ally", e.Ally)),
            Writer<Assigned>("assigned", (e, json) => json.With("group", e.Group).With("objective", Word(e.Objective)).With("region", At(e.Region))),
            Writer<Intent>("intent", (e, json) => json.With("id", e.Id).With("goal", Word(e.Goal)).With("pos", At(e.Pos))
                .With("player", e.Player).With("ally", e.Ally).Add("until", e.Until)),
            Writer<MeterChanged>("meter_changed", (e, json) => json.With("meter", e.Meter).With("value", e.Value)),
            Writer<CueFired>("cue_fired", (e, json) => json.With("cue", e.Cue)),
            Writer<Cued>("cued", (e, json) => json.With("cue", e.Cue).With("group", e.Group).With(e.Area, e.Members)),
            Writer<SquadChanged>("squad_state", (e, json) => json.With("group", e.Group).With("state", Word(e.State))
                .With("pos", At(e.Pos)).With("spacing", e.Spacing)),
            Writer<Summoned>("summoned", (e, json) => json.With("id", e.Id).With("template", e.Template).With("group", e.Group).With(e.Area, e.Members)),
            Writer<SummonDenied>("summon_denied", (e, json) => json.With("id", e.Id).With("template", e.Template).With("reason", Word(e.Reason))),
        }.ToDictionary(writer => writer.Item1, writer => writer.Item2);

        public static Json ToJson(DirectorEvent each) => Writers[each.GetType()](each);

        /// <summary>The events of the director's last step and its totals, as <see cref="TraceLog"/> and <see cref="IPort"/> take them.</summary>
        public static StepResult ResultOf(Director director)
        {
            var result = new StepResult { TimeMs = director.Now, Bank = director.Bank, Alive = director.Alive, Pending = director.Pending };
            foreach (DirectorEvent each in director.Events) result.Events.Add(ToJson(each));
            foreach (Purse other in director.State.Others) result.Banks[other.Id] = other.Bank;
            return result;
        }

        static (Type, Func<DirectorEvent, Json>) Writer<T>(string type, Action<T, Json> addFields) where T : struct
        {
            Func<DirectorEvent, Json> write = each =>
            {
                var json = new Json { { "type", type } };
                addFields(((DirectorEvent.Holder<T>)each).Value, json);
                return json;
            };
            return (typeof(DirectorEvent.Holder<T>), write);
        }

        static Json Word<T>(T value) where T : struct, IConvertible => Words<T>.Of(value);

        static Json With(this Json json, Choice? choice) => choice.HasValue
            ? json.With("mode", Word(choice.Value.Mode)).With("choice", choice.Value.Index).With("promotion", (long?)choice.Value.Promotion)
            : json;

        static Json With(this Json json, long area, IEnumerable<Member> members) => json.With("area", area)
            .With("members", Json.List(members.Select(member => new Json { { "id", member.Id }, { "enemy", member.Enemy.Name } })));
    }
}
