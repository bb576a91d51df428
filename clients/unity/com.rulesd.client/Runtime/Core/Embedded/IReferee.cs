using System;
using System.Threading.Tasks;

namespace Rulesd
{
    /// <summary>An open referee with a game's rules and a ledger of its own: in the library, in the page or in a sidecar.</summary>
    internal interface IReferee : IDisposable
    {
        /// <summary>Answers a call by its path, whatever its URL.</summary>
        Task<HttpReply> SendAsync(HttpCall call);
    }
}
