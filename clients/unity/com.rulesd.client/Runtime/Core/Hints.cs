using System;
using System.Collections.Generic;
using System.Text.RegularExpressions;

namespace Rulesd
{
    /// <summary>Words a hint in the game's language.</summary>
    public static class Hints
    {
        static readonly Regex Placeholder = new Regex(@"\{[0-9]\}");

        /// <summary>
        /// Words a cue's hint through a function from text to text. A text that it has nothing for stays in English,
        /// as does the whole hint of a server or a record from before parts had their texts.
        /// </summary>
        public static string Translate(Cue cue, Func<string, string> translate) => cue == null ? "" : Word(cue.hint_parts, translate) ?? cue.hint;

        /// <summary>Words the hint of one foe of a group.</summary>
        public static string Translate(FoeCue cue, Func<string, string> translate) => Word(cue.hint_parts, translate) ?? cue.hint;

        static string Word(List<HintPart> parts, Func<string, string> translate)
        {
            Func<string, string> say = english =>
            {
                var translated = translate(english);
                return string.IsNullOrEmpty(translated) ? english : translated;
            };
            var hint = "";
            foreach (var part in parts)
            {
                if (string.IsNullOrEmpty(part.text)) return null;
                var words = new string[part.words.Count - part.joins.Count];
                var last = words.Length - 1;
                for (var i = 0; i < part.words.Count; i++)
                {
                    var word = part.words[i] == "" ? part.values[i] : say(part.words[i]);
                    if (i <= last) words[i] = word;
                    else words[last] = Fill(say(part.joins[i - words.Length]), words[last], word);
                }
                hint = Fill(say(part.frame), hint, Fill(say(part.text), words));
            }
            return hint;
        }

        // string.Format would throw for a translator's stray brace.
        static string Fill(string pattern, params string[] values) => Placeholder.Replace(pattern, match =>
        {
            var slot = match.Value[1] - '0';
            return slot < values.Length ? values[slot] : match.Value;
        });
    }
}
