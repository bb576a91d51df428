using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace Rulesd
{
    /// <summary>One player's game: the story so far, and the encounters that are still open.</summary>
    public sealed class SavedGame
    {
        readonly RulesdClient client;
        readonly string givenOwner, givenPlaythrough;
        Chronicle chronicle;

        /// <summary>Begins a game.</summary>
        /// <param name="client">Makes its calls.</param>
        /// <param name="owner">The player's account, which is kept with every record.</param>
        /// <param name="story">Flags to carry over from another game.</param>
        /// <param name="playthrough">Makes it an online game, which keeps this id and leaves its story to the ledger.</param>
        public SavedGame(RulesdClient client, string owner = "", IEnumerable<StoryCount> story = null, string playthrough = "")
        {
            this.client = client ?? throw new ArgumentNullException(nameof(client));
            givenOwner = owner ?? "";
            givenPlaythrough = playthrough ?? "";
            var carried = story?.ToList() ?? new List<StoryCount>();
            var isOnline = givenPlaythrough != "";
            if (!Chronicle.IsStory(carried)) throw new ArgumentException("each item needs a flag, and a count of 0 or more", nameof(story));
            if (isOnline && carried.Count > 0)
            {
                throw new ArgumentException("an online game's story is the ledger's; give playthrough or story, not both", nameof(story));
            }
            chronicle = new Chronicle(isOnline ? givenPlaythrough : RulesdClient.NewId(), isOnline, givenOwner);
            chronicle.Add(carried);
        }

        /// <summary>The id that records are made under. Unless the game is online, each load changes it.</summary>
        public string Playthrough => chronicle.Playthrough;

        /// <summary>How often each flag has been given.</summary>
        public List<StoryCount> Story => chronicle.Story;

        /// <summary>The endings in the story, in the order in which they entered it.</summary>
        public List<StoryEnding> Endings => chronicle.Endings.Keys.Select(Ending).ToList();

        /// <summary>The ids of the encounters that have begun and are not in the story. Resume them after a load.</summary>
        public List<string> Open => chronicle.Open.Keys.ToList();

        /// <summary>Says how often a flag has been given.</summary>
        public int Count(string flag) => chronicle.Count(flag);

        /// <summary>Says how an encounter ended, or gives null if it is not in the story.</summary>
        public StoryEnding Ending(string id) => chronicle.Endings.Has(id) ? Model.Copy(chronicle.Endings[id]) : null;

        /// <summary>
        /// Begins an encounter, or resumes it if it is open. Gives null if it is in the story.
        /// The setup is used only to begin, and its rules are the id unless given.
        /// </summary>
        public Encounter Encounter(string id, EncounterSetup setup = null) => chronicle.Endings.Has(id) ? null : Meet(id, id, setup);

        /// <summary>
        /// Gives the first of name, name#2, name#3... that is not in the story: a rematch, or a repeatable fight.
        /// The setup is used only to begin, and its rules are the name unless given.
        /// </summary>
        public Encounter Rematch(string name, EncounterSetup setup = null)
        {
            var id = name;
            for (var round = 2; chronicle.Endings.Has(id); round++) id = $"{name}#{round}";
            return Meet(id, name, setup);
        }

        /// <summary>Forgets an open encounter, so that it next begins afresh. One whose rewards are owed stays open.</summary>
        public void Abandon(string id)
        {
            if (chronicle.Open[id]?.State?.persisted != true) chronicle.Open.Remove(id);
        }

        /// <summary>Resolves one attack, under this game's playthrough and owner.</summary>
        public Task<StrikeReply> StrikeAsync(StrikeRequest request, bool record = true)
        {
            var stamped = Model.Copy(request);
            stamped.playthrough = chronicle.Playthrough;
            stamped.owner = chronicle.Owner;
            return client.StrikeAsync(stamped, record);
        }

        /// <summary>Resolves many attacks, under this game's playthrough and owner.</summary>
        public Task<RoundReply> RoundAsync(RoundRequest request, bool record = true)
        {
            var stamped = Model.Copy(request);
            stamped.playthrough = chronicle.Playthrough;
            stamped.owner = chronicle.Owner;
            return client.RoundAsync(stamped, record);
        }

        /// <summary>Gives the game as JSON, at any moment.</summary>
        public string Save() => new GameSave
        {
            format = GameSave.Format,
            playthrough = chronicle.Playthrough,
            online = chronicle.IsOnline,
            owner = chronicle.Owner,
            story = Story,
            endings = Endings,
            open = Open.ConvertAll(id => new OpenEncounter { encounter = id, save = chronicle.Open[id].Kept }),
        }.ToJson();

        /// <summary>
        /// Goes to a save. Every encounter object from before falls silent for good. If it throws, nothing has changed:
        /// a FormatException for what is no save of this game, or a NotSupportedException for a newer client's.
        /// </summary>
        public void Load(string save)
        {
            var read = GameSave.Read(save);
            if (givenPlaythrough != "" && !(read.online && read.playthrough == givenPlaythrough))
            {
                throw new FormatException($"this save is not one of the online game {givenPlaythrough}");
            }
            chronicle.IsClosed = true;
            chronicle = new Chronicle(read.online ? read.playthrough : RulesdClient.NewId(), read.online, givenOwner != "" ? givenOwner : read.owner);
            chronicle.Add(read.story);
            foreach (var ending in read.endings) chronicle.Endings[ending.encounter] = ending;
            foreach (var open in read.open) chronicle.Open[open.encounter] = new Encounter(client, open.save);
        }

        /// <summary>
        /// Takes the ledger's story. Its endings count as paid, but for those of encounters that are open here.
        /// For a save made with no SavedGame, give its playthrough and what it holds of Encounter.Save.
        /// </summary>
        public async Task AdoptAsync(string playthrough = "", IEnumerable<string> encounters = null)
        {
            var saves = (encounters ?? Enumerable.Empty<string>()).Select(EncounterSave.Read).ToList();
            await new Adoption(client, chronicle, string.IsNullOrEmpty(playthrough) ? Playthrough : playthrough, saves).RunAsync();
        }

        Encounter Meet(string id, string rules, EncounterSetup setup)
        {
            if (string.IsNullOrWhiteSpace(id)) throw new ArgumentException("an encounter needs a name", nameof(id));
            // Always a new object: a game that came back to the old one would add its handlers again, and pay twice.
            var fight = chronicle.Open.Has(id) ? new Encounter(client, Model.Copy(chronicle.Open[id].Kept)) : new Encounter(client, setup);
            if (fight.Kept.setup.rules == "") fight.Kept.setup.rules = rules;
            fight.Join(chronicle, id);
            return fight;
        }
    }
}
