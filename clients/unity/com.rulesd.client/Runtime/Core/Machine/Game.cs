using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Fields = System.Collections.Generic.Dictionary<string, object>;

namespace Rulesd
{
    /// <summary>A saved game, with no I/O and no luck of its own: its caller makes its ids.</summary>
    internal sealed class Game
    {
        // An id is at most 200 bytes, and its random part needs the rest.
        const int LongestOwnerInAnId = 160;

        readonly string givenOwner, givenPlaythrough;
        // Those whose ending has since entered the story are no longer open.
        OrderedMap<Fight> fights = new OrderedMap<Fight>();

        public Game(string owner, List<object> story, string playthrough, string newId)
        {
            var fault = Shapes.Misfit(story, "Story");
            var isOnline = playthrough != "";
            if (fault != "") throw new ArgumentException("a story is a list of {flag, count}, and story" + fault);
            if (isOnline && story.Count > 0) throw new ArgumentException("an online game's story is the ledger's; give playthrough or story, not both");
            givenOwner = owner;
            givenPlaythrough = playthrough;
            Story = new Story { Id = newId, Playthrough = isOnline ? playthrough : PlaythroughOf(owner, newId), IsOnline = isOnline, Owner = owner };
            Story.Add(story.Select(item => Model.FromTree<StoryCount>(item, "story")));
        }

        public Story Story { get; private set; }

        /// <summary>The ids of the fights that have begun and are not in the story.</summary>
        public List<string> Open
        {
            get
            {
                fights.RemoveAll(Story.Endings.Has);
                return fights.Keys.ToList();
            }
        }

        /// <summary>Begins or resumes a fight, or gives null if it is in the story.</summary>
        public Fight Encounter(string id, Fields setup) => Story.Endings.Has(id) ? null : Meet(id, id, setup);

        public Fight Rematch(string name, Fields setup)
        {
            var id = name;
            for (var round = 2; Story.Endings.Has(id); round++) id = $"{name}#{round}";
            return Meet(id, name, setup);
        }

        public void Abandon(string id)
        {
            if (!fights.Has(id) || fights[id].IsOwed || Story.Endings.Has(id)) return;
            fights[id].Retire();
            fights.RemoveAll(id.Equals);
        }

        /// <summary>The caller sends the question's request at once, and asks again unless the question is still current when the reply comes.</summary>
        public Question AskProgress(string campaign)
        {
            var request = new ProgressRequest { rules = campaign ?? "" };
            if (Story.IsOnline)
            {
                request.playthrough = Story.Playthrough;
            }
            else
            {
                request.story = Story.Counts.Values;
                request.endings = Story.Endings.Values.ConvertAll(ending => new PastEnding { encounter = ending.encounter, result = ending.result });
            }
            return new Question { Story = Story, Endings = Story.Endings.Count, Request = request };
        }

        /// <summary>Says whether no save has been loaded, and no ending has entered the story, since a question was asked.</summary>
        public static bool IsCurrent(Question question) => !question.Story.IsClosed && question.Story.Endings.Count == question.Endings;

        /// <summary>It shares parts with this game, so write it out at once.</summary>
        public Fields Save() => new Fields
        {
            ["format"] = Saves.Format,
            ["id"] = Story.Id,
            ["playthrough"] = Story.Playthrough,
            ["online"] = Story.IsOnline,
            ["owner"] = Story.Owner,
            ["story"] = Tree.Of(Story.Counts.Values),
            ["endings"] = Tree.Of(Story.Endings.Values),
            ["open"] = Open.ConvertAll<object>(id => new Fields { ["encounter"] = id, ["save"] = fights[id].Save() }),
        };

        /// <summary>Takes a save's JSON for its own.</summary>
        public void Load(object given, string newId)
        {
            var save = Saves.Check("GameSave", "a saved game's", given);
            var isOnline = (bool)save["online"];
            var playthrough = save.TextAt("playthrough");
            if (givenPlaythrough != "" && !(isOnline && playthrough == givenPlaythrough))
            {
                throw new FormatException($"this save is not one of the online game {givenPlaythrough}");
            }
            var owner = givenOwner != "" ? givenOwner : save.TextAt("owner");
            var loaded = new Story
            {
                Id = Saves.Format.Equals(save["format"]) ? save.TextAt("id") : Story.Id,
                Playthrough = isOnline ? playthrough : PlaythroughOf(owner, newId),
                IsOnline = isOnline,
                Owner = owner,
            };
            loaded.Add(save.ModelsAt<StoryCount>("story"));
            foreach (var ending in save.ModelsAt<StoryEnding>("endings")) loaded.Enter(ending, Enumerable.Empty<StoryCount>());
            var open = new OrderedMap<Fight>();
            foreach (var item in save.ListAt<Fields>("open")) open[item.TextAt("encounter")] = new Fight(new EncounterSave(item["save"]));
            Story.IsClosed = true;
            Story = loaded;
            fights = open;
        }

        /// <summary>Checks an adoption. The caller then reads its playthrough's story from the ledger, and finishes it.</summary>
        public Adoption BeginAdoption(string playthrough, IEnumerable<object> given)
        {
            var saves = given.Select(save => new EncounterSave(save)).ToList();
            if (Story.IsOnline && playthrough != Story.Playthrough) throw new InvalidOperationException("an online game adopts only its own playthrough");
            if (!Story.IsOnline && Story.Counts.Count > 0) throw new InvalidOperationException("this game has a story of its own; adopt into a new game");
            return new Adoption { Story = Story, Playthrough = playthrough, Saves = saves };
        }

        public void FinishAdoption(Adoption adoption, PlaythroughStory ledger)
        {
            if (adoption.Story.IsClosed) throw new InvalidOperationException("a save was loaded before the ledger answered, so nothing was adopted");
            foreach (var save in adoption.Saves)
            {
                if (save.Granted.Count == 0 && IsNew(save.Id)) fights[save.Id] = new Fight(save);
            }
            foreach (var ending in ledger.endings)
            {
                if (!IsNew(ending.encounter)) continue;
                // Its fight will be told of the record at its first call, and the ending then enters the story as it is paid.
                var isOwed = ending.payee == Story.Id && adoption.Playthrough == Story.Playthrough;
                if (isOwed) fights[ending.encounter] = new Fight(EncounterSave.First(new Fields { ["rules"] = ending.rules }, isOwed));
                else Story.Enter(ending, ending.story_gain);
            }
            // These were paid on a machine with another ledger.
            foreach (var save in adoption.Saves)
            {
                if (!string.IsNullOrEmpty(save.State?.result) && IsNew(save.Id)) Story.EnterSnapshot(save.Id, save.State);
            }
        }

        // Gives an id that the owner's token may use, if there is room for the owner in it.
        static string PlaythroughOf(string owner, string newId) =>
            owner != "" && Encoding.UTF8.GetByteCount(owner) <= LongestOwnerInAnId ? $"{owner}~{newId}" : newId;

        bool IsNew(string id) => !fights.Has(id) && !Story.Endings.Has(id);

        Fight Meet(string id, string rules, Fields setup)
        {
            if (Shapes.Misfit(id, "a name") != "") throw new ArgumentException("an encounter needs a name");
            // It is always a new object: a game that came back to the old one would add its handlers again, and pay twice.
            var earlier = Open.Contains(id) ? fights[id] : null;
            if (setup.TextAt("rules") == "") setup["rules"] = rules;
            var fight = new Fight(earlier != null ? new EncounterSave(earlier.Save()) : EncounterSave.First(setup));
            earlier?.Retire();
            fight.Join(Story, id);
            fights[id] = fight;
            return fight;
        }

        public sealed class Question
        {
            public Story Story;
            public int Endings;
            public ProgressRequest Request;
        }

        public sealed class Adoption
        {
            public Story Story;
            public string Playthrough;
            public List<EncounterSave> Saves;
        }
    }
}
