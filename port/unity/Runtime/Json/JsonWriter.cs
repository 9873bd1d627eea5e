using System.Globalization;
using System.Text;

namespace Muster
{
    static class JsonWriter
    {
        public static string Write(Json value)
        {
            var text = new StringBuilder();
            Append(text, value);
            return text.ToString();
        }

        static void Append(StringBuilder text, Json value)
        {
            switch (value.Kind)
            {
                case JsonKind.Null: text.Append("null"); break;
                case JsonKind.Bool: text.Append(value.Bool ? "true" : "false"); break;
                // Some cultures have a minus sign of their own.
                case JsonKind.Number: text.Append(value.Long.ToString(CultureInfo.InvariantCulture)); break;
                case JsonKind.String: AppendString(text, value.String); break;
                case JsonKind.List: AppendList(text, value); break;
                case JsonKind.Object: AppendObject(text, value); break;
            }
        }

        static void AppendList(StringBuilder text, Json list)
        {
            text.Append('[');
            for (int index = 0; index < list.Items.Count; index++)
            {
                if (index > 0) text.Append(',');
                Append(text, list[index]);
            }
            text.Append(']');
        }

        static void AppendObject(StringBuilder text, Json value)
        {
            text.Append('{');
            string comma = "";
            foreach (var field in value)
            {
                AppendString(text.Append(comma), field.Key);
                Append(text.Append(':'), field.Value);
                comma = ",";
            }
            text.Append('}');
        }

        // Only ASCII, so that no console's code page can change a line.
        static void AppendString(StringBuilder text, string value)
        {
            text.Append('"');
            foreach (char next in value)
            {
                if (next == '"' || next == '\\') text.Append('\\').Append(next);
                else if (next < ' ' || next > '~') text.Append("\\u").Append(((int)next).ToString("x4"));
                else text.Append(next);
            }
            text.Append('"');
        }
    }
}
