using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;

namespace Rulesd
{
    /// <summary>
    /// A referee inside this process, through rulesd's C library, with its ledger in memory. Any thread may use it,
    /// and a call is made on that thread. In Unity, use RulesdReferee, which also works in the editor and in WebGL.
    /// </summary>
    public sealed class LibraryTransport : ITransport, IReferee
    {
        /// <summary>The URL to give a <see cref="RulesdClient"/>. Nothing is sent to it.</summary>
        public const string Url = "https://rulesd.invalid";

        long referee;

        /// <summary>
        /// Opens a referee with the built-in rules, and those in and below a folder if one is given.
        /// An IOException names each mistake by file and line, or says that the library is missing.
        /// </summary>
        public LibraryTransport(string rulesFolder = null) : this(rulesFolder == null ? new RuleFiles() : RuleFiles.Read(rulesFolder)) { }

        internal LibraryTransport(RuleFiles rules)
        {
            var pinned = rules.Texts.ConvertAll(text => GCHandle.Alloc(Native.ToC(text), GCHandleType.Pinned));
            try
            {
                referee = Native.rulesd_open(pinned.ConvertAll(text => text.AddrOfPinnedObject()).ToArray(), pinned.Count, out var mistakes);
                if (referee == 0) throw rules.Refusal(Native.Take(mistakes));
            }
            catch (Exception cause) when (cause is DllNotFoundException || cause is BadImageFormatException)
            {
                throw new IOException(
                    "rulesd's library did not load; ship librulesd.so, .dll or .dylib with the game, built for this system and processor."
                    + $" The system said: {cause.Message}", cause);
            }
            finally
            {
                pinned.ForEach(text => text.Free());
            }
        }

        /// <inheritdoc/>
        public Task<HttpReply> SendAsync(HttpCall call)
        {
            var open = Interlocked.Read(ref referee);
            if (open == 0) throw new ObjectDisposedException(nameof(LibraryTransport));
            var status = Native.rulesd_call(open, Native.ToC(call.Method), Native.ToC(call.Path), Native.ToC(call.Body), out var reply);
            return Task.FromResult(new HttpReply(status, Native.Take(reply), null));
        }

        /// <inheritdoc/>
        public Task WaitAsync(double seconds) => Task.Delay(TimeSpan.FromSeconds(seconds));

        /// <summary>Drops the referee and its ledger. Later calls fail as "cannot_send".</summary>
        public void Dispose()
        {
            var open = Interlocked.Exchange(ref referee, 0);
            if (open != 0) Native.rulesd_close(open);
        }
    }
}
