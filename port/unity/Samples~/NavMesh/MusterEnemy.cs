using Muster.Rules;
using UnityEngine;
using UnityEngine.AI;

namespace Muster.Samples
{
    /// <summary>Put it on each enemy's prefab. The game's own scripts call <see cref="TryAttack"/> and <see cref="Die"/>.</summary>
    [RequireComponent(typeof(NavMeshAgent))]
    public sealed class MusterEnemy : MonoBehaviour
    {
        [Tooltip("The enemy's name in the pack.")] public string KindName;
        public float SightRange = 60, EyeHeight = 1.6f;

        MusterDirector director;
        NavMeshAgent agent;

        public long Id { get; private set; }

        /// <summary>The player whom it means to fight, if any.</summary>
        public long? Target { get; private set; }

        /// <summary>Call it as an attack starts, and strike only if it is true.</summary>
        public bool TryAttack() => Target.HasValue && director.Host.TryAttack(Id, Target.Value);

        /// <summary>Tells the director. The game then plays the death, and destroys the object.</summary>
        public void Die(long? byPlayer = null) => director.ReportDeath(this, byPlayer);

        internal void Begin(MusterDirector owner, Born born)
        {
            director = owner;
            Id = born.Id;
            agent = GetComponent<NavMeshAgent>();
            agent.speed = MusterUnits.Metres(born.Enemy.Body.SpeedPerSecond);
        }

        internal void Follow(Intent intent)
        {
            Target = intent.Player;
            if (agent.isOnNavMesh) agent.SetDestination(intent.Pos.ToVector());
        }

        internal void Look(View view, int obstacles)
        {
            view.Pos = transform.position.ToPosition();
            Vector3 eye = transform.position + Vector3.up * EyeHeight;
            foreach (MusterPlayer player in MusterPlayer.All)
            {
                Vector3 head = player.transform.position + Vector3.up * EyeHeight;
                if (Vector3.Distance(eye, head) > SightRange || Physics.Linecast(eye, head, obstacles, QueryTriggerInteraction.Ignore)) continue;
                view.Sees.Add(player.Id);
                view.ClearShot.Add(player.Id);
                view.Watched = true;
            }
        }

        void OnDestroy()
        {
            if (director != null) director.Forget(this);
        }
    }
}
