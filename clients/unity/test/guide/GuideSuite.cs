// The harness of the guide's fragments. Each test declares what its example leaves to the game.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Rulesd;
using Unity.Services.Authentication;
using UnityEngine;
using UnityEngine.Networking;
using static Check;

sealed class GuideSuite
{
    readonly Wire wire = new Wire();
    RulesdClient client;

    public GuideSuite()
    {
        client = wire.Client;
        Debug.Lines.Clear();
        UnityWebRequest.Tried.Clear();
        // The guide has its reader choose this.
        UnityWebRequest.AllowsPlainHttp = true;
    }

    static RulesdClient ThroughUnity(string afterKey = "") => new RulesdClient(
        new UnityTransport(), $"{Environment.GetEnvironmentVariable("SUITE_RELAY")}/{RulesdClient.NewId()}/pass", Environment.GetEnvironmentVariable("SUITE_KEY") + afterKey);

    public void AProjectThatForbidsPlainHttpIsToldOfTheSettingAtOnce()
    {
        UnityWebRequest.AllowsPlainHttp = false;
        var error = Throws<RulesdException>(() => ThroughUnity().StoryAsync("any").Wait());
        Equal("0 cannot_send 1", error.Status, error.Code, UnityWebRequest.Tried.Count);
        Equal("True True", error.Message.Contains("Project Settings > Player > Other Settings > Allow downloads over HTTP"), error.Message.Contains("https"));
    }

    public void AKeyThatUnityRefusesIsNotBlamedOnTheSetting()
    {
        var error = Throws<RulesdException>(() => ThroughUnity("\nsecond line").StoryAsync("any").Wait());
        Equal("cannot_send True False", error.Code, error.Message.Contains("header"), error.Message.Contains("Allow downloads"));
    }

    public void ABodyIsSentWithoutWaitingForA100Continue()
    {
        ThroughUnity().AdvanceAsync(new AdvanceRequest { rules = "kern" }).Wait();
        Equal("False", UnityWebRequest.Tried.Single().useHttpContinue);
    }

    public void AHostedServerSparesKern()
    {
        client = null;
        // example: docs/unity.md#a-hosted-server
        Equal("open_rune", new Meeting(game.Encounter("kern")).RushToSpare().Settle().Grants);
    }

    public void AProgramOutsideUnityPlaysItsOwnRulesThroughTheLibrary() => PlayOutsideUnity().Wait();

    async Task PlayOutsideUnity()
    {
        File.WriteAllText(Path.Combine(Directory.CreateDirectory("rules").FullName, "warden.yaml"), "name: warden\nextends: kern\npacifist: {boss: {health: 7}}");
        EncounterState state;
        // example: docs/unity.md#outside-unity
        Equal("7", state.boss_health);
    }

    public void AnOutagePausesTheGameAndAGuestSparesKern()
    {
        var kern = new Meeting(wire, new EncounterStart { players = { "tavi", "mira" } });
        var fight = kern.Fight;
        var pressedAt = 3;
        // example: docs/unity.md#lag-outages-and-co-op
        var release = wire.Hold();
        fight.StallAfter = 0;
        kern.Settle(until: () => fight.IsStalled);
        Equal("0", Time.timeScale);
        release();
        kern.Settle();
        Equal("1", Time.timeScale);
        fight.StallAfter = double.PositiveInfinity;
        fight.Send(new EncounterEvent { type = EncounterEventType.Action, name = "sheathe", actor = "tavi", at = 0.42 });
        kern.Settle(4);
        Equal("spared mira", fight.State.result, fight.State.claimant);
    }

    public void AStrikeAndARoundAreMadeAndSaved() => StrikeAndSave().Wait();

    async Task StrikeAndSave()
    {
        var raiders = new List<NamedTarget> { new NamedTarget { name = "raider", target = { body = "human" } } };
        var blows = new List<RoundStrike> { new RoundStrike { attacker = { melee = 12, weapon = "longsword" }, target_name = "raider" } };
        NewGame();
        // example: docs/unity.md#mercy-strikes
        Equal("1 raider", round.strikes.Count, round.targets[0].name);
        // example: docs/unity.md#the-classes-and-jsonutility
        Equal(reply.target.ToJson(), JsonUtility.FromJson<Target>(saved).ToJson());
        Equal("True False", body.Contains("longsword"), body.Contains("hit_chance"));
    }

    public void AGroupsFoesStandDownBeforeItsFightEnds()
    {
        var moths = new Meeting(wire, new EncounterStart { seed = "lamp" }, "two-moths");
        var fight = moths.Fight;
        var reply = client.StrikeAsync(new StrikeRequest
        {
            attacker = { mercy = false, hit_chance = 1, tools = { new Tool { id = "maul", type = DamageType.Blunt, power = 1000 } } },
            target = { body = "human" }, aim = { part = "torso" }, encounter_events = true, foe = "right", seed = "maul",
        }).Result;
        fight.Send(new EncounterEvent { type = EncounterEventType.Action, name = "net", target = "left" });
        fight.Send(new EncounterEvent { type = EncounterEventType.Action, name = "hum", target = "left", amount = 10 });
        fight.Tick(1);
        fight.StopAttacks += signal => Debug.Log(signal.foe == "" ? "over" : signal.foe);
        fight.EndingFailed += signal => Debug.Log($"{signal.foe} was not {signal.name}");
        fight.Send(new EncounterEvent { type = EncounterEventType.Spare, target = "left" });
        reply.encounter_events.ForEach(fight.Send);
        moths.Settle(2);
        Equal("spared defeated", fight.State.foes.Select(foe => foe.result));
        Equal("left was not netted left right over", Debug.Lines);
    }

    [Serializable]
    sealed class Slot
    {
        public List<string> inventory;
        public string game;
    }

    const string accountId = "ada", path = "slot";
    readonly Dictionary<string, Encounter> fights = new Dictionary<string, Encounter>();
    List<string> inventory = new List<string>();
    SavedGame game;

    void ShowAftermath(string result) => Debug.Log(result);

    // example: docs/unity.md#saves

    public void ALoadedSlotHasItsRewardAndItsEnding()
    {
        NewGame();
        Enter("kern");
        new Meeting(fights["kern"]).RushToSpare().Settle();
        inventory.Clear();
        NewGame();
        Load();
        Enter("kern");
        Equal("open_rune spared", inventory, Debug.Lines);
    }

    public void ACampaignLeadsThroughItsFightsToAnEnding() => FollowCampaign().Wait();

    async Task FollowCampaign()
    {
        Action<string> ShowEnding = Debug.Log;
        NewGame();
        for (var step = 0; step < 3; step++)
        {
            Encounter fight = null;
            // example: docs/unity.md#campaigns
            if (fight == null) break;
            fight.Send(new EncounterEvent { type = EncounterEventType.Finish });
            new Meeting(fight).Settle();
        }
        Equal("guard trial outlawed", game.Endings.Select(ending => ending.encounter), Debug.Lines);
    }

    public void ASignedInPlayerSparesKern()
    {
        // example: docs/unity.md#players-tokens
        Equal(AuthenticationService.Instance.AccessToken, client.Key);
        Equal("open_rune", new Meeting(game.Encounter("kern")).RushToSpare().Settle().Grants);
    }

    // example: docs/unity.md#sidecar

    public void ASidecarInStreamingAssetsServesTheClient()
    {
        client = null;
        Start();
        SpinWait.SpinUntil(() => client != null);
        Equal("kern@1", client.AdvanceAsync(new AdvanceRequest { rules = "kern" }).Result.state.rules);
        OnDestroy();
    }

    public void EachNameInTheTablesExists()
    {
        var shown = Environment.GetEnvironmentVariable("SUITE_NAMES").Split(' ');
        Equal("", shown.Where(name => !Exists(name.Split('.')[0], name.Split('.')[1])));
    }

    static bool Exists(string owner, string member) => owner == "signal"
        ? typeof(Encounter).GetEvent(string.Concat(member.Split('_').Select(word => char.ToUpperInvariant(word[0]) + word.Substring(1)))) != null
        : (typeof(Encounter).Assembly.GetType("Rulesd." + owner) ?? typeof(RulesdReferee).Assembly.GetType("Rulesd." + owner, true)).GetMember(member).Any();
}
