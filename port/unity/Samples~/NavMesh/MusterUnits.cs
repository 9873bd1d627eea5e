using System;
using Muster.Rules;
using UnityEngine;

namespace Muster.Samples
{
    /// <summary>Unity has metres and the director millimetres. The axes are the same.</summary>
    public static class MusterUnits
    {
        public static Position ToPosition(this Vector3 metres) => new Position(Millimetres(metres.x), Millimetres(metres.y), Millimetres(metres.z));

        public static Vector3 ToVector(this Position pos) => new Vector3(Metres(pos.X), Metres(pos.Y), Metres(pos.Z));

        public static float Metres(long millimetres) => (float)(millimetres / 1000.0);

        static long Millimetres(float metres) => (long)Math.Round(metres * 1000.0);
    }
}
