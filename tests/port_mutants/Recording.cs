using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Muster.Mutation
{
    /// <summary>One vector or generated run: requests that stand alone, and the types of event that are compared.</summary>
    sealed class Case
    {
        public string Name;
        public List<Json> Requests = new List<Json>();
        public HashSet<string> Events; // null for all

        /// <summary>A hash of all that <c>conform</c> compares in a reply.</summary>
        public long Digest(Json value, bool isSkip = false)
        {
            switch (value.Kind)
            {
                case JsonKind.Null: return 0;
                case JsonKind.Bool: return value.Bool ? 1 : 2;
                case JsonKind.Number: return Mix(3, value.Long);
                case JsonKind.String: return Mix(4, value.String.GetHashCode());
                case JsonKind.List: return value.Items.Where(IsCompared).Aggregate(5L, (hash, item) => Mix(hash, Digest(item)));
            }
            long sum = 6;
            foreach (var field in value)
            {
                if (field.Key == "type") isSkip = field.Value.String == "skipped";
                if (field.Value.IsNull || (isSkip && (field.Key == "enemy" || field.Key == "template"))) continue;
                sum += Mix(field.Key.GetHashCode(), Digest(field.Value));
            }
            return sum;
        }

        bool IsCompared(Json item) =>
            Events == null || item.Kind != JsonKind.Object || item["type"].IsNull || Events.Contains(item["type"].String);

        static long Mix(long hash, long value)
        {
            hash = (hash * 0x5851f42d4c957f2d + value) * 0x2545f4914f6cdd1d;
            return hash ^ (long)((ulong)hash >> 29);
        }
    }

    static class Recording
    {
        /// <summary>The cases of a file of <c>muster vectors</c>, or of the requests that a port was sent, in order.</summary>
        public static IEnumerable<Case> Read(string path) => path.EndsWith(".json") ? Vectors(path) : Runs(path);

        static IEnumerable<Case> Vectors(string path)
        {
            Json file = Json.Parse(File.ReadAllText(path));
            var events = new HashSet<string>(file["events"].Items.Select(type => type.String));
            return file["cases"].Items.Select(one => new Case
            {
                Name = one["name"].String,
                Requests = one["exchanges"].Items.Select(exchange => exchange["ask"]).ToList(),
                Events = events,
            });
        }

        static IEnumerable<Case> Runs(string path)
        {
            Json load = null;
            Case run = null;
            int number = 0;
            foreach (Json request in File.ReadLines(path).Select(Json.Parse))
            {
                string op = request["op"].String;
                if (op == "load") load = request;
                if (op == "start" && run != null) yield return run;
                if (op == "start") run = new Case { Name = $"generated run {++number}", Requests = { load } };
                if (op == "start" || op == "step") run.Requests.Add(request);
            }
            if (run != null) yield return run;
        }
    }
}
