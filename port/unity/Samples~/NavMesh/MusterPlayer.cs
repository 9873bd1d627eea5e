using System.Collections.Generic;
using UnityEngine;

namespace Muster.Samples
{
    /// <summary>Put it on each player. The party is all that are enabled, so keep a dead player's enabled, and clear <see cref="Alive"/>.</summary>
    public sealed class MusterPlayer : MonoBehaviour
    {
        public static readonly List<MusterPlayer> All = new List<MusterPlayer>();
        static long lastMadeUp;

        [Tooltip("Different for each player. With 0, one is made up, which suits only a game on one machine.")] public long Id;
        [Tooltip("Add 1 at each respawn.")] public long Life;
        [Tooltip("The same for players who are together.")] public long Area;
        public bool Alive = true;

        void OnEnable()
        {
            if (Id == 0) Id = --lastMadeUp;
            All.Add(this);
        }

        void OnDisable() => All.Remove(this);
    }
}
