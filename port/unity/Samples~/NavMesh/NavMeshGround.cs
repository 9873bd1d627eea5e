using Muster.Hosting;
using Muster.Rules;
using UnityEngine;
using UnityEngine.AI;

namespace Muster.Samples
{
    /// <summary>Places enemies on the NavMesh, where their body fits, a whole path leads to the player, and a short one to their leader.</summary>
    public sealed class NavMeshGround : IRoutedGround
    {
        const float Reach = 4; // metres from a point to the NavMesh

        readonly NavMeshPath path = new NavMeshPath();
        readonly int obstacles;

        /// <param name="obstacles">The layers that a body may not overlap.</param>
        public NavMeshGround(int obstacles) { this.obstacles = obstacles; }

        public bool FindFooting(Kind kind, Position near, Position target, out Position footing)
        {
            footing = near;
            if (!NavMesh.SamplePosition(near.ToVector(), out NavMeshHit start, Reach, NavMesh.AllAreas)) return false;
            footing = start.position.ToPosition();
            return Fits(kind.Body, start.position) && FindPath(start.position, target);
        }

        public bool HasShortRoute(Kind kind, Position footing, Position leader, long longest)
        {
            if (!FindPath(footing.ToVector(), leader)) return false;
            Vector3[] corners = path.corners;
            float length = 0;
            for (int i = 1; i < corners.Length; i++) length += Vector3.Distance(corners[i - 1], corners[i]);
            return length <= MusterUnits.Metres(longest);
        }

        bool FindPath(Vector3 from, Position to) =>
            NavMesh.SamplePosition(to.ToVector(), out NavMeshHit end, Reach, NavMesh.AllAreas) &&
            NavMesh.CalculatePath(from, end.position, NavMesh.AllAreas, path) && path.status == NavMeshPathStatus.PathComplete;

        // The capsule starts at the height that the body can climb, so that the floor does not count.
        bool Fits(Body body, Vector3 feet)
        {
            float radius = MusterUnits.Metres(body.Radius), low = MusterUnits.Metres(body.Climb) + radius;
            float high = Mathf.Max(MusterUnits.Metres(body.Height) - radius, low);
            return !Physics.CheckCapsule(feet + Vector3.up * low, feet + Vector3.up * high, radius, obstacles, QueryTriggerInteraction.Ignore);
        }
    }
}
