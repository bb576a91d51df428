using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Threading;
using Rulesd;

// Runs each public method of each suite.
static class Program
{
    static int Main(string[] args)
    {
        if (args.Contains("say-unreachable"))
        {
            var client = new Wire("drop") { Client = { Attempts = 1 } }.Client;
            Console.WriteLine(Check.Throws<RulesdException>(() => client.StoryAsync("any").Wait()).Message);
            return 0;
        }
        if (args.Contains("benchmark"))
        {
            Benchmark.Run();
            return 0;
        }
        if (args.Contains("host-a-sidecar"))
        {
            Console.WriteLine(SidecarSuite.Start("hosted.db").Url);
            Thread.Sleep(Timeout.Infinite);
        }
        // Players' machines write decimal commas.
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        var failures = 0;
        var suites = new[]
        {
#if GUIDE
            typeof(GuideSuite), typeof(LibrarySuite),
#else
            typeof(ModelSuite), typeof(ClientSuite), typeof(EncounterSuite), typeof(TurnSuite), typeof(MainThreadSuite), typeof(SidecarSuite),
#endif
        };
        foreach (var suite in suites)
        {
            foreach (var test in suite.GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly))
            {
                try
                {
                    test.Invoke(Activator.CreateInstance(suite), null);
                    Console.WriteLine("ok   " + test.Name);
                }
                catch (TargetInvocationException failure)
                {
                    failures++;
                    Console.WriteLine($"FAIL {test.Name}: {failure.InnerException}");
                }
            }
        }
        return failures;
    }
}
