using System.Collections.Generic;
using System.Linq;

namespace Rulesd
{
    /// <summary>What a saved game shares with its encounters. A load makes a new one, which cuts the old encounters off.</summary>
    internal sealed class Chronicle
    {
        public readonly string Playthrough, Owner;
        public readonly bool IsOnline;
        // By folded flag. Each keeps its first spelling, since the server folds some letters otherwise.
        public readonly OrderedMap<StoryCount> Counts = new OrderedMap<StoryCount>();
        public readonly OrderedMap<StoryEnding> Endings = new OrderedMap<StoryEnding>();
        public readonly OrderedMap<Encounter> Open = new OrderedMap<Encounter>();
        public bool IsClosed;

        public Chronicle(string playthrough, bool isOnline, string owner)
        {
            Playthrough = playthrough;
            IsOnline = isOnline;
            Owner = owner;
        }

        public List<StoryCount> Story => Counts.Keys.Select(key => new StoryCount { flag = Counts[key].flag, count = Counts[key].count }).ToList();

        // An empty story asks for the ledger's, which may have an ending whose reply never came.
        public List<StoryCount> StoryToSend =>
            IsOnline ? null : Counts.Keys.Count > 0 ? Story : new List<StoryCount> { new StoryCount { flag = "result:spared", count = 0 } };

        public static bool IsStory(IEnumerable<StoryCount> story) => story.All(item => !string.IsNullOrWhiteSpace(item?.flag) && item.count >= 0);

        public int Count(string flag) => Counts[Fold(flag)]?.count ?? 0;

        public void Add(IEnumerable<StoryCount> story, int sign = 1)
        {
            foreach (var item in story)
            {
                var key = Fold(item.flag);
                var sum = Counts[key] ?? new StoryCount { flag = item.flag };
                sum.count += sign * item.count;
                if (sum.count > 0) Counts[key] = sum;
                else Counts.Remove(key);
            }
        }

        /// <summary>Puts an ending in the story, unless its encounter has one there. Says whether it did, and so the rewards are due.</summary>
        public bool Enter(string id, EncounterState state)
        {
            if (Endings.Has(id)) return false;
            Endings[id] = new StoryEnding
            {
                encounter = id, rules = state.rules, result = state.result, ending = state.ending, resolution_id = state.resolution_id,
            };
            Open.Remove(id);
            // A snapshot from before stories has no gain, and only one foe.
            Add(state.story_gain.Count > 0
                ? state.story_gain
                : state.story_flags.Append("result:" + state.result).Select(flag => new StoryCount { flag = flag, count = 1 }));
            return true;
        }

        static string Fold(string flag) => flag.Trim().ToLowerInvariant();
    }
}
