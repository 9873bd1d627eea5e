using System;
using System.Collections.Generic;
using System.Linq;

namespace Muster.Rules
{
    /// <summary>Inputs and events as the JSON of a trace, for logs and for <c>conform</c>. A step itself needs none of it.</summary>
    public static partial class Messages
    {
        /// <exception cref="FormatException">A field is missing or of the wrong type.</exception>
        public static DirectorInput InputOf(Json json)
        {
            DirectorInput input = ActionOf(json);
            input.Rolls = json["rolls"].IsNull ? null : RollsOf(json["rolls"]);
            return input;
        }

        public static Json ToJson(DirectorInput input)
        {
            Json json = FieldsOf(input, new Json { { "type", Words<InputType>.Of(input.Type) } });
            return input.Rolls == null ? json : json.With("rolls", ToJson(input.Rolls));
        }

        internal static Position PositionOf(Json pos) => new Position(pos[0].Long, pos[1].Long, pos[2].Long);

        static DirectorInput ActionOf(Json json)
        {
            switch (Words<InputType>.Read(json["type"]))
            {
                case InputType.Party: return DirectorInput.Party(json["players"].Items.Select(PlayerOf).ToList());
                case InputType.StartStage: return DirectorInput.StartStage(json["stage"].String, json["number"].Long);
                case InputType.Advance: return DirectorInput.Advance(json["ms"].Long);
                case InputType.Placed: return DirectorInput.Placed(json["request"].Long, PositionOf(json["pos"]));
                case InputType.PlacementFailed: return DirectorInput.PlacementFailed(json["request"].Long);
                case InputType.Killed:
                    bool? inSight = json["in_sight"].IsNull ? (bool?)null : json["in_sight"].Bool;
                    return DirectorInput.Killed(json["id"].Long, AnyPosition(json["pos"]), AnyLong(json["by"]), inSight, AnyPosition(json["facing"]));
                case InputType.Retired: return DirectorInput.Retired(json["id"].Long);
                case InputType.BossEntered: return DirectorInput.BossEntered(json["number"].Long, json["positions"].Items.Select(PositionOf).ToList());
                case InputType.Observe: return DirectorInput.Observe(json["enemies"].Items.Select(ViewOf).ToList());
                case InputType.Attack: return DirectorInput.Attack(json["id"].Long, json["player"].Long);
                case InputType.Meter: return DirectorInput.Meter(json["meter"].String, AnyLong(json["set"]), AnyLong(json["add"]));
                case InputType.Order: return DirectorInput.Order(Words<Directive>.Read(json["order"]), AnyLong(json["group"]));
                case InputType.Stance: return DirectorInput.Stance(Words<Posture>.Read(json["stance"]), AnyLong(json["group"]));
                case InputType.BossPhase: return DirectorInput.BossPhase(json["number"].Long, json["phase"].String);
                case InputType.Summon: return DirectorInput.Summon(json["id"].Long, json["template"].String);
                default: return DirectorInput.Reset();
            }
        }

        static Json FieldsOf(DirectorInput input, Json json)
        {
            switch (input.Type)
            {
                case InputType.Party: return json.With("players", Json.List(input.Players.Select(ToJson)));
                case InputType.StartStage: return json.With("stage", input.Name).With("number", input.Number);
                case InputType.Advance: return json.With("ms", input.Number);
                case InputType.Placed: return json.With("request", input.Number).With("pos", At(input.Pos));
                case InputType.PlacementFailed: return json.With("request", input.Number);
                case InputType.Killed:
                    return json.With("id", input.Number).With("pos", At(input.Pos)).With("by", input.PlayerId)
                        .With("in_sight", input.InSight.HasValue ? input.InSight.Value : Json.Null).With("facing", At(input.Facing));
                case InputType.Retired: return json.With("id", input.Number);
                case InputType.BossEntered: return json.With("number", input.Number).With("positions", Json.List(input.Positions.Select(pos => At(pos))));
                case InputType.Observe: return json.With("enemies", Json.List(input.Views.Select(ToJson)));
                case InputType.Attack: return json.With("id", input.Number).With("player", input.PlayerId);
                case InputType.Meter: return json.With("meter", input.Name).With("set", input.Set).With("add", input.Add);
                case InputType.Order: return json.With("order", Words<Directive>.Of(input.Directive)).With("group", input.Group);
                case InputType.Stance: return json.With("stance", Words<Posture>.Of(input.Posture)).With("group", input.Group);
                case InputType.BossPhase: return json.With("number", input.Number).With("phase", input.Name);
                case InputType.Summon: return json.With("id", input.Number).With("template", input.Name);
                default: return json;
            }
        }

        static PlayerState PlayerOf(Json json) => new PlayerState
        {
            Id = json["id"].Long,
            Life = json["life"].Long,
            Alive = json["alive"].Bool,
            Pos = PositionOf(json["pos"]),
            Area = AnyLong(json["area"]),
            Force = AnyLong(json["force"]),
        };

        static Json ToJson(PlayerState player) => new Json
        {
            { "id", player.Id }, { "life", player.Life }, { "alive", player.Alive }, { "pos", At(player.Pos) }, { "area", player.Area },
        }.With("force", player.Force);

        static View ViewOf(Json json)
        {
            var view = new View
            {
                Id = json["id"].Long,
                Pos = AnyPosition(json["pos"]),
                Island = AnyLong(json["island"]),
                Watched = !json["watched"].IsNull && json["watched"].Bool,
            };
            view.Sees.AddRange(Longs(json["sees"]));
            view.ClearShot.AddRange(Longs(json["clear_shot"]));
            view.UnseenAllies.AddRange(Longs(json["unseen_allies"]));
            return view;
        }

        static Json ToJson(View view) => new Json { { "id", view.Id } }
            .With("pos", At(view.Pos)).With("sees", Numbers(view.Sees)).With("clear_shot", Numbers(view.ClearShot)).With("island", view.Island)
            .With("unseen_allies", view.UnseenAllies.Count > 0 ? Numbers(view.UnseenAllies) : null).With("watched", view.Watched ? true : Json.Null);

        static Rolls RollsOf(Json json) => new Rolls
        {
            Director = AnyLong(json["director"]) ?? 0,
            CadenceMs = AnyLong(json["cadence_ms"]),
            Mode = json["mode"].IsNull ? (Mode?)null : Words<Mode>.Read(json["mode"]),
            Template = json["choice"].Kind == JsonKind.String ? json["choice"].String : null,
            Choice = json["choice"].Kind == JsonKind.String ? null : AnyLong(json["choice"]),
            Size = AnyLong(json["size"]),
            Members = json["members"].IsNull ? null : Longs(json["members"]).ToArray(),
            Area = AnyLong(json["area"]),
            AfterPurchaseMs = AnyLong(json["after_purchase_ms"]),
            Others = json["others"].IsNull ? null : json["others"].Items.Select(RollsOf).ToArray(),
        };

        static Json ToJson(Rolls rolls) => new Json()
            .With("director", Unless(0, rolls.Director)).With("cadence_ms", rolls.CadenceMs)
            .With("mode", rolls.Mode.HasValue ? Words<Mode>.Of(rolls.Mode.Value) : null)
            .With("choice", rolls.Template != null ? (Json)rolls.Template : rolls.Choice).With("size", rolls.Size)
            .With("members", rolls.Members == null ? null : Numbers(rolls.Members)).With("area", rolls.Area)
            .With("after_purchase_ms", rolls.AfterPurchaseMs).With("others", rolls.Others == null ? null : Json.List(rolls.Others.Select(ToJson)));

        static long? AnyLong(Json number) => number.IsNull ? (long?)null : number.Long;
        static Position? AnyPosition(Json pos) => pos.IsNull ? (Position?)null : PositionOf(pos);
        static IEnumerable<long> Longs(Json list) => list.IsNull ? Array.Empty<long>() : list.Items.Select(item => item.Long);
        static Json Numbers(IEnumerable<long> numbers) => Json.List(numbers.Select(number => (Json)number));
        static Json At(Position? pos) => pos.HasValue ? Json.List(pos.Value.X, pos.Value.Y, pos.Value.Z) : Json.Null;
        static Json Unless(long usual, long number) => number == usual ? Json.Null : number;

        /// <summary>Adds the field, unless it is null.</summary>
        static Json With(this Json json, string name, Json value)
        {
            if (value != null && !value.IsNull) json.Add(name, value);
            return json;
        }
    }
}
