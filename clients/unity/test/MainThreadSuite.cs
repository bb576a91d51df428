using System;
using System.Linq;
using System.Threading.Tasks;
using Rulesd;
using static Check;

/// <summary>What the client spares the game's main thread.</summary>
sealed class MainThreadSuite
{
    /// <summary>Gives a fight in which nothing falls due for a while.</summary>
    public static Encounter MidFight(string rules)
    {
        var meeting = new Meeting(new SavedGame(new Wire().Client).Encounter(rules));
        meeting.Fight.Send(new EncounterEvent { type = EncounterEventType.Action, name = rules == "kern" ? "sheathe" : "hum" });
        return meeting.Settle(0.5).Fight;
    }

    /// <summary>Does what a game does with its fights on each frame, and gives the bytes that this allocated.</summary>
    public static long GarbageOfFrame(Encounter[] fights)
    {
        var before = GC.GetAllocatedBytesForCurrentThread();
        foreach (var fight in fights)
        {
            fight.Tick(0.0001);
            if (fight.Cue == null || fight.Progress > 1 || fight.IsBusy) throw new Exception("the fight is not idle");
        }
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    public static RoundRequest Round(int count)
    {
        var names = Enumerable.Range(0, count).Select(index => $"raider {index}").ToList();
        return new RoundRequest
        {
            seed = "tick",
            targets = names.ConvertAll(name => new NamedTarget { name = name, target = { body = "human" } }),
            strikes = names.ConvertAll(name => new RoundStrike { target_name = name, attacker = { melee = 12, weapon = "longsword" } }),
        };
    }

    public void AnIdleTickMakesNoGarbage()
    {
        var offering = MidFight("kern");
        for (; !offering.Cue.marker; new Meeting(offering).Settle(0.1)) Equal("True", offering.Now < 10);
        var fights = new[] { MidFight("kern"), offering, MidFight("two-moths"), MidFight("owl") };
        // The runtime may allocate as it first runs a method.
        GarbageOfFrame(fights);
        Equal("0", Enumerable.Range(0, 100).Sum(_ => GarbageOfFrame(fights)));
    }

    public void ALargeReplyIsReadOffTheMainThreadAndASmallOneAtOnce()
    {
        using (var main = new MainThread())
        {
            var ready = new Ready { Body = "{\"story\": [{\"flag\": \"fed\", \"count\": 2}]}" };
            var client = new RulesdClient(ready, LibraryTransport.Url);
            Equal("True", client.StoryAsync("any").IsCompleted);

            ready.Body = $"{{\"story\": [{string.Join(",", Enumerable.Repeat("{\"flag\": \"fed\", \"count\": 2}", 10000))}]}}";
            var before = GC.GetAllocatedBytesForCurrentThread();
            // A game may block on the library's reply, so the reading must not need the main thread again.
            var story = client.StoryAsync("any").Result.story;
            var bytes = GC.GetAllocatedBytesForCurrentThread() - before;
            Equal("10000 True", story.Count, bytes < ready.Body.Length);

            ready.Body += "<";
            Equal("bad_reply", Throws<RulesdException>(() => client.StoryAsync("any").Wait()).Code);
        }
    }

    /// <summary>Answers before it returns, as the library does.</summary>
    sealed class Ready : ITransport
    {
        public string Body;

        public Task<HttpReply> SendAsync(HttpCall call) => Task.FromResult(new HttpReply(200, Body, null));

        public Task WaitAsync(double seconds) => Task.CompletedTask;
    }
}
