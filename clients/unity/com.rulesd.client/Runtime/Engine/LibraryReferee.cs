#if !UNITY_EDITOR && !UNITY_WEBGL
using System;
using System.Threading.Tasks;
using UnityEngine.Scripting;

namespace Rulesd
{
    /// <summary>
    /// The library in a built player. Go runs on stacks of its own, and Unity's collector misreads a thread
    /// that it stops there. Any other thread may start a collection, so none is allowed during a call.
    /// </summary>
    internal sealed class LibraryReferee : IReferee
    {
        readonly LibraryTransport library;

        LibraryReferee(LibraryTransport library)
        {
            this.library = library;
        }

        public static async Task<IReferee> OpenAsync(RuleFiles rules)
        {
            // Compiling the rules and running their tests can take longer than a frame.
            using (new CollectorPause()) return new LibraryReferee(await Task.Run(() => new LibraryTransport(rules)));
        }

        public Task<HttpReply> SendAsync(HttpCall call)
        {
            using (new CollectorPause()) return library.SendAsync(call);
        }

        public void Dispose()
        {
            using (new CollectorPause()) library.Dispose();
        }

        // Pauses overlap when one referee is called while another opens. They begin and end on the main thread.
        sealed class CollectorPause : IDisposable
        {
            static int count;
            static GarbageCollector.Mode gamesMode;

            public CollectorPause()
            {
                if (GarbageCollector.GCMode != GarbageCollector.Mode.Disabled || count == 0) gamesMode = GarbageCollector.GCMode;
                GarbageCollector.GCMode = GarbageCollector.Mode.Disabled;
                count++;
            }

            public void Dispose()
            {
                // The game may have chosen another mode while a referee opened.
                if (--count == 0 && GarbageCollector.GCMode == GarbageCollector.Mode.Disabled) GarbageCollector.GCMode = gamesMode;
            }
        }
    }
}
#endif
