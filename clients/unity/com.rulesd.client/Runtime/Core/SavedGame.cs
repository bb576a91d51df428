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
        readonly Game machine;

        /// <summary>Begins a game.</summary>
        /// <param name="client">Makes its calls.</param>
        /// <param name="owner">The player's account, which is kept with every record. With a token, it is that token's player.</param>
        /// <param name="story">Flags to carry over from another game.</param>
        /// <param name="playthrough">Makes it an online game, which keeps this id and leaves its story to the ledger.</param>
        public SavedGame(RulesdClient client, string owner = "", IEnumerable<StoryCount> story = null, string playthrough = "")
        {
            this.client = client ?? throw new ArgumentNullException(nameof(client));
            var carried = story?.Select(item => (object)item?.ToTree()).ToList() ?? new List<object>();
            machine = new Game(owner ?? "", carried, playthrough ?? "", RulesdClient.NewId());
        }

        /// <summary>The id that records are made under. Unless the game is online, each load changes it.</summary>
        public string Playthrough => machine.Story.Playthrough;

        /// <summary>How often each flag has been given.</summary>
        public List<StoryCount> Story => machine.Story.Counts.Values.ConvertAll(Model.Copy);

        /// <summary>The endings in the story, in the order in which they entered it.</summary>
        public List<StoryEnding> Endings => machine.Story.Endings.Values.ConvertAll(Model.Copy);

        /// <summary>The ids of the encounters that have begun and are not in the story. Resume them after a load.</summary>
        public List<string> Open => machine.Open;

        /// <summary>Says how often a flag has been given.</summary>
        public int Count(string flag) => machine.Story.Count(flag);

        /// <summary>Says how an encounter ended, or gives null if it is not in the story.</summary>
        public StoryEnding Ending(string id) => machine.Story.Endings.Has(id) ? Model.Copy(machine.Story.Endings[id]) : null;

        /// <summary>Says which fights of a campaign are open, or how this game has ended. It asks again if the story changes meanwhile.</summary>
        public async Task<ProgressReply> ProgressAsync(string campaign)
        {
            while (true)
            {
                var question = machine.AskProgress(campaign);
                var reply = await client.ProgressAsync(question.Request);
                if (Game.IsCurrent(question)) return reply;
            }
        }

        /// <summary>
        /// Begins an encounter, or resumes it if it is open. Gives null if it is in the story.
        /// The setup is used only to begin, and its rules are the id unless given.
        /// </summary>
        public Encounter Encounter(string id, EncounterSetup setup = null) => Wrap(machine.Encounter(id, (setup ?? new EncounterSetup()).ToTree()));

        /// <summary>
        /// Gives the first of name, name#2, name#3... that is not in the story: a rematch, or a repeatable fight.
        /// The setup is used only to begin, and its rules are the name unless given.
        /// </summary>
        public Encounter Rematch(string name, EncounterSetup setup = null) => Wrap(machine.Rematch(name, (setup ?? new EncounterSetup()).ToTree()));

        /// <summary>Forgets an open encounter, so that it next begins afresh. One whose rewards are owed stays open.</summary>
        public void Abandon(string id) => machine.Abandon(id);

        /// <summary>Resolves one attack, under this game's playthrough and owner.</summary>
        public Task<StrikeReply> StrikeAsync(StrikeRequest request, bool record = true) => client.StrikeAsync(Stamp(request), record);

        /// <summary>Resolves many attacks, under this game's playthrough and owner.</summary>
        public Task<RoundReply> RoundAsync(RoundRequest request, bool record = true) => client.RoundAsync(Stamp(request), record);

        /// <summary>Gives the game as JSON that any engine's client loads, at any moment.</summary>
        public string Save() => Json.Write(machine.Save());

        /// <summary>
        /// Goes to a save. Every encounter object from before falls silent for good. If it throws, nothing has changed:
        /// a FormatException for what is no save of this game, or a NotSupportedException for a newer client's.
        /// </summary>
        public void Load(string save) => machine.Load(Saves.Parse(save), RulesdClient.NewId());

        /// <summary>
        /// Takes the ledger's story. An ending that is still owed to this game goes in Open, and pays when it is resumed.
        /// For a save made with no SavedGame, give its playthrough and what it holds of Encounter.Save.
        /// </summary>
        public async Task AdoptAsync(string playthrough = "", IEnumerable<string> encounters = null)
        {
            var id = string.IsNullOrEmpty(playthrough) ? Playthrough : playthrough;
            var adoption = machine.BeginAdoption(id, (encounters ?? Enumerable.Empty<string>()).Select(Saves.Parse));
            machine.FinishAdoption(adoption, await client.StoryAsync(id));
        }

        Dictionary<string, object> Stamp(Model request)
        {
            var stamped = request.ToTree();
            stamped["playthrough"] = machine.Story.Playthrough;
            if (machine.Story.Owner == "") stamped.Remove("owner");
            else stamped["owner"] = machine.Story.Owner;
            return stamped;
        }

        Encounter Wrap(Fight fight) => fight == null ? null : new Encounter(fight, client);
    }
}
