using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Muster.Rules
{
    /// <summary>Writes the fields of a state, in the order of the C++ director's engine/snapshot/fields.hpp.</summary>
    sealed partial class SnapshotWriter
    {
        public const long NewestFormat = 4, FirstFormatWithLegend = 4;

        public readonly List<byte> Bytes = new List<byte>(1024);
        readonly long format;

        public SnapshotWriter(long format) { this.format = format; }

        /// <summary>The fields alone, for <see cref="SnapshotReader.Fields"/>.</summary>
        public static byte[] Fields(State state)
        {
            var writer = new SnapshotWriter(NewestFormat);
            writer.Put(state);
            return writer.Bytes.ToArray();
        }

        /// <summary>The sign goes in the lowest bit, so that a small negative number is short too.</summary>
        public void Put(long number) => PutBits(unchecked((ulong)((number << 1) ^ (number >> 63))));

        public void Put(params long[] numbers)
        {
            foreach (long number in numbers) Put(number);
        }

        public void PutText(string text) => PutList(Encoding.UTF8.GetBytes(text), Bytes.Add);

        public void Put(State state)
        {
            Purse lead = state.Lead;
            PutBits(state.Seed);
            Put(state.Difficulty, state.LastEnemy, state.LastGroup, state.LastRequest, state.LastSighting);
            PutStreams(lead);
            Put(state.Now, lead.NextOpportunity, state.NextBirth, lead.MayBuy ? 1 : 0, lead.Starts, lead.Bank, lead.PendingCost);
            long pendingSlots = state.Queue.Sum(member => member.Slots);
            Put(state.Queue.Count, pendingSlots, state.Enemies.Count - state.BossFamily, state.Committed - pendingSlots);
            Put(state.BossFamily, state.BossFamilySlots);
            if (PutFlag(state.Stage.Row != null)) PutStage(state.Stage);
            PutOptional(lead.Profile?.Index);
            PutSaved(lead);
            if (PutFlag(state.Request.HasValue)) Put(state.Request.Value, state.RequestArea);
            PutList(state.Party, PutPlayer);
            PutList(state.Queue, PutPending);
            PutList(state.Enemies, PutEnemy);
            PutList(state.Groups, PutGroup);
            PutList(state.Counted, Put);
            Put(lead.StartedAt);
            PutList(state.Meters, Put);
            PutList(state.Cues, PutCue);
            Put((long)state.Posture, state.SquadsDue);
            if (format < 3) return;
            PutList(state.Others, PutOther);
            PutList(state.Rations, use => Put(use.ReadyAt, use.Times));
        }

        void PutStreams(Purse purse)
        {
            PutStream(purse.Cadence);
            PutStream(purse.Selection);
            PutStream(purse.Area);
        }

        void PutStream(Pcg32 stream)
        {
            PutBits(stream.State);
            PutBits(stream.Increment);
        }

        void PutStage(StageInPlay stage)
        {
            Put(stage.Row.Index, stage.Number);
            PutFlag(stage.BossEntered);
            Put(stage.StartedAt);
            if (format >= 2) PutOptional(stage.WindowEnd);
            if (format < 3) return;
            Put(stage.BossPhases);
            PutOptional(stage.ClearedAt);
            PutList(stage.Encounters, Put);
        }

        void PutSaved(Purse purse)
        {
            if (!PutFlag(purse.Saved.HasValue)) return;
            Choice choice = purse.Saved.Value;
            Put((long)choice.Mode);
            PutBits((ulong)choice.Index);
            if (format >= 3 && PutFlag(choice.Promotion.HasValue)) PutBits((ulong)choice.Promotion.Value);
            Put(purse.DrawnAt);
            if (format >= 3) Put(purse.Bought);
        }

        void PutOther(Purse purse)
        {
            PutOptional(purse.Profile?.Index);
            Put(purse.StartedAt, purse.NextOpportunity, purse.MayBuy ? 1 : 0, purse.Starts, purse.Bank, purse.PendingCost);
            PutSaved(purse);
            PutStreams(purse);
            Put(purse.Id);
        }

        void PutPlayer(PartyMember player)
        {
            Put(player.Id, player.Life);
            PutFlag(player.Alive);
            Put(player.Pos);
            PutOptional(player.Area);
            PutOptional(player.Force);
            Put(player.PassedOver);
        }

        void PutBody(Enemy member, bool isBorn) => Put(member.Id, member.Kind.Index, member.Group.Id, isBorn ? 1 : 0, member.Start,
            member.Paid, member.Slots, member.OfBoss ? 1 : 0, member.Pressure);

        void PutPending(Enemy member)
        {
            PutBody(member, isBorn: false);
            Put(member.ExpiresAfter);
        }

        void PutEnemy(Enemy enemy)
        {
            PutBody(enemy, isBorn: true);
            Put(enemy.Pos);
            Put(enemy.ReadyAt, enemy.CooledAt);
            PutList(enemy.Knows, PutKnowledge);
            PutOptional(enemy.Island);
            PutList(enemy.UnseenAllies, Put);
            PutFlag(enemy.Watched);
            PutList(enemy.Ties, tie => Put(tie.Group, tie.Since));
            PutIds(enemy.Supports);
            PutIds(enemy.SupportedBy);
            if (PutFlag(enemy.HasIntent))
            {
                Put((long)enemy.Intent.Goal);
                Put(enemy.Intent.Pos);
                PutOptional(enemy.Intent.Player);
                PutOptional(enemy.Intent.Ally);
                PutOptional(enemy.Intent.Until);
            }
            if (PutFlag(enemy.HasLane)) Put(enemy.LaneBearing, enemy.LaneUntil);
            Put(enemy.PatrolPoint);
            PutOptional(enemy.PausedUntil);
        }

        void PutKnowledge(Knowledge known)
        {
            Sighting seen = known.Latest;
            Put(known.Id, seen.Serial, seen.Observer, known.Id, seen.Life, seen.Pos.X, seen.Pos.Y, seen.Pos.Z, seen.SeenAt, seen.Force);
            if (PutFlag(known.HasSight))
            {
                Put(known.SightSince);
                PutFlag(known.ClearShot);
            }
            if (PutFlag(known.HasEarlier)) Put(known.Earlier);
            Put(known.PursuitUntil);
        }

        void PutGroup(Group group)
        {
            Put(group.Id);
            PutOptional(group.Recipient);
            if (PutFlag(group.Origin.HasValue)) Put(group.Origin.Value);
            Put(group.Pressure, group.Members);
            PutIds(group.Squad);
            PutFlag(group.HasNews);
            Put(group.NextReport);
            PutIds(group.Guests);
            if (PutFlag(group.HasAssignment)) Put((long)group.Objective, group.Region.X, group.Region.Y, group.Region.Z);
            Put(group.NextRefresh);
            PutOptional(group.Anchor?.Index);
            PutOptional(group.Cue?.Row.Index);
            if (PutFlag(group.HasManoeuvre)) PutManoeuvre(group.Manoeuvre);
            if (format < 3) return;
            Put(group.Director);
            PutFlag(group.Summoned);
        }

        void PutManoeuvre(Manoeuvre manoeuvre)
        {
            Put((long)manoeuvre.State);
            Put(manoeuvre.Pos);
            Put(manoeuvre.Contact);
            Put(manoeuvre.Spacing, (long)manoeuvre.Posture, manoeuvre.Since, manoeuvre.NextDecision);
            PutOptional((long?)manoeuvre.Order);
            Put(manoeuvre.ForcedUntil);
            PutFlag(manoeuvre.WeighedTrap);
            PutStream(manoeuvre.Random);
        }

        void PutCue(CueInPlay cue)
        {
            Put(cue.Row.Index);
            PutFlag(cue.Fired);
            PutList(cue.Owed, kind => Put(kind.Index));
            Put(cue.RetryAt);
            if (format >= 2) PutFlag(cue.Waits);
        }

        void Put(Position pos) => Put(pos.X, pos.Y, pos.Z);

        void PutIds(List<Enemy> enemies) => PutList(enemies, enemy => Put(enemy.Id));

        void PutOptional(long? number)
        {
            if (PutFlag(number.HasValue)) Put(number.Value);
        }

        void PutList<T>(ICollection<T> items, Action<T> put)
        {
            PutBits((ulong)items.Count);
            foreach (T item in items) put(item);
        }

        bool PutFlag(bool flag)
        {
            PutBits(flag ? 1UL : 0UL);
            return flag;
        }

        // Seven bits to a byte, the lowest first.
        void PutBits(ulong bits)
        {
            for (; bits >= 0x80; bits >>= 7) Bytes.Add((byte)(bits & 0x7F | 0x80));
            Bytes.Add((byte)bits);
        }
    }
}
