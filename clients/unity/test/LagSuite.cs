using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Rulesd;
using static Check;

// Frames are never shorter than the 1/60 s that they tick, and the clock waits for a slow reply.
// So a slow machine changes when replies come, but not what the game may hear, or when.
sealed class LagSuite
{
    const double Frame = 1.0 / 60;
    const string ToTheOffer =
        "unavailable tracking lane_1 lane_1 challenge_fades lane_2 question_forms lane_2 lane_3 lane_3 condition-complete choice-offered";
    // The exit's signal has no name.
    const string ToTheExit = ToTheOffer + " choice-committed resolving spared ";

    public void TheLagTableHolds()
    {
        var rows = new Action[] { SignalsAreOnTime, ALastMomentPressCounts, AGuestsPressCounts, TheExpiryWaitsForTheGrace, AnOutageCostsNoOffer };
        Task.WaitAll(rows.Select(row => Task.Factory.StartNew(row, TaskCreationOptions.LongRunning)).ToArray());
    }

    public void AnUnansweredEventHoldsBackTheSignalsAfterItButNotTheMarkersEnd()
    {
        var kern = new Watch();
        var release = kern.RunAhead(2, 3);
        var fight = kern.Fight;
        Equal($"{ToTheOffer} True status.choice-offered tracking", kern.Names, fight.Cue.marker, fight.Cue.key, fight.State.status);
        Equal("Kern waits for your answer. Spare it now.", fight.Cue.caption);
        fight.Tick(0.88);
        kern.Act("move");
        Equal("True", fight.Cue.marker);
        fight.Tick(0.001);
        Equal($"{ToTheOffer} False", kern.Names, fight.Cue.marker);
        release();
        kern.Meeting.Settle();
        Equal($"{ToTheOffer} failed", kern.Names);
    }

    public void NewAssistsHoldBackEverySignalUntilTheyAreAnswered()
    {
        var kern = new Watch();
        var release = kern.RunAhead(2.9, 3);
        kern.Fight.SetAssists(new Assists { choice_scale = 2 });
        kern.Fight.Tick(1);
        Equal(ToTheOffer, kern.Names);
        release();
        kern.Meeting.Settle();
        Equal($"{ToTheOffer} failed 0", kern.Names, kern.Retracted.Count); // the scale is for later offers
    }

    public void AssistsThatChangeDuringACallHoldSignalsBackUntilTheNext()
    {
        var kern = new Watch();
        var release = kern.RunAhead(2, 2.3);
        kern.Fight.SetAssists(new Assists { choice_scale = 2 });
        release();
        release = kern.Wire.Hold();
        var replies = kern.Meeting.Replies.Count;
        kern.Meeting.Settle(until: () => kern.Meeting.Replies.Count > replies).Fight.Tick(0.6);
        Equal("lane_3", kern.Names.Last());
        release();
        kern.Meeting.Settle();
        kern.Wire.Hold();
        kern.Fight.Tick(2.041); // past 2.82 + 2 * 1.06
        Equal($"{ToTheOffer} failed", kern.Names);
    }

    public void AnEventThatIsHandedOverLateRetractsWhatItHasPrevented()
    {
        var kern = new Watch(WithGuest());
        var release = kern.RunAhead(2, 2.3);
        kern.Fight.Tick(0.6);
        kern.Fight.Send(new EncounterEvent { type = EncounterEventType.Action, name = "swing", actor = "guest", at = 2.55 });
        release();
        kern.Meeting.Settle();
        Equal("choice-offered condition-complete False", kern.Retracted, kern.Fight.Cue.marker);
        Equal($"{ToTheOffer} reset", kern.Names);
    }

    public void ASaveKeepsWhatWasRaisedAheadFromBeingRaisedAgain()
    {
        var game = new SavedGame(new Wire().Client);
        var kern = new Watch();
        kern.RunAhead(2, 2.7);
        var restored = new Watch();
        restored.Fight.Restore(kern.Fight.Save());
        game.AdoptAsync(RulesdClient.NewId(), new[] { kern.Fight.Save() }).Wait();
        game.Load(game.Save());
        Equal("choice-offered", new Meeting(game.Encounter("kern")).Settle(0.2).Statuses);
        restored.Meeting.Settle(0.2);
        Equal("choice-offered", restored.Names);
    }

    public void ASignalAfterALongQuietIsKnownBeforeItsTime()
    {
        var overrides = "{\"pattern\": {\"attacks\": [{\"name\": \"late\", \"at\": 20, \"until\": 20.1}]}}";
        var quiet = new Watch(new EncounterSetup { rules = "kern", overrides = overrides });
        for (var second = 0; second < 20; second++) quiet.Meeting.Settle(Math.Min(second, 1));
        Equal("2", quiet.Wire.Bodies.Count);
        quiet.Wire.Hold();
        quiet.Fight.Tick(1.1);
        Equal("unavailable late late", quiet.Names);
    }

    public void EachFoesMarkerFollowsItsOwnOffer()
    {
        var lanterns = new Watch(new EncounterSetup { rules = "two-lanterns" });
        var fight = lanterns.Meeting.Settle().Fight;
        lanterns.Wire.Hold();
        var markers = new List<string>();
        foreach (var seconds in new[] { 0.9, 0.1, 1, 0.001, 0.5 })
        {
            fight.Tick(seconds);
            markers.Add(string.Concat(fight.Cue.foes.Select(foe => foe.marker).Prepend(fight.Cue.marker).Select(Convert.ToInt32)));
        }
        Equal("000 110 111 101 000", markers);
        Equal("status.failed status.failed", fight.Cue.foes.Select(foe => foe.key));
    }

    public void AMarkerGoesAtADeadlineThatIsBeyondTheForecast()
    {
        var kern = new Watch(new EncounterSetup { rules = "kern", assists = new Assists { choice_scale = 5 } });
        kern.RunAhead(3, 8.12); // to 2.82 + 5 * 1.06
        Equal("True", kern.Fight.Cue.marker);
        kern.Fight.Tick(0.001);
        Equal("False", kern.Fight.Cue.marker);
    }

    public void AnEventWhoseTimeIsNoNumberIsRejected()
    {
        var kern = new Watch();
        var rejected = 0;
        kern.Fight.Rejected += delegate { rejected++; };
        foreach (var at in new[] { double.NaN, double.PositiveInfinity }) kern.Fight.Send(new EncounterEvent { type = "spare", at = at });
        kern.Meeting.Settle();
        Equal("2", rejected);
    }

    public void TheClockWaitsForAnAnswerButNotInADryRunOrAfterARefusal()
    {
        var kern = new Watch();
        var fight = kern.Fight;
        var release = kern.Wire.Hold();
        fight.StallAfter = 0;
        fight.Tick(1);
        fight.Tick(1);
        Equal("1 True stalled", fight.Now, fight.IsStalled, kern.Waits);
        fight.DryRun = true;
        fight.Tick(1);
        Equal("2 False stalled resumed", fight.Now, fight.IsStalled, kern.Waits);
        fight.DryRun = false;
        fight.Tick(1);
        release();
        kern.Meeting.Settle(until: () => fight.State != null);
        Equal("2 False stalled resumed stalled resumed", fight.Now, fight.IsStalled, kern.Waits);

        var refused = new Watch(new EncounterSetup { rules = "nobody" }) { Fight = { StallAfter = 0 } };
        refused.Meeting.Settle().Fight.Tick(1);
        Equal("1 False", refused.Fight.Now, refused.Fight.IsStalled);
    }

    public void APausedGameIsResumedOnlyByAnAnswer()
    {
        var kern = new Watch(faults: "drop,busy,broken") { Fight = { StallAfter = 0 }, Wire = { Client = { Attempts = 1 } } };
        kern.Fight.CallFailed += error => kern.Waits.Add(error.Code);
        kern.Meeting.Settle();
        Equal("stalled unreachable busy internal resumed", kern.Waits);
    }

    public void ASaveOnResumingLosesNoSignalOfTheReply()
    {
        var kern = new Watch { Fight = { StallAfter = 0 } };
        var release = kern.Wire.Hold();
        string save = null;
        kern.Fight.Resumed += () => save = save ?? kern.Fight.Save();
        kern.Fight.Resumed += () => kern.Fight.Tick(0);
        kern.Meeting.Sheathe(0.42);
        kern.Fight.Tick(0.9);
        kern.Fight.Tick(0);
        release();
        kern.Meeting.Settle();
        var loaded = new Watch();
        loaded.Fight.Restore(save);
        loaded.Meeting.Settle();
        Equal("unavailable tracking 1", kern.Names, kern.Wire.Bodies.Count);
        Equal("unavailable tracking", loaded.Names);
    }

    public void AHandlerThatThrowsCostsNoLaterSignalAheadOfAReply()
    {
        var kern = new Watch();
        kern.RunAhead(2, 2.3);
        kern.Fight.BossAttackEnd += _ => throw new InvalidOperationException();
        Throws<InvalidOperationException>(() => kern.Fight.Tick(0.7));
        kern.Fight.Tick(0);
        Equal(ToTheOffer, kern.Names);
    }

    public void ABadGraceOrWaitIsRefused()
    {
        var fight = new Encounter(new Wire().Client);
        foreach (var grace in new[] { -1, 3.1, double.NaN }) Throws<ArgumentOutOfRangeException>(() => fight.Grace = grace);
        foreach (var wait in new[] { -1, double.NaN }) Throws<ArgumentOutOfRangeException>(() => fight.StallAfter = wait);
        Equal("0 0.5", fight.Grace, fight.StallAfter);
    }

    static void SignalsAreOnTime()
    {
        var kern = new Watch(faults: "lag");
        kern.Play(4.2);
        Equal($"{ToTheOffer} failed", kern.Names);
        Equal("", Mistimed(kern.Log.Skip(2))); // tracking waits for the sheathe's answer
        Equal("2.833 3.867 63", kern.Marked.First(), kern.Marked.Last(), kern.Marked.Count);
    }

    static void ALastMomentPressCounts()
    {
        var kern = new Watch(faults: "lag");
        var fight = kern.Fight;
        kern.Play(4.5, Once(() => fight.Cue.marker && fight.Now + Frame > 3.88, () => kern.Meeting.Spare()));
        Equal(ToTheExit, kern.Names);
        Equal("3.867 0 open_rune", fight.State.resolved_at, kern.Meeting.Rejected.Count, kern.Meeting.Grants);
    }

    static void AGuestsPressCounts()
    {
        var kern = new Watch(WithGuest(), "lag") { Fight = { Grace = 0.25 } };
        var fight = kern.Fight;
        // The host moves after the deadline, which must not take the server past the guest's stamp.
        var move = Once(() => fight.Now >= 3.9, () => kern.Act("move"));
        var press = Once(() => fight.Now >= 4.1, () => fight.Send(new EncounterEvent { type = EncounterEventType.Spare, actor = "guest", at = 3.85 }));
        kern.Play(4.6, move + press);
        Equal(ToTheExit, kern.Names);
        Equal("guest 3.85 0", fight.State.claimant, fight.State.resolved_at, kern.Retracted.Count);
    }

    static void TheExpiryWaitsForTheGrace()
    {
        var kern = new Watch(WithGuest(), "lag") { Fight = { Grace = 0.25 } };
        kern.Play(4.4);
        Equal($"{ToTheOffer} failed 3.867", kern.Names, kern.Marked.Last());
        Equal("", Mistimed(kern.Log.Take(kern.Log.Count - 1).Skip(5)));
        Equal("", Mistimed(new[] { kern.Log.Last() }, by: 0.25));
    }

    static void AnOutageCostsNoOffer()
    {
        var kern = new Watch(faults: "lag");
        var fight = kern.Fight;
        var outage = new Stopwatch();
        var leave = Once(() => fight.Now >= 2, () =>
        {
            kern.Wire.SetAway(true);
            outage.Start();
        });
        // It lasts until the game has noticed, however slow the frames are.
        var comeBack = Once(() => outage.Elapsed.TotalSeconds >= 2.2 && (fight.IsStalled || fight.Now > 4), () => kern.Wire.SetAway(false));
        kern.Play(4.2, leave + comeBack + Once(() => fight.Cue.marker && fight.Now >= 3.5, () => kern.Meeting.Spare()));
        Equal(ToTheExit, kern.Names);
        Equal("stalled resumed False", kern.Waits.First(), kern.Waits.Last(), fight.IsStalled);
        Equal("3.5 open_rune", fight.State.resolved_at, kern.Meeting.Grants);
    }

    static EncounterSetup WithGuest() => new EncounterSetup
    {
        rules = "kern",
        start = { playthrough = RulesdClient.NewId(), players = { "host", "guest" } },
    };

    static Action Once(Func<bool> isTime, Action act)
    {
        var isDone = false;
        return () =>
        {
            if (isDone || !isTime()) return;
            isDone = true;
            act();
        };
    }

    static IEnumerable<string> Mistimed(IEnumerable<Heard> log, double by = 0) =>
        log.Where(heard => heard.At < heard.Signal.at + by || heard.At > heard.Signal.at + by + Frame + 0.002)
            .Select(heard => $"{heard.Signal.name}@{heard.At}");

    struct Heard
    {
        public Signal Signal;
        public double At;
    }

    /// <summary>A fight, by default with Kern, that notes each signal with the clock at which it was raised.</summary>
    sealed class Watch
    {
        public readonly Wire Wire;
        public readonly Meeting Meeting;
        public readonly List<Heard> Log = new List<Heard>();
        public readonly List<string> Retracted = new List<string>(), Waits = new List<string>();
        /// <summary>The clock at each frame that showed the marker.</summary>
        public readonly List<double> Marked = new List<double>();

        public Watch(EncounterSetup setup = null, string faults = "pass")
        {
            Wire = new Wire(faults);
            Meeting = new Meeting(new Encounter(Wire.Client, setup ?? new EncounterSetup { rules = "kern", start = { playthrough = RulesdClient.NewId() } }));
            Action<Signal> note = signal => Log.Add(new Heard { Signal = signal, At = Fight.Now });
            Fight.Status += note;
            Fight.Milestone += note;
            Fight.BossAttack += note;
            Fight.BossAttackEnd += note;
            Fight.OpenExit += note;
            Fight.Retracted += signal => Retracted.Add(signal.name);
            Fight.Stalled += () => Waits.Add("stalled");
            Fight.Resumed += () => Waits.Add("resumed");
        }

        public Encounter Fight => Meeting.Fight;

        public IEnumerable<string> Names => Log.Select(heard => heard.Signal.name);

        public void Act(string name) => Fight.Send(new EncounterEvent { type = EncounterEventType.Action, name = name });

        /// <summary>Plays Kern in real time, sheathing at 0.42. The offer is then open from 2.82 to 3.88.</summary>
        public void Play(double until, Action eachFrame = null)
        {
            // As a game does that pauses with Time.timeScale.
            var timeScale = 1;
            Fight.Stalled += () => timeScale = 0;
            Fight.Resumed += () => timeScale = 1;
            Fight.StallAfter = 0.5;
            Wire.WaitsInRealTime = true;
            Meeting.Sheathe(0.42);
            Meeting.Settle();
            while (Fight.Now < until)
            {
                Thread.Sleep(17);
                if (Fight.Cue.marker && Marked.LastOrDefault() != Fight.Now) Marked.Add(Fight.Now);
                eachFrame?.Invoke();
                Fight.Tick(Frame * timeScale);
            }
            Meeting.Settle();
        }

        /// <summary>Takes the same fight's clock to now, with no reply since answeredAt until the returned action is run.</summary>
        public Action RunAhead(double answeredAt, double now)
        {
            Meeting.Sheathe(0.42);
            Meeting.Settle(answeredAt);
            var release = Wire.Hold();
            Fight.Tick(now - answeredAt);
            return release;
        }
    }
}
