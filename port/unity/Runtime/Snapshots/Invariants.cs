using System;
using System.Collections.Generic;
using System.Linq;

namespace Muster.Rules
{
    /// <summary>What a step assumes of a state. A checksum does not stop tampering, so a restored state is checked for each.</summary>
    sealed class Invariants
    {
        /// <summary>The most pressure of all groups together: the largest population, made of the costliest enemies.</summary>
        public const long MostPressure = Numbers.MostCredits * 10000;

        public const string LegendMismatch = "its names are not those of its contents", PlayOutsideStage = "play goes on outside a stage";

        // The top of this range is so far below an overflow that no run can count from there to one.
        static readonly Interval Counts = new Interval(0, 1L << 62);
        static readonly Interval Forces = new Interval(0, Director.MostForce);

        readonly Pack pack;
        readonly State state;
        readonly StageInPlay stage;

        Invariants(Pack pack, State state)
        {
            this.pack = pack;
            this.state = state;
            stage = state.Stage;
        }

        public static MusterException Refusal(string why) => new MusterException(MusterStatus.BadSnapshot, why);

        public static void Require(bool holds, string otherwise)
        {
            if (!holds) throw Refusal("the snapshot is not a state of the director: " + otherwise);
        }

        /// <summary>What must hold before the counts can be worked out.</summary>
        public static void RequireLists(State state)
        {
            Require(Ascends(state.Party), "the party is out of order");
            Require(Ascends(state.Groups) && Ascends(state.Enemies), "its groups or enemies are out of order");
            var members = new HashSet<Enemy>();
            long pressure = 0, paid = 0;
            foreach (Enemy member in state.Queue.Concat(state.Enemies))
            {
                Require(state.FindGroup(member.Group.Id) != null, "an enemy belongs to no group");
                Require(WasIssued(member.Id, state.LastEnemy) && members.Add(member), "an enemy's id was never issued, or is used twice");
                Require(member.Paid <= member.Kind.Cost, "an enemy's slots or cost are not those of its kind");
                Require((pressure += member.Pressure) <= MostPressure && (paid += member.Paid) <= MostPressure, "its enemies cost too much");
            }
            foreach (Enemy member in state.Queue)
            {
                Purse payer = state.FindPurse(member.Group.Director);
                Require(member.Group.Recipient.HasValue && payer != null && member.Start == payer.Starts, "a pending member is not of the present profile");
            }
        }

        public static void RequireStageNumber(StageInPlay stage) =>
            Require(1 <= stage.Number && stage.Number <= Numbers.Billion, "the stage's number is out of range");

        public static void RequireAll(Pack pack, State state) => new Invariants(pack, state).CheckAll();

        static bool Ascends<T>(List<T> list) where T : Numbered => list.Zip(list.Skip(1), (one, next) => one.Id < next.Id).All(rises => rises);
        static bool WasIssued(long id, long last) => 1 <= id && id <= last;
        bool HasPassed(long time) => 0 <= time && time <= state.Now;

        // The order matters: each check may use what an earlier one has validated.
        void CheckAll()
        {
            CheckRun();
            if (stage.Row == null)
            {
                Require(state.Lead.Profile == null && state.Others.Count + state.Groups.Count + state.Cues.Count == 0, PlayOutsideStage);
            }
            else
            {
                CheckStage(stage.Row.Boss);
                CheckOthers();
            }
            CheckDirector(state.Lead);
            state.Others.ForEach(CheckDirector);
            state.Groups.ForEach(CheckGroup);
            state.Enemies.ForEach(CheckEnemy);
        }

        void CheckRun()
        {
            Require(new[] { state.LastEnemy, state.LastGroup, state.LastRequest, state.LastSighting }.All(Counts.Contains), "a counter is out of range");
            Require(0 <= state.Now && state.Now <= Numbers.EndOfTime, "the run's time is out of range");
            foreach (Ration ration in pack.Rations)
            {
                var use = state.Rations[ration.Index];
                Require(0 <= use.Times && use.Times <= (ration.MaxTimes ?? Counts.Max) && use.ReadyAt <= state.Now + ration.Cooldown,
                    "its cooldowns are not the pack's");
            }
            Require(pack.Meters.All(meter => meter.Bounds.Contains(state.Meters[meter.Index])), "a meter is out of its bounds");
            Require(!state.Request.HasValue || (state.Queue.Count > 0 && WasIssued(state.Request.Value, state.LastRequest)),
                "a request is open that was never made");
            Require(state.Party.Count <= pack.MaxPlayers, "the party is too large");
            Require(state.Party.All(player => Counts.Contains(player.PassedOver) && Forces.Contains(player.Force ?? 1)),
                "a player's wait or force is out of range");
        }

        void CheckStage(Boss boss)
        {
            RequireStageNumber(stage);
            Require(HasPassed(stage.StartedAt) && HasPassed(stage.ClearedAt ?? state.Now), "the stage starts or is cleared in the future");
            Require(state.Cues.Select(cue => cue.Row).SequenceEqual(stage.Row.Cues), "its cues are not the stage's");
            Require(boss != null || !stage.BossEntered, "a boss has entered a stage that has none");
            // A patch marks a boss without phases as having started one, to hold its entry window. See Carry.Boss.cs.
            bool hasWindow = stage.BossEntered && (pack.ReadsEntryWindow(boss) || stage.BossPhases > 0);
            Require(stage.WindowEnd.HasValue == hasWindow && (!hasWindow || HasPassed(stage.WindowEnd.Value - boss.Window)),
                "its entry window is not the boss's");
            Require(state.Cues.All(cue => !cue.Waits || (cue.Fired && cue.Row.WaitForOpportunity)), "a cue waits that never does");
            // After a patch, the boss that is being fought may be larger than the stage's.
            Require(state.BossFamilySlots <= (stage.BossEntered ? Math.Max(boss.Count * boss.Kind.Peak, pack.HardCap) : 0),
                "more of a boss's family lives than has entered");
            Require(0 <= stage.BossPhases && stage.BossPhases <= (stage.BossEntered ? Math.Max(boss.Phases.Length, 1) : 0),
                "its boss is in a phase that it does not have");
            Require(stage.Encounters.Distinct().Count() == stage.Encounters.Count && stage.Encounters.All(id =>
                    id % Director.IdsPerEncounter == 0 && WasIssued(id / Director.IdsPerEncounter, stage.Row.Encounters.Length)),
                "an encounter has started that the stage does not have");
            Require(pack.DescendantsIgnoreCap || state.Committed <= Math.Max(pack.HardCap - Director.BossReserve(pack, stage.Row), 0),
                "its enemies exceed the hard cap");
        }

        // Only the lead's side directors and whole encounters may run, and no encounter in the fight.
        void CheckOthers()
        {
            var wanted = SidesOf(0, state.Lead.Profile).ToList();
            foreach (long id in stage.Encounters.OrderBy(id => id))
            {
                if (state.FindPurse(id) == null || state.BossFamily > 0) continue;
                Profile profile = stage.Row.Encounters[id / Director.IdsPerEncounter - 1].Profile;
                wanted.Add((id, profile));
                wanted.AddRange(SidesOf(id, profile));
            }
            Require(state.Others.Select(other => (other.Id, other.Profile)).SequenceEqual(wanted), "its directors are not those of its profile and its stage");
        }

        static IEnumerable<(long, Profile)> SidesOf(long owner, Profile profile) =>
            (profile?.Alongside ?? new Profile[0]).Select((side, index) => (owner + index + 1, side));

        void CheckDirector(Purse purse)
        {
            Require(Counts.Contains(purse.Starts), "a counter is out of range");
            Require(stage.Row == null || HasPassed(purse.StartedAt), "a profile starts in the future");
            Require(!purse.Saved.HasValue || (purse.Profile != null && MayHaveSaved(pack, stage.Number, purse, purse.Saved.Value) && HasPassed(purse.DrawnAt)),
                "it saves for a choice that the profile cannot have drawn");
            Require(purse.Bank + purse.PendingCost <= (purse.Profile?.Ceiling ?? 0), "the bank is above its ceiling");
        }

        // The party may have changed since the draw, so the profile may have made it at any size.
        public static bool MayHaveSaved(Pack pack, long stageNumber, Purse purse, Choice choice)
        {
            Profile profile = purse.Profile;
            int choices = choice.Mode == Mode.Template ? profile.Templates.Length : profile.Pool.Length;
            if (choice.Index >= choices || purse.Bought < 0 || purse.Bought >= profile.Repeat) return false;
            if (choice.Promotion.HasValue && (choice.Mode != Mode.Single || choice.Promotion >= profile.Pool[choice.Index].Promotions.Length)) return false;
            choice.Promotion = null;
            return Enumerable.Range(1, Math.Max(profile.ByPlayers.Length, 1))
                .SelectMany(players => pack.Difficulties.Select((name, difficulty) => new Offers(profile, stageNumber, players, difficulty)))
                .Any(offers => offers.CanOffer(choice, new Draft(pack)));
        }

        void CheckGroup(Group group)
        {
            Require(WasIssued(group.Id, state.LastGroup), "a group's id was never issued");
            Require(group.Members > 0, "a group's counts are not those of its members");
            Require(!group.Recipient.HasValue || !state.Party.Any(player => player.Reachable) || state.FindPlayer(group.Recipient.Value)?.Reachable == true,
                "a group presses a player whom it cannot reach");
            Require(group.Cue == null || (state.Cues.Contains(group.Cue) && group.Anchor == group.Cue.Row.Trigger.Anchor), "a group is of no cue of the stage");
            Require(group.Director == 0 || (group.Cue == null && !group.Summoned), "a director paid for a free group");
            Require(group.HasAssignment || group.NextRefresh == 0, "a squad waits for its first assignment");
            Require(!group.HasAssignment || group.Objective != Objective.Guard || group.Cue != null, "a squad is on guard without a cue");
            Require(!group.HasManoeuvre || pack.Command != null, "a squad is under a command that the pack does not have");
            Require(Ascends(group.Guests), "a tie is listed twice");
        }

        void CheckEnemy(Enemy enemy)
        {
            Require(Ascends(enemy.Knows), "an enemy's knowledge is out of order");
            Require(enemy.Knows.All(known => WasIssued(known.Latest.Serial, state.LastSighting) && Forces.Contains(known.Latest.Force) &&
                                             HasPassed(known.Latest.SeenAt)), "an enemy knows of a sighting that cannot have been made");
            Require(enemy.PatrolPoint < (enemy.Group.Cue?.Row.Route?.Length ?? 1), "an enemy is off its route");
            Require(!enemy.Supports.Contains(enemy), "an enemy supports itself");
            Require(IsMutual(enemy, enemy.Supports, ally => ally.SupportedBy) && IsMutual(enemy, enemy.SupportedBy, helper => helper.Supports),
                "support is given and not received");
            Require(enemy.Ties.Count == 0 || (enemy.Kind.IsElite && enemy.Role.Cooperate != null), "an enemy that never joins has a tie");
            Require(enemy.Ties.All(tie => WasIssued(tie.Group, state.LastGroup) && tie.Group != enemy.Group.Id), "a tie is to no other group");
        }

        static bool IsMutual(Enemy enemy, List<Enemy> linked, Func<Enemy, List<Enemy>> linksBack) =>
            linked.Distinct().Count() == linked.Count && linked.All(other => linksBack(other).Contains(enemy));
    }
}
