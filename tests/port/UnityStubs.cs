using System;

// The signatures of Unity's that the NavMesh sample uses, so that a change to the package cannot leave the sample behind.
// They do nothing, and show nothing about how it behaves in Unity. Input and Event are here to show that no name clashes.
namespace UnityEngine
{
    public class Input { }
    public class Event { }
    public struct Quaternion { public static Quaternion identity => default(Quaternion); }
    public struct LayerMask { public static implicit operator int(LayerMask mask) => 0; }
    public enum QueryTriggerInteraction { Ignore }
    public class HideInInspector : Attribute { }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public class RequireComponent : Attribute { public RequireComponent(Type required) { } }
    public static class Time { public static float deltaTime => 0; }
    public static class Mathf { public static float Max(float a, float b) => a; }
    public class GameObject : Object { }
    public class Transform : Component { public Vector3 position; }
    public class MonoBehaviour : Component { }
    public class ScriptableObject : Object { public static T CreateInstance<T>() where T : ScriptableObject => null; }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) : this() { }
        public static Vector3 up => default(Vector3);
        public static float Distance(Vector3 a, Vector3 b) => 0;
        public static Vector3 operator +(Vector3 a, Vector3 b) => a;
        public static Vector3 operator *(Vector3 a, float d) => a;
    }

    public class Object
    {
        public static void Destroy(Object obj) { }
        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation) where T : Object => original;
    }

    public class Component : Object
    {
        public Transform transform;
        public GameObject gameObject;
        public T GetComponent<T>() => default(T);
    }

    public static class Physics
    {
        public static bool Linecast(Vector3 start, Vector3 end, int layerMask, QueryTriggerInteraction triggers) => false;
        public static bool CheckCapsule(Vector3 start, Vector3 end, float radius, int layerMask, QueryTriggerInteraction triggers) => false;
    }
}

namespace UnityEngine.AI
{
    public enum NavMeshPathStatus { PathComplete }
    public class NavMeshPath { public NavMeshPathStatus status; public Vector3[] corners => null; }
    public struct NavMeshHit { public Vector3 position; }

    public class NavMeshAgent : Component
    {
        public float speed;
        public bool isOnNavMesh;
        public bool SetDestination(Vector3 target) => false;
    }

    public static class NavMesh
    {
        public const int AllAreas = -1;
        public static bool CalculatePath(Vector3 source, Vector3 target, int areaMask, NavMeshPath path) => false;
        public static bool SamplePosition(Vector3 source, out NavMeshHit hit, float maxDistance, int areaMask) => throw new NotSupportedException();
    }
}

namespace UnityEditor.AssetImporters
{
    public class ScriptedImporterAttribute : Attribute { public ScriptedImporterAttribute(int version, string ext) { } }
    public abstract class ScriptedImporter { public abstract void OnImportAsset(AssetImportContext ctx); }

    public class AssetImportContext
    {
        public string assetPath;
        public void AddObjectToAsset(string identifier, UnityEngine.Object obj) { }
        public void SetMainObject(UnityEngine.Object obj) { }
        public void LogImportError(string msg) { }
    }
}
