using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Threading;
using Rulesd;
using static Check;

/// <summary>Stands for Unity's synchronization context: what is posted runs on the game's thread, between its own steps.</summary>
sealed class MainThread : SynchronizationContext, IDisposable
{
    readonly BlockingCollection<Action> posted = new BlockingCollection<Action>();

    public MainThread()
    {
        SetSynchronizationContext(this);
    }

    /// <summary>How many async void methods have not returned.</summary>
    public int Running { get; private set; }

    public override void OperationStarted() => Running++;

    public override void OperationCompleted() => Running--;

    public override void Post(SendOrPostCallback callback, object state) => posted.Add(() => callback(state));

    /// <summary>Waits until something is posted, and gives it.</summary>
    public Action TakePosted() => posted.Take();

    public void RunUntil(Func<bool> isDone)
    {
        while (!isDone()) TakePosted()();
    }

    public void RunPosted() => RunUntil(() => posted.Count == 0);

    public void Dispose() => SetSynchronizationContext(null);
}

/// <summary>How the shell plays a fight in turns, which is never ticked here.</summary>
sealed class TurnSuite
{
    static void Act(Meeting meeting, params string[] actions)
    {
        foreach (var action in actions) meeting.Fight.Send(new EncounterEvent { type = EncounterEventType.Action, name = action });
    }

    static void Flush(MainThread main, Encounter fight)
    {
        var flush = fight.FlushAsync();
        main.RunUntil(() => flush.IsCompleted);
    }

    static Meeting SpareTheOwl(Wire wire, EncounterStart start = null)
    {
        var owl = new Meeting(wire, start, "owl");
        Act(owl, "hum", "hum");
        owl.Spare();
        return owl;
    }

    public void AFightGoesOnThroughAnOutageOnTheGamesThread()
    {
        using (var main = new MainThread())
        {
            var owl = SpareTheOwl(new Wire("drop,pass,cut") { Client = { Attempts = 1 } });
            var game = Thread.CurrentThread;
            var said = new List<string>();
            owl.Fight.Say += signal => said.Add(Thread.CurrentThread == game ? signal.name : "elsewhere");
            main.RunUntil(() => owl.Grants.Count > 0);
            Equal("unreachable unreachable who listens listens wisdom", owl.Failures, said, owl.Grants);
            Equal("6 -1 True", owl.Fight.Variable("calm"), owl.Fight.State.clock, owl.Fight.Variable("fear") == null);
        }
    }

    public void AFreshTokenLetsItGoOn()
    {
        using (var main = new MainThread())
        {
            var wire = new Wire(key: Environment.GetEnvironmentVariable("SUITE_EXPIRED_TOKEN"));
            var owl = SpareTheOwl(wire, new EncounterStart { playthrough = "ada~" + RulesdClient.NewId() });
            main.RunUntil(() => owl.Failures.Count > 0);
            wire.Client.Key = Environment.GetEnvironmentVariable("SUITE_TOKEN");
            main.RunUntil(() => owl.Grants.Count > 0);
            Equal("unauthorized wisdom", owl.Failures, owl.Grants);
        }
    }

    public void AHandlerThatThrowsIsReportedAndCostsNoLaterEvent()
    {
        using (var main = new MainThread())
        {
            var owl = SpareTheOwl(new Wire());
            owl.Fight.StopAttacks += _ => throw new InvalidOperationException();
            Throws<InvalidOperationException>(() => main.RunUntil(() => false));
            main.RunUntil(() => owl.Grants.Count > 0);
        }
    }

    public void AFightInSecondsIsSilentUntilItsFirstTick()
    {
        using (var main = new MainThread())
        {
            var wire = new Wire();
            var kern = new Meeting(wire);
            kern.Sheathe();
            main.RunUntil(() => main.Running == 0);
            Equal("1 0", wire.Bodies.Count, kern.Statuses.Count);
            Flush(main, kern.Fight);
            Equal("unavailable", kern.Statuses);
        }
    }

    public void TheFirstTickGivesUpTheOpeningCallAndNothingWaitsForIt()
    {
        using (var main = new MainThread())
        {
            var wire = new Wire();
            wire.Hold();
            var owl = new Meeting(wire, null, "owl");
            Act(owl, "hum");
            main.RunUntil(() => wire.Bodies.Count > 0);
            main.RunPosted();
            wire.Hold()(); // Only the opening call is never answered.
            Flush(main, owl.Fight);
            Act(owl, "hum");
            owl.Spare();
            main.RunUntil(() => owl.Grants.Count > 0);
            Equal("6 wisdom", owl.Fight.Variable("calm"), owl.Grants);
        }
    }

    public void ItFollowsTheStoryUnlessItHasYetToBeUsed()
    {
        using (var main = new MainThread())
        {
            var game = new SavedGame(new Wire().Client);
            Flush(main, game.Encounter("resumed", new EncounterSetup { rules = "two-geese" }));
            Encounter geese = game.Encounter("two-geese"), unused = game.Encounter("resumed");
            Flush(main, geese);
            main.RunUntil(() => main.Running == 0);
            Equal("0", geese.Cue.endings.Count);
            game.Encounter("owl").Send(new EncounterEvent { type = EncounterEventType.Action, name = "cower" });
            main.RunUntil(() => main.Running == 0);
            Equal("fled True", geese.Cue.endings.ConvertAll(ending => ending.name), unused.Cue == null);
        }
    }

    public void WithNoContextAFlushMakesTheCalls()
    {
        var wire = new Wire("broken");
        var owl = SpareTheOwl(wire);
        Equal("0", wire.Bodies.Count);
        Equal("False True wisdom", owl.Fight.FlushAsync().Result, owl.Fight.FlushAsync().Result, owl.Grants);
    }

    public void MinusOneIsAValueOnlyInASet()
    {
        var owl = new Meeting(new Wire(), new EncounterStart { health_left = 5, variables = { new VariableValue { name = "calm", value = 0 } } }, "owl");
        owl.Fight.Send(new EncounterEvent { type = EncounterEventType.Set, name = "calm", amount = -1 });
        Act(owl, "hum");
        Equal("True 2 5", owl.Fight.FlushAsync().Result, owl.Fight.Variable("calm"), owl.Fight.State.boss_health);
    }
}
