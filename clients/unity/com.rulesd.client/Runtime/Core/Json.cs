using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Rulesd
{
    /// <summary>
    /// JSON as a tree of dictionaries, lists, strings, doubles, booleans and nulls.
    /// Unity's own JsonUtility cannot leave a field out, and is part of the engine.
    /// </summary>
    internal sealed class Json
    {
        const int DeepestNesting = 64;
        const string Escaped = "\"\\/\b\f\n\r\t";
        const string Escapes = "\"\\/bfnrt";

        readonly string text;
        int at;

        Json(string text)
        {
            this.text = text;
        }

        public static object Parse(string text)
        {
            var parser = new Json(text);
            var value = parser.ReadValue(0);
            parser.SkipSpace();
            return parser.at == text.Length ? value : throw parser.Expected("the end");
        }

        public static string Write(object value) => Write(new StringBuilder(), value).ToString();

        static StringBuilder Write(StringBuilder json, object value)
        {
            var separator = "";
            if (value is Dictionary<string, object> fields)
            {
                json.Append('{');
                foreach (var field in fields)
                {
                    Write(WriteString(json.Append(separator), field.Key).Append(':'), field.Value);
                    separator = ",";
                }
                return json.Append('}');
            }
            if (value is List<object> items)
            {
                json.Append('[');
                foreach (var item in items)
                {
                    Write(json.Append(separator), item);
                    separator = ",";
                }
                return json.Append(']');
            }
            if (value is double number)
            {
                // Most numbers are whole, and an integer is far quicker to format.
                if (number == Math.Floor(number) && Math.Abs(number) < 1e15) return json.Append(((long)number).ToString(CultureInfo.InvariantCulture));
                // The player's culture may write a decimal comma. NaN goes as text, to be refused by name.
                var digits = number.ToString("R", CultureInfo.InvariantCulture);
                return double.IsNaN(number) || double.IsInfinity(number) ? WriteString(json, digits) : json.Append(digits);
            }
            if (value is bool flag)
            {
                return json.Append(flag ? "true" : "false");
            }
            return value == null ? json.Append("null") : WriteString(json, (string)value);
        }

        static StringBuilder WriteString(StringBuilder json, string value)
        {
            json.Append('"');
            var written = 0;
            for (var place = 0; place < value.Length; place++)
            {
                var letter = value[place];
                if (letter >= ' ' && letter != '"' && letter != '\\') continue;
                json.Append(value, written, place - written).Append("\\u").Append(((int)letter).ToString("x4"));
                written = place + 1;
            }
            return json.Append(value, written, value.Length - written).Append('"');
        }

        object ReadValue(int depth)
        {
            if (depth > DeepestNesting) throw Expected("less nesting");
            if (Take("{")) return ReadObject(depth);
            if (Take("[")) return ReadList(depth);
            if (Take("\"")) return ReadString();
            if (Take("true")) return true;
            if (Take("false")) return false;
            if (Take("null")) return null;
            return ReadNumber();
        }

        Dictionary<string, object> ReadObject(int depth)
        {
            var fields = new Dictionary<string, object>();
            while (!Take("}"))
            {
                if (fields.Count > 0) Require(",");
                Require("\"");
                var name = ReadString();
                Require(":");
                if (fields.ContainsKey(name)) throw Expected($"only one \"{name}\"");
                fields[name] = ReadValue(depth + 1);
            }
            return fields;
        }

        List<object> ReadList(int depth)
        {
            var items = new List<object>();
            while (!Take("]"))
            {
                if (items.Count > 0) Require(",");
                items.Add(ReadValue(depth + 1));
            }
            return items;
        }

        string ReadString()
        {
            var start = at;
            while (at < text.Length && text[at] != '"' && text[at] != '\\') at++;
            var unescaped = text.Substring(start, at - start);
            if (Take("\"")) return unescaped;
            var value = new StringBuilder(unescaped);
            for (var letter = Next(); letter != '"'; letter = Next())
            {
                value.Append(letter == '\\' ? ReadEscape() : letter);
            }
            return value.ToString();
        }

        char ReadEscape()
        {
            var letter = Next();
            if (letter == 'u')
            {
                var hex = new string(new[] { Next(), Next(), Next(), Next() });
                return (char)int.Parse(hex, NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture);
            }
            var index = Escapes.IndexOf(letter);
            return index >= 0 ? Escaped[index] : throw Expected("an escape");
        }

        double ReadNumber()
        {
            var start = at;
            while (at < text.Length && "+-.0123456789eE".IndexOf(text[at]) >= 0) at++;
            var isNumber = double.TryParse(text.Substring(start, at - start), NumberStyles.Float, CultureInfo.InvariantCulture, out var number);
            return isNumber ? number : throw Expected("a value");
        }

        char Next() => at < text.Length ? text[at++] : throw Expected("the end of a string");

        void Require(string token)
        {
            if (!Take(token)) throw Expected(token);
        }

        bool Take(string token)
        {
            SkipSpace();
            var matches = at < text.Length && text[at] == token[0] && (token.Length == 1 || string.CompareOrdinal(text, at, token, 0, token.Length) == 0);
            if (matches) at += token.Length;
            return matches;
        }

        void SkipSpace()
        {
            while (at < text.Length && char.IsWhiteSpace(text[at])) at++;
        }

        FormatException Expected(string what) => new FormatException($"expected {what} at character {at} of the JSON");
    }
}
