// Plays a game's part, on one main thread as in Unity, and prints what the game has logged.
using System;
using System.Collections.Concurrent;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using Rulesd;
using UnityEngine;
using UnityEngine.Scripting;

sealed class Game : SynchronizationContext
{
    const BindingFlags Private = BindingFlags.NonPublic | BindingFlags.Instance;

    static readonly BlockingCollection<Action> Posted = new BlockingCollection<Action>();

    public override void Post(SendOrPostCallback callback, object state) => Posted.Add(() => callback(state));

    static void Main(string[] args)
    {
        SetSynchronizationContext(new Game());
        Application.streamingAssetsPath = Environment.GetEnvironmentVariable("SUITE_PAGE") == null ? "StreamingAssets" : "https://game.invalid/StreamingAssets";
        var play = Play(args);
        while (!play.IsCompleted || Posted.Count > 0)
        {
            if (Posted.TryTake(out var next, 10)) next();
        }
        play.Wait();
        // A sidecar holds the project's files until it has stopped, when SQLite removes its log.
        SpinWait.SpinUntil(() => !Directory.Exists("Temp") || !Directory.EnumerateFiles("Temp", "*-wal", SearchOption.AllDirectories).Any());
        using (var output = new StreamWriter(Console.OpenStandardOutput())) Debug.Lines.ForEach(output.WriteLine);
    }

    static Task Play(string[] args)
    {
        switch (args[0])
        {
            case "two-referees": return TwoReferees();
#if UNITY_EDITOR
            case "build": return Editor.Build(args[1], args[2], args.ElementAtOrDefault(3) ?? "ARM64");
            case "forget": return Editor.EndForgetfulGames();
#else
            case "collector": return Collector();
#endif
            default: return FirstFight();
        }
    }

    // It bows in the first frame, before the referee is open, and spares as soon as it is asked.
    static async Task FirstFight()
    {
        var script = new WardenFight();
        Action<string> call = message => typeof(WardenFight).GetMethod(message, Private).Invoke(script, null);
        call("Start");
        var fight = (Encounter)typeof(WardenFight).GetField("fight", Private).GetValue(script);
        fight.CallFailed += failure => Debug.Log(failure.Code);
        for (var frame = 0; frame < 100 && fight.Refusal == null && fight.State?.result != "spared"; frame++)
        {
            GUILayout.Pressed = frame == 0 ? "Bow" : fight.Cue.marker ? "Spare" : "";
            call("OnGUI");
            if (GUILayout.Pressed == "Spare") Debug.Log($"At {fight.Now}: {GUILayout.Shown}");
            Time.deltaTime = 0.25f;
            call("Update");
            for (Time.deltaTime = 0; fight.IsBusy; call("Update")) await Task.Delay(1);
        }
        call("OnDestroy");
    }

    static async Task TwoReferees()
    {
        const string slot = "Zoë/鬼";
        var request = new AdvanceRequest { rules = "warden", start = { playthrough = slot }, events = { new EncounterEvent { type = EncounterEventType.Finish } } };
        var first = new RulesdReferee();
        using (var second = new RulesdReferee())
        {
            foreach (var referee in new[] { first, first, second }) await Log(async () => (await referee.Client.AdvanceAsync(request)).record);
            first.Dispose();
            foreach (var referee in new[] { first, second }) await Log(async () => (await referee.Client.StoryAsync(slot)).endings.Single().result);
            await Log(async () => (await second.Client.AdvanceAsync(new AdvanceRequest { rules = "nobody" })).record);
        }
    }

    static async Task Collector()
    {
        GarbageCollector.GCMode = GarbageCollector.Mode.Manual;
        GarbageCollector.GCModeChanged += mode => Debug.Log(mode);
        using (var referee = new RulesdReferee())
        {
            await referee.Ready;
            Debug.Log("call");
            await referee.Client.StoryAsync("any");
            Debug.Log("close");
        }
    }

    internal static async Task Log(Func<Task<string>> call)
    {
        try
        {
            Debug.Log(await call());
        }
        catch (RulesdException failure)
        {
            Debug.Log(failure.Code);
        }
    }
}
