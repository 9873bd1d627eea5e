using Muster.Rules;
using UnityEngine;

namespace Muster.Samples
{
    /// <summary>A compiled pack as an asset. The importer makes one of each <c>.musterpack</c> file.</summary>
    public sealed class MusterPack : ScriptableObject
    {
        [HideInInspector] public string Compiled;

        public Pack Load() => Pack.Load(Compiled);
    }
}
