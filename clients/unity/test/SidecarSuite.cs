using System;
using System.IO;
using System.Threading;
using Rulesd;
using static Check;

sealed class SidecarSuite
{
    internal static Sidecar Start(string database, string rules = "") =>
        Sidecar.StartAsync(Environment.GetEnvironmentVariable("SUITE_RULESD"), database, rules).Result;

    public void ASidecarKeepsItsLedgerFromOneRunToTheNext()
    {
        var database = Path.Combine(Directory.CreateDirectory("Zoë's \"saved\" games").FullName, "rulesd.db");
        foreach (var record in new[] { RecordStanding.Written, RecordStanding.Found })
        {
            using (var sidecar = Start(database))
            {
                var wire = new Wire(url: sidecar.Url);
                Equal(record, new Meeting(wire, new EncounterStart { playthrough = "slot 1" }).RushToSpare().Settle().Replies[0].record);
            }
            // SQLite removes its log on a clean stop.
            while (File.Exists(database + "-wal")) Thread.Sleep(10);
        }
    }

    public void ASidecarThatCannotStartSaysWhy()
    {
        File.WriteAllText(Path.Combine(Directory.CreateDirectory("rules").FullName, "boss.yaml"), "name: boss\npacifsit: {}\n");
        Equal("True", Throws<IOException>(() => Start("refused.db", "rules")).Message.Contains("pacifsit"));
        Throws<FileNotFoundException>(() => Sidecar.StartAsync("no-such-program", "unused.db").Wait());
    }
}
