using System;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Rulesd;
using static Check;

sealed class ClientSuite
{
    readonly StrikeRequest blow = new StrikeRequest { attacker = { melee = 12, weapon = "longsword" }, target = { body = "human" } };

    public void MercyStrikesDownATargetWhoThenRecovers()
    {
        var client = new Wire().Client;
        for (var count = 0; count < 200 && blow.target.status != TargetStatus.Downed; count++)
        {
            blow.seed = $"blow {count}";
            var reply = client.StrikeAsync(blow).Result;
            Equal("True True", reply.mercy_applied, reply.damage <= 5);
            blow.target = reply.target;
        }
        Equal("downed", blow.target.status);
        Equal("0", client.RecoverAsync(new RecoverRequest { target = blow.target, elapsed_hours = 1000 }).Result.target.suppression);
    }

    public void AnIdThatAUrlTakesForAFolderIsNeverSent()
    {
        var wire = new Wire();
        foreach (var id in new[] { ".", ".." })
        {
            foreach (var call in new Task[] { wire.Client.StoryAsync(id), wire.Client.PlaythroughAsync(id) })
            {
                Equal("cannot_send", Throws<RulesdException>(call.Wait).Code);
            }
        }
        Equal("0 0", wire.Bodies.Count, wire.Client.StoryAsync("..a").Result.story.Count);
    }

    public void ASnapshotKeepsItsGearThroughASaveAndAPlainOneGainsNone()
    {
        var client = new Wire().Client;
        var geared = new Target
        {
            body = "human", apparel = { "flak_vest" }, added_parts = { new AddedPart { part = "left_leg", type = "bionic_leg" } }, pain_factor = 0, damage_factor = 0.5,
        };
        blow.rules = "rimworld";
        blow.rolls.Add(new Roll { name = "hit", value = 0 });
        blow.rolls.Add(new Roll { name = "armor", value = 0.99 });
        foreach (var sent in new[] { geared, blow.target })
        {
            blow.target = sent;
            var saved = client.StrikeAsync(blow).Result.target.ToJson();
            var target = client.RecoverAsync(new RecoverRequest { rules = "rimworld", target = Model.FromJson<Target>(saved) }).Result.target;
            Equal(saved, target.ToJson());
            Equal(sent == geared ? "1 1 0 0.5 False" : "0 0 1 1 True", target.apparel.Count, target.added_parts.Count, target.pain_factor, target.damage_factor, target.pain > 0);
        }
    }

    public void UnsetFieldsTakeTheServersDefaults()
    {
        blow.target = new Target
        {
            kind = "human",
            parts = { new Part { id = "torso", max_hp = 40 }, new Part { id = "arm", parent = "torso", max_hp = 40, weight = 3 } },
        };
        var client = new Wire().Client;
        var odds = client.OddsAsync(blow).Result;
        Equal("True True", odds.mercy_applied, odds.hit_chance > 0);
        blow.attacker.mercy = false;
        Equal("0.25", client.OddsAsync(blow).Result.parts.Single(part => part.part == "torso").chance);
    }

    public void AuditAnswers()
    {
        var request = new AuditRequest { rules = "kern", loadout = { new LoadoutItem { action = "parry" } } };
        Equal("True", new Wire().Client.AuditAsync(request).Result.viable);
    }

    public void AStrikeKeepsItsIdThroughDroppedReplies()
    {
        var wire = new Wire("drop,cut");
        var reply = wire.Client.StrikeAsync(blow).Result;
        Equal("3 1", wire.Bodies.Count, wire.Bodies.Distinct().Count());
        Equal(reply.ToJson(), wire.Client.StrikeAsync(Model.FromJson<StrikeRequest>(wire.Bodies[0])).Result.ToJson());
        Equal("False", wire.Client.StrikeAsync(blow).Result.resolution_id == reply.resolution_id);
    }

    public void AStrikeWithOverridesKeepsItsSeedInstead()
    {
        var wire = new Wire("drop");
        blow.overrides = "{\"force_blunt\": false}";
        var seed = wire.Client.StrikeAsync(blow).Result.seed;
        Equal($"{seed} {seed}", wire.Bodies.Select(body => Model.FromJson<StrikeRequest>(body).seed));
        blow.overrides = "";
        blow.document = "{name: mine, extends: mineuchi}";
        Equal("mine@draft", wire.Client.StrikeAsync(blow).Result.rules);
    }

    public void ARoundIsItsStrikesAndKeepsItsIdThroughADroppedReply()
    {
        var wire = new Wire("drop");
        var reply = wire.Client.RoundAsync(new RoundRequest
        {
            seed = "tick",
            targets = { new NamedTarget { name = "raider", target = blow.target } },
            strikes = { new RoundStrike { attacker = blow.attacker, target_name = "raider" } },
        }).Result;
        Equal($"{wire.Bodies[0]} rnd_", wire.Bodies[1], reply.resolution_id.Substring(0, 4));
        blow.seed = "tick/1";
        var strike = wire.Client.StrikeAsync(blow, record: false).Result;
        Equal($"raider {strike.target.ToJson()}", reply.targets.Single().name, reply.targets.Single().target.ToJson());
        strike.target = null;
        Equal(strike.ToJson(), reply.strikes.Single().ToJson());
    }

    public void WaitsGrowWithJitterAndHonourRetryAfter()
    {
        var wire = new Wire("drop,drop,busy,pass,drop");
        wire.Client.OddsAsync(blow).Wait();
        wire.Client.OddsAsync(blow).Wait();
        var shortest = new[] { 0.05, 0.1, 1.2, 0.05 };
        var longest = new[] { 0.1, 0.2, 1.4, 0.1 };
        Equal("True True True True", wire.Waits.Select((wait, i) => shortest[i] <= wait && wait <= longest[i]));
        Equal("False", wire.Waits[0] == wire.Waits[3]);
    }

    public void FailuresAreNamedAndOnlyPassingOnesAreRetried()
    {
        var cases = new[]
        {
            new[] { "drop,drop,drop,drop", "0 unreachable 0 4" },
            new[] { "swamped", "429 rate_limited 600 1" },
            new[] { "portal", "200 bad_reply 0 1" },
            new[] { "stranger", "200 bad_reply 0 1" },
            new[] { "pass", "401 unauthorized 0 1" },
        };
        foreach (var each in cases)
        {
            var wire = new Wire(each[0], key: "wrong");
            var error = Throws<RulesdException>(() => wire.Client.StrikeAsync(blow).Wait());
            Equal(each[1], error.Status, error.Code, error.RetryAfter, wire.Bodies.Count);
        }
    }

    public void ACallThatLeftWithAnOldKeyIsMadeAgainWithTheNewOne()
    {
        foreach (var faults in new[] { "pass", "drop" })
        {
            var wire = new Wire(faults, key: "old") { Client = { Attempts = 2 } };
            var release = wire.Hold();
            var striking = wire.Client.StrikeAsync(blow);
            wire.Client.Key = Environment.GetEnvironmentVariable("SUITE_KEY");
            release();
            Equal("False 2 True", striking.Result.resolution_id == "", wire.Bodies.Count, wire.Bodies[0] == wire.Bodies[1]);
        }
    }

    sealed class Broken : ITransport
    {
        public Func<Task<HttpReply>> Send;
        public int Sends;

        public Task<HttpReply> SendAsync(HttpCall call)
        {
            Sends++;
            return Send();
        }

        public Task WaitAsync(double seconds) => Task.FromException(new NotSupportedException("no timers"));
    }

    public void WhateverElseATransportThrowsFailsTheCallAtOnce()
    {
        Action<string, Func<Task<HttpReply>>> check = (cause, send) =>
        {
            var transport = new Broken { Send = send };
            var error = Throws<RulesdException>(() => new RulesdClient(transport, "http://127.0.0.1").StoryAsync("any").Wait());
            Equal($"0 cannot_send 1 {cause}", error.Status, error.Code, transport.Sends, error.InnerException.GetType().Name);
            Equal("True", error.Message.Contains(error.InnerException.Message));
        };
        check("ArgumentException", () => { throw new ArgumentException("a bad header"); });
        check("FormatException", () => Task.FromException<HttpReply>(new FormatException("a bad port")));
        check("OperationCanceledException", () => Task.FromException<HttpReply>(new OperationCanceledException()));
        // A lost reply leads to a wait, which is what throws here.
        check("NotSupportedException", () => Task.FromException<HttpReply>(new IOException()));
    }
}
