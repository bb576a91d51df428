using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using Rulesd;

/// <summary>Prints what the client costs the game's main thread.</summary>
static class Benchmark
{
    public static void Run()
    {
        foreach (var rules in new[] { "kern", "two-moths" }) IdleTicks(rules);
        foreach (var count in new[] { 20, 200, 1000 }) Round(count);
    }

    static void IdleTicks(string rules)
    {
        var fights = Enumerable.Range(0, 100).Select(_ => MainThreadSuite.MidFight(rules)).ToArray();
        var times = new List<double>();
        var snapshots = new List<double>();
        var bytes = 0L;
        for (var turn = 0; turn < 301; turn++)
        {
            times.Add(Time(() => bytes = MainThreadSuite.GarbageOfFrame(fights)));
            snapshots.Add(Time(() => fights[0].State.ToJson()));
        }
        Check.Equal("False", fights.Any(fight => fight.IsBusy));
        Print($"100 idle ticks of {rules}, which allocate {bytes} bytes", times, "writing one snapshot", snapshots);
    }

    static void Round(int count)
    {
        var client = new Wire().Client;
        var request = MainThreadSuite.Round(count);
        var reply = "";
        for (var blow = 0; blow < 6; blow++)
        {
            request.seed = $"{blow}";
            reply = client.RoundAsync(request, record: false).Result.ToJson();
            request.targets = Model.FromJson<RoundReply>(reply).targets;
        }
        var frames = new List<double>();
        var wholes = new List<double>();
        var game = new SavedGame(client);
        for (var turn = 0; turn < 21; turn++)
        {
            frames.Add(LongestFrame(game, request));
            wholes.Add(Time(() => request.ToJson()) + Time(() => Model.FromJson<RoundReply>(reply)));
        }
        Print($"the longest frame of a round of {count} wounded targets", frames, "its JSON both ways", wholes);
    }

    static double LongestFrame(SavedGame game, RoundRequest request)
    {
        using (var main = new MainThread())
        {
            RoundReply reply = null;
            Action play = async () => reply = await game.RoundAsync(request, record: false);
            var longest = Time(play);
            while (reply == null) longest = Math.Max(longest, Time(main.TakePosted()));
            return longest;
        }
    }

    static double Time(Action work)
    {
        var watch = Stopwatch.StartNew();
        work();
        return watch.Elapsed.TotalMilliseconds * 1000;
    }

    static void Print(string title, List<double> times, string other, List<double> others)
    {
        double ours = Median(times), theirs = Median(others);
        Console.WriteLine(FormattableString.Invariant($"{title}, medians of {times.Count}: {ours:F0} us, {other} {theirs:F0} us, ratio {ours / theirs:F2}"));
    }

    static double Median(List<double> times) => times.OrderBy(time => time).ElementAt(times.Count / 2);
}
