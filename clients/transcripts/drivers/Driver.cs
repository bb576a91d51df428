using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Rulesd;
using Fields = System.Collections.Generic.Dictionary<string, object>;

/// <summary>Does what each line of standard input says to the C# client's machines, and prints the results.</summary>
static class Driver
{
    static readonly Fields Machines = new Fields();
    static readonly Dictionary<string, LibraryTransport> Servers = new Dictionary<string, LibraryTransport>();

    static void Main()
    {
        var input = new StreamReader(Console.OpenStandardInput());
        var output = new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true };
        for (string line; (line = input.ReadLine()) != null;)
        {
            // Each result is copied at once, since a save shares parts with its machine.
            output.WriteLine(Json.Write(((List<object>)Json.Parse(line)).ConvertAll(order => Tree.Copy(Obey(order)))));
        }
    }

    static object Obey(object order)
    {
        try
        {
            var machine = Machines.At(order.TextAt("on"));
            return machine is Fight fight ? ToFight(fight, order) : machine is Game game ? ToGame(game, order) : ToNobody(order);
        }
        catch (Exception error)
        {
            return new Fields { ["error"] = error.Message };
        }
    }

    static object Keep(object order, object machine)
    {
        Machines[order.TextAt("as")] = machine;
        return machine != null;
    }

    static object ToNobody(object order)
    {
        var options = order.At("options");
        switch (order.TextAt("do"))
        {
            case "game": return Keep(order, new Game(options.TextAt("owner"), options.ListAt<object>("story"), options.TextAt("playthrough"), order.TextAt("id")));
            case "begin": return Keep(order, new Fight(EncounterSave.First(order.ObjectAt("setup"))));
            case "serve": return Serve(order);
            case "reset":
                Machines.Clear();
                foreach (var server in Servers.Values) server.Dispose();
                Servers.Clear();
                break;
        }
        return null;
    }

    static object Serve(object order)
    {
        var name = order.TextAt("server");
        if (!Servers.ContainsKey(name)) Servers[name] = new LibraryTransport(order.TextAt("rules"));
        var body = order.At("request") == null ? null : Json.Write(order.At("request"));
        var reply = Servers[name].SendAsync(new HttpCall(LibraryTransport.Url, order.TextAt("path"), body)).Result;
        return new Fields { ["status"] = (double)reply.Status, ["reply"] = Json.Parse(reply.Body) };
    }

    static object ToGame(Game game, object order)
    {
        switch (order.TextAt("do"))
        {
            case "encounter": return Keep(order, game.Encounter(order.TextAt("name"), order.ObjectAt("setup")));
            case "rematch": return Keep(order, game.Rematch(order.TextAt("name"), order.ObjectAt("setup")));
            case "abandon": game.Abandon(order.TextAt("name")); break;
            case "count": return (double)game.Story.Count(order.TextAt("flag"));
            case "save_game": return game.Save();
            case "load": game.Load(order.At("save"), order.TextAt("id")); break;
            case "ask_progress":
                var question = game.AskProgress(order.TextAt("name"));
                Keep(order, question);
                return question.Request.ToTree();
            case "is_current": return Game.IsCurrent((Game.Question)Machines[order.TextAt("question")]);
            case "begin_adoption": return Keep(order, game.BeginAdoption(order.TextAt("playthrough"), order.ListAt<object>("saves")));
            case "finish_adoption": game.FinishAdoption((Game.Adoption)Machines[order.TextAt("adoption")], Read<PlaythroughStory>(order, "ledger")); break;
        }
        return null;
    }

    static object ToFight(Fight fight, object order)
    {
        switch (order.TextAt("do"))
        {
            case "send": fight.Send(order.ObjectAt("event")); break;
            case "set_assists": fight.SetAssists(order.ObjectAt("assists")); break;
            case "upgrade": fight.Upgrade(); break;
            case "try_again": fight.TryAgain(); break;
            case "use_key": fight.UseKey(order.TextAt("key")); break;
            case "grace": fight.Clock.GraceMs = (long)(double)order.At("ms"); break;
            case "stall_after": fight.StallAfterMs = (double)order.At("ms"); break;
            case "dry_run": fight.DryRun = (bool)order.At("is_on"); break;
            case "tick": fight.Tick((double)order.At("seconds")); break;
            case "wait": fight.Wait((double)order.At("ms")); break;
            case "reply": fight.Reply(Read<AdvanceReply>(order, "reply")); break;
            case "fail": fight.Fail(new RulesdException((int)(double)order.At("status"), Read<Problem>(order, "problem"), (int)(double)order.At("retry_after"))); break;
            case "notices": return TakeNotices(fight, order.ListAt<string>("until")).ToList();
            case "call": return fight.NextCall();
            case "calling": return fight.IsCalling;
            case "now": return fight.Clock.Ms / 1000.0;
            case "save": return fight.Save();
            case "restore": fight.Restore(new EncounterSave(order.At("save"))); break;
            case "variable": return (object)fight.Variable(order.TextAt("name"), order.TextAt("foe")) ?? "none";
            case "view":
                return new Fields
                {
                    ["state"] = fight.State?.ToTree(), ["cue"] = fight.Cue?.ToTree(), ["progress"] = fight.Progress, ["stalled"] = fight.IsStalled,
                    ["busy"] = fight.IsBusy, ["dry_run"] = fight.DryRun, ["refusal"] = fight.Refusal?.Code,
                    ["needs_no_tick"] = fight.NeedsNoTick, ["work_ahead"] = fight.HasWorkAhead,
                };
        }
        return null;
    }

    static T Read<T>(object order, string name) where T : Model => Model.FromTree<T>(order.At(name), name);

    static IEnumerable<object> TakeNotices(Fight fight, List<string> until)
    {
        for (var notice = fight.NextNotice(); notice != null; notice = until.Contains(notice.Type) ? null : fight.NextNotice())
        {
            var detail = (notice.Detail as Model)?.ToTree();
            if (notice.Detail is AdvanceReply reply) detail = new Fields { ["record"] = reply.record };
            if (notice.Detail is RulesdException error) detail = new Fields { ["code"] = error.Code };
            if (notice.Detail is Rejection rejection) detail = new Fields { ["event"] = notice.Event, ["code"] = rejection.code, ["message"] = rejection.message };
            yield return new Fields { ["type"] = notice.Type, ["detail"] = detail };
        }
    }
}
