using System;
using System.Collections.Generic;
using System.Linq;

namespace Muster.Rules
{
    /// <summary>
    /// Some of a snapshot's enemies, and an upper bound on all that they and later arrivals can grow to. At first it holds only the
    /// boss's family and what the cues have still to bring. The C++ director's engine/snapshot/patch/crowd.cpp says why the bound holds.
    /// </summary>
    sealed class Crowd
    {
        /// <summary>Some parts of the stage that are still to come.</summary>
        struct Outlook
        {
            public long BossSlots, Limit;
            public Dictionary<Kind, long> Most; // of each kind that splits, how many bodies of its families a purchase can leave
        }

        readonly Pack pack;
        readonly State state;
        readonly long ordinarySlots;
        readonly List<Outlook> outlooks = new List<Outlook>();
        readonly Dictionary<Kind, long> splitters = new Dictionary<Kind, long>(); // among those that no cue will bring
        long cuedPeaks, cuedGrowth, otherPeaks, otherGrowth;

        public Crowd(Pack pack, State state, long ordinarySlots, long bossSlots)
        {
            this.pack = pack;
            this.state = state;
            this.ordinarySlots = ordinarySlots;
            foreach (Kind kind in state.Cues.SelectMany(cue => cue.Owed)) Count(kind, true, 1);
            foreach (Enemy member in state.Queue.Where(member => member.Group.Cue != null)) Count(member.Kind, true, 1);
            // Unless descendants ignore the cap, the rules keep it from the boss's entry on.
            bool fights = pack.DescendantsIgnoreCap && bossSlots > 0;
            if (bossSlots > 0) AddOutlook(fights, false, bossSlots);
            if (pack.DescendantsIgnoreCap) AddOutlook(fights, true, 0);
        }

        /// <summary>Whether no play can take it over the cap.</summary>
        public bool KeepsCap() => outlooks.All(outlook =>
        {
            long growth = GrowthAfterPurchase(outlook), slots = ordinarySlots + outlook.BossSlots;
            long byLimit = Math.Max(otherPeaks, outlook.Limit + growth) + cuedPeaks + outlook.BossSlots;
            long byCap = (state.Stage.BossEntered ? Math.Min(slots, pack.HardCap) : slots) + Math.Max(otherGrowth, growth) + cuedGrowth;
            return Math.Min(byLimit, byCap) <= pack.HardCap;
        });

        /// <summary>Adds one, if the cap is then still kept. It returns if its cue can put it to sleep and bring it back.</summary>
        public bool Admit(Kind kind, bool returns)
        {
            Count(kind, returns, 1);
            if (KeepsCap()) return true;
            Count(kind, returns, -1);
            return false;
        }

        void AddOutlook(bool fight, bool after, long bossSlots)
        {
            Stage stage = state.Stage.Row;
            List<Profile> profiles = Cast.ProfilesIn(stage, !state.Stage.BossEntered, fight, after);
            long limit = profiles.SelectMany(profile => Cast.FormsOf(profile, state)).Select(form => form.Terms.Limit).DefaultIfEmpty(0).Max();
            limit = Math.Min(limit, ordinarySlots);
            var cast = new Cast(profiles, Cast.KindsIn(state).Concat(fight ? new[] { stage.Boss.Kind } : new Kind[0]));
            var most = cast.Ordered.Where(kind => kind.Peak > kind.Slots).ToDictionary(kind => kind, kind => MostBodiesOf(kind, limit));
            outlooks.Add(new Outlook { BossSlots = bossSlots, Limit = limit, Most = most });
        }

        // `max_alive` bounds a kind that splits only if its descendants, which the rule need not count, split no further.
        long MostBodiesOf(Kind kind, long limit) =>
            kind.SplitsInto.Any(child => child.Kind.Peak > 1) ? limit : kind.MaxAlive.Aggregate(limit, (most, rule) => Math.Min(most, pack.MaxAlive[rule]));

        void Count(Kind kind, bool isCued, long change)
        {
            long growth = kind.Peak - kind.Slots;
            if (isCued)
            {
                cuedPeaks += change * kind.Peak;
                cuedGrowth += change * growth;
                return;
            }
            otherPeaks += change * kind.Peak;
            otherGrowth += change * growth;
            if (growth > 0) splitters[kind] = CountIn(splitters, kind) + change;
        }

        static long CountIn(Dictionary<Kind, long> counts, Kind kind) => counts.TryGetValue(kind, out long count) ? count : 0;

        // At most Limit bodies are there, and the worst case is that they are those which grow the most.
        long GrowthAfterPurchase(Outlook outlook)
        {
            long left = outlook.Limit, growth = 0;
            foreach (Kind kind in outlook.Most.Keys.Union(splitters.Keys).OrderByDescending(kind => kind.Peak))
            {
                long bodies = Math.Min(Math.Max(CountIn(outlook.Most, kind), CountIn(splitters, kind)), left);
                growth += (kind.Peak - 1) * bodies;
                left -= bodies;
            }
            return growth;
        }
    }
}
