using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading.Tasks;
using Rulesd;
using static Check;

sealed class LibrarySuite
{
    const string Boss = "name: boss\nextends: kern\npacifist: {boss: {name: Zoë 鬼 🦊}}\n";

    readonly string folder = Directory.CreateDirectory("Zoë's rules " + RulesdClient.NewId()).Name;

    static RulesdClient ClientOf(LibraryTransport library) => new RulesdClient(library, LibraryTransport.Url);

    static AdvanceReply Finish(RulesdClient client, string rules, string playthrough) => client.AdvanceAsync(
        new AdvanceRequest { rules = rules, start = { playthrough = playthrough }, events = { new EncounterEvent { type = EncounterEventType.Finish } } }).Result;

    LibraryTransport Open(byte[] file)
    {
        File.WriteAllBytes($"{folder}/boss.yaml", file);
        return new LibraryTransport(folder);
    }

    public void TextCrossesWholeAndEachRefereeHasItsOwnLedger()
    {
        const string slot = "Zoë/鬼 🦊";
        using (LibraryTransport first = new LibraryTransport(), second = new LibraryTransport())
        {
            Equal(slot, Finish(ClientOf(first), "kern", slot).state.playthrough);
            Equal("1 0", new[] { first, second }.Select(library => ClientOf(library).StoryAsync(slot).Result.endings.Count));
        }
    }

    public void AFileGivesTheSameRulesHoweverItWasSaved()
    {
        var encodings = new[] { new UTF8Encoding(false), Encoding.UTF8, Encoding.Unicode, Encoding.BigEndianUnicode };
        var states = encodings.Select(encoding =>
        {
            var text = encoding.GetPreamble().Length == 0 ? Boss : Boss.Replace("\n", "\r\n");
            using (var library = Open(encoding.GetPreamble().Concat(encoding.GetBytes(text)).ToArray()))
            {
                // A snapshot has the hash of its rules.
                return ClientOf(library).AdvanceAsync(new AdvanceRequest { rules = "boss", start = { seed = "same" } }).Result.state.ToJson();
            }
        });
        Equal("1", states.Distinct().Count());
    }

    public void AFileThatIsNoTextIsNamedWithItsLine()
    {
        var cutShort = Encoding.Unicode.GetBytes("\uFEFF" + Boss.TrimEnd()).Reverse().Skip(1).Reverse().ToArray();
        foreach (var file in new[] { Encoding.GetEncoding(28591).GetBytes(Boss), Encoding.UTF8.GetBytes(Boss.Replace("pacifist", "\0pacifist")), cutShort })
        {
            Equal($"{folder}/boss.yaml, line 3", Throws<IOException>(() => Open(file)).Message.Split(':')[0]);
        }
    }

    public void ALinkToAFolderIsPassedOver()
    {
        if (!RuntimeInformation.IsOSPlatform(OSPlatform.Linux)) return;
        File.WriteAllText(Directory.CreateDirectory($"{folder}/.old").FullName + "/broken.yaml", "{");
        Equal("0", symlink(".old", $"{folder}/link"));
        Open(Encoding.UTF8.GetBytes(Boss)).Dispose();
    }

    public void ARefusalIsTheServersAndADisposedRefereeSendsNothing()
    {
        var library = new LibraryTransport();
        Func<RulesdException> fail = () => Throws<RulesdException>(() => Finish(ClientOf(library), "nobody", "slot"));
        Equal(ErrorCode.UnknownRules, fail().Code);
        library.Dispose();
        library.Dispose();
        Equal("cannot_send", fail().Code);
    }

    public void OfThreadsThatEndOneFightAmidCollectionsOneWritesIt()
    {
        using (var library = new LibraryTransport())
        {
            var threads = Enumerable.Range(0, 4).Select(_ => Task.Factory.StartNew(() => Enumerable.Range(0, 50).Count(fight =>
            {
                if (fight % 5 == 0) GC.Collect();
                return Finish(ClientOf(library), "kern", $"slot {fight}").record == RecordStanding.Written;
            }), TaskCreationOptions.LongRunning)).ToList();
            Equal("50", threads.Sum(thread => thread.Result));
        }
    }

    public void RepliesAreFreed()
    {
        if (!RuntimeInformation.IsOSPlatform(OSPlatform.Linux)) return;
        const int calls = 100;
        using (var library = new LibraryTransport())
        {
            var round = new RoundRequest { targets = Enumerable.Range(0, 100).Select(i => new NamedTarget { name = $"{i}", target = { body = "human" } }).ToList() };
            Func<int> call = () => ClientOf(library).RoundAsync(round, record: false).Result.ToJson().Length;
            var replyLength = call();
            var before = mallinfo2().BytesInUse;
            for (var i = 0; i < calls; i++) call();
            Equal("True", mallinfo2().BytesInUse - before < replyLength * calls / 4);
        }
    }

    [DllImport("libc")]
    static extern int symlink(string target, string path);

    [DllImport("libc")]
    static extern Heap mallinfo2();

    // It is ten counts, of which the eighth is uordblks.
    [StructLayout(LayoutKind.Explicit, Size = 80)]
    struct Heap
    {
        [FieldOffset(56)] public long BytesInUse;
    }
}
