using System.Collections.Generic;
using Muster.Rules;

// What a Host needs of the game. Positions are in millimetres.
namespace Muster.Hosting
{
    public interface IParty
    {
        /// <summary>Adds everyone who is connected, living or not, to a list that comes empty.</summary>
        void ListPlayers(List<PlayerState> players);
    }

    public interface IGround
    {
        /// <summary>
        /// Finds a place near a point, where an enemy of that kind can stand and from which it can reach the player at
        /// <c>target</c>. It need not think of the ring: the host checks the answer, and asks again with another point.
        /// </summary>
        bool FindFooting(Kind kind, Position near, Position target, out Position footing);
    }

    /// <summary>
    /// A ground that also implements this keeps each group together. Without it, a member may be born behind a wall from its
    /// leader, the group's first birth: near in a straight line, and a long walk away.
    /// </summary>
    public interface IRoutedGround : IGround
    {
        /// <summary>
        /// Whether an enemy of that kind can go from its footing to where its leader was born, by a route of at most <c>longest</c>.
        /// The leader may be smaller, or a flyer: a route to the nearest place that the leader can come to will do then.
        /// </summary>
        bool HasShortRoute(Kind kind, Position footing, Position leader, long longest);
    }

    public interface IEnemies
    {
        /// <summary>Makes the enemy appear. The game knows it by <c>born.Id</c> from now on.</summary>
        void Spawn(Born born);

        /// <summary>Takes the enemy away, with no death and no loot. It is not called for one that the game reports killed.</summary>
        void Despawn(long id);

        /// <summary>Sends the enemy on its way. The intent holds until its next.</summary>
        void Follow(Intent intent);

        /// <summary>Fills in where the enemy <c>view.Id</c> is, and whom it sees. The rest of the view comes empty.</summary>
        void Look(View view);
    }
}
