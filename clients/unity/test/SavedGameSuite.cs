using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using System.Threading;
using System.Threading.Tasks;
using Rulesd;
using static Check;

sealed class SavedGameSuite
{
    static readonly EncounterEvent Bribe = Act("bribe"), Feed = Act("feed"), Plead = Act("plead");
    static readonly EncounterEvent Kill = new EncounterEvent { type = EncounterEventType.Finish };
    static readonly EncounterEvent Hurt = new EncounterEvent { type = EncounterEventType.Damage, amount = 4 };

    readonly Wire wire = new Wire();

    static EncounterEvent Act(string name) => new EncounterEvent { type = EncounterEventType.Action, name = name };

    static IEnumerable<string> StoryOf(SavedGame game) => game.Story.Select(item => $"{item.flag}={item.count}");

    /// <summary>Sends the events, and gives what the fight pays.</summary>
    static List<string> Play(Encounter fight, params EncounterEvent[] events)
    {
        foreach (var happening in events) fight.Send(happening);
        return new Meeting(fight).Settle().Grants.ToList();
    }

    static SavedGame Loaded(string save, Wire machine)
    {
        var game = new SavedGame(machine.Client);
        game.Load(save);
        return game;
    }

    public void AShortGameThroughAReloadACopiedSlotASecondMachineARematchAndANewGame()
    {
        var game = new SavedGame(wire.Client, owner: "ada");
        Equal("whisker 0", Play(game.Rematch("rat"), Feed), Play(game.Rematch("rat")).Count);
        Play(game.Encounter("guard"), Hurt);
        var slot = game.Save();
        Equal("sword", Play(game.Encounter("guard"), Kill));

        game.Load(slot);
        Equal("rat#2 guard True 0", game.Open, game.Ending("guard") == null, game.Count("guard_slain"));
        var guard = game.Encounter("guard");
        Equal("key 6 True bribed", Play(guard, Bribe), guard.State.boss_health, game.Encounter("guard") == null, game.Ending("guard").ending);
        Equal("whisker 2 0", Play(game.Rematch("rat"), Feed), game.Count(" Rat_Fed"), game.Open.Count);
        Equal("rat_fed=2 result:spared=3 guard_spared=1", StoryOf(game));

        var copy = Loaded(slot, wire);
        Equal("sword whisker rags", Play(copy.Encounter("guard"), Kill), Play(copy.Encounter("rat#2"), Feed), Play(copy.Encounter("judge"), Plead));

        var away = Loaded(game.Save(), new Wire(machine: "SUITE_SECOND"));
        var judge = away.Encounter("judge");
        Equal("True crown ada", away.Encounter("guard") == null, Play(judge, Plead), judge.State.owner);

        var sequel = new SavedGame(wire.Client, story: game.Story);
        Equal("crown key", Play(sequel.Encounter("judge"), Plead), Play(sequel.Encounter("guard"), Bribe));

        var rematch = game.Rematch("guard");
        Equal("sword", Play(rematch, Kill));
        rematch.TryAgain();
        Equal("0 spared defeated", Play(rematch).Count, game.Ending("guard").result, game.Ending("guard#2").result);
        Equal("rags", Play(game.Encounter("judge"), Plead));
        Equal("rat guard rat#2 guard#2 judge", game.Endings.Select(ending => ending.encounter));
    }

    public void AStoryKeepsEachFlagsFirstSpelling()
    {
        var game = new SavedGame(wire.Client, story: new[] { new StoryCount { flag = "Rat_Fed", count = 1 } });
        Play(game.Rematch("rat"), Feed);
        Play(game.Rematch("sphinx"), Plead);
        game.Load(game.Save());
        Equal("riddle", Play(game.Rematch("sphinx"), Plead));
        Equal("Rat_Fed=2 result:spared=2 ΟΔΟΣ=1 İzmir=1 result:escaped=1", StoryOf(game));
    }

    public void APatchInMidFightStartsANewAttemptWithTheStory()
    {
        var game = new SavedGame(wire.Client);
        Play(game.Rematch("rat"), Feed);
        Play(game.Encounter("guard"), Hurt);
        Play(game.Encounter("judge"), Hurt);
        var patched = Loaded(game.Save(), new Wire(machine: "SUITE_PATCHED"));
        foreach (var each in new Dictionary<string, string> { ["guard"] = "guard@1 2 30 0", ["judge"] = "judge@2 2 80 0" })
        {
            var meeting = new Meeting(patched.Encounter(each.Key)).Settle();
            var state = meeting.Fight.State;
            Equal(each.Value, state.rules, state.attempt, state.boss_health, meeting.Failures.Count);
        }
        Equal("master_key", Play(patched.Encounter("guard"), Bribe));
    }

    public void APatchLosesNoRewardThatWasOnRecord()
    {
        var game = new SavedGame(wire.Client);
        var fight = game.Encounter("guard");
        string slot = null;
        fight.StopAttacks += _ => slot = game.Save();
        Play(fight, Bribe);
        var patched = Loaded(slot, new Wire(machine: "SUITE_PATCHED"));
        patched.Abandon("guard");
        var owed = patched.Encounter("guard");
        Equal("key rules_differ guard_spared=1 result:spared=1", Play(owed), owed.Refusal.Code, StoryOf(patched));
        owed.TryAgain();
        Equal("", Play(owed));
    }

    public void RulesThatAPatchHasRemovedAreTriedForAnUpgradeOnceAndReportedOnce()
    {
        var game = new SavedGame(wire.Client);
        Play(game.Rematch("rat"));
        var machine = new Wire(machine: "SUITE_PATCHED");
        var patched = Loaded(game.Save(), machine);
        Equal("unknown_rules", new Meeting(patched.Rematch("rat")).Settle().Settle(10).Failures);
        Equal("False True", machine.Bodies.Select(body => Model.FromJson<AdvanceRequest>(body).upgrade));
        patched.Abandon("rat");
        Equal("", patched.Open);
    }

    public void ASavePaysAfterALoadUnlessItWasTakenOnceTheRewardsWereGranted()
    {
        var game = new SavedGame(wire.Client);
        var fight = game.Encounter("guard");
        fight.Send(Bribe);
        fight.Tick(0);
        var slots = new List<string> { game.Save() };
        fight.StopAttacks += _ => slots.Add(game.Save());
        fight.GrantRewards += _ => slots.Add(game.Save());
        Play(fight);
        Equal("1 1 0", slots.ConvertAll(slot =>
        {
            game.Load(slot);
            var paid = game.Open.Sum(id => Play(game.Encounter(id)).Count);
            Equal("1 0", game.Count("guard_spared"), game.Open.Count);
            return paid;
        }));
    }

    public void APaidEndingPlaysOnToItsExit()
    {
        var kern = new Meeting(new SavedGame(wire.Client).Encounter("kern"));
        var exits = 0;
        kern.Fight.OpenExit += _ => exits++;
        kern.Sheathe(0.42);
        kern.Spare(3.46);
        Equal("open_rune 0", kern.Settle(3.46).Grants, exits);
        Equal("open_rune 1", kern.Settle(10).Grants, exits);
    }

    public void AGamesOwnOwnerReplacesALoadedSaves()
    {
        var lender = new SavedGame(wire.Client, owner: "ada");
        var borrower = new SavedGame(wire.Client, owner: "bo");
        Play(lender.Encounter("guard"));
        borrower.Load(lender.Save());
        var fight = borrower.Encounter("guard");
        Equal("key bo", Play(fight, Bribe), fight.State.owner);
    }

    public void AnEncounterFromBeforeALoadGrantsNothing()
    {
        var game = new SavedGame(wire.Client);
        var slot = game.Save();
        var late = new Meeting(game.Encounter("guard"));
        late.Fight.Send(Bribe);
        late.Fight.Tick(0);
        game.Load(slot);
        for (var frame = 0; frame < 200; frame++, Thread.Sleep(1)) late.Fight.Tick(0);
        Equal("True 0", late.Fight.State == null, late.Grants.Count);

        var cut = new Meeting(game.Encounter("guard"));
        cut.Fight.StopAttacks += _ => game.Load(slot);
        Equal("0 spared", Play(cut.Fight, Bribe).Count, cut.Fight.State.result);
        cut.Fight.TryAgain();
        Equal("0 0 0 0 2", Play(cut.Fight).Count, cut.Replies.Count, game.Story.Count, game.Endings.Count, wire.Bodies.Count);
    }

    public void OnlyTheNewestObjectOfAnEncounterPaysAndAnAbandonedOneBeginsAfresh()
    {
        var game = new SavedGame(wire.Client);
        var first = game.Encounter("guard");
        first.Send(Bribe);
        first.Tick(0);
        var second = game.Encounter("guard");
        Equal("0 key", Play(first).Count, Play(second));

        var left = game.Encounter("cellar", new EncounterSetup { rules = "rat", start = { boss_health = 9 } });
        Play(left, Hurt);
        game.Abandon("cellar");
        var again = game.Encounter("cellar", new EncounterSetup { rules = "rat" });
        Equal("5 0 whisker 1", left.State.boss_health, Play(left, Kill).Count, Play(again, Hurt, Feed), again.State.boss_health);
    }

    public void AnEmptyStoryIsNotFilledFromTheLedger()
    {
        var game = new SavedGame(wire.Client);
        Play(new Meeting(wire, new EncounterStart { playthrough = game.Playthrough }, "sphinx").Fight, Plead);
        Equal("map", Play(game.Encounter("desert", new EncounterSetup { rules = "sphinx" }), Plead));
    }

    public void AnOnlineGameKeepsItsIdAndAdoptsTheLedgersStoryWithoutWhatItIsOwed()
    {
        var playthrough = "account/" + RulesdClient.NewId();
        var game = new SavedGame(wire.Client, playthrough: playthrough);
        Play(game.Encounter("guard"));
        var slot = game.Save();
        Play(game.Encounter("guard"), Bribe);
        for (var rat = 0; rat < 2; rat++) Play(game.Rematch("rat"), Feed);
        Equal("0", wire.Bodies.Sum(body => Model.FromJson<AdvanceRequest>(body).start.story.Count));

        var other = Loaded(slot, wire);
        Equal($"{playthrough} crown", other.Playthrough, Play(other.Encounter("judge"), Plead));
        other.AdoptAsync().Wait();
        Equal("result:spared=3 rat_fed=2 guard True", StoryOf(other), other.Open, other.Encounter("rat#2") == null);
        Equal("key 1", Play(other.Encounter("guard"), Kill), other.Count("guard_spared"));
        other.AdoptAsync().Wait();
        Equal("guard_spared=1 result:spared=4 rat_fed=2", StoryOf(other));

        Throws<FormatException>(() => game.Load(new SavedGame(wire.Client).Save()));
        Throws<InvalidOperationException>(() => game.AdoptAsync("another").Wait());
    }

    public void AnAdoptionKeepsAnEndingThatIsGrantedMeanwhile()
    {
        var release = new TaskCompletionSource<bool>();
        // The third call, which asks for the guard's gain, is held up.
        var slow = new Wire("pass,pass,drop") { Pause = release.Task };
        var game = new SavedGame(slow.Client, playthrough: RulesdClient.NewId());
        game.Encounter("guard");
        Play(new Meeting(slow, new EncounterStart { playthrough = game.Playthrough }, "guard").Fight, Bribe);
        var adoption = game.AdoptAsync();
        while (slow.Waits.Count == 0 && !adoption.IsCompleted) Thread.Sleep(1);
        Play(game.Rematch("rat"), Feed);
        release.SetResult(true);
        adoption.Wait();
        Equal("1 0", game.Count("rat_fed"), game.Count("guard_spared"));
    }

    public void AnAdoptionYieldsToALoad()
    {
        var release = new TaskCompletionSource<bool>();
        var game = new SavedGame(new Wire("drop") { Pause = release.Task }.Client);
        var adoption = game.AdoptAsync("old");
        game.Load(game.Save());
        release.SetResult(true);
        Throws<InvalidOperationException>(() => adoption.Wait());
    }

    public void AGameFromBeforeStoriesIsAdoptedWithItsEncountersSaves()
    {
        var start = new EncounterStart { playthrough = RulesdClient.NewId() };
        Play(new Meeting(wire, start, "rat").Fight, Feed);
        var guard = new Meeting(wire, start, "guard").Fight;
        guard.Send(Bribe);
        var unpaid = guard.Save();
        Play(guard);
        // This one ended under another ledger, and its snapshot has no gain, as in that release.
        var paid = Regex.Replace(new Meeting(wire).RushToSpare().Settle().Fight.Save(), "\"story_gain\":\\[.*?\\],", "");
        Equal("False", paid.Contains("story_gain"));

        var game = new SavedGame(wire.Client);
        game.AdoptAsync(start.playthrough, new[] { unpaid, paid }).Wait();
        Equal("rat_fed=1 result:spared=2 kern_spared=1 guard", StoryOf(game), game.Open);
        Equal("True True key", game.Encounter("rat") == null, game.Encounter("kern") == null, Play(game.Encounter("guard")));
        Equal("1 3", game.Count("guard_spared"), game.Count("result:spared"));
        Throws<InvalidOperationException>(() => game.AdoptAsync(start.playthrough).Wait());

        var midFight = new SavedGame(wire.Client);
        midFight.AdoptAsync(RulesdClient.NewId(), new[] { Environment.GetEnvironmentVariable("SUITE_OLD_SAVE") }).Wait();
        var kern = new Meeting(midFight.Encounter("kern"));
        kern.Spare(3.46);
        Equal($"open_rune {midFight.Playthrough}", kern.Settle(4).Grants, kern.Fight.State.playthrough);
    }

    public void WhatIsNotASaveIsRefusedAndChangesNothing()
    {
        var game = new SavedGame(wire.Client, story: new[] { new StoryCount { flag = "rat_fed", count = 1 } });
        var fight = game.Encounter("guard");
        var good = game.Save();
        Equal("False", good.Contains("null"));
        var bad = new[]
        {
            null, "", good.Substring(0, good.Length / 2), fight.Save(), good.Replace("\"count\":1", "\"count\":\"1\""),
            good.Replace("\"endings\":[]", "\"endings\":[null]"), good.Replace("\"endings\":[],", ""), good.Replace("\"setup\"", "\"other\""),
        };
        foreach (var save in bad) Throws<FormatException>(() => game.Load(save));
        Throws<NotSupportedException>(() => game.Load("{\"format\": 2, \"story\": {}}"));
        Equal(good + " key", game.Save(), Play(fight, Bribe));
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
}
