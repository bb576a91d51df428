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
    public readonly List<string> Statuses = new List<string>(), Attacks = new List<string>(), Rejected = new List<string>();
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
        Fight.BossAttack += signal => Attacks.Add(signal.name);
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

    public void Harm(double amount, double at = 0) =>
        Fight.Send(new EncounterEvent { type = EncounterEventType.Damage, source = "aura", amount = amount, at = at });

    public void PlayFrame(int frame)
    {
        if (frame == 25) Sheathe();
        if (frame == 208) Spare();
        Fight.Tick(1f / 60);
    }

    public Meeting RushToSpare()
    {
        Sheathe(0.42);
        Spare(3.46);
        Fight.Tick(4);
        return this;
    }
}

sealed class EncounterSuite
{
    const string Route = "unavailable tracking condition-complete choice-offered choice-committed resolving spared";

    readonly Wire wire = new Wire();

    public void KernIsSparedAt60FramesASecond()
    {
        var playthrough = "slot 1/é" + RulesdClient.NewId();
        var kern = new Meeting(wire, new EncounterStart { playthrough = playthrough });
        for (var frame = 0; frame < 300; frame++)
        {
            kern.PlayFrame(frame);
            kern.Settle();
            // Tracking began at 25/60 + 0.13 s, and no call falls on this frame.
            if (frame == 89) Equal("True", Math.Abs(kern.Fight.Progress - (1.5 - 0.547) / 2.05) < 0.001);
        }
        Equal(Route, kern.Statuses);
        Equal("lane_1 lane_2 lane_3 open_rune 100", kern.Attacks, kern.Grants, kern.Fight.State.boss_health);
        Equal("True", wire.Bodies.Count <= 16); // the start, 2 events and 13 timers
        Equal("kern_spared", wire.Client.PlaythroughAsync(playthrough).Result.story_flags);
    }

    public void AGroupEndsMixedWithOneRecordAndOneGrant()
    {
        var start = new EncounterStart { playthrough = RulesdClient.NewId(), seed = "lamp", flags = { "dazzled" } };
        var moths = new Meeting(wire, start, "two-moths");
        var fight = moths.Fight;
        List<string> lostRolls = new List<string>(), stops = new List<string>();
        var latest = new Dictionary<string, string>();
        fight.EndingFailed += signal => lostRolls.Add($"{signal.foe}:{signal.name}");
        fight.StopAttacks += signal => stops.Add($"stop:{signal.foe}");
        fight.OpenExit += signal => stops.Add($"exit:{signal.foe}");
        fight.Status += signal => latest[signal.foe] = signal.name;

        fight.Send(new EncounterEvent { type = EncounterEventType.Unflag, name = "dazzled" });
        fight.Send(new EncounterEvent { type = EncounterEventType.Action, name = "net", target = "right" });
        fight.Send(new EncounterEvent { type = EncounterEventType.Action, name = "hum", target = "left", amount = 10 });
        fight.Send(new EncounterEvent { type = EncounterEventType.Spare, target = "left", at = 1 });
        moths.Settle(2);
        Equal("spared tracking tracking 0 right:netted", fight.State.foes.Select(foe => foe.status), fight.State.status, moths.Grants.Count, lostRolls);

        fight.Restore(fight.Save());
        var blow = wire.Client.StrikeAsync(new StrikeRequest
        {
            attacker = { melee = 20, mercy = false, hit_chance = 1, tools = { new Tool { id = "maul", type = DamageType.Blunt, power = 1000 } } },
            target = { body = "human" }, aim = { part = "torso" }, encounter_events = true, foe = "right",
        }).Result;
        blow.encounter_events.ForEach(fight.Send);
        moths.Settle();
        Equal("mixed lamp 1 0", fight.State.result, fight.State.seed, fight.State.rolls, moths.Rejected.Count);
        Equal("stop:left stop:right stop: exit:", stops);
        Equal("spared failed failed", latest["left"], latest["right"], latest[""]);

        fight.Restore(fight.Save());
        Equal("silk dust", moths.Settle().Grants);
        Equal("mixed", wire.Client.PlaythroughAsync(start.playthrough).Result.resolutions.Select(record => record.result));
    }

    // Its snapshot's newer fields are then empty or 0, as JsonUtility would leave them.
    public void ASaveOfTheFirstReleasePlaysOn()
    {
        var kern = new Meeting(wire);
        kern.Fight.Restore(Environment.GetEnvironmentVariable("SUITE_OLD_SAVE"));
        kern.Spare(3.46);
        Equal("spared 0 open_rune", kern.Settle(4).Fight.State.status, kern.Fight.State.foes.Count, kern.Grants);
    }

    public void EventsDuringACallWaitTheirTurnAndKeepTheirTimes()
    {
        var release = new TaskCompletionSource<bool>();
        var slow = new Wire("drop") { Pause = release.Task };
        var kern = new Meeting(slow);
        for (var frame = 0; frame < 300; frame++) kern.PlayFrame(frame);
        release.SetResult(true);
        Equal(Route, kern.Settle().Statuses);
        Equal("3.467 none written", kern.Fight.State.resolved_at, kern.Replies.Select(reply => reply.record));
    }

    public void AFailedCallKeepsItsEventsAndItsEndingIsGrantedOnce()
    {
        var lossy = new Wire("drop,cut");
        lossy.Client.Attempts = 2;
        var kern = new Meeting(lossy).RushToSpare().Settle();
        Equal("unreachable found open_rune", kern.Failures, kern.Replies.Select(reply => reply.record), kern.Grants);
    }

    public void AfterAFailureFramesLeaveTheServerAloneForAsLongAsItAsked()
    {
        var swamped = new Wire("swamped") { Pause = new TaskCompletionSource<bool>().Task };
        var kern = new Meeting(swamped);
        kern.Settle(until: () => kern.Failures.Count > 0).Fight.Tick(1000);
        Equal("600 1", swamped.Waits, swamped.Bodies.Count);
    }

    public void ARefusalIsReportedOnceAndStandsUntilTheGameChangesSomething()
    {
        var kern = new Meeting(wire);
        var fight = kern.Fight;
        var stranded = Environment.GetEnvironmentVariable("SUITE_OLD_SAVE")
            .Replace("bcd36001", "00000000").Replace("\"playthrough\": \"tracking", "\"playthrough\": \"" + RulesdClient.NewId());
        var changes = new Action[] { () => fight.Restore(stranded), fight.TryAgain, () => fight.SetAssists(new Assists()), () => fight.Restore(stranded) };
        for (var count = 1; count <= changes.Length; count++)
        {
            changes[count - 1]();
            kern.Settle().Sheathe();
            Equal($"rules_differ {count} {count}", kern.Settle(1).Fight.Refusal.Code, kern.Failures.Count, wire.Bodies.Count);
        }
        fight.Upgrade();
        Equal("True 2", kern.Settle().Fight.Refusal == null, fight.State.attempt);
    }

    public void OnlyRulesdsOwnRefusalsStopTheCalls()
    {
        // The key is refused as soon as a call gets through.
        var locked = new Wire("drop,swamped,busy,broken,portal,blocked", key: "wrong") { Client = { Attempts = 1 } };
        Equal("unreachable rate_limited busy internal bad_reply bad_reply unauthorized", new Meeting(locked).Settle().Failures);
    }

    public void ACureThatComesDuringTheRefusedCallIsTried()
    {
        var kern = new Meeting(new Encounter(wire.Client, new EncounterSetup { rules = "kern", assists = { choice_scale = -1 } }));
        kern.Fight.Tick(0);
        kern.Fight.SetAssists(new Assists { choice_scale = 2 });
        Equal("invalid_request 1", kern.Settle().Failures, kern.Replies.Count);
    }

    public void AnUpgradeMovesToTheCurrentVersionOnce()
    {
        var capture = new Meeting(wire, rules: "capture@1").Settle();
        capture.Fight.Upgrade();
        capture.Settle().Fight.TryAgain();
        Equal("capture@2 2", capture.Settle().Fight.State.rules, capture.Fight.State.attempt);
        Equal("False True False", wire.Bodies.Select(body => Model.FromJson<AdvanceRequest>(body).upgrade));
    }

    public void ASaveHoldsTheClockAndTheEventsThatAreUnderWay()
    {
        var kern = new Meeting(wire).Settle(0.42);
        kern.Sheathe();
        kern.Fight.Tick(3);
        var loaded = new Meeting(new Wire());
        loaded.Fight.Restore(kern.Fight.Save());
        loaded.Spare();
        loaded.Settle(1);
        Equal("spared 3.42 open_rune", loaded.Fight.State.status, loaded.Fight.State.resolved_at, loaded.Grants);
    }

    public void RewardsAreGrantedOnceAcrossARollbackAndALoad()
    {
        var kern = new Meeting(wire);
        string before = kern.Fight.Save(), whileGranting = null;
        kern.Fight.GrantRewards += _ => whileGranting = kern.Fight.Save();
        kern.RushToSpare().Settle().Fight.Restore(before);
        Equal("overruled open_rune", kern.Settle().Replies.Last().record, kern.Grants);

        // A saved game from before the ending lacks the rewards, and so is owed them.
        foreach (var each in new Dictionary<string, string> { [whileGranting] = "spared 0", [before] = "spared 1" })
        {
            var loaded = new Meeting(wire);
            loaded.Fight.Restore(each.Key);
            Equal(each.Value, loaded.Settle().Fight.State.status, loaded.Grants.Count);
        }
    }

    public void AReplyForASnapshotSinceReplacedIsDropped()
    {
        var kern = new Meeting(wire).Settle();
        var save = kern.Fight.Save();
        kern.Harm(30);
        kern.Fight.Tick(1);
        kern.Fight.Restore(save);
        Equal("0 100 100", kern.Settle().Fight.Now, kern.Replies.Select(reply => reply.state.boss_health));
    }

    public void AHandlerThatThrowsCostsNoLaterEvent()
    {
        var kern = new Meeting(wire);
        kern.Fight.StopAttacks += _ => throw new InvalidOperationException();
        Throws<InvalidOperationException>(() => kern.RushToSpare().Settle());
        Equal($"{Route} open_rune", kern.Settle().Statuses, kern.Grants);
    }

    public void APredictionIsGrantedOnlyWhenConfirmedAndADraftNever()
    {
        var predicted = new Meeting(wire) { Fight = { DryRun = true } };
        foreach (var kern in new[] { predicted, new Meeting(wire, new EncounterStart()) })
        {
            Equal("spared 0", kern.RushToSpare().Settle().Fight.State.status, kern.Grants.Count);
        }
        predicted.Fight.DryRun = false;
        Equal("written open_rune", predicted.Settle().Replies.Last().record, predicted.Grants);
    }

    public void BadEventsAreRejectedAndHoldUpNoOthers()
    {
        var kern = new Meeting(wire);
        kern.Fight.Send(new EncounterEvent { type = EncounterEventType.Action });
        kern.Harm(7);
        kern.Spare();
        kern.Fight.Send(new EncounterEvent { type = EncounterEventType.Heal, amount = double.NaN });
        Equal("action heal spare 93", kern.Settle().Rejected.OrderBy(type => type), kern.Fight.State.boss_health);
    }

    public void ABacklogGoesInPartsAndAnEarlyEventWaitsForItsTime()
    {
        var kern = new Meeting(wire, new EncounterStart { boss_health = 5000 });
        kern.Harm(1000, at: 60);
        for (var hit = 1; hit <= 2500; hit++) kern.Harm(1, at: hit / 100.0);
        var states = kern.Settle(30).Settle(30).Replies.Select(reply => reply.state);
        Equal("10 20 30 60 4000 3000 2500 1500", states.Select(state => state.now), states.Select(state => state.boss_health));
    }

    public void AssistsApplyFromTheNextCall()
    {
        var kern = new Meeting(wire).Settle();
        kern.Fight.SetAssists(new Assists { choice_scale = 2 });
        kern.Sheathe(0.42);
        Equal("4.94", kern.Settle(3).Fight.State.deadline); // 2.82 + 2 * 1.06
    }

    public void ABadFrameLengthOrSaveChangesNothing()
    {
        var fight = new Meeting(wire).Fight;
        var before = fight.Save();
        Throws<ArgumentOutOfRangeException>(() => fight.Tick(double.NaN));
        Throws<FormatException>(() => fight.Restore("{\"level\": 3}"));
        Equal(before, fight.Save());
    }
}
