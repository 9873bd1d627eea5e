using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Muster.Rules
{
    /// <summary>
    /// One number for some terms of a pack, so that a legend can tell whether a patch has changed them. It takes the same values in the
    /// same order as the C++ director's engine/snapshot/digests.cpp.
    /// </summary>
    sealed class Digest
    {
        struct Optional { public object Value; }

        static readonly Interval AllTime = new Interval(0, Numbers.EndOfTime);

        readonly Pack pack;
        readonly int difficulty;
        readonly SortedSet<int> meters = new SortedSet<int>();
        readonly List<Ration> rations = new List<Ration>();
        ulong bits = 1;

        Digest(Pack pack, int difficulty)
        {
            this.pack = pack;
            this.difficulty = difficulty;
        }

        long Value => unchecked((long)bits);

        /// <summary>0 for conditions that always hold.</summary>
        public static long Of(Pack pack, int difficulty, When when) => new Digest(pack, difficulty).Add(when).Value ^
            new Digest(pack, difficulty).Add(AllTime, AllTime, new Interval(1, 1000000000), new Interval(1, 64), 0, true).Value;

        /// <summary>0 for a row that is not rationed.</summary>
        public static long Of(Pack pack, Ration ration) => ration == null ? 0 : new Digest(pack, 0).Add(ration).Value;

        /// <summary>All that bears on how many enemies the present stage can come to hold, or 0 where the rules keep the cap.</summary>
        public static long OfRoom(Pack pack, State state)
        {
            Stage stage = state.Stage.Row;
            Boss boss = stage.Boss;
            if (Cast.FamilySlots(boss) <= Math.Min(Director.BossReserve(pack, stage), pack.HardCap) && !pack.DescendantsIgnoreCap) return 0;
            List<Kind> kinds = Cast.KindsIn(state).Concat(stage.Cues.SelectMany(cue => cue.Members).Select(row => row.Kind)).ToList();
            if (boss != null) kinds.Add(boss.Kind);
            return new Digest(pack, state.Difficulty).Add(stage.Profile, stage.Cues, stage.Encounters, Maybe(boss), Maybe(boss?.After))
                .AddSpawning(state, Cast.ProfilesIn(stage, true, true, true), kinds).Value;
        }

        /// <summary>All that bears on how many can be born in the entry window of the present stage's boss.</summary>
        public static long OfWindow(Pack pack, State state)
        {
            Boss boss = state.Stage.Row.Boss;
            return new Digest(pack, state.Difficulty).Add(boss).AddSpawning(state, Cast.WithSides(new List<Profile> { boss.Profile }), new[] { boss.Kind }).Value;
        }

        static object Maybe(object value) => new Optional { Value = value };

        Digest Add(params object[] values)
        {
            foreach (object value in values) Put(value);
            return this;
        }

        Digest AddSpawning(State state, List<Profile> profiles, IEnumerable<Kind> kinds)
        {
            Add(pack.MaxPlayers, pack.HardCap, Director.BossReserve(pack, state.Stage.Row), pack.DescendantsNeedRoom, pack.DescendantsIgnoreCap,
                pack.SkipBarred, pack.AreaShare, pack.Stagger, pack.Expiry);
            foreach (Profile profile in profiles) AddProfile(state, profile);
            foreach (Kind kind in Legend.Ascending(new Cast(profiles, kinds).All))
            {
                Add(kind, kind.Cost, kind.SplitsInto, kind.Summons, kind.MaxAlive.Length);
                foreach (int rule in kind.MaxAlive) Add(rule, pack.MaxAlive[rule]);
                foreach (Legend.Part part in Legend.ExclusionsOf(pack, kind)) Add(part.Rule, part.First, part.Second);
            }
            foreach (Meter meter in meters.Select(index => pack.Meters[index]))
            {
                Add(meter.Bounds, meter.Start, meter.Host, meter.PerStage, meter.DriftBy, meter.DriftEvery, meter.KillPoints);
            }
            return this;
        }

        void AddProfile(State state, Profile profile)
        {
            Add(profile, profile.Income, profile.Ceiling, profile.StartCredits, profile.Patience, profile.Rest, profile.Repeat, Maybe(profile.TooCheap),
                Maybe(profile.AfterPurchase), profile.CadenceScale, profile.Resets, profile.Next, profile.Alongside, profile.Templates);
            Add(profile.ByTime, Numbers.Held(profile.StageFactors, state.Stage.Number), profile.DifficultyFactors[difficulty], profile.PlayerFactors,
                profile.IncomeScale, Maybe(profile.Coefficient));
            foreach (long weight in profile.Modes) Put(weight > 0);
            foreach (Entry entry in profile.Pool)
            {
                Add(entry.Kind, Cast.HasWeight(profile, entry), entry.When, Maybe(entry.Ration));
                foreach (Promotion promotion in entry.Promotions) Add(promotion.Kind, promotion.When);
            }
            foreach (Offers form in Cast.FormsOf(profile, state))
            {
                Add(form.Terms.Cadence, form.Terms.Limit, form.Terms.GroupSize);
                foreach (Entry entry in profile.Pool) Put(form.SizeOf(entry));
            }
        }

        void Mix(long number)
        {
            bits = unchecked((bits ^ (ulong)number) * 0x9E3779B97F4A7C15);
            bits ^= bits >> 32;
        }

        void Put(object value)
        {
            if (value is long || value is int || value is bool) Mix(Convert.ToInt64(value));
            else if (value is string text) PutText(text);
            else if (value is Interval range) Add(range.Min, range.Max);
            else if (value is Optional maybe) Put(maybe.Value == null ? new object[0] : new[] { maybe.Value });
            else if (value is IList list) Add(list.Count).Add(list.Cast<object>().ToArray());
            else if (value is Row row) PutRow(row);
            else PutPart(value);
        }

        void PutText(string text)
        {
            foreach (byte next in Encoding.UTF8.GetBytes(text)) Mix(next);
            Mix(-1);
        }

        // Rations have no names, so the order in which they are met shows which rows share one.
        void PutRow(Row row)
        {
            if (row is Ration ration)
            {
                if (!rations.Contains(ration)) rations.Add(ration);
                Add(rations.IndexOf(ration), ration.Cooldown, Maybe(ration.MaxTimes));
                return;
            }
            PutText(row.Name);
            if (row is Meter) meters.Add(row.Index);
            else if (row is BossPhase phase) Put(phase.Profile);
            else if (row is Template group) Add(group.Members, group.Weight > 0, group.When, Maybe(group.Ration));
            else if (row is Cue cue) Add(cue.Members, cue.Trigger, Maybe(cue.Sleep), cue.WaitForOpportunity);
        }

        void PutPart(object part)
        {
            if (part is When when) Add(when.Time, when.StageTime ?? AllTime, when.StageNumber, when.Players, when.Meters, when.Difficulties[difficulty]);
            else if (part is KindCount member) Add(member.Kind, member.Count);
            else if (part is MeterRange range) Add(pack.Meters[range.Meter], range.Values);
            else if (part is StepRow step) Add(step.From, step.Value);
            else if (part is Steps table) Add(pack.Meters[table.Meter], table.Rows);
            else if (part is Successor next) Add(next.Profile, next.After, next.When);
            else if (part is Coefficient rise) Add(rise.Weight, rise.Start, rise.Gain, rise.Stage, rise.From, rise.Every, rise.Steps);
            else if (part is Trigger trigger) Add(trigger.At, trigger.When, Maybe(trigger.Near));
            else if (part is Encounter encounter) Add(encounter.Profile, encounter.Trigger, Maybe(encounter.Lasts));
            else if (part is Boss boss) Add(boss.Kind, boss.Count, boss.Profile, boss.Phases, boss.Window, boss.OutlastBoss);
            else throw new ArgumentException("a digest cannot take " + part);
        }
    }
}
