using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Rulesd
{
    internal static class Flags
    {
        static readonly char[] Spaces;
        static readonly Dictionary<int, int> LowerCase = new Dictionary<int, int>();

        static Flags()
        {
            var tables = Json.Parse(Tables.Text);
            Spaces = tables.ListAt<double>("spaces").Select(code => (char)code).ToArray();
            foreach (var run in tables.ListAt<List<object>>("lower_case").Select(row => row.ConvertAll(cell => (int)(double)cell)))
            {
                for (var code = run[0]; code <= run[1]; code += run[2]) LowerCase[code] = code + run[3];
            }
        }

        public static string Trim(string name) => name.Trim(Spaces);

        /// <summary>Gives the form in which two flags are the same to the server: trimmed, and in its lower case.</summary>
        public static string Fold(string flag)
        {
            var trimmed = Trim(flag);
            var folded = new StringBuilder(trimmed.Length);
            for (var place = 0; place < trimmed.Length;)
            {
                var width = char.IsSurrogatePair(trimmed, place) ? 2 : 1;
                var code = width == 2 ? char.ConvertToUtf32(trimmed, place) : trimmed[place];
                if (LowerCase.TryGetValue(code, out var lower)) folded.Append(char.ConvertFromUtf32(lower));
                else folded.Append(trimmed, place, width);
                place += width;
            }
            return folded.ToString();
        }
    }
}
