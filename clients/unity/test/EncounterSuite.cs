using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Rulesd;
using static Check;

/// <summary>An encounter, by default with Kern, and what it has raised.</summary>
sealed class Meeting
{
    public readonly Encounter Fight;
    public readonly List<string> Statuses = new List<string>(), Rejected = new List<string>();
    public readonly List<string> Grants = new List<string>(), Failures = new List<string>();
    public readonly List<AdvanceReply> Replies = new List<AdvanceReply>();

    public Meeting(Wire wire, EncounterStart start = null, string rules = "kern")
        : this(new Encounter(wire.Client, new EncounterSetup { rules = rules, start = start ?? new EncounterStart { playthrough = RulesdClient.NewId() } }))
    {
    }

    public Meeting(Encounter fight)
    {
        Fight = fight;
        // Otherwise a slow machine would stop the clock.
        Fight.StallAfter = double.PositiveInfinity;
        Fight.Status += signal => Statuses.Add(signal.name);
        Fight.Rejected += (happening, _) => Rejected.Add(happening.type);
        Fight.GrantRewards += state => Grants.AddRange(state.rewards);
        Fight.CallFailed += error => Failures.Add(error.Code);
        Fight.Updated += Replies.Add;
    }

    /// <summary>Runs the clock, then waits for the server with it stopped, so that no test depends on speed.</summary>
    public Meeting Settle(double seconds = 0, Func<bool> until = null)
    {
        for (Fight.Tick(seconds); Fight.IsBusy && until?.Invoke() != true; Fight.Tick(0)) Thread.Sleep(1);
        return this;
    }

    public void Sheathe(double at = 0) => Fight.Send(new EncounterEvent { type = EncounterEventType.Action, name = "sheathe", at = at });

    public void Spare(double at = 0) => Fight.Send(new EncounterEvent { type = EncounterEventType.Spare, at = at });

    public Meeting RushToSpare()
    {
        Sheathe(0.42);
        Spare(3.46);
        Fight.Tick(4);
        return this;
    }
}

/// <summary>What the shells add to the machines, whose own behaviour is pinned by the transcripts.</summary>
sealed class EncounterSuite
{
    const string Route = "unavailable tracking condition-complete choice-offered choice-committed resolving spared";

    readonly Wire wire = new Wire();

    public void AFailedCallKeepsItsEventsAndItsEndingIsGrantedOnce()
    {
        var lossy = new Wire("drop,cut");
        lossy.Client.Attempts = 2;
        var kern = new Meeting(lossy).RushToSpare().Settle();
        Equal("unreachable found open_rune", kern.Failures, kern.Replies.Select(reply => reply.record), kern.Grants);
    }

    public void AHandlerThatThrowsCostsNoLaterEvent()
    {
        var kern = new Meeting(wire);
        kern.Fight.StopAttacks += _ => throw new InvalidOperationException();
        Throws<InvalidOperationException>(() => kern.RushToSpare().Settle());
        Equal($"{Route} open_rune", kern.Settle().Statuses, kern.Grants);
    }

    public void ABadFrameLengthOrSaveChangesNothing()
    {
        var fight = new Meeting(wire).Fight;
        var before = fight.Save();
        Throws<ArgumentOutOfRangeException>(() => fight.Tick(double.NaN));
        Throws<FormatException>(() => fight.Restore("{\"level\": 3}"));
        Equal(before, fight.Save());
    }

    public void ABadGraceOrWaitIsRefused()
    {
        var fight = new Encounter(new Wire().Client);
        foreach (var grace in new[] { -1, 3.1, double.NaN }) Throws<ArgumentOutOfRangeException>(() => fight.Grace = grace);
        foreach (var wait in new[] { -1, double.NaN }) Throws<ArgumentOutOfRangeException>(() => fight.StallAfter = wait);
        Equal("0 0.5", fight.Grace, fight.StallAfter);
    }

    public void AGamesStrikesBearItsPlaythroughAndOwnerAndNeedNotBeRecorded()
    {
        var lossy = new Wire("pass,pass,drop");
        var game = new SavedGame(lossy.Client, owner: "ada");
        var blow = new StrikeRequest { id = "1", attacker = { melee = 12, weapon = "longsword" }, target = { body = "human" } };
        Equal("False", game.StrikeAsync(blow).Result.resolution_id == new SavedGame(lossy.Client).StrikeAsync(blow).Result.resolution_id);
        var seed = game.StrikeAsync(blow, record: false).Result.seed;
        var sent = lossy.Bodies.ConvertAll(Model.FromJson<StrikeRequest>);
        Equal($"{game.Playthrough} ada", sent[0].playthrough, sent[0].owner);
        Equal($"/{seed} /{seed}", sent.Skip(2).Select(request => $"{request.id}/{request.seed}"));
    }

    public void AGamesRoundsBearItsPlaythroughAndOwnerAndNeedNotBeRecorded()
    {
        var game = new SavedGame(wire.Client, owner: "ada");
        var round = new RoundRequest { id = "1", elapsed_hours = 1, targets = { new NamedTarget { name = "raider", target = { body = "human" } } } };
        Equal("False True", new[] { true, false }.Select(record => game.RoundAsync(round, record).Result.resolution_id == ""));
        var sent = Model.FromJson<RoundRequest>(wire.Bodies[0]);
        Equal($"{game.Playthrough} ada", sent.playthrough, sent.owner);
    }

    public void APlayersTokenAllowsEachCallOfThatPlayersSavedGame()
    {
        wire.Client.Key = Environment.GetEnvironmentVariable("SUITE_TOKEN");
        var game = new SavedGame(wire.Client, owner: "ada");
        var blow = new StrikeRequest { attacker = { melee = 12, weapon = "longsword" }, target = { body = "human" } };
        game.AdoptAsync().Wait();
        game.StrikeAsync(blow).Wait();
        game.RoundAsync(new RoundRequest { elapsed_hours = 1, targets = { new NamedTarget { name = "raider", target = blow.target } } }).Wait();
        Equal("open_rune", new Meeting(game.Encounter("kern")).RushToSpare().Settle().Grants);
        Equal("", new Meeting(game.Encounter("guard")).Settle().Failures);
        var loaded = new SavedGame(wire.Client);
        loaded.Load(game.Save());
        var guard = new Meeting(loaded.Encounter("guard"));
        guard.Fight.Send(new EncounterEvent { type = EncounterEventType.Action, name = "bribe" });
        Equal("key spared", guard.Settle().Grants, loaded.Ending("kern").result);
        Equal("forbidden", Throws<RulesdException>(() => new SavedGame(wire.Client, owner: "bo").StrikeAsync(blow).Wait()).Code);
    }

    public void AFreshTokenRestartsEveryFightThatAnExpiredOneStopped()
    {
        wire.Client.Key = Environment.GetEnvironmentVariable("SUITE_TOKEN");
        var meetings = Enumerable.Range(0, 2).Select(_ => new Meeting(wire, new EncounterStart { playthrough = "ada~" + RulesdClient.NewId() }).Settle()).ToList();
        wire.Client.Key = Environment.GetEnvironmentVariable("SUITE_EXPIRED_TOKEN");
        foreach (var kern in meetings) Equal("unauthorized", kern.RushToSpare().Settle().Fight.Refusal?.Code);
        wire.Client.Key = Environment.GetEnvironmentVariable("SUITE_TOKEN");
        foreach (var kern in meetings) Equal(Route + " open_rune", kern.Settle().Statuses, kern.Grants);
    }

    public void AHandlerThatTicksHearsTheSignalsInOrder()
    {
        var kern = new Meeting(wire);
        var later = new List<string>();
        kern.Fight.Status += signal => kern.Fight.Tick(signal.name == "unavailable" ? 2 : 0);
        kern.Fight.Status += signal => later.Add(signal.name);
        kern.Sheathe();
        kern.Settle(1);
        Equal("unavailable tracking condition-complete choice-offered 3 1", later, kern.Fight.Now, kern.Fight.Progress);
    }

    public void AssistsAnUpgradeAndAPredictionReachTheServer()
    {
        var capture = new Meeting(wire, rules: "capture@1").Settle();
        capture.Fight.DryRun = true;
        capture.Fight.SetAssists(new Assists { buffer = 0.5 });
        capture.Fight.Upgrade();
        capture.Fight.Send(new EncounterEvent { type = EncounterEventType.Finish });
        var state = capture.Settle().Fight.State;
        Equal("capture@2 0.5 defeated False", state.rules, state.assists.buffer, state.result, state.persisted);
    }

    public void NumbersThatAreNotFiniteSurviveASaveAndAreRefused()
    {
        var kern = new Meeting(wire);
        kern.Fight.SetAssists(new Assists { buffer = double.NaN });
        kern.Fight.Send(new EncounterEvent { type = EncounterEventType.Heal, amount = double.PositiveInfinity });
        kern.Fight.Restore(kern.Fight.Save());
        Equal("heal /assists/buffer", kern.Settle().Rejected, kern.Fight.Refusal.Errors[0].pointer);
    }

    public void AnotherEnginesBadEventIsRejected()
    {
        var kern = new Meeting(wire);
        kern.Fight.Restore("{\"setup\": {\"rules\": \"kern\"}, \"clock\": 0, \"events\": [{\"type\": \"heal\", \"amount\": [1]}]}");
        Equal("heal", kern.Settle().Rejected);
    }

    public void ACallThatCannotBeSentStopsTheFight()
    {
        var kern = new Meeting(new Encounter(new RulesdClient(new Forbidding(), "http://127.0.0.1"), new EncounterSetup { rules = "kern" }));
        Equal("cannot_send cannot_send", kern.Settle().Failures, kern.Fight.Refusal.Code);
    }

    public void ProgressIsForTheGameAsItIsWhenTheReplyComes()
    {
        var flaky = new Wire("drop,busy");
        var game = new SavedGame(flaky.Client);
        var slot = game.Save();
        Equal("guard", game.ProgressAsync("short-game").Result.open.Select(open => open.encounter));
        var guard = new Meeting(game.Encounter("guard"));
        guard.Fight.Send(new EncounterEvent { type = EncounterEventType.Action, name = "bribe" });
        guard.Settle();
        Equal("judge rat", game.ProgressAsync("short-game").Result.open.Select(open => open.rules));
        var release = flaky.Hold();
        var overtaken = game.ProgressAsync("short-game");
        game.Load(slot);
        release();
        Equal("guard", overtaken.Result.open.Select(open => open.encounter));
        Equal("unknown_rules", Throws<RulesdException>(() => game.ProgressAsync("short-gam").Wait()).Code);
    }

    public void AnOnlineGameIsSavedLoadedAndPaidWhatItIsOwed()
    {
        var game = new SavedGame(wire.Client, playthrough: "slot 1/é" + RulesdClient.NewId());
        var slot = game.Save();
        var guard = new Meeting(game.Encounter("guard"));
        guard.Fight.Send(new EncounterEvent { type = EncounterEventType.Action, name = "bribe" });
        guard.Settle();
        game.Load(slot);
        game.AdoptAsync().Wait();
        Equal("guard key", game.Open, new Meeting(game.Rematch("guard")).Settle().Grants);
        game.Rematch("guard");
        game.Abandon("guard#2");
        Equal("True bribed 1 0", game.Encounter("guard") == null, game.Ending("guard").ending, game.Count("guard_spared"), game.Open.Count);
        Equal("guard_spared result:spared spared", game.Story.Select(item => item.flag), game.Endings[0].result);
        Throws<FormatException>(() => game.Load(slot.Substring(1)));
        Throws<NotSupportedException>(() => game.Load("{\"format\": 3}"));
        Throws<InvalidOperationException>(() => game.AdoptAsync("another").Wait());
    }

    sealed class Forbidding : ITransport
    {
        public Task<HttpReply> SendAsync(HttpCall call) => throw new InvalidOperationException();

        public Task WaitAsync(double seconds) => Task.CompletedTask;
    }
}
