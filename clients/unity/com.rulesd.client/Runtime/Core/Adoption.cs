using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace Rulesd
{
    /// <summary>Takes a playthrough's story from the ledger. Nothing changes until every call has been answered.</summary>
    internal sealed class Adoption
    {
        readonly RulesdClient client;
        readonly Chronicle chronicle;
        readonly string playthrough;
        readonly List<EncounterSave> saves;
        readonly HashSet<string> unpaid;

        public Adoption(RulesdClient client, Chronicle chronicle, string playthrough, List<EncounterSave> saves)
        {
            this.client = client;
            this.chronicle = chronicle;
            this.playthrough = playthrough;
            this.saves = saves;
            unpaid = new HashSet<string>(saves.Where(save => save.granted.Count == 0).Select(IdOf));
        }

        public async Task RunAsync()
        {
            if (chronicle.IsOnline && playthrough != chronicle.Playthrough)
            {
                throw new InvalidOperationException("an online game adopts only its own playthrough");
            }
            if (!chronicle.IsOnline && chronicle.Counts.Keys.Count > 0)
            {
                throw new InvalidOperationException("this game has a story, which the ledger's would replace; adopt into a new game");
            }
            var endingsBefore = chronicle.Endings.Keys.Count;
            var ledger = await client.StoryAsync(playthrough);
            var gains = new Dictionary<string, List<StoryCount>>();
            // Searched afresh each time, since the game may open an encounter during a call.
            for (StoryEnding next; (next = ledger.endings.Find(each => IsOwed(each.encounter) && !gains.ContainsKey(each.encounter))) != null;)
            {
                // The ledger overrules a new start with the recorded snapshot, which has the gain.
                var request = new AdvanceRequest { rules = next.rules, start = { playthrough = playthrough, encounter = next.encounter } };
                var recorded = await client.AdvanceAsync(request);
                gains[next.encounter] = recorded.state.story_gain;
            }
            if (chronicle.IsClosed) throw new InvalidOperationException("a save was loaded before the ledger answered, so nothing was adopted");
            // What was read may lack an ending that has been granted since.
            if (chronicle.Endings.Keys.Count != endingsBefore) await RunAsync();
            else Apply(ledger, gains);
        }

        static string IdOf(EncounterSave save) =>
            new[] { save.state?.encounter, save.setup.start.encounter }.FirstOrDefault(id => !string.IsNullOrEmpty(id)) ?? save.setup.rules.Split('@')[0];

        bool IsOwed(string id) => chronicle.Open.Has(id) || (unpaid.Contains(id) && !chronicle.Endings.Has(id));

        void Apply(PlaythroughStory ledger, Dictionary<string, List<StoryCount>> gains)
        {
            chronicle.Counts.Clear();
            chronicle.Add(ledger.story);
            foreach (var ending in ledger.endings)
            {
                // An ending that is owed enters the story, with its gain, when it is paid.
                if (IsOwed(ending.encounter)) chronicle.Add(gains[ending.encounter], -1);
                else chronicle.Endings[ending.encounter] = ending;
            }
            foreach (var save in saves)
            {
                var id = IdOf(save);
                if (chronicle.Open.Has(id) || chronicle.Endings.Has(id)) continue;
                if (save.granted.Count == 0) chronicle.Open[id] = new Encounter(client, save);
                // It was paid on a machine with another ledger.
                else if (!string.IsNullOrEmpty(save.state?.result)) chronicle.Enter(id, save.state);
            }
        }
    }
}
