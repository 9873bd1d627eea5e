using System;

namespace Muster.Rules
{
    // Each enemy's own goal, from its role, its squad's assignment and what it knows.
    public sealed partial class Director
    {
        const long AtAPoint = 2000;

        // The intent of the enemy that is deciding. It is filled in place, since it is large to copy.
        Intent intent;

        void Intend(Goal goal, Position pos)
        {
            intent.Goal = goal;
            intent.Pos = pos;
        }

        // INT-1, INT-4
        void FormIntents()
        {
            if (state.Enemies.Count == 0) return;
            long? scatterUntil = ScatterUntil();
            foreach (Group group in state.Groups)
            {
                for (int rank = 0; rank < group.Squad.Count; rank++)
                {
                    Enemy enemy = group.Squad[rank];
                    intent = default(Intent);
                    intent.Id = enemy.Id;
                    Decide(enemy, rank, scatterUntil);
                    if (enemy.HasIntent && !DiffersEnough(ref enemy.Intent, enemy.Pos)) continue;
                    enemy.HasIntent = true;
                    enemy.Intent = intent;
                    events.Add(intent);
                }
            }
        }

        // INT-4
        bool DiffersEnough(ref Intent told, Position from)
        {
            if (told.Goal != intent.Goal || told.Player != intent.Player || told.Ally != intent.Ally || told.Until != intent.Until) return true;
            long moved = Geometry.Dist2(told.Pos, intent.Pos);
            return moved > 1000000 && moved > Geometry.Dist2(from, intent.Pos) / 16;
        }

        // INT-1
        void Decide(Enemy enemy, int rank, long? scatterUntil)
        {
            Role role = enemy.Role;
            if (!IsTime(enemy.ReadyAt))
            {
                Intend(Goal.Wait, enemy.Pos);
                intent.Until = enemy.ReadyAt;
                return;
            }
            if (scatterUntil.HasValue && role.Corner.HasValue)
            {
                Intend(Goal.Scatter, role.Corner.Value);
                intent.Until = scatterUntil;
                return;
            }

            Knowledge target = TargetOf(enemy);
            if (CueObjective(enemy.Group) == Objective.Hold) Stand(enemy, target);
            else if (ObeyCommand(enemy, rank, target) || Escort(enemy)) return;
            else if (target != null) Engage(enemy, target);
            else ServeAssignment(enemy, rank);
        }

        // INT-2
        Knowledge TargetOf(Enemy enemy)
        {
            Knowledge best = null;
            int bestClass = 0;
            long least = 0;
            foreach (Knowledge known in enemy.Knows)
            {
                bool sees = known.HasSight && !IsTime(known.SightSince + pack.SightMs + 1);
                if (!sees && IsTime(known.PursuitUntil)) continue;
                int itsClass = (sees ? 2 : 0) + (enemy.HasIntent && enemy.Intent.Player == known.Id ? 1 : 0);
                long distance = Geometry.Dist2(enemy.Pos, known.Latest.Pos);
                if (best != null && (itsClass == bestClass ? distance >= least : itsClass < bestClass)) continue;
                best = known;
                bestClass = itsClass;
                least = distance;
            }
            return best;
        }

        // INT-3
        void Stand(Enemy enemy, Knowledge target)
        {
            Intend(Goal.Hold, enemy.Pos);
            if (target != null) intent.Player = target.Id;
        }

        /// <summary>False if the enemy is no supporter, or has no ward.</summary>
        bool Escort(Enemy enemy)
        {
            Enemy ward = enemy.Role.Stance == Stance.Support ? WardOf(enemy) : null;
            if (ward == null) return false;
            Intend(Goal.Escort, Geometry.Along(ward.Pos, ward.Pos, enemy.Pos, Math.Min(enemy.Role.Range.Min, enemy.Role.SupportRange)));
            intent.Ally = ward.Id;
            return true;
        }

        void ServeAssignment(Enemy enemy, int rank)
        {
            Group group = enemy.Group;
            if (group.Objective == Objective.Hold) Intend(Goal.Hold, enemy.Pos);
            else if (group.Objective == Objective.Press) Intend(Goal.Advance, PlaceInFormation(group, group.Region, rank));
            else if (group.Cue.Row.Route == null) Intend(Goal.Guard, group.Region);
            else WalkPatrol(enemy, group.Cue.Row);
        }

        // CUE-7
        void WalkPatrol(Enemy enemy, Cue cue)
        {
            if (!enemy.PausedUntil.HasValue && Geometry.Level2(enemy.Pos, cue.Route[enemy.PatrolPoint]) <= AtAPoint * AtAPoint)
            {
                enemy.PausedUntil = state.Now + cue.Pause;
            }
            if (enemy.PausedUntil.HasValue)
            {
                if (!IsTime(enemy.PausedUntil.Value))
                {
                    Intend(Goal.Pause, enemy.Pos);
                    intent.Until = enemy.PausedUntil;
                    return;
                }
                enemy.PausedUntil = null;
                enemy.PatrolPoint = (enemy.PatrolPoint + 1) % cue.Route.Length;
                WakeSquads(); // it may be at the next point already
            }
            Intend(Goal.Patrol, cue.Route[enemy.PatrolPoint]);
        }

        /// <summary>When the present period of scattering ends, or null if this is not one (TAC-2).</summary>
        long? ScatterUntil()
        {
            long[] periods = Array.Empty<long>();
            foreach (var row in pack.Timetable)
            {
                if (row.FromStage <= state.Stage.Number) periods = row.Periods;
            }
            long end = state.Stage.StartedAt;
            for (int period = 0; period < periods.Length; period++)
            {
                end += periods[period];
                if (!IsTime(end)) return period % 2 == 0 ? end : (long?)null;
            }
            return null;
        }
    }
}
