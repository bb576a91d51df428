using System;
using System.Collections.Generic;
using System.Linq;

namespace Rulesd
{
    /// <summary>What a saved game shares with its fights. A load makes a new one, which cuts the old fights off.</summary>
    internal sealed class Story
    {
        /// <summary>The id lasts from save to save, and unless the game is online, the playthrough does not.</summary>
        public string Id, Playthrough, Owner;
        public bool IsOnline, IsClosed;
        /// <summary>By encounter.</summary>
        public readonly OrderedMap<StoryEnding> Endings = new OrderedMap<StoryEnding>();
        /// <summary>By folded flag. Each keeps its first spelling.</summary>
        public readonly OrderedMap<StoryCount> Counts = new OrderedMap<StoryCount>();
        /// <summary>By open encounter. Each is called as an ending enters.</summary>
        public readonly Dictionary<string, Action> Watchers = new Dictionary<string, Action>();

        public int Count(string flag) => Counts[Flags.Fold(flag)]?.count ?? 0;

        /// <summary>Gives the counts of some flags, for a request. An empty list asks for the ledger's story, or keeps the snapshot's.</summary>
        public List<object> CountsToSend(List<string> flags, bool hasNewRules)
        {
            if (IsOnline) return new List<object>();
            var sent = hasNewRules && flags.Count == 0 ? new List<string> { "result:spared" } : flags;
            return Tree.Of(sent.Select(flag => new StoryCount { flag = flag, count = Count(flag) }));
        }

        public void Add(IEnumerable<StoryCount> gain)
        {
            foreach (var item in gain)
            {
                var key = Flags.Fold(item.flag);
                var sum = Counts[key] ?? new StoryCount { flag = item.flag };
                sum.count = (int)Math.Min((long)sum.count + item.count, Shapes.MostCount);
                if (sum.count > 0) Counts[key] = sum;
            }
        }

        /// <summary>Puts an ending in the story, unless its encounter has one there, and says whether it did.</summary>
        public bool Enter(StoryEnding given, IEnumerable<StoryCount> gain)
        {
            if (Endings.Has(given.encounter)) return false;
            Endings[given.encounter] = new StoryEnding
            {
                encounter = given.encounter, rules = given.rules, result = given.result, ending = given.ending, resolution_id = given.resolution_id,
            };
            Add(gain);
            Watchers.Remove(given.encounter);
            foreach (var watcher in Watchers.Values) watcher();
            return true;
        }

        /// <summary>Does the same for the ending that a snapshot has.</summary>
        public bool EnterSnapshot(string id, EncounterState state)
        {
            // A snapshot from before stories has no gain, and only one foe.
            var gain = state.story_gain.Count > 0
                ? state.story_gain
                : state.story_flags.Append("result:" + state.result).Select(flag => new StoryCount { flag = flag, count = 1 });
            return Enter(new StoryEnding { encounter = id, rules = state.rules, result = state.result, ending = state.ending, resolution_id = state.resolution_id }, gain);
        }
    }
}
