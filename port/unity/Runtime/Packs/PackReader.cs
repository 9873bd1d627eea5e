using System;
using System.Linq;

namespace Muster.Rules
{
    /// <summary>Reads the compiled form. A pack that matches its hash is trusted: <c>muster</c> has checked it.</summary>
    sealed partial class PackReader
    {
        readonly Pack pack = new Pack();

        public static Pack Read(string text)
        {
            try
            {
                return Read(Json.Parse(text));
            }
            catch (FormatException bad)
            {
                throw Refusal($"this is not a whole compiled pack ({bad.Message}): load what `muster compile` prints");
            }
        }

        public static Pack Read(Json root)
        {
            if (root.Kind != JsonKind.Object || root["compiled"].IsNull)
            {
                throw Refusal("this is not a compiled pack: load what `muster compile` prints for it");
            }
            if (root["compiled"].ToString() != "1")
            {
                throw Refusal($"the pack is compiled to form {root["compiled"]}, and this package knows only 1");
            }
            if (root["pack_hash"].ToString() != $"\"{PackHash.Of(root)}\"")
            {
                throw Refusal("the compiled pack does not match its hash, so a value or the order of its keys was changed: " +
                              "change the pack itself, and compile it again");
            }
            string unknown = List(root["additions"], name => name.String).Except(Pack.KnownAdditions).FirstOrDefault();
            if (unknown != null) throw Refusal($"the pack turns on `{unknown}`, which needs a later release of this package");
            return new PackReader().ReadPack(root);
        }

        static MusterException Refusal(string why) => new MusterException(MusterStatus.BadPack, why);

        Pack ReadPack(Json root)
        {
            ReadSettings(root, root["population"], root["arrival"], root["squads"]);

            // Rows refer to one another, so all are made before any is filled.
            Role[] roles = Blank<Role>(root["roles"]);
            Body[] bodies = Blank<Body>(root["bodies"]);
            pack.Kinds = Blank<Kind>(root["enemies"]);
            pack.Templates = Blank<Template>(root["templates"]);
            pack.Profiles = Blank<Profile>(root["profiles"]);
            pack.Stages = Blank<Stage>(root["stages"]);
            pack.Meters = Blank<Meter>(root["meters"]);
            pack.Anchors = Blank<Anchor>(root["anchors"]);
            pack.Cues = Blank<Cue>(root["cues"]);
            pack.Rations = Blank<Ration>(root["rations"]);
            Fill(roles, root["roles"], ReadRole);
            Fill(bodies, root["bodies"], ReadBody);
            Fill(pack.Kinds, root["enemies"], (kind, row) => ReadKind(kind, row, roles, bodies));
            Fill(pack.Templates, root["templates"], ReadTemplate);
            Fill(pack.Profiles, root["profiles"], ReadProfile);
            Fill(pack.Stages, root["stages"], ReadStage);
            Fill(pack.Meters, root["meters"], ReadMeter);
            Fill(pack.Anchors, root["anchors"], ReadAnchor);
            Fill(pack.Cues, root["cues"], ReadCue);
            Fill(pack.Rations, root["rations"], ReadRation);

            pack.HasSummons = pack.Kinds.Any(kind => kind.Summons.Length > 0);
            pack.Timetable = List(root["tactics"]["timetable"], row => new TimetableRow { FromStage = row["from_stage"].Long, Periods = Longs(row["periods_ms"]) });
            pack.Command = ReadCommand(root["tactics"]["command"]);
            return pack;
        }

        void ReadSettings(Json root, Json population, Json arrival, Json squads)
        {
            pack.Name = root["name"].String;
            pack.Hash = root["pack_hash"].String;
            pack.Difficulties = List(root["difficulties"], name => name.String);
            pack.Labels = List(root["labels"], name => name.String);
            pack.MaxPlayers = root["max_players"].Int;
            pack.Exclude = List(root["exclude"], rule => new Exclusion { First = rule["first"].Int, Second = rule["second"].Int });
            pack.Prefer = List(root["prefer"], rule => new Preference { Given = rule["given"].Int, Then = rule["then"].Int, Factor = rule["factor_milli"].Long });
            pack.HardCap = population["hard_cap"].Long;
            pack.BossSlots = population["boss_slots"].Long;
            pack.DescendantsNeedRoom = population["descendants"].String == "if_room";
            pack.DescendantsIgnoreCap = population["descendants"].String == "ignore_cap";
            pack.MaxAlive = List(population["max_alive"], rule => rule["most"].Long);
            pack.MaxAttackers = Longs(population["max_attackers"]);
            pack.SkipBarred = Flag(population["skip_barred"]);
            pack.KeepWaits = Flag(population["keep_waits"]);
            pack.AreaShare = Optional(population["area_share_milli"]) ?? 1000;
            pack.Stagger = arrival["stagger_ms"].Long;
            pack.Expiry = arrival["expiry_ms"].Long;
            pack.Ring = Range(arrival["ring_mm"]);
            pack.Footprint = arrival["footprint_mm"].Long;
            pack.RegionSize = squads["region_mm"].Long;
            pack.SightMs = squads["sight_ms"].Long;
            pack.Memory = squads["memory_ms"].Long;
            pack.ReportEvery = squads["report_ms"].Long;
            pack.RefreshEvery = squads["refresh_ms"].Long;
        }

        static T[] Blank<T>(Json rows) where T : Row, new() =>
            Items(rows).Select((row, index) => new T { Index = index, Name = row["name"].IsNull ? null : row["name"].String }).ToArray();

        static void Fill<T>(T[] table, Json rows, Action<T, Json> read)
        {
            for (int index = 0; index < table.Length; index++) read(table[index], rows[index]);
        }

        // The fields of an addition are left out where it is off, and -1 stands for no number or no row.
        static Json[] Items(Json list) => list.IsNull ? new Json[0] : list.Items.ToArray();
        static T[] List<T>(Json list, Func<Json, T> read) => Items(list).Select(read).ToArray();
        static long[] Longs(Json list) => List(list, item => item.Long);
        static int[] Ints(Json list) => List(list, item => item.Int);
        static bool Flag(Json flag) => !flag.IsNull && flag.Bool;
        static long? Optional(Json number) => number.IsNull || number.Long < 0 ? (long?)null : number.Long;
        static T RowOf<T>(T[] table, Json index) where T : class => Optional(index) == null ? null : table[index.Int];
        static Interval Range(Json range) => new Interval(range["min"].Long, range["max"].Long);
        static Interval? OptionalRange(Json range) => range.IsNull ? (Interval?)null : Range(range);

        static StepRow[] StepRows(Json rows, string from, string value) => List(rows, row => new StepRow { From = row[from].Long, Value = row[value].Long });

        static Steps StepsOf(Json table, string value) =>
            table.IsNull ? null : new Steps { Meter = table["meter"].Int, Rows = StepRows(table["rows"], "from", value) };
    }
}
