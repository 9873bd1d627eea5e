using System;
using System.Collections.Generic;
using System.Linq;

namespace Muster.Rules
{
    /// <summary>
    /// Reads the fields that <see cref="SnapshotWriter"/> writes. It skips those that follow from others, such as the counts,
    /// and works them out again.
    /// </summary>
    sealed partial class SnapshotReader
    {
        readonly Pack pack;
        readonly State state;
        long format = SnapshotWriter.NewestFormat;

        // One part may name another that comes later, so each is made when it is first named.
        readonly Dictionary<long, Enemy> enemies = new Dictionary<long, Enemy>();
        readonly Dictionary<long, Group> groups = new Dictionary<long, Group>();
        readonly Dictionary<Cue, CueInPlay> cues = new Dictionary<Cue, CueInPlay>();

        // These are as long as the tables of the pack that saved them.
        List<long> meters;
        List<RationUse> rations;

        public SnapshotReader(Pack pack, byte[] bytes, int start, int end)
        {
            this.pack = pack;
            this.bytes = bytes;
            this.end = end;
            at = start;
            state = new State(pack);
        }

        /// <summary>Reads what <see cref="SnapshotWriter.Fields"/> gave, and trusts it.</summary>
        public static State Fields(Pack pack, byte[] bytes)
        {
            var reader = new SnapshotReader(pack, bytes, 0, bytes.Length);
            reader.TakeState();
            reader.Derive();
            return reader.state;
        }

        /// <summary>Reads the rest of the bytes, and refuses them unless they are a state that a step can go on from.</summary>
        public State TakeCheckedState(long itsFormat)
        {
            format = itsFormat;
            int start = at;
            TakeState();
            int legendStart = at;
            if (format >= SnapshotWriter.FirstFormatWithLegend) TakeLegend();
            Invariants.Require(at == end, "it goes on past its end");
            Invariants.RequireLists(state);
            Derive();
            Invariants.RequireAll(pack, state);

            // A state has only one encoding, so this checks every field that was skipped.
            var again = new SnapshotWriter(format);
            again.Put(state);
            Invariants.Require(again.Bytes.SequenceEqual(new ArraySegment<byte>(bytes, start, legendStart - start)), "its counts are not those of its enemies");
            again.Bytes.Clear();
            if (format >= SnapshotWriter.FirstFormatWithLegend) again.Put(Legend.Of(pack, state));
            Invariants.Require(again.Bytes.SequenceEqual(new ArraySegment<byte>(bytes, legendStart, end - legendStart)), Invariants.LegendMismatch);
            return state;
        }

        void Derive()
        {
            foreach (Enemy member in state.Queue.Concat(state.Enemies))
            {
                member.OfBoss = !member.Group.Recipient.HasValue;
                member.Slots = member.OfBoss ? member.Kind.Peak : member.Kind.Slots;
                state.Count(member, 1);
            }
            foreach (Enemy member in state.Queue) state.FindPurse(member.Group.Director).PendingCost += member.Paid;
            foreach (Enemy enemy in state.Enemies)
            {
                enemy.Group.Squad.Add(enemy);
                foreach (Tie tie in enemy.Ties) state.FindGroup(tie.Group)?.Guests.Add(enemy);
            }
        }

        void TakeState()
        {
            Purse lead = state.Lead;
            state.Seed = TakeBits();
            state.Difficulty = TakeIndex(standIns == null ? pack.Difficulties.Length : int.MaxValue);
            state.LastEnemy = Take();
            state.LastGroup = Take();
            state.LastRequest = Take();
            state.LastSighting = Take();
            TakeStreams(lead);
            state.Now = TakeTime();
            lead.NextOpportunity = TakeTime();
            state.NextBirth = TakeTime();
            TakeBank(lead);
            Skip(6); // the counts of the pending, the living and the boss's family
            if (TakeFlag()) TakeStage(state.Stage);
            lead.Profile = TakeOptionalRow(pack.Profiles);
            TakeSaved(lead);
            state.Request = TakeOptional();
            if (state.Request.HasValue) state.RequestArea = Take();
            state.Party.AddRange(TakeList(TakePlayer));
            state.Queue.AddRange(TakeList(TakePending));
            state.Enemies.AddRange(TakeList(TakeEnemy));
            state.Groups.AddRange(TakeList(TakeGroup));
            TakeList(Take); // the counts under max_alive
            lead.StartedAt = TakeTime();
            meters = TakeList(Take);
            state.Cues.AddRange(TakeList(TakeCue));
            state.Posture = (Posture)TakeWord<Posture>();
            state.SquadsDue = TakeTime();
            if (format >= 3) state.Others.AddRange(TakeList(TakeOther));
            rations = format >= 3 ? TakeList(() => new RationUse { ReadyAt = TakeTime(), Times = Take() }) : new List<RationUse>();
            if (standIns != null) return;
            Fill(state.Meters, meters, "its meters are not the pack's");
            Fill(state.Rations, rations, "its cooldowns are not the pack's");
        }

        static void Fill<T>(T[] array, List<T> items, string otherwise)
        {
            Invariants.Require(items.Count == array.Length, otherwise);
            items.CopyTo(array);
        }

        static T Named<T>(Dictionary<long, T> made, long id, Func<T> make) where T : Numbered
        {
            if (!made.TryGetValue(id, out T item)) made[id] = item = make();
            item.Id = id;
            return item;
        }

        Enemy TakeEnemyId() => Named(enemies, Take(), () => new Enemy());

        Group TakeGroupId() => Named(groups, Take(), () => new Group(State.CrowdOf(pack)));

        CueInPlay TakeCueId()
        {
            Cue row = TakeRow(pack.Cues);
            if (!cues.TryGetValue(row, out CueInPlay cue)) cues[row] = cue = new CueInPlay { Row = row };
            return cue;
        }

        void TakeStreams(Purse purse)
        {
            purse.Cadence = TakeStream();
            purse.Selection = TakeStream();
            purse.Area = TakeStream();
        }

        void TakeBank(Purse purse)
        {
            purse.MayBuy = TakeIn(0, 1, "an opportunity is neither open nor spent") == 1;
            purse.Starts = Take();
            purse.Bank = TakeCredits();
            Skip(1); // the cost of its pending members
        }

        void TakeStage(StageInPlay stage)
        {
            stage.Row = TakeRow(pack.Stages);
            stage.Number = Take();
            stage.BossEntered = TakeFlag();
            stage.StartedAt = TakeTime();
            if (format >= 2) stage.WindowEnd = TakeOptionalTime();
            if (format < 3) return;
            stage.BossPhases = Take();
            stage.ClearedAt = TakeOptionalTime();
            stage.Encounters.AddRange(TakeList(Take));
        }

        void TakeSaved(Purse purse)
        {
            if (!TakeFlag()) return;
            var choice = new Choice { Mode = (Mode)TakeWord<Mode>(), Index = TakeUnsigned(int.MaxValue) };
            if (format >= 3 && TakeFlag()) choice.Promotion = TakeUnsigned(int.MaxValue);
            purse.Saved = choice;
            purse.DrawnAt = TakeTime();
            if (format >= 3) purse.Bought = Take();
        }

        Purse TakeOther()
        {
            var purse = new Purse { Profile = TakeOptionalRow(pack.Profiles), StartedAt = TakeTime(), NextOpportunity = TakeTime() };
            TakeBank(purse);
            TakeSaved(purse);
            TakeStreams(purse);
            purse.Id = Take();
            return purse;
        }

        PartyMember TakePlayer() => new PartyMember
        {
            Id = Take(), Life = Take(), Alive = TakeFlag(), Pos = TakePosition(), Area = TakeOptional(), Force = TakeOptional(), PassedOver = Take(),
        };

        Enemy TakeBody()
        {
            Enemy member = TakeEnemyId();
            member.Kind = TakeRow(pack.Kinds);
            member.Role = member.Kind.Role;
            member.Group = TakeGroupId();
            Skip(1); // whether it is born
            member.Start = Take();
            member.Paid = TakeCredits();
            Skip(2); // its slots, and whether it is of the boss's family
            member.Pressure = TakeCredits();
            return member;
        }

        Enemy TakePending()
        {
            Enemy member = TakeBody();
            member.ExpiresAfter = TakeTime();
            return member;
        }

        Enemy TakeEnemy()
        {
            Enemy enemy = TakeBody();
            enemy.Pos = TakePosition();
            enemy.ReadyAt = TakeTime();
            enemy.CooledAt = TakeTime();
            enemy.Knows.AddRange(TakeList(TakeKnowledge));
            enemy.Island = TakeOptional();
            enemy.UnseenAllies.AddRange(TakeList(Take));
            enemy.Watched = TakeFlag();
            enemy.Ties.AddRange(TakeList(() => new Tie { Group = Take(), Since = TakeTime() }));
            enemy.Supports.AddRange(TakeList(TakeEnemyId));
            enemy.SupportedBy.AddRange(TakeList(TakeEnemyId));
            enemy.HasIntent = TakeFlag();
            if (enemy.HasIntent)
            {
                enemy.Intent = new Intent { Id = enemy.Id, Goal = (Goal)TakeWord<Goal>(), Pos = TakePosition() };
                enemy.Intent.Player = TakeOptional();
                enemy.Intent.Ally = TakeOptional();
                enemy.Intent.Until = TakeOptionalTime();
            }
            enemy.HasLane = TakeFlag();
            if (enemy.HasLane)
            {
                enemy.LaneBearing = (int)TakeIn(0, Geometry.Bearings - 1, "a lane has no bearing");
                enemy.LaneUntil = TakeTime();
            }
            enemy.PatrolPoint = (int)TakeIn(0, int.MaxValue, "an enemy is off its route");
            enemy.PausedUntil = TakeOptionalTime();
            return enemy;
        }

        Knowledge TakeKnowledge()
        {
            var known = new Knowledge { Id = Take(), Latest = new Sighting { Serial = Take(), Observer = Take() } };
            Skip(1); // the player, again
            known.Latest.Life = Take();
            known.Latest.Pos = TakePosition();
            known.Latest.SeenAt = TakeTime();
            known.Latest.Force = Take();
            known.HasSight = TakeFlag();
            if (known.HasSight)
            {
                known.SightSince = TakeTime();
                known.ClearShot = TakeFlag();
            }
            known.HasEarlier = TakeFlag();
            if (known.HasEarlier) known.Earlier = TakePosition();
            known.PursuitUntil = TakeTime();
            return known;
        }

        Group TakeGroup()
        {
            Group group = TakeGroupId();
            group.Recipient = TakeOptional();
            if (TakeFlag()) group.Origin = TakePosition();
            Skip(2); // its pressure and its count
            TakeList(Take); // its squad
            group.HasNews = TakeFlag();
            group.NextReport = TakeTime();
            TakeList(Take); // its guests
            group.HasAssignment = TakeFlag();
            if (group.HasAssignment)
            {
                group.Objective = (Objective)TakeWord<Objective>();
                group.Region = TakePosition();
            }
            group.NextRefresh = TakeTime();
            group.Anchor = TakeOptionalRow(pack.Anchors);
            group.Cue = TakeFlag() ? TakeCueId() : null;
            group.HasManoeuvre = TakeFlag();
            if (group.HasManoeuvre) group.Manoeuvre = TakeManoeuvre();
            if (format < 3) return group;
            group.Director = Take();
            group.Summoned = TakeFlag();
            return group;
        }

        Manoeuvre TakeManoeuvre() => new Manoeuvre
        {
            State = (SquadState)TakeWord<SquadState>(),
            Pos = TakePosition(),
            Contact = TakePosition(),
            Spacing = TakeIn(0, Geometry.Edge, OutOfRange),
            Posture = (Posture)TakeWord<Posture>(),
            Since = TakeTime(),
            NextDecision = TakeTime(),
            Order = TakeFlag() ? (Directive)TakeWord<Directive>() : (Directive?)null,
            ForcedUntil = TakeTime(),
            WeighedTrap = TakeFlag(),
            Random = TakeStream(),
        };

        CueInPlay TakeCue()
        {
            CueInPlay cue = TakeCueId();
            cue.Fired = TakeFlag();
            cue.Owed.AddRange(TakeList(() => TakeRow(pack.Kinds)));
            cue.RetryAt = TakeTime();
            cue.Waits = format >= 2 && TakeFlag();
            return cue;
        }
    }
}
