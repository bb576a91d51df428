using System.Collections.Generic;
using System.Threading.Tasks;

namespace Rulesd
{
    /// <summary>All that a <see cref="RulesdClient"/> needs from an engine.</summary>
    public interface ITransport
    {
        /// <summary>
        /// Makes one request. Any status is a reply; with no whole reply, it throws an IOException.
        /// Any other exception fails the call as "cannot_send", with no retry.
        /// </summary>
        Task<HttpReply> SendAsync(HttpCall call);

        /// <summary>Waits in real time.</summary>
        Task WaitAsync(double seconds);
    }

    /// <summary>One request, for a transport to send.</summary>
    public sealed class HttpCall
    {
        internal HttpCall(string server, string path, string body)
        {
            Method = body == null ? "GET" : "POST";
            Url = server + path;
            Path = path;
            Body = body;
        }

        /// <summary>GET or POST.</summary>
        public string Method { get; internal set; }

        /// <summary>The whole URL.</summary>
        public string Url { get; }

        /// <summary>The headers to set.</summary>
        public IReadOnlyDictionary<string, string> Headers { get; internal set; } = new Dictionary<string, string>();

        /// <summary>JSON to send as UTF-8, or null.</summary>
        public string Body { get; }

        /// <summary>How long the request may take.</summary>
        public double TimeoutSeconds { get; internal set; }

        internal string Path { get; }
    }

    /// <summary>What a transport got back.</summary>
    public sealed class HttpReply
    {
        /// <summary>Takes the status, the body, and the Retry-After header or null.</summary>
        public HttpReply(int status, string body, string retryAfter)
        {
            Status = status;
            Body = body ?? "";
            RetryAfter = int.TryParse(retryAfter, out var seconds) && seconds > 0 ? seconds : 0;
        }

        internal int Status { get; }
        internal string Body { get; }
        internal int RetryAfter { get; }
    }
}
