using System.Collections.Generic;
using System.Linq;

namespace Muster.Rules
{
    /// <summary>
    /// The names behind the indexes that a snapshot uses, and the few other facts of its pack that are needed to carry it onto
    /// another. It is the C++ director's engine/snapshot/legend.hpp. An empty name means "none".
    /// </summary>
    sealed class Legend
    {
        /// <summary>A row of a list in which a name may occur several times. Nth is how many earlier rows have the name.</summary>
        public struct NthName { public string Name; public long Nth; }

        public struct Part { public long Rule, First, Second; }

        public sealed class KindRow { public long Index; public string Name; public List<Part> Exclusions; public bool FitsCue; }

        public struct AnchorRow { public long Index; public string Name; }

        public struct DirectorRow { public string Profile; public bool Procedural; public NthName Choice, Promotion; }

        public struct CueRow { public string Name; public bool Untouched; }

        public struct EncounterRow { public string Profile, Anchor; public long At, When; public long? Near, Lasts; }

        /// <summary>A template, whose Profile is empty, or one of a profile's pool entries. Terms is 0 if it is not rationed.</summary>
        public struct RationRow { public int Ration; public string Profile; public NthName Row; public long When, Terms; }

        public string Difficulty, Stage, Boss = "", Phase = "";
        public long Room, Window; // digests
        public long BossEnteredAt; // or the stage's start, if the run no longer knows it
        public List<string> Phases = new List<string>(), Chain, Meters;
        public List<EncounterRow> Encounters;
        public List<DirectorRow> Directors; // the lead, and then the others
        public List<CueRow> Cues;
        public List<KindRow> Kinds;
        public List<AnchorRow> Anchors;
        public List<RationRow> Rations;

        public static Legend Of(Pack pack, State state)
        {
            StageInPlay stage = state.Stage;
            var anchors = state.Groups.Select(group => group.Anchor).Where(anchor => anchor != null);
            var legend = new Legend
            {
                Difficulty = pack.Difficulties[state.Difficulty],
                Stage = NameOf(stage.Row),
                Room = stage.Row == null ? 0 : Digest.OfRoom(pack, state),
                Chain = stage.Row == null || state.BossFamily > 0 ? new List<string>() : Cast.ChainOf(stage).ConvertAll(NameOf),
                Encounters = stage.Row == null ? new List<EncounterRow>() : EncountersOf(pack, state),
                Directors = new[] { state.Lead }.Concat(state.Others).Select(DirectorOf).ToList(),
                Cues = state.Cues.ConvertAll(cue => new CueRow { Name = cue.Row.Name, Untouched = !cue.Fired && cue.Owed.SequenceEqual(MembersOf(cue.Row)) }),
                Meters = pack.Meters.Select(NameOf).ToList(),
                Kinds = Ascending(Cast.KindsIn(state)).Select(kind => new KindRow
                {
                    Index = kind.Index, Name = kind.Name, Exclusions = state.Queue.Count > 0 ? ExclusionsOf(pack, kind) : new List<Part>(),
                    FitsCue = FitsCue(pack, stage.Row, kind),
                }).ToList(),
                Anchors = Ascending(anchors).Select(anchor => new AnchorRow { Index = anchor.Index, Name = anchor.Name }).ToList(),
                Rations = state.Rations.Any(IsTaken)
                    ? RationsOf(pack, state.Difficulty).FindAll(row => row.Terms != 0 && IsTaken(state.Rations[row.Ration])) : new List<RationRow>(),
            };
            if (stage.Row != null && stage.BossEntered) legend.NameBoss(pack, state, stage.Row.Boss);
            return legend;
        }

        void NameBoss(Pack pack, State state, Boss boss)
        {
            bool inFight = state.BossFamily > 0;
            Boss = boss.Kind.Name;
            Phases = boss.Phases.Select(NameOf).ToList();
            // A boss without WindowEnd has no phases, so during its fight the lead's profile started at its entry.
            BossEnteredAt = state.Stage.WindowEnd - boss.Window ?? (inFight ? state.Lead.StartedAt : state.Stage.StartedAt);
            if (state.Now <= BossEnteredAt + boss.Window) Window = Digest.OfWindow(pack, state);
            // After a patch that reordered the phases, the present one need not be the last that is passed.
            Phase = NameOf(boss.Phases.Take((int)state.Stage.BossPhases).LastOrDefault(phase => inFight && phase.Profile == state.Lead.Profile));
        }

        public static string NameOf(Row row) => row?.Name ?? "";

        /// <summary>Whether a cue of the stage could ever bring one of the kind.</summary>
        public static bool FitsCue(Pack pack, Stage stage, Kind kind) =>
            kind.Slots <= pack.HardCap - Director.BossReserve(pack, stage) && kind.MaxAlive.All(rule => pack.MaxAlive[rule] > 0);

        public static IEnumerable<Kind> MembersOf(Cue cue) => cue.Members.SelectMany(row => Enumerable.Repeat(row.Kind, (int)row.Count));

        public static List<NthName> ChoicesOf(Profile profile, Mode mode) =>
            Counted(mode == Mode.Template ? profile.Templates.Select(NameOf) : profile.Pool.Select(entry => entry.Kind.Name));

        public static List<NthName> PromotionsOf(Entry entry) => Counted(entry.Promotions.Select(promotion => promotion.Kind.Name));

        public static List<EncounterRow> EncountersOf(Pack pack, State state) => state.Stage.Row.Encounters.Select(one => new EncounterRow
        {
            Profile = one.Profile.Name, Anchor = NameOf(one.Trigger.Anchor), At = one.Trigger.At,
            When = Digest.Of(pack, state.Difficulty, one.Trigger.When), Near = one.Trigger.Near, Lasts = one.Lasts,
        }).ToList();

        public static List<Part> ExclusionsOf(Pack pack, Kind kind) => pack.Exclude
            .Select((rule, index) => new Part { Rule = index, First = kind.Has(rule.First) ? 1 : 0, Second = kind.Has(rule.Second) ? 1 : 0 })
            .Where(part => part.First + part.Second > 0).ToList();

        /// <summary>Every template and pool entry of the pack.</summary>
        public static List<RationRow> RationsOf(Pack pack, int difficulty)
        {
            System.Func<Offer, string, NthName, RationRow> row = (offer, profile, name) => new RationRow
            {
                Ration = offer.Ration?.Index ?? 0, Profile = profile, Row = name,
                When = Digest.Of(pack, difficulty, offer.When), Terms = Digest.Of(pack, offer.Ration),
            };
            var all = pack.Templates.Select(one => row(one, "", new NthName { Name = one.Name })).ToList();
            foreach (Profile profile in pack.Profiles)
            {
                all.AddRange(profile.Pool.Zip(ChoicesOf(profile, Mode.Single), (entry, name) => row(entry, profile.Name, name)));
            }
            return all;
        }

        static bool IsTaken(RationUse use) => use.ReadyAt != 0 || use.Times != 0;

        static DirectorRow DirectorOf(Purse purse)
        {
            var none = new NthName { Name = "" };
            Profile profile = purse.Profile;
            var row = new DirectorRow { Profile = NameOf(profile), Procedural = profile?.Modes[(int)Mode.Procedural] > 0, Choice = none, Promotion = none };
            if (!purse.Saved.HasValue) return row;
            Choice choice = purse.Saved.Value;
            row.Choice = ChoicesOf(profile, choice.Mode)[choice.Index];
            if (choice.Promotion.HasValue) row.Promotion = PromotionsOf(profile.Pool[choice.Index])[choice.Promotion.Value];
            return row;
        }

        public static IEnumerable<T> Ascending<T>(IEnumerable<T> rows) where T : Row => rows.Distinct().OrderBy(row => row.Index);

        static List<NthName> Counted(IEnumerable<string> names)
        {
            var seen = new Dictionary<string, long>();
            var all = new List<NthName>();
            foreach (string name in names)
            {
                seen.TryGetValue(name, out long earlier);
                seen[name] = earlier + 1;
                all.Add(new NthName { Name = name, Nth = earlier });
            }
            return all;
        }
    }
}
