using System;
using System.Collections.Generic;
using Fields = System.Collections.Generic.Dictionary<string, object>;

namespace Rulesd
{
    /// <summary>Holds JSON against the shapes of the save format.</summary>
    internal static class Shapes
    {
        public const int MostCount = 1000000000;
        static readonly Fields Named = Json.Parse(Tables.Text).ObjectAt("shapes");

        /// <summary>Says where a value first departs from a shape, as a JSON pointer and what should be there. It gives "" if the value fits.</summary>
        public static string Misfit(object value, object shape)
        {
            if (shape is string name)
            {
                if (Named.TryGetValue(name, out var named)) return Misfit(value, named);
                return IsKind(value, name) ? "" : " should be " + name;
            }
            if (shape is List<object> ofItems)
            {
                if (!(value is List<object> items)) return " should be a list";
                for (var index = 0; index < items.Count; index++)
                {
                    var fault = Misfit(items[index], ofItems[0]);
                    if (fault != "") return "/" + index + fault;
                }
                return "";
            }
            if (!(value is Fields)) return " should be an object";
            foreach (var inner in (Fields)shape)
            {
                var field = inner.Key.TrimEnd('?');
                var fault = field != inner.Key && IsLeftOut(value, field) ? "" : Misfit(value.At(field), inner.Value);
                if (fault != "") return "/" + field + fault;
            }
            return "";
        }

        // Godot writes {} for no snapshot.
        public static bool IsLeftOut(object value, string field) => value.At(field) == null || (field == "state" && value.ObjectAt(field)?.Count == 0);

        static bool IsKind(object value, string kind)
        {
            var number = value as double? ?? double.NaN;
            switch (kind)
            {
                case "text": return value is string;
                case "a name": return value is string text && Flags.Trim(text) != "";
                case "a number": return Math.Abs(number) <= double.MaxValue;
                case "a whole number": return number == Math.Floor(number) && Math.Abs(number) <= int.MaxValue;
                case "a count": return number == Math.Floor(number) && number >= 0 && number <= MostCount;
                case "a time": return number >= 0 && number <= Clock.MostSeconds;
                case "a time or turns": return IsKind(value, "a time") || "turns".Equals(value);
                case "true or false": return value is bool;
                default: return value is Fields;
            }
        }
    }
}
