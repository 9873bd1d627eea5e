using System;
using System.Collections.Generic;

namespace Muster.Rules
{
    // What an enemy sees for itself, and the attacks that allows.
    public sealed partial class Director
    {
        // SEE-1
        bool InSight(Knowledge known) => known != null && known.HasSight && state.Now - known.SightSince <= pack.SightMs;

        bool IsRemembered(Knowledge known) => state.Now - known.Latest.SeenAt <= pack.Memory;

        // SEE-2
        IgnoreReason? Observe(IReadOnlyList<View> views)
        {
            for (int index = 0; index < views.Count; index++)
            {
                if (!Geometry.InBounds(views[index].Pos.GetValueOrDefault())) return IgnoreReason.BadPosition;
            }
            foreach (Enemy enemy in state.Enemies)
            {
                foreach (Knowledge known in enemy.Knows) known.HasSight = false;
                enemy.UnseenAllies.Clear();
                enemy.Watched = false;
            }
            for (int index = 0; index < views.Count; index++)
            {
                Enemy enemy = state.FindEnemy(views[index].Id);
                if (enemy != null) TakeView(enemy, views[index]);
            }
            WakeSquads();
            return null;
        }

        void TakeView(Enemy enemy, View view)
        {
            if (view.Pos.HasValue) enemy.Pos = view.Pos.Value;
            if (view.Island.HasValue) enemy.Island = view.Island;
            enemy.Watched = view.Watched;
            enemy.UnseenAllies.Clear();
            foreach (long ally in view.UnseenAllies) enemy.UnseenAllies.Add(ally);

            foreach (long id in view.Sees)
            {
                PartyMember player = state.FindPlayer(id);
                if (player == null || !player.Alive) continue;
                var sighting = new Sighting
                {
                    Serial = ++state.LastSighting,
                    Observer = enemy.Id,
                    Life = player.Life,
                    Pos = player.Pos,
                    SeenAt = state.Now,
                    Force = player.Force ?? 1,
                };
                Knowledge known = Learn(enemy, id, ref sighting);
                known.HasSight = true;
                known.SightSince = state.Now;
                known.ClearShot = view.ClearShot.Contains(id);
                known.PursuitUntil = EndOfPursuit(enemy, state.Now);
            }
            if (view.Sees.Count > 0) FlagNews(enemy);
        }

        long EndOfPursuit(Enemy enemy, long seenAt) => seenAt + Math.Min(enemy.Role.Pursuit, pack.Memory);

        // SEE-3
        Knowledge Learn(Enemy enemy, long player, ref Sighting sighting)
        {
            Knowledge known = Numbered.Find(enemy.Knows, player);
            if (known == null)
            {
                ForgetStaleKnowledge(enemy);
                known = spare.Knowledge.Take();
                known.Id = player;
                known.HasSight = known.HasEarlier = false;
                known.PursuitUntil = -1;
                Numbered.Insert(enemy.Knows, known);
            }
            else if (known.Latest.Life != sighting.Life)
            {
                known.HasEarlier = false;
            }
            else if (Geometry.Level2(known.Latest.Pos, sighting.Pos) > 0)
            {
                known.HasEarlier = true;
                known.Earlier = known.Latest.Pos;
            }
            known.Latest = sighting;
            if (sighting.SeenAt > known.PursuitUntil) known.PursuitUntil = EndOfPursuit(enemy, sighting.SeenAt);
            return known;
        }

        void ForgetStaleKnowledge(Enemy enemy)
        {
            for (int place = enemy.Knows.Count - 1; place >= 0; place--)
            {
                Knowledge old = enemy.Knows[place];
                if (old.HasSight || IsRemembered(old) || state.Now - old.PursuitUntil <= pack.Memory) continue;
                enemy.Knows.RemoveAt(place);
                spare.Knowledge.Return(old);
            }
        }

        // SEE-4
        void LoseSightOf(long player)
        {
            foreach (Enemy enemy in state.Enemies)
            {
                Knowledge known = Numbered.Find(enemy.Knows, player);
                if (InSight(known)) known.PursuitUntil = state.Now;
                if (known != null) known.HasSight = false;
            }
        }

        // ATK-2
        IgnoreReason? Attack(long id, long player)
        {
            Enemy enemy = state.FindEnemy(id);
            DenialReason? denial = DenialOfAttack(enemy, player);
            if (denial.HasValue)
            {
                events.Add(new AttackDenied { Id = id, Player = player, Reason = denial.Value });
                return null;
            }
            enemy.CooledAt = state.Now + enemy.Role.Cooldown;
            events.Add(new AttackAllowed { Id = id, Player = player });
            return null;
        }

        // ATK-1
        DenialReason? DenialOfAttack(Enemy enemy, long player)
        {
            if (enemy == null) return DenialReason.NotAlive;
            if (state.Now < enemy.ReadyAt) return DenialReason.Arriving;
            Knowledge known = Numbered.Find(enemy.Knows, player);
            if (!InSight(known)) return DenialReason.NoSight;
            if (!known.ClearShot) return DenialReason.NoClearShot;
            if (state.Now < enemy.CooledAt) return DenialReason.Cooldown;
            if (pack.MaxAttackers.Length == 0) return null;

            // TAC-1
            long attackers = 0;
            foreach (Enemy other in state.Enemies)
            {
                if (state.Now < other.CooledAt) attackers++;
            }
            return attackers >= Numbers.Held(pack.MaxAttackers, state.Stage.Number) ? DenialReason.AttackerCap : (DenialReason?)null;
        }
    }
}
