using System;
using System.Globalization;
using System.Reflection;
using System.Threading;

// Runs each public method of each suite.
static class Program
{
    static int Main(string[] args)
    {
        if (args.Length > 0)
        {
            Console.WriteLine(SidecarSuite.Start("hosted.db").Url);
            Thread.Sleep(Timeout.Infinite);
        }
        // Players' machines write decimal commas.
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        var failures = 0;
        foreach (var suite in new[] { typeof(ModelSuite), typeof(ClientSuite), typeof(EncounterSuite), typeof(SavedGameSuite), typeof(SidecarSuite) })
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
