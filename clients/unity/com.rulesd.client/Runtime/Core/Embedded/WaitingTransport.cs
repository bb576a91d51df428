using System;
using System.Threading.Tasks;

namespace Rulesd
{
    /// <summary>Holds calls until a referee is open. If it cannot be opened, each fails at once with the reason.</summary>
    internal sealed class WaitingTransport : ITransport, IDisposable
    {
        readonly Task<IReferee> opened;
        readonly ITransport clock;
        bool isDisposed;

        /// <summary>Takes a referee in the making, and the engine's transport, which knows how to wait there.</summary>
        public WaitingTransport(Task<IReferee> opening, ITransport clock)
        {
            opened = ExplainAsync(opening);
            this.clock = clock;
        }

        public Task Ready => opened;

        public async Task<HttpReply> SendAsync(HttpCall call)
        {
            var referee = await opened;
            if (isDisposed) throw Failure("this game's referee has been disposed of; keep it for as long as its client is used", null);
            return await referee.SendAsync(call);
        }

        public Task WaitAsync(double seconds) => clock.WaitAsync(seconds);

        public async void Dispose()
        {
            if (isDisposed) return;
            isDisposed = true;
            try
            {
                (await opened).Dispose();
            }
            catch (RulesdException)
            {
                // It never opened.
            }
        }

        static async Task<IReferee> ExplainAsync(Task<IReferee> opening)
        {
            try
            {
                return await opening;
            }
            catch (Exception cause)
            {
                throw Failure(cause.Message, cause);
            }
        }

        static RulesdException Failure(string detail, Exception cause) => new RulesdException(0, new Problem { code = "cannot_send", detail = detail }, 0, cause);
    }
}
