using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;

namespace Muster
{
    public enum JsonKind { Null, Bool, Number, String, List, Object }

    /// <summary>
    /// A JSON value whose numbers are all whole, as Muster's are. Unity's JsonUtility has no null and no list of
    /// lists, and a package should not choose the game's JSON library.
    /// </summary>
    /// <example><c>new Json { { "type", "died" }, { "id", 7 } }</c>, or <c>Json.List(1, 2, 3)</c></example>
    public sealed class Json : IEnumerable<KeyValuePair<string, Json>>
    {
        public static readonly Json Null = new Json(JsonKind.Null);

        readonly long number;
        readonly string text;
        readonly List<Json> items;
        readonly List<KeyValuePair<string, Json>> fields;

        /// <summary>An object with no fields yet.</summary>
        public Json() : this(JsonKind.Object) { fields = new List<KeyValuePair<string, Json>>(); }

        Json(JsonKind kind, long number = 0, string text = null, List<Json> items = null)
        {
            Kind = kind;
            this.number = number;
            this.text = text;
            this.items = items;
        }

        /// <exception cref="FormatException">It is not JSON, or holds a number that is not whole.</exception>
        public static Json Parse(string json) => JsonReader.Read(json);

        public static Json List(params Json[] items) => List((IEnumerable<Json>)items);

        public static Json List(IEnumerable<Json> items)
        {
            var copy = new List<Json>();
            foreach (Json item in items) copy.Add(item ?? Null);
            return new Json(JsonKind.List, items: copy);
        }

        public static implicit operator Json(long value) => new Json(JsonKind.Number, value);
        public static implicit operator Json(long? value) => value.HasValue ? (Json)value.Value : Null;
        public static implicit operator Json(bool value) => new Json(JsonKind.Bool, value ? 1 : 0);
        public static implicit operator Json(string value) => value == null ? Null : new Json(JsonKind.String, 0, value);

        public JsonKind Kind { get; }
        public bool IsNull => Kind == JsonKind.Null;

        // Each throws a FormatException if the value is of another kind.
        public long Long => As(JsonKind.Number).number;
        public int Int => checked((int)Long);
        public bool Bool => As(JsonKind.Bool).number != 0;
        public string String => As(JsonKind.String).text;
        public IReadOnlyList<Json> Items => As(JsonKind.List).items;
        public Json this[int index] => Items[index];

        /// <summary>A string of digits, which is how a number that may pass 2^53 is written.</summary>
        public ulong Digits => ulong.Parse(String, NumberStyles.None, CultureInfo.InvariantCulture);

        /// <summary>The field, or <see cref="Null"/> if it is left out.</summary>
        public Json this[string name]
        {
            get
            {
                foreach (var field in As(JsonKind.Object).fields)
                {
                    if (field.Key == name) return field.Value;
                }
                return Null;
            }
        }

        /// <summary>Adds a field that the object does not have yet.</summary>
        public void Add(string name, Json value)
        {
            As(JsonKind.Object).fields.Add(new KeyValuePair<string, Json>(name, value ?? Null));
        }

        /// <summary>An object's fields, in the order in which they were added.</summary>
        public IEnumerator<KeyValuePair<string, Json>> GetEnumerator() => As(JsonKind.Object).fields.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>The value as one line of ASCII.</summary>
        public override string ToString() => JsonWriter.Write(this);

        Json As(JsonKind kind)
        {
            if (Kind == kind) return this;
            string shown = ToString();
            if (shown.Length > 80) shown = shown.Substring(0, 80) + "...";
            throw new FormatException($"expected a JSON {kind.ToString().ToLowerInvariant()}, and found {shown}");
        }
    }
}
