using System;
using System.Collections.Generic;
using System.Linq;

namespace Muster.Rules
{
    /// <summary>
    /// A state on its way from the pack that saved it to another, by the steps of the C++ director's engine/snapshot/patch.
    /// docs/saved-games.md says what each does. At first every row that the state refers to is a stand-in that has only the old
    /// pack's index. The steps replace them, and leave the counts, the squads and the guests for the reader to work out.
    /// </summary>
    sealed partial class Carry
    {
        readonly Director director;
        readonly Pack pack;
        readonly State state;
        readonly StageInPlay stage;
        readonly Legend legend;
        readonly List<Change> changes;
        readonly bool inFight;

        public Carry(Director director, Legend legend, List<Change> changes)
        {
            this.director = director;
            this.legend = legend;
            this.changes = changes;
            pack = director.Pack;
            state = director.State;
            stage = state.Stage;
            inFight = state.Enemies.Exists(IsOfBoss);
        }

        /// <summary>The state has no room for the old pack's meters and rations, so they are given apart.</summary>
        public void Run(List<long> meters, List<RationUse> rations)
        {
            RequireLegend(legend.Directors.Count == state.Others.Count + 1 && legend.Cues.Count == state.Cues.Count &&
                          legend.Meters.Count == meters.Count && legend.Encounters.Count <= MostEncounters &&
                          legend.Rations.All(row => row.Ration < rations.Count));
            Invariants.Require(stage.Row != null || state.Others.Count + state.Groups.Count + state.Cues.Count == 0, Invariants.PlayOutsideStage);
            state.Difficulty = Array.IndexOf(pack.Difficulties, legend.Difficulty);
            if (state.Difficulty < 0) throw Refusal($"the run is on difficulty `{legend.Difficulty}`, which the pack lacks");
            if (state.Party.Count > pack.MaxPlayers) throw Refusal($"the party has {state.Party.Count} players, and `max_players` is {pack.MaxPlayers}");
            CarryMeters(meters);
            CarryRations(rations);
            if (stage.Row != null)
            {
                CarryStage();
                if (stage.BossEntered) CarryBoss(stage.Row.Boss);
                CarryEncounters(Legend.EncountersOf(pack, state));
                CarryKinds();
                KeepExclusions();
                CarryCues();
                CarryDirectors();
                KeepCap();
                foreach (Purse purse in Purses()) KeepCeiling(purse);
                KeepEntryWindow();
                foreach (Purse purse in Purses().Where(purse => purse.Profile != null)) KeepTimer(purse);
            }
            CarrySquads();
        }

        public static MusterException Refusal(string why) => Invariants.Refusal("the snapshot cannot be carried onto this pack: " + why);

        static void RequireLegend(bool holds) => Invariants.Require(holds, Invariants.LegendMismatch);

        static bool IsOfBoss(Enemy enemy) => !enemy.Group.Recipient.HasValue;

        static string Credits(long millionths) => $"{millionths / 1000000}.{millionths % 1000000:D6}".TrimEnd('0').TrimEnd('.');

        /// <summary>In the order of the legend's directors.</summary>
        List<Purse> Purses() => new[] { state.Lead }.Concat(state.Others).ToList();

        void Report(ChangeSort what, long id, string name, long before, long after, string text) =>
            changes.Add(new Change { What = what, Id = id, Name = name, Before = before, After = after, Text = text });

        /// <summary>Keeps the members that stay, asking in order. The list is whole until the last has been asked.</summary>
        static void KeepWhere(List<Enemy> members, Predicate<Enemy> stays)
        {
            List<Enemy> kept = members.FindAll(stays);
            members.Clear();
            members.AddRange(kept);
        }

        // A name that is gone was renamed if the list is as long as it was, and has a new name in its place. -1 for none.
        static int HeirOf(string name, List<string> before, List<string> now)
        {
            if (now.Contains(name)) return now.IndexOf(name);
            int place = before.IndexOf(name);
            return place >= 0 && before.Count == now.Count && !before.Contains(now[place]) ? place : -1;
        }

        // For each new row, the old one that it was, or -1. The most alike are paired first, and equals in order.
        static int[] PairRows<T>(List<T> before, List<T> now, int best, Func<T, T, int> likeness)
        {
            int[] was = now.Select(row => -1).ToArray();
            var paired = new bool[before.Count];
            for (int wanted = best; wanted > 0; wanted--)
            {
                for (int old = 0; old < before.Count; old++)
                {
                    for (int index = 0; index < now.Count && !paired[old]; index++)
                    {
                        if (was[index] >= 0 || likeness(before[old], now[index]) != wanted) continue;
                        was[index] = old;
                        paired[old] = true;
                    }
                }
            }
            return was;
        }

        void ReportTimer(long id, string name, string subject, long before, long after)
        {
            if (after >= before) return;
            long was = before - state.Now, wait = after - state.Now;
            Report(ChangeSort.TimerCut, id, name, was, wait, $"{subject} is cut from {was} to {wait} ms, the longest that the pack now allows");
        }

        void VoidRequest(string why)
        {
            if (state.Request is long id) Report(ChangeSort.RequestVoided, id, "", 0, 0, $"placement request {id} is void: {why}");
            state.Request = null;
        }

        /// <summary>Reports a pending member as cancelled, and refunds it. The caller takes it off the queue.</summary>
        void Cancel(Enemy member, string name, string why)
        {
            state.FindPurse(member.Group.Director).Bank += member.Paid;
            Report(ChangeSort.Cancelled, member.Id, name, 0, member.Paid,
                $"pending enemy {member.Id}, `{name}`, is cancelled with a refund of {Credits(member.Paid)}: {why}");
            if (state.Queue[0] == member) VoidRequest("its enemy is cancelled");
        }

        void CancelWhere(string why, Predicate<Enemy> leaves) => KeepWhere(state.Queue, member =>
        {
            if (!leaves(member)) return true;
            Cancel(member, member.Kind.Name, why);
            return false;
        });

        void CarryMeters(List<long> before)
        {
            for (int old = 0; old < before.Count; old++)
            {
                string name = legend.Meters[old];
                if (Row.Find(pack.Meters, name) != null) continue;
                Report(ChangeSort.MeterRemoved, 0, name, before[old], 0, $"meter `{name}` is gone; it stood at {before[old]}");
            }
            foreach (Meter meter in pack.Meters)
            {
                int old = legend.Meters.IndexOf(meter.Name);
                long value = state.Meters[meter.Index] = old < 0 ? meter.Start : Numbers.Clamp(before[old], meter.Bounds.Min, meter.Bounds.Max);
                if (old < 0)
                {
                    Report(ChangeSort.MeterAdded, 0, meter.Name, 0, value, $"meter `{meter.Name}` is new, and starts at {value}");
                }
                else if (value != before[old])
                {
                    Report(ChangeSort.MeterClamped, 0, meter.Name, before[old], value,
                        $"meter `{meter.Name}` goes from {before[old]} to {value}, within its new bounds");
                }
            }
        }

        // Of a profile's entries for one enemy, the conditions tell most. But a rationed entry in the old one's place is a better
        // match than an unrationed one that has only its conditions.
        static int RationLikeness(Legend.RationRow old, Legend.RationRow now) => old.Row.Name != now.Row.Name || old.Profile != now.Profile ? 0 :
            (old.When == now.When ? 4 : 0) + (now.Terms != 0 ? 3 : 0) + (old.Terms == now.Terms ? 2 : 0) + (old.Row.Nth == now.Row.Nth ? 2 : 0);

        // Entries that now share a ration give it the latest of their cooldowns and the highest of their counts.
        void CarryRations(List<RationUse> before)
        {
            var taken = new HashSet<(string, string)>(legend.Rations.Select(row => (row.Profile, row.Row.Name)));
            List<Legend.RationRow> rows = Legend.RationsOf(pack, state.Difficulty).FindAll(row => taken.Contains((row.Profile, row.Row.Name)));
            int[] oldRows = PairRows(legend.Rations, rows, 11, RationLikeness);
            for (int old = 0; old < legend.Rations.Count; old++)
            {
                Legend.RationRow owner = legend.Rations[old];
                RationUse was = before[owner.Ration], kept = new RationUse();
                int index = Array.IndexOf(oldRows, old);
                if (index >= 0 && rows[index].Terms != 0)
                {
                    Ration ration = pack.Rations[rows[index].Ration];
                    kept.ReadyAt = Math.Min(was.ReadyAt, state.Now + ration.Cooldown);
                    kept.Times = Math.Min(was.Times, ration.MaxTimes ?? was.Times);
                    RationUse use = state.Rations[ration.Index];
                    state.Rations[ration.Index] = new RationUse { ReadyAt = Math.Max(use.ReadyAt, kept.ReadyAt), Times = Math.Max(use.Times, kept.Times) };
                }
                long wait = Math.Max(was.ReadyAt - state.Now, 0), waitLeft = Math.Max(kept.ReadyAt - state.Now, 0);
                if (wait == waitLeft && was.Times == kept.Times) continue;
                string subject = owner.Profile == "" ? $"template `{owner.Row.Name}`" : $"`{owner.Row.Name}` in profile `{owner.Profile}`";
                Report(ChangeSort.RationCut, 0, owner.Row.Name, wait, waitLeft, $"{subject} is rationed less, or not at all: " +
                    $"its cooldown goes from {wait} to {waitLeft} ms, and its count from {was.Times} to {kept.Times}");
            }
        }
    }
}
