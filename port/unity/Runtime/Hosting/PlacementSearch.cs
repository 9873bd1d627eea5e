using System;
using System.Collections.Generic;
using Muster.Rules;

namespace Muster.Hosting
{
    /// <summary>Looks for a position that both the ground and the director will take.</summary>
    static class PlacementSearch
    {
        // A stream of the run's seed that no rule uses (RND-4, ADD-7).
        const long Purpose = 8;

        /// <summary>The points depend only on the seed and the request, so a loaded game tries the same ones.</summary>
        public static Position? Find(Director director, PlacementRequested request, IGround ground, int tries)
        {
            Pcg32 random = Pcg32.Stream(director.Seed, request.Request, Purpose);
            for (; tries > 0; tries--)
            {
                PartyMember target = DrawTarget(ref random, director.State.Party, request.Area);
                if (target == null) break;
                Position near = request.Anchor != null ? DrawPoint(ref random, request.Anchor.Pos, new Interval(0, request.Anchor.Radius))
                    : request.Near.HasValue ? DrawPoint(ref random, request.Near.Value, new Interval(0, director.Pack.Footprint))
                    : DrawPoint(ref random, target.Pos, director.Pack.Ring);
                if (ground.FindFooting(request.Enemy, near, target.Pos, out Position footing) && director.WouldPlace(footing) &&
                    JoinsLeader(director, request.Enemy, footing, ground as IRoutedGround)) return footing;
            }
            return null;
        }

        // A short route is at most twice the footprint, or twice the straight distance, which only an anchor lets be greater.
        static bool JoinsLeader(Director director, Kind kind, Position footing, IRoutedGround ground)
        {
            Position? origin = director.State.Queue[0].Group.Origin; // a request at an anchor does not give it
            if (ground == null || !origin.HasValue) return true;
            long apart = (long)Math.Sqrt(Geometry.Dist2(footing, origin.Value));
            return ground.HasShortRoute(kind, footing, origin.Value, 2 * Math.Max(director.Pack.Footprint, apart));
        }

        // Each living player in the area is as likely as any other.
        static PartyMember DrawTarget(ref Pcg32 random, List<PartyMember> party, long area)
        {
            PartyMember drawn = null;
            long seen = 0;
            foreach (PartyMember player in party)
            {
                if (player.Alive && player.Area == area && random.DrawIn(0, seen++) == 0) drawn = player;
            }
            return drawn;
        }

        // Evenly over a level ring.
        static Position DrawPoint(ref Pcg32 random, Position centre, Interval radius)
        {
            double distance = Math.Sqrt(random.DrawIn(radius.Min * radius.Min, radius.Max * radius.Max));
            double angle = 2 * Math.PI * random.Next32() / uint.MaxValue;
            return new Position(centre.X + (long)(distance * Math.Cos(angle)), centre.Y, centre.Z + (long)(distance * Math.Sin(angle)));
        }
    }
}
