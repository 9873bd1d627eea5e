using System.Collections.Generic;

namespace Muster.Rules
{
    // Who is pending, who lives, and in which group.
    public sealed partial class Director
    {
        readonly Spares spare;

        Group OpenGroup(long? recipient)
        {
            Group group = spare.Groups.Take();
            group.Reopen(++state.LastGroup, recipient);
            state.Groups.Add(group);
            return group;
        }

        /// <summary>Issues an id. A group with no recipient is the boss's, whose members take their kind's peak (BOS-2).</summary>
        Enemy Enrol(Kind kind, Group group, Purse payer, long pressure)
        {
            Enemy member = spare.Enemies.Take();
            member.Id = ++state.LastEnemy;
            member.Kind = kind;
            member.Role = kind.Role;
            member.Group = group;
            member.OfBoss = !group.Recipient.HasValue;
            member.Slots = member.OfBoss ? kind.Peak : kind.Slots;
            member.Pressure = pressure;
            member.Paid = 0;
            member.Start = payer.Starts;
            state.Count(member, 1);
            return member;
        }

        /// <summary>Puts the members of the draft at the back of the queue (BUY-1, CUE-4).</summary>
        List<Member> QueueDraft(Group group, bool isPaid)
        {
            List<Member> members = events.NewMembers();
            foreach (var row in draft.Rows)
            {
                for (long copy = 0; copy < row.Count; copy++)
                {
                    Enemy member = Enrol(row.Kind, group, PayerOf(group), row.Kind.Cost);
                    if (isPaid) member.Paid = row.Kind.Cost;
                    member.ExpiresAfter = state.Now + pack.Expiry;
                    state.Queue.Add(member);
                    members.Add(new Member { Id = member.Id, Enemy = row.Kind });
                }
            }
            return members;
        }

        /// <summary>A director runs for as long as it has a member pending.</summary>
        Purse PayerOf(Group group) => state.FindPurse(group.Director);

        // ARR-7
        void BringToLife(Enemy enemy, Position pos, BirthSource source)
        {
            Group group = enemy.Group;
            enemy.Awaken(pos, state.Now + enemy.Kind.Reaction);
            Numbered.Insert(state.Enemies, enemy);
            Numbered.Insert(group.Squad, enemy);
            group.HasNews = true;
            if (!group.Origin.HasValue) group.Origin = pos;
            WakeSquads();
            events.Add(new Born { Id = enemy.Id, Enemy = enemy.Kind, Pos = pos, ReadyAt = enemy.ReadyAt, Source = source, Group = group.Id });
        }

        /// <summary>Takes an enemy from among the living, which frees its slots and ends its links (SQD-2).</summary>
        void Unlist(Enemy enemy)
        {
            foreach (Tie tie in enemy.Ties) state.FindGroup(tie.Group)?.Guests.Remove(enemy);
            foreach (Enemy ally in enemy.Supports) ally.SupportedBy.Remove(enemy);
            foreach (Enemy helper in enemy.SupportedBy) helper.Supports.Remove(enemy);
            foreach (Knowledge known in enemy.Knows) spare.Knowledge.Return(known);
            enemy.Knows.Clear();
            Numbered.Remove(enemy.Group.Squad, enemy);
            Numbered.Remove(state.Enemies, enemy);
            state.Count(enemy, -1);
        }

        /// <summary>Is done with a member that is no longer counted. If it was the last, its group closes at once (DTH-5).</summary>
        void Discard(Enemy member)
        {
            spare.Enemies.Return(member);
            if (member.Group.Members > 0) return;
            Numbered.Remove(state.Groups, member.Group);
            spare.Groups.Return(member.Group);
        }

        void Remove(Enemy enemy, RemovalReason reason)
        {
            events.Add(new Removed { Id = enemy.Id, Reason = reason });
            Unlist(enemy);
            Discard(enemy);
        }

        void RemoveEveryone(RemovalReason reason)
        {
            while (state.Enemies.Count > 0) Remove(state.Enemies[0], reason);
        }
    }
}
