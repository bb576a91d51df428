// Times work through the C# client and the library, as speed_timers_test.go asks. Its argument is the folder of rules.
using System;
using System.Diagnostics;
using System.IO;
using System.Threading.Tasks;
using Rulesd;

static class Timer
{
    static void Main(string[] arguments)
    {
        var client = new RulesdClient(new LibraryTransport(arguments[0]), LibraryTransport.Url);
        for (string line; (line = Console.ReadLine()) != null;)
        {
            var order = line.Split(new[] { ' ' }, 3);
            var work = Prepare(client, order[0], order[2]);
            var watch = Stopwatch.StartNew();
            for (var left = int.Parse(order[1]); left > 0; left--) work().Wait();
            Console.WriteLine(watch.Elapsed.Ticks * 100);
        }
    }

    static Func<Task> Prepare(RulesdClient client, string route, string path)
    {
        switch (Path.GetFileName(route))
        {
            case "strike": return With<StrikeRequest>(path, request => client.StrikeAsync(request, record: false));
            case "round": return With<RoundRequest>(path, request => client.RoundAsync(request, record: false));
            case "odds": return With<StrikeRequest>(path, client.OddsAsync);
            case "advance": return With<AdvanceRequest>(path, client.AdvanceAsync);
            case "progress": return With<ProgressRequest>(path, client.ProgressAsync);
        }
        return () =>
        {
            new LibraryTransport(Path.GetDirectoryName(path)).Dispose();
            return Task.CompletedTask;
        };
    }

    static Func<Task> With<T>(string path, Func<T, Task> call) where T : Model, new()
    {
        var request = Model.FromJson<T>(File.ReadAllText(path));
        return () => call(request);
    }
}
