using System;
using System.Collections.Generic;
using System.Linq;

namespace Muster.Rules
{
    /// <summary>
    /// Which profiles and kinds a stage can come to, as in the C++ director's engine/snapshot/cast.hpp. The lists may hold more than a
    /// run reaches, and never less.
    /// </summary>
    sealed class Cast
    {
        public readonly HashSet<Kind> All = new HashSet<Kind>();
        public readonly HashSet<Kind> Ordered = new HashSet<Kind>(); // those that can be bought or summoned

        /// <summary>The given kinds, what the profiles can buy, and all that these can split into or summon.</summary>
        public Cast(List<Profile> profiles, IEnumerable<Kind> given)
        {
            Ordered.UnionWith(MembersOf(profiles.SelectMany(profile => profile.Templates).Where(group => group.Weight > 0)));
            foreach (Entry entry in profiles.SelectMany(profile => profile.Pool.Where(entry => HasWeight(profile, entry))))
            {
                Ordered.Add(entry.Kind);
                Ordered.UnionWith(entry.Promotions.Select(promotion => promotion.Kind));
            }
            var unread = new Stack<Kind>(given.Concat(Ordered));
            while (unread.Count > 0)
            {
                Kind kind = unread.Pop();
                if (!All.Add(kind)) continue;
                Ordered.UnionWith(MembersOf(kind.Summons));
                foreach (Kind next in kind.SplitsInto.Select(child => child.Kind).Concat(MembersOf(kind.Summons))) unread.Push(next);
            }
        }

        public static bool HasWeight(Profile profile, Entry entry) => entry.Weight > 0 && (entry.Category < 0 || profile.Categories[entry.Category].Weight > 0);

        public static long FamilySlots(Boss boss) => boss == null ? 0 : boss.Count * boss.Kind.Peak;

        /// <summary>The profiles that the lead can have before the boss, or after it once it has entered.</summary>
        public static List<Profile> ChainOf(StageInPlay stage) => ChainFrom(stage.BossEntered ? stage.Row.Boss.After : stage.Row.Profile);

        /// <summary>The profiles that can run in those parts of the stage, as the lead, as a side director or in an encounter.</summary>
        public static List<Profile> ProfilesIn(Stage stage, bool before, bool fight, bool after)
        {
            var heads = new List<Profile>();
            if (before) heads.AddRange(ChainFrom(stage.Profile));
            if (before || after) heads.AddRange(stage.Encounters.Select(encounter => encounter.Profile));
            if (after) heads.AddRange(ChainFrom(stage.Boss?.After));
            if (fight && stage.Boss != null) heads.AddRange(stage.Boss.Phases.Select(phase => phase.Profile).Concat(new[] { stage.Boss.Profile }));
            return WithSides(heads);
        }

        public static List<Profile> WithSides(List<Profile> heads) => Legend.Ascending(heads.Concat(heads.SelectMany(head => head.Alongside))).ToList();

        /// <summary>The profile as it is in this run, for each size of party that it tells apart.</summary>
        public static IEnumerable<Offers> FormsOf(Profile profile, State state) =>
            Enumerable.Range(1, Math.Max(profile.ByPlayers.Length, 1)).Select(players => new Offers(profile, state.Stage.Number, players, state.Difficulty));

        /// <summary>Those that are alive, pending or owed.</summary>
        public static IEnumerable<Kind> KindsIn(State state) =>
            state.Queue.Concat(state.Enemies).Select(member => member.Kind).Concat(state.Cues.SelectMany(cue => cue.Owed));

        static IEnumerable<Kind> MembersOf(IEnumerable<Template> groups) => groups.SelectMany(group => group.Members).Select(row => row.Kind);

        // The profile, and all that `next` can lead to from it, the nearest first.
        static List<Profile> ChainFrom(Profile first)
        {
            var chain = first == null ? new List<Profile>() : new List<Profile> { first };
            var seen = new HashSet<Profile>(chain);
            for (int done = 0; done < chain.Count; done++) chain.AddRange(chain[done].Next.Select(next => next.Profile).Where(seen.Add));
            return chain;
        }
    }
}
