using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Muster
{
    /// <summary>One case of a file that <c>muster vectors</c> wrote. It needs no test framework and no muster.</summary>
    public sealed class VectorCase
    {
        readonly Json body;
        readonly HashSet<string> comparedEvents;

        VectorCase(Json file, Json body)
        {
            this.body = body;
            Suite = file["suite"].String;
            comparedEvents = new HashSet<string>(file["events"].Items.Select(type => type.String));
        }

        public string Suite { get; }
        public string Name => body["name"].String;

        public static List<VectorCase> Load(string path) => Parse(File.ReadAllText(path));

        public static List<VectorCase> Parse(string json)
        {
            Json file = Json.Parse(json);
            if (file["vectors"].ToString() != "1") throw new FormatException("this is not a file of vectors, format 1");
            return file["cases"].Items.Select(body => new VectorCase(file, body)).ToList();
        }

        /// <summary>The first place where the port differs, or null if it passes.</summary>
        public string FirstDifference(IPort port)
        {
            IReadOnlyList<Json> exchanges = body["exchanges"].Items;
            for (int index = 0; index < exchanges.Count; index++)
            {
                Json ask = exchanges[index]["ask"];
                Json reply = Adapter.Answer(port, ask);
                string difference = reply["error"].IsNull
                    ? Difference("", exchanges[index]["expect"], WithoutLaterEvents(reply))
                    : "the port threw " + reply["error"].String;
                if (difference == null) continue;
                Json asked = ask["op"].String == "load" ? ask["op"] : ask;
                return $"{this}, request {index + 1}: {difference}\n  request: {asked}\n  rules: {body["cites"]}";
            }
            return null;
        }

        public override string ToString() => $"{Suite}: {Name}";

        Json WithoutLaterEvents(Json reply)
        {
            if (reply["out"].IsNull) return reply;
            StepResult result = StepResult.From(reply);
            result.Events.RemoveAll(each => each["type"].Kind == JsonKind.String && !comparedEvents.Contains(each["type"].String));
            return result.AddTo(new Json());
        }

        // The reference names a skipped choice, and a port need not.
        static bool IsForReaders(Json owner, string field) => (field == "enemy" || field == "template") && owner["type"].ToString() == "\"skipped\"";

        static string Difference(string path, Json expected, Json given)
        {
            IEnumerable<string> inside;
            if (expected.Kind == JsonKind.Object && given.Kind == JsonKind.Object)
            {
                string prefix = path == "" ? "" : path + ".";
                inside = expected.Where(field => !IsForReaders(expected, field.Key))
                    .Select(field => Difference(prefix + field.Key, field.Value, given[field.Key]));
            }
            else if (expected.Kind == JsonKind.List && given.Kind == JsonKind.List && expected.Items.Count == given.Items.Count)
            {
                inside = expected.Items.Select((item, index) => Difference($"{path}[{index}]", item, given[index]));
            }
            else
            {
                return expected.ToString() == given.ToString() ? null : $"`{path}` should be {expected}, and the port gives {given}";
            }
            return inside.FirstOrDefault(difference => difference != null);
        }
    }
}
