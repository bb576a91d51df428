using System;
using System.Diagnostics;
using System.IO;
using System.Threading;
using Rulesd;
using static Check;

sealed class SidecarSuite
{
    internal static Sidecar Start(string database, string rules = "", string keepStrikes = "") =>
        Sidecar.StartAsync(Environment.GetEnvironmentVariable("SUITE_RULESD"), database, rules, keepStrikes).Result;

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

    public void ASidecarStartsAfterAnEditAndOnADamagedDatabase()
    {
        var boss = Path.Combine(Directory.CreateDirectory("rules").FullName, "boss.yaml");
        File.WriteAllText("patched.db", new string('x', 4096));
        foreach (var health in new[] { 10, 20 })
        {
            File.WriteAllText(boss, "name: boss\nversion: 1\nextends: kern\npacifist: {boss: {health: " + health + "}}\n");
            using (var sidecar = Start("patched.db", "rules"))
            {
                var client = new Wire(url: sidecar.Url).Client;
                Equal($"{health}", client.AdvanceAsync(new AdvanceRequest { rules = "boss" }).Result.state.boss_health);
            }
        }
    }

    public void ASidecarThatCannotStartSaysWhy()
    {
        Equal("True", Throws<IOException>(() => Start("refused.db", keepStrikes: "soon")).Message.Contains("KEEP_STRIKES"));
    }

    public void AFileThatCannotBeRunIsNamedWithItsFix()
    {
        var folder = Directory.CreateDirectory("programs").FullName;
        File.WriteAllText($"{folder}/unpermitted", "#!/bin/sh\n");
        // These bytes begin a program for Windows.
        File.WriteAllBytes($"{folder}/foreign", new byte[] { 0x4d, 0x5a, 0x90, 0 });
        using (var chmod = Process.Start("chmod", "+x programs/foreign")) chmod.WaitForExit();
        var cases = new[]
        {
            new[] { $"{folder}/unpermitted", "IOException", "chmod +x" },
            new[] { $"{folder}/foreign", "IOException", "build for this system" },
            new[] { $"{folder}/missing", "FileNotFoundException", "ship it with the game" },
            new[] { folder, "FileNotFoundException", "executable itself" },
        };
        foreach (var each in cases)
        {
            var error = Throws<IOException>(() => Sidecar.StartAsync(each[0], "unused.db").Wait());
            Equal($"{each[1]} True True", error.GetType().Name, error.Message.Contains(each[0]), error.Message.Contains(each[2]));
        }
    }
}
