using System.Linq;

namespace Muster.Rules
{
    sealed partial class PackReader
    {
        KindCount[] Members(Json rows) => List(rows, row => new KindCount { Kind = pack.Kinds[row["enemy"].Int], Count = row["count"].Long });

        void ReadKind(Kind kind, Json row, Role[] roles, Body[] bodies)
        {
            kind.Cost = row["cost_microcredits"].Long;
            kind.Role = roles[row["role"].Int];
            kind.Body = bodies[row["body"].Int];
            kind.Tier = row["tier"].String;
            kind.IsElite = kind.Tier == "elite";
            kind.Labels = Ints(row["labels"]);
            kind.MaxAlive = Ints(row["max_alive"]);
            kind.SplitsInto = Members(row["splits_into"]);
            kind.Reaction = row["reaction_ms"].Long;
            kind.Peak = row["peak"].Long;
            kind.Slots = row["slots"].Long;
            kind.Summons = List(row["summons"], index => pack.Templates[index.Int]);
        }

        static void ReadBody(Body body, Json row)
        {
            body.Radius = row["radius_mm"].Long;
            body.Height = row["height_mm"].Long;
            body.Climb = row["climb_mm"].Long;
            body.SlopeDegrees = row["slope_deg"].Long;
            body.SpeedPerSecond = row["speed_mm_per_s"].Long;
            body.Flying = row["flying"].Bool;
        }

        static void ReadRole(Role role, Json row)
        {
            Json cooperate = row["cooperate"], support = row["support"];
            role.Stance = Words<Stance>.Read(row["stance"]);
            role.Target = Words<Targeting>.Read(row["target"]);
            role.Range = Range(row["range_mm"]);
            role.Cooldown = row["cooldown_ms"].Long;
            role.Pursuit = row["pursuit_ms"].Long;
            role.Lead = row["lead_mm"].Long;
            role.Shy = row["shy_mm"].Long;
            if (!row["corner"].IsNull) role.Corner = Messages.PositionOf(row["corner"]["pos_mm"]);
            role.Allies = support["any_other_stance"].Bool ? null : Ints(support["allies"]);
            role.SupportRange = support["range_mm"].Long;
            role.Targets = support["targets"].Long;
            role.Stacks = support["stacks"].Long;
            role.Cooperate = cooperate.IsNull ? null : new Cooperation
            {
                Join = cooperate["join_mm"].Long,
                Leave = cooperate["leave_mm"].Long,
                Dwell = cooperate["dwell_ms"].Long,
                Partners = cooperate["partners"].Long,
                ReportsBack = cooperate["reports_back"].Bool,
            };
        }

        When ReadWhen(Json when) => new When
        {
            Time = Range(when["time_ms"]),
            StageNumber = Range(when["stage_number"]),
            Players = Range(when["players"]),
            StageTime = OptionalRange(when["stage_time_ms"]),
            Difficulties = Enumerable.Range(0, pack.Difficulties.Length).Select(Ints(when["difficulties"]).Contains).ToArray(),
            Meters = List(when["meters"], row => new MeterRange { Meter = row["meter"].Int, Values = Range(row["values"]) }),
        };

        void ReadOffer(Offer offer, Json row)
        {
            offer.Weight = row["weight_milli"].Long;
            offer.When = ReadWhen(row["when"]);
            offer.Ration = RowOf(pack.Rations, row["ration"]);
        }

        void ReadTemplate(Template template, Json row)
        {
            ReadOffer(template, row);
            template.Members = Members(row["members"]);
        }

        void ReadEntry(Entry entry, Json row, Json promote)
        {
            ReadOffer(entry, row);
            entry.Kind = pack.Kinds[row["enemy"].Int];
            entry.Category = row["category"].Int;
            entry.OwnSize = Flag(row["own_size"]);
            entry.Promotions = List(row["promotions"], each =>
                new Promotion { Kind = pack.Kinds[each["enemy"].Int], When = ReadWhen(promote[each["rule"].Int]["when"]) });
        }

        static void ReadRation(Ration ration, Json row)
        {
            ration.Cooldown = row["cooldown_ms"].Long;
            ration.MaxTimes = Optional(row["max_times"]);
        }

        void ReadProfile(Profile profile, Json row)
        {
            ReadIncome(profile, row, row["scale"], row["scale"]["coefficient"]);
            profile.Patience = row["patience_ms"].Long;
            profile.Rest = Optional(row["rest_ms"]) ?? 0;
            profile.Repeat = Optional(row["repeat"]) ?? 1;
            profile.TooCheap = Optional(row["too_cheap"]);
            profile.AfterPurchase = OptionalRange(row["after_purchase_ms"]);
            profile.CadenceScale = List(row["cadence_scale"], table => StepsOf(table, "factor_milli"));
            profile.Modes = Words<Mode>.All.Select(mode => row["modes_milli"][mode].Long).ToArray();
            profile.Categories = List(row["categories"], each => new Category { Name = each["name"].String, Weight = each["weight_milli"].Long });
            profile.Pool = Blank<Entry>(row["pool"]);
            Fill(profile.Pool, row["pool"], (entry, each) => ReadEntry(entry, each, row["promote"]));
            profile.Templates = List(row["templates"], index => pack.Templates[index.Int]);
            profile.Anchor = RowOf(pack.Anchors, row["anchor"]);
            profile.Resets = List(row["resets"], index => pack.Meters[index.Int]);
            profile.Next = List(row["next"], next =>
                new Successor { Profile = pack.Profiles[next["profile"].Int], After = next["after_ms"].Long, When = ReadWhen(next["when"]) });
            profile.Alongside = List(row["alongside"], index => pack.Profiles[index.Int]);
            profile.Levels = row["levels"].Items.Count > 0
                ? List(row["levels"], level => ReadTerms(level, List(level["entry_sizes"], Range)))
                : new[] { ReadTerms(row, List(row["pool"], entry => Range(entry["group_size"]))) };
            profile.ByPlayers = List(row["by_players"], ReadOverrides);
            profile.ByDifficulty = new Overrides[pack.Difficulties.Length];
            foreach (Json each in Items(row["by_difficulty"])) profile.ByDifficulty[each["difficulty"].Int] = ReadOverrides(each);
        }

        static void ReadIncome(Profile profile, Json row, Json scale, Json coefficient)
        {
            profile.Income = row["income_millicredits_per_s"].Long;
            profile.Ceiling = row["ceiling_microcredits"].Long;
            profile.StartCredits = row["start_microcredits"].Long;
            profile.ByTime = StepRows(scale["time"], "from_ms", "factor_milli");
            profile.StageFactors = Longs(scale["stage_milli"]);
            profile.DifficultyFactors = Longs(scale["difficulty_milli"]);
            profile.PlayerFactors = Longs(scale["players_milli"]);
            profile.IncomeScale = List(scale["meters"], table => StepsOf(table, "factor_milli"));
            profile.Coefficient = coefficient.IsNull ? null : new Coefficient
            {
                Weight = coefficient["weight_milli"].Long,
                Start = Longs(coefficient["start_milli"]),
                Gain = Longs(coefficient["gain_milli"]),
                Stage = Longs(coefficient["stage_milli"]),
                Every = coefficient["every_ms"].Long,
                From = coefficient["from_ms"].Long,
                Steps = coefficient["steps"].Long,
            };
        }

        static Terms ReadTerms(Json row, Interval[] entrySizes) => new Terms
        {
            Cadence = Range(row["cadence_ms"]),
            Limit = row["limit"].Long,
            GroupSize = Range(row["group_size"]),
            EntrySizes = entrySizes,
        };

        static Overrides ReadOverrides(Json row) => new Overrides
        {
            Cadence = OptionalRange(row["cadence_ms"]),
            Limit = Optional(row["limit"]),
            GroupSize = OptionalRange(row["group_size"]),
        };

        void ReadStage(Stage stage, Json row)
        {
            stage.Profile = pack.Profiles[row["profile"].Int];
            stage.Cues = List(row["cues"], index => pack.Cues[index.Int]);
            stage.Encounters = List(row["encounters"], each => new Encounter
            {
                Profile = pack.Profiles[each["profile"].Int],
                Trigger = ReadTrigger(each),
                Lasts = Optional(each["for_ms"]),
            });
            Json boss = row["boss"];
            if (boss.IsNull) return;
            stage.Boss = new Boss
            {
                Kind = pack.Kinds[boss["enemy"].Int],
                Count = boss["count"].Long,
                Slots = Optional(boss["slots"]),
                Profile = pack.Profiles[boss["profile"].Int],
                After = RowOf(pack.Profiles, boss["after"]),
                Window = boss["entry_burst"]["window_ms"].Long,
                OutlastBoss = Flag(boss["entry_burst"]["outlast_boss"]),
                Phases = Blank<BossPhase>(boss["phases"]),
            };
            Fill(stage.Boss.Phases, boss["phases"], (phase, each) => phase.Profile = pack.Profiles[each["profile"].Int]);
        }

        Trigger ReadTrigger(Json row) => new Trigger
        {
            At = row["at_ms"].Long,
            When = ReadWhen(row["when"]),
            Anchor = RowOf(pack.Anchors, row["anchor"]),
            Near = Optional(row["near_mm"]),
        };

        void ReadCue(Cue cue, Json row)
        {
            cue.Members = Members(row["members"]);
            cue.Trigger = ReadTrigger(row);
            cue.Sleep = Optional(row["sleep_mm"]);
            cue.Objective = Words<Objective>.Read(row["objective"]);
            cue.WaitForOpportunity = Flag(row["wait_for_opportunity"]);
            cue.KeepInnerRadius = Flag(row["keep_inner_radius"]);
            if (row["patrol"].IsNull) return;
            cue.Route = List(row["patrol"]["route_mm"], Messages.PositionOf);
            cue.Pause = row["patrol"]["pause_ms"].Long;
        }

        static void ReadAnchor(Anchor anchor, Json row)
        {
            anchor.Pos = Messages.PositionOf(row["pos_mm"]);
            anchor.Radius = row["radius_mm"].Long;
        }

        static void ReadMeter(Meter meter, Json row)
        {
            Json drift = row["drift"], kills = row["kills"];
            meter.Bounds = Range(row["bounds"]);
            meter.Start = row["start"].Long;
            meter.Host = row["host"].Bool;
            meter.PerStage = row["per_stage"].Long;
            if (!drift.IsNull)
            {
                meter.DriftBy = drift["by"].Long;
                meter.DriftEvery = drift["every_ms"].Long;
            }
            if (kills.IsNull) return;
            meter.KillPoints = kills["points"].Long;
            meter.Fade = OptionalRange(kills["fade_mm"]);
            meter.Hidden = kills["hidden_milli"].Long;
            meter.FacingAway = kills["facing_away_milli"].Long;
        }

        static Command ReadCommand(Json row) => row.IsNull ? null : new Command
        {
            Skills = List(row["skills"], skill => new Skill { Decision = skill["decision_ms"].Long, Traps = skill["traps_milli"].Long }),
            SkillBy = StepsOf(row["skill_by"], "difficulty"),
            Engage = row["engage_mm"].Long,
            RetreatRatio = row["retreat_ratio_milli"].Long,
            Retreat = row["retreat_mm"].Long,
            Regroup = row["regroup_mm"].Long,
            Scattered = row["scattered_milli"].Long,
            Explore = row["explore_mm"].Long,
            ExploreTime = row["explore_ms"].Long,
            BaitFrom = row["bait_from"].Long,
            BaitShare = row["bait_share_milli"].Long,
            Trap = row["trap_mm"].Long,
            TrapTime = row["trap_ms"].Long,
            OrderTime = row["order_ms"].Long,
            Spacing = row["spacing_mm"].Long,
            SpacingBy = StepsOf(row["spacing_by"], "spacing_mm"),
        };
    }
}
