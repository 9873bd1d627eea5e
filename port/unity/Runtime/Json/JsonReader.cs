using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Muster
{
    sealed class JsonReader
    {
        // Reading recurses, and a stack overflow cannot be caught.
        const int Deepest = 64;

        readonly string text;
        int at;

        JsonReader(string text) { this.text = text; }

        public static Json Read(string text)
        {
            var reader = new JsonReader(text);
            reader.Take("\uFEFF");
            Json value = reader.ReadValue(0);
            reader.SkipSpace();
            if (reader.at < text.Length) throw reader.Expected("the end");
            return value;
        }

        Json ReadValue(int depth)
        {
            if (depth > Deepest) throw Expected($"no more than {Deepest} levels");
            if (Take("\"")) return ReadString();
            if (Take("{")) return ReadObject(depth);
            if (Take("[")) return ReadList(depth);
            if (Take("null")) return Json.Null;
            if (Take("true")) return true;
            if (Take("false")) return false;
            return ReadNumber();
        }

        Json ReadObject(int depth)
        {
            var value = new Json();
            if (Take("}")) return value;
            do
            {
                Require("\"");
                string name = ReadString();
                Require(":");
                value.Add(name, ReadValue(depth + 1));
            } while (Take(","));
            Require("}");
            return value;
        }

        Json ReadList(int depth)
        {
            var items = new List<Json>();
            if (Take("]")) return Json.List(items);
            do items.Add(ReadValue(depth + 1));
            while (Take(","));
            Require("]");
            return Json.List(items);
        }

        // Newtonsoft writes a float that holds 20 as 20.0.
        long ReadNumber()
        {
            int end = at;
            while (end < text.Length && "+-.0123456789eE".IndexOf(text[end]) >= 0) end++;
            const NumberStyles style = NumberStyles.AllowLeadingSign | NumberStyles.AllowDecimalPoint | NumberStyles.AllowExponent;
            if (!long.TryParse(text.Substring(at, end - at), style, CultureInfo.InvariantCulture, out long number))
            {
                throw Expected(end == at ? "a value" : "a whole number of 64 bits");
            }
            at = end;
            return number;
        }

        string ReadString()
        {
            var value = new StringBuilder();
            while (at < text.Length && text[at] != '"' && text[at] >= ' ')
            {
                char next = text[at++];
                value.Append(next == '\\' ? ReadEscape() : next);
            }
            if (at == text.Length || text[at] != '"') throw Expected("the end of the string");
            at++;
            return value.ToString();
        }

        char ReadEscape()
        {
            int simple = at < text.Length ? "\"\\/bfnrt".IndexOf(text[at]) : -1;
            if (simple >= 0)
            {
                at++;
                return "\"\\/\b\f\n\r\t"[simple];
            }
            if (at + 5 > text.Length || text[at] != 'u' ||
                !ushort.TryParse(text.Substring(at + 1, 4), NumberStyles.AllowHexSpecifier, null, out ushort code))
            {
                throw Expected("an escape");
            }
            at += 5;
            return (char)code;
        }

        void SkipSpace()
        {
            while (at < text.Length && (text[at] == ' ' || text[at] == '\n' || text[at] == '\r' || text[at] == '\t')) at++;
        }

        bool Take(string word)
        {
            SkipSpace();
            if (string.CompareOrdinal(text, at, word, 0, word.Length) != 0) return false;
            at += word.Length;
            return true;
        }

        void Require(string word)
        {
            if (!Take(word)) throw Expected($"`{word}`");
        }

        FormatException Expected(string what) => new FormatException($"bad JSON: expected {what} at character {at + 1}");
    }
}
