using System;

namespace Muster.Rules
{
    public sealed partial class Director
    {
        // MET-1
        void SetMeter(Meter meter, long value)
        {
            value = Numbers.Clamp(value, meter.Bounds.Min, meter.Bounds.Max);
            if (value == state.Meters[meter.Index]) return;
            state.Meters[meter.Index] = value;
            events.Add(new MeterChanged { Meter = meter.Name, Value = value });
        }

        void AddToMeter(Meter meter, long change) => SetMeter(meter, state.Meters[meter.Index] + change);

        // MET-2
        IgnoreReason? ChangeMeter(string name, long? set, long? add)
        {
            Meter meter = Row.Find(pack.Meters, name);
            if (meter == null) return IgnoreReason.UnknownMeter;
            if (!meter.Host) return IgnoreReason.NotHostMeter;
            SetMeter(meter, Bounded(set ?? state.Meters[meter.Index]) + Bounded(add ?? 0));
            return null;
        }

        static long Bounded(long value) => Numbers.Clamp(value, -Numbers.Billion, Numbers.Billion);

        // MET-3
        void DriftMeters(long before)
        {
            foreach (Meter meter in pack.Meters)
            {
                AddToMeter(meter, Math.Min(state.Now / meter.DriftEvery - before / meter.DriftEvery, Numbers.Billion) * meter.DriftBy);
            }
        }

        // MET-5
        void ScoreKill(Enemy enemy, Position place, ref DirectorInput killed)
        {
            PartyMember killer = (killed.PlayerId.HasValue ? state.FindPlayer(killed.PlayerId.Value) : null) ?? NearestLivingPlayer(place);
            if (killer == null) return;
            Position to = killer.Pos, facing = killed.Facing.GetValueOrDefault();
            long distance = Numbers.SquareRoot(Geometry.Dist2(place, to));
            bool inSight = killed.InSight ?? InSight(Numbered.Find(enemy.Knows, killer.Id));
            bool facesAway = facing.X * (to.X - place.X) + facing.Y * (to.Y - place.Y) + facing.Z * (to.Z - place.Z) < 0;

            foreach (Meter meter in pack.Meters)
            {
                long points = Faded(Math.Abs(meter.KillPoints), meter.Fade, distance);
                if (!inSight) points = Numbers.Scale(points, meter.Hidden);
                if (facesAway) points = Numbers.Scale(points, meter.FacingAway);
                AddToMeter(meter, Math.Sign(meter.KillPoints) * points);
            }
        }

        static long Faded(long points, Interval? fade, long distance)
        {
            if (!fade.HasValue || distance <= fade.Value.Min) return points;
            return distance < fade.Value.Max ? points * (fade.Value.Max - distance) / (fade.Value.Max - fade.Value.Min) : 0;
        }

        PartyMember NearestLivingPlayer(Position pos)
        {
            PartyMember best = null;
            foreach (PartyMember player in state.Party)
            {
                if (player.Alive && (best == null || Geometry.Dist2(player.Pos, pos) < Geometry.Dist2(best.Pos, pos))) best = player;
            }
            return best;
        }

        // MET-6
        long StepOf(Steps table)
        {
            int row = 0;
            while (row + 1 < table.Rows.Length && table.Rows[row + 1].From <= state.Meters[table.Meter]) row++;
            return table.Rows[row].Value;
        }
    }
}
