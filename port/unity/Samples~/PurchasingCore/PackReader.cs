using System;
using System.Linq;

namespace Muster.PurchasingCore
{
    /// <summary>Reads what <c>muster compile</c> prints, which a port may trust.</summary>
    static class PackReader
    {
        public static readonly string[] ModeNames = { "single", "template", "procedural" };

        public static Pack Read(Json pack)
        {
            Json population = pack["population"], arrival = pack["arrival"], squads = pack["squads"];
            Template[] templates = Each(pack["templates"], ReadTemplate);
            return new Pack
            {
                Difficulties = Each(pack["difficulties"], name => name.String).ToList(),
                MaxPlayers = pack["max_players"].Long,
                HardCap = population["hard_cap"].Long,
                BossSlots = population["boss_slots"].Long,
                DescendantsNeedRoom = population["descendants"].String == "if_room",
                SkipBarred = IsOn(population["skip_barred"]),
                KeepWaits = IsOn(population["keep_waits"]),
                AreaShareMilli = population["area_share_milli"].IsNull ? 1000 : population["area_share_milli"].Long,
                MostAlive = Each(population["max_alive"], rule => rule["most"].Long),
                StaggerMs = arrival["stagger_ms"].Long,
                ExpiryMs = arrival["expiry_ms"].Long,
                FootprintMm = arrival["footprint_mm"].Long,
                RingMm = Interval.Read(arrival["ring_mm"]),
                RegionMm = squads["region_mm"].Long,
                SightMs = squads["sight_ms"].Long,
                MemoryMs = squads["memory_ms"].Long,
                ReportMs = squads["report_ms"].Long,
                Exclude = Each(pack["exclude"], rule => new Exclusion { First = rule["first"].Int, Second = rule["second"].Int }),
                Prefer = Each(pack["prefer"], ReadPreference),
                Kinds = Each(pack["enemies"], kind => ReadKind(kind, pack["roles"])),
                Profiles = Each(pack["profiles"], profile => ReadProfile(profile, templates)),
                Stages = Each(pack["stages"], ReadStage),
            };
        }

        static Preference ReadPreference(Json rule) =>
            new Preference { Given = rule["given"].Int, Then = rule["then"].Int, FactorMilli = rule["factor_milli"].Long };

        static Kind ReadKind(Json kind, Json roles) => new Kind
        {
            Name = kind["name"].String,
            Cost = kind["cost_microcredits"].Long,
            ReactionMs = kind["reaction_ms"].Long,
            CooldownMs = roles[kind["role"].Int]["cooldown_ms"].Long,
            Peak = kind["peak"].Long,
            Slots = kind["slots"].Long,
            Labels = Indexes(kind["labels"]),
            MaxAliveRules = Indexes(kind["max_alive"]),
            SplitsInto = Each(kind["splits_into"], ReadBatch),
        };

        static Batch ReadBatch(Json row) => new Batch { Kind = row["enemy"].Int, Count = row["count"].Long };

        static When ReadWhen(Json when) => new When
        {
            TimeMs = Interval.Read(when["time_ms"]),
            StageNumber = Interval.Read(when["stage_number"]),
            Players = Interval.Read(when["players"]),
            Difficulties = Indexes(when["difficulties"]),
        };

        static Template ReadTemplate(Json template) => new Template
        {
            Name = template["name"].String,
            Members = Each(template["members"], ReadBatch),
            WeightMilli = template["weight_milli"].Long,
            When = ReadWhen(template["when"]),
        };

        static Entry ReadEntry(Json entry) => new Entry
        {
            Kind = entry["enemy"].Int,
            Category = entry["category"].Int,
            GroupSize = Interval.Read(entry["group_size"]),
            WeightMilli = entry["weight_milli"].Long,
            When = ReadWhen(entry["when"]),
        };

        static Profile ReadProfile(Json profile, Template[] templates) => new Profile
        {
            Name = profile["name"].String,
            Income = profile["income_millicredits_per_s"].Long,
            ByTime = Each(profile["scale"]["time"], ReadTimeFactor),
            ByStageMilli = Longs(profile["scale"]["stage_milli"]),
            ByDifficultyMilli = Longs(profile["scale"]["difficulty_milli"]),
            ByPlayersMilli = Longs(profile["scale"]["players_milli"]),
            Ceiling = profile["ceiling_microcredits"].Long,
            StartCredits = profile["start_microcredits"].Long,
            Limit = profile["limit"].Long,
            PatienceMs = profile["patience_ms"].Long,
            CadenceMs = Interval.Read(profile["cadence_ms"]),
            GroupSize = Interval.Read(profile["group_size"]),
            ModesMilli = ModeNames.Select(mode => profile["modes_milli"][mode].Long).ToArray(),
            CategoriesMilli = Each(profile["categories"], category => category["weight_milli"].Long),
            Pool = Each(profile["pool"], ReadEntry),
            Templates = Each(profile["templates"], index => templates[index.Int]),
        };

        static TimeFactor ReadTimeFactor(Json row) =>
            new TimeFactor { FromMs = row["from_ms"].Long, FactorMilli = row["factor_milli"].Long };

        static Stage ReadStage(Json stage) => new Stage
        {
            Name = stage["name"].String,
            Profile = stage["profile"].Int,
            Boss = stage["boss"].IsNull ? null : ReadBoss(stage["boss"]),
        };

        static Boss ReadBoss(Json boss) => new Boss
        {
            Kind = boss["enemy"].Int,
            Count = boss["count"].Long,
            Profile = boss["profile"].Int,
            After = boss["after"].Int,
            WindowMs = boss["entry_burst"]["window_ms"].Long,
            WindowOutlasts = IsOn(boss["entry_burst"]["outlast_boss"]),
        };

        static bool IsOn(Json addition) => !addition.IsNull && addition.Bool;

        static int[] Indexes(Json list) => Each(list, index => index.Int);
        static long[] Longs(Json list) => Each(list, number => number.Long);
        static T[] Each<T>(Json list, Func<Json, T> read) => list.Items.Select(read).ToArray();
    }
}
