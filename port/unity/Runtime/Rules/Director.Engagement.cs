using System;
using System.Collections.Generic;

namespace Muster.Rules
{
    // What one enemy does about a player whom it knows of.
    public sealed partial class Director
    {
        const long LaneTime = 4000;

        readonly long[] lanesTaken = new long[Geometry.Bearings];

        // ENG-1, TAC-3
        void Engage(Enemy enemy, Knowledge target)
        {
            Role role = enemy.Role;
            Position place = target.Latest.Pos;
            bool inSight = InSight(target);
            intent.Player = target.Id;
            if (!inSight) intent.Until = target.PursuitUntil;

            if (role.Target == Targeting.Ambusher) Intend(Goal.Ambush, AheadOf(target, enemy));
            else if (role.Target == Targeting.Flanker) Intend(Goal.Flank, FarSideOf(AheadOf(target, enemy), enemy));
            else if (role.Target == Targeting.Shy && Geometry.Within(enemy.Pos, place, role.Shy))
            {
                Intend(Goal.Withdraw, role.Corner ?? Geometry.Along(enemy.Pos, place, enemy.Pos, role.Shy));
            }
            else if (role.Stance == Stance.Close) Intend(inSight ? Goal.Close : Goal.Pursue, place);
            else if (inSight) KeepRange(enemy, target);
            else Intend(Goal.Pursue, Geometry.Along(place, place, enemy.Pos, role.Range.Min));
        }

        // TAC-3
        static Position AheadOf(Knowledge target, Enemy enemy) =>
            Geometry.Along(target.Latest.Pos, target.HasEarlier ? target.Earlier : enemy.Pos, target.Latest.Pos, enemy.Role.Lead);

        static Position FarSideOf(Position pivot, Enemy enemy)
        {
            Position chaser = enemy.Pos;
            foreach (Enemy member in enemy.Group.Squad)
            {
                if (member.Role.Stance != Stance.Close || member.Role.Target != Targeting.Direct) continue;
                chaser = member.Pos;
                break;
            }
            return Geometry.Clamp(2 * pivot.X - chaser.X, pivot.Y, 2 * pivot.Z - chaser.Z);
        }

        // ENG-2
        void KeepRange(Enemy enemy, Knowledge target)
        {
            Position place = target.Latest.Pos;
            int present = Geometry.BearingOf(place, enemy.Pos);
            if (!enemy.HasLane || IsTime(enemy.LaneUntil))
            {
                enemy.LaneBearing = ChooseLane(enemy, present, target.ClearShot);
                enemy.LaneUntil = state.Now + LaneTime;
                enemy.HasLane = true;
                WakeSquadsAt(enemy.LaneUntil);
            }
            Interval band = enemy.Role.Range;
            bool inBand = new Interval(band.Min * band.Min, band.Max * band.Max).Contains(Geometry.Dist2(enemy.Pos, place));
            if (inBand && target.ClearShot && present == enemy.LaneBearing) Intend(Goal.Hold, enemy.Pos);
            else Intend(Goal.TakeLane, Geometry.OnBearing(place, enemy.LaneBearing, (band.Min + band.Max) / 2));
        }

        // ENG-3
        int ChooseLane(Enemy enemy, int present, bool clearShot)
        {
            Array.Clear(lanesTaken, 0, lanesTaken.Length);
            CountLanes(enemy.Group.Squad, enemy);
            CountLanes(enemy.Group.Guests, enemy);
            foreach (Tie tie in enemy.Ties) CountLanes(state.FindGroup(tie.Group).Squad, enemy);
            if (!clearShot && enemy.HasLane && enemy.LaneBearing == present) lanesTaken[present]++;

            int best = present;
            for (int turn = 1; turn <= Geometry.Bearings / 2; turn++)
            {
                int one = (present + turn) % Geometry.Bearings, other = (present + Geometry.Bearings - turn) % Geometry.Bearings;
                if (lanesTaken[one] < lanesTaken[best]) best = one;
                if (lanesTaken[other] < lanesTaken[best]) best = other;
            }
            return best;
        }

        void CountLanes(List<Enemy> others, Enemy chooser)
        {
            foreach (Enemy other in others)
            {
                if (other != chooser && other.HasLane && state.Now <= other.LaneUntil) lanesTaken[other.LaneBearing]++;
            }
        }
    }
}
