using System.IO;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Muster.Samples
{
    /// <summary>Imports what <c>muster compile</c> printed, so that a bad file shows in the editor and not in the game.</summary>
    [ScriptedImporter(1, "musterpack")]
    public sealed class MusterPackImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            var asset = ScriptableObject.CreateInstance<MusterPack>();
            asset.Compiled = File.ReadAllText(context.assetPath);
            context.AddObjectToAsset("pack", asset);
            context.SetMainObject(asset);
            try
            {
                asset.Load();
            }
            catch (MusterException refusal)
            {
                context.LogImportError($"{context.assetPath}: {refusal.Message}");
            }
        }
    }
}
