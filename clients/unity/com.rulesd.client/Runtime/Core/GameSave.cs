using System;
using System.Collections.Generic;

namespace Rulesd
{
    /// <summary>All that a saved game keeps.</summary>
    internal sealed class GameSave : Model
    {
        public const int Format = 1;

        public int format;
        public string playthrough = "", owner = "";
        public bool online;
        // Null until they are read, to tell a list that is missing from one that is empty.
        public List<StoryCount> story;
        public List<StoryEnding> endings;
        public List<OpenEncounter> open;

        bool IsWhole =>
            format == Format && playthrough != "" && story != null && endings != null && open != null
            && Chronicle.IsStory(story)
            && endings.TrueForAll(ending => ending.encounter != "")
            && open.TrueForAll(each => each.encounter != "" && each.save?.setup != null);

        public static GameSave Read(string text)
        {
            const string help = "Load takes what a SavedGame's Save returned, whole";
            try
            {
                var tree = Binder.Expect<Dictionary<string, object>>(Json.Parse(text ?? ""), "the save");
                // Asked first, since a newer format may give any field another type.
                if (tree.TryGetValue("format", out var given) && given is double number && number > Format)
                {
                    throw new NotSupportedException($"this save has format {number}, and this client reads only {Format}; update the game");
                }
                var save = FromTree<GameSave>(tree, "the save");
                if (save.IsWhole) return save;
            }
            catch (FormatException cause)
            {
                throw new FormatException($"{help}; {cause.Message}", cause);
            }
            throw new FormatException(help);
        }

        internal override void Bind(Binder json)
        {
            json.Field("format", ref format);
            json.Field("playthrough", ref playthrough, required: true);
            json.Field("online", ref online);
            json.Field("owner", ref owner, required: true);
            json.Models("story", ref story, required: true);
            json.Models("endings", ref endings, required: true);
            json.Models("open", ref open, required: true);
        }
    }

    internal sealed class OpenEncounter : Model
    {
        public string encounter = "";
        public EncounterSave save;

        internal override void Bind(Binder json)
        {
            json.Field("encounter", ref encounter, required: true);
            json.Nested("save", ref save, required: true);
        }
    }
}
