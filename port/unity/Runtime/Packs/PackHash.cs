using System.Linq;
using System.Text;

namespace Muster.Rules
{
    /// <summary>
    /// A pack's hash is taken of the text that <c>muster compile</c> prints. A build may change an asset's line endings or
    /// layout, so this writes that text again from the values.
    /// </summary>
    static class PackHash
    {
        // These objects have a field to a line, as the pack itself has. Any other is on one line, with all that it holds.
        static readonly string[] Spread = { "", "population", "profiles", "scale", "tactics" };

        public static string Of(Json pack)
        {
            var text = new StringBuilder();
            Write(text, "", pack, "\n");
            byte[] bytes = Encoding.UTF8.GetBytes(text.Append('\n').ToString());
            return Fnv1a(bytes, bytes.Length).ToString("x16");
        }

        public static ulong Fnv1a(byte[] bytes, int count)
        {
            ulong hash = 0xCBF29CE484222325;
            for (int index = 0; index < count; index++) hash = unchecked((hash ^ bytes[index]) * 0x100000001B3);
            return hash;
        }

        // `margin` begins a line at this depth, and is null inside a value that is on one line.
        static void Write(StringBuilder text, string key, Json value, string margin)
        {
            bool isList = value.Kind == JsonKind.List;
            if (value.Kind == JsonKind.String) WriteText(text, key == "pack_hash" ? "" : value.String);
            else if (!isList && value.Kind != JsonKind.Object) text.Append(value);
            else WriteParts(text, key, value, isList, margin);
        }

        static void WriteParts(StringBuilder text, string key, Json value, bool isList, string margin)
        {
            bool spreads = isList ? value.Items.Any(item => item.Kind == JsonKind.Object) : Spread.Contains(key);
            string inner = spreads && margin != null ? margin + "  " : null;
            var parts = isList ? value.Items.Select(item => (key, item)) : value.Select(field => (field.Key, field.Value));
            text.Append(isList ? '[' : '{');
            string comma = "";
            foreach ((string Key, Json Value) part in parts)
            {
                text.Append(comma).Append(inner);
                if (!isList) text.Append('"').Append(part.Key).Append("\": ");
                Write(text, part.Key, part.Value, inner);
                comma = inner == null ? ", " : ",";
            }
            text.Append(inner == null ? null : margin).Append(isList ? ']' : '}');
        }

        static void WriteText(StringBuilder text, string value)
        {
            text.Append('"');
            foreach (char next in value)
            {
                if (next == '"' || next == '\\') text.Append('\\');
                if (next < ' ') text.Append("\\u").Append(((int)next).ToString("x4"));
                else text.Append(next);
            }
            text.Append('"');
        }
    }
}
