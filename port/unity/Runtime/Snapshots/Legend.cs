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

        public sealed class KindRow { public long Index; public string Name; public List<Part> Exclusions; }

        public struct AnchorRow { public long Index; public string Name; }

        public struct DirectorRow { public string Profile; public bool Procedural; public NthName Choice, Promotion; }

        public struct CueRow { public string Name; public bool Untouched; }

        public struct EncounterRow { public string Profile, Anchor; public long At; }

        /// <summary>A template, whose Profile is empty, or one of a profile's rationed pool entries.</summary>
        public struct RationRow { public int Ration; public string Profile; public NthName Row; }

        public string Difficulty, Stage;
        public long BossEnteredAt; // or a later time, if the run no longer knows it
        public List<string> Phases, Meters;
        public List<EncounterRow> Encounters;
        public List<DirectorRow> Directors; // the lead, and then the others
        public List<CueRow> Cues;
        public List<KindRow> Kinds;
        public List<AnchorRow> Anchors;
        public List<RationRow> Rations;

        public static Legend Of(Pack pack, State state)
        {
            StageInPlay stage = state.Stage;
            var kinds = state.Queue.Concat(state.Enemies).Select(member => member.Kind).Concat(state.Cues.SelectMany(cue => cue.Owed));
            var anchors = state.Groups.Select(group => group.Anchor).Where(anchor => anchor != null);
            return new Legend
            {
                Difficulty = pack.Difficulties[state.Difficulty],
                Stage = NameOf(stage.Row),
                // A boss without WindowEnd has no phases, so during its fight the lead's profile started at its entry.
                BossEnteredAt = stage.BossEntered ? stage.WindowEnd - stage.Row.Boss.Window ?? state.Lead.StartedAt : 0,
                Phases = Enumerable.Range(0, (int)stage.BossPhases).Select(phase => stage.Row.Boss.Phases[phase].Name).ToList(),
                Encounters = stage.Row == null ? new List<EncounterRow>() : EncountersOf(stage.Row),
                Directors = new[] { state.Lead }.Concat(state.Others).Select(DirectorOf).ToList(),
                Cues = state.Cues.ConvertAll(cue => new CueRow { Name = cue.Row.Name, Untouched = !cue.Fired && cue.Owed.SequenceEqual(MembersOf(cue.Row)) }),
                Meters = pack.Meters.Select(NameOf).ToList(),
                Kinds = Ascending(kinds).Select(kind => new KindRow
                {
                    Index = kind.Index, Name = kind.Name, Exclusions = state.Queue.Count > 0 ? ExclusionsOf(pack, kind) : new List<Part>(),
                }).ToList(),
                Anchors = Ascending(anchors).Select(anchor => new AnchorRow { Index = anchor.Index, Name = anchor.Name }).ToList(),
                Rations = state.Rations.Any(IsTaken) ? RationsOf(pack).FindAll(row => IsTaken(state.Rations[row.Ration])) : new List<RationRow>(),
            };
        }

        public static string NameOf(Row row) => row?.Name ?? "";

        public static IEnumerable<Kind> MembersOf(Cue cue) => cue.Members.SelectMany(row => Enumerable.Repeat(row.Kind, (int)row.Count));

        public static List<NthName> ChoicesOf(Profile profile, Mode mode) =>
            Counted(mode == Mode.Template ? profile.Templates.Select(NameOf) : profile.Pool.Select(entry => entry.Kind.Name));

        public static List<NthName> PromotionsOf(Entry entry) => Counted(entry.Promotions.Select(promotion => promotion.Kind.Name));

        public static List<EncounterRow> EncountersOf(Stage stage) => stage.Encounters
            .Select(one => new EncounterRow { Profile = one.Profile.Name, Anchor = NameOf(one.Trigger.Anchor), At = one.Trigger.At }).ToList();

        public static List<Part> ExclusionsOf(Pack pack, Kind kind) => pack.Exclude
            .Select((rule, index) => new Part { Rule = index, First = kind.Has(rule.First) ? 1 : 0, Second = kind.Has(rule.Second) ? 1 : 0 })
            .Where(part => part.First + part.Second > 0).ToList();

        /// <summary>Every rationed template and pool entry of the pack.</summary>
        public static List<RationRow> RationsOf(Pack pack)
        {
            var all = pack.Templates.Where(one => one.Ration != null)
                .Select(one => new RationRow { Ration = one.Ration.Index, Profile = "", Row = new NthName { Name = one.Name } }).ToList();
            foreach (Profile profile in pack.Profiles)
            {
                Entry[] rationed = profile.Pool.Where(entry => entry.Ration != null).ToArray();
                all.AddRange(rationed.Zip(Counted(rationed.Select(entry => entry.Kind.Name)),
                    (entry, name) => new RationRow { Ration = entry.Ration.Index, Profile = profile.Name, Row = name }));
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

        static IEnumerable<T> Ascending<T>(IEnumerable<T> rows) where T : Row => rows.Distinct().OrderBy(row => row.Index);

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
