using System;
using System.Collections.Generic;
using System.IO;
using System.Threading;
using System.Threading.Tasks;

namespace Rulesd
{
    /// <summary>Calls one rulesd server. Every method retries, and fails with a <see cref="RulesdException"/>.</summary>
    public sealed class RulesdClient
    {
        const double FirstBackoffSeconds = 0.1;
        const double LongestBackoffSeconds = 2;
        // A server that asks for a longer wait fails the call, so that the game hears of it.
        const int LongestRetryAfterSeconds = 10;
        // A shorter reply costs a frame little, and is better answered at once.
        const int ShortestReadAside = 32 << 10;
        static readonly int[] PassingStatuses = { 0, 408, 429, 502, 503, 504 };
        // Every reply has one of these. JSON with none is some other server's.
        static readonly string[] ReplyFields = { "rules", "state", "resolutions", "story" };

#if UNITY_WEBGL && !UNITY_EDITOR
        static readonly bool HasThreads = false;
#else
        static readonly bool HasThreads = true;
#endif

        readonly ITransport transport;
        readonly string url;
        string key;

        /// <summary>Takes the server's URL, such as http://127.0.0.1:8080, and the player's token or a key if it wants one.</summary>
        public RulesdClient(ITransport transport, string url, string key = "")
        {
            this.transport = transport ?? throw new ArgumentNullException(nameof(transport));
            if (!Uri.TryCreate(url, UriKind.Absolute, out var parsed) || !parsed.Scheme.StartsWith("http", StringComparison.Ordinal))
            {
                throw new ArgumentException($"\"{url}\" is not a server's URL; give one such as http://127.0.0.1:8080", nameof(url));
            }
            this.url = url.TrimEnd('/');
            Key = key;
        }

        /// <summary>
        /// The player's token, or on a game's own server, a play key. Set a fresh one at any time,
        /// and each encounter that was refused goes on at its next tick.
        /// </summary>
        public string Key
        {
            get { return key; }
            set { key = value?.Trim() ?? ""; }
        }

        /// <summary>How often to try a call in all.</summary>
        public int Attempts { get; set; } = 4;

        /// <summary>How long one attempt may take.</summary>
        public double TimeoutSeconds { get; set; } = 5;

        /// <summary>Makes a random id, for a playthrough or a strike.</summary>
        public static string NewId() => Guid.NewGuid().ToString();

        /// <summary>Resolves one attack. However often it is retried, the dice are rolled once.</summary>
        public Task<StrikeReply> StrikeAsync(StrikeRequest request) => StrikeAsync(request, record: true);

        /// <summary>Resolves one attack. With record false it stays out of the ledger, even if it has an id.</summary>
        public Task<StrikeReply> StrikeAsync(StrikeRequest request, bool record) => StrikeAsync(request.ToTree(), record);

        /// <summary>Resolves many attacks on many targets, as one strike is resolved.</summary>
        public Task<RoundReply> RoundAsync(RoundRequest request, bool record = true) => RoundAsync(request.ToTree(), record);

        /// <summary>Gives a strike's exact chances.</summary>
        public Task<OddsReply> OddsAsync(StrikeRequest request) => CallAsync<OddsReply>("/v1/mercy/odds", request.ToJson());

        /// <summary>Lets in-game hours pass for a target.</summary>
        public Task<RecoverReply> RecoverAsync(RecoverRequest request) => CallAsync<RecoverReply>("/v1/mercy/recover", request.ToJson());

        /// <summary>Makes one encounter call. An <see cref="Encounter"/> makes them for you.</summary>
        public Task<AdvanceReply> AdvanceAsync(AdvanceRequest request) => AdvanceAsync(request.ToJson());

        /// <summary>Says which fights of a campaign are open, or how the game has ended. A <see cref="SavedGame"/> makes the request for you.</summary>
        public Task<ProgressReply> ProgressAsync(ProgressRequest request) => CallAsync<ProgressReply>("/v1/campaign/progress", request.ToJson());

        /// <summary>Says what a loadout does to a spare route.</summary>
        public Task<AuditReport> AuditAsync(AuditRequest request) => CallAsync<AuditReport>("/v1/pacifist/audit", request.ToJson());

        /// <summary>Says how each encounter of a playthrough ended.</summary>
        public Task<Playthrough> PlaythroughAsync(string id) => AskLedgerAsync<Playthrough>(id, "");

        /// <summary>Gives a playthrough's story, as the ledger has it.</summary>
        public Task<PlaythroughStory> StoryAsync(string id) => AskLedgerAsync<PlaythroughStory>(id, "/story");

        internal Task<AdvanceReply> AdvanceAsync(string request) => CallAsync<AdvanceReply>("/v1/pacifist/advance", request);

        internal Task<StrikeReply> StrikeAsync(Dictionary<string, object> request, bool record) => CallAsync<StrikeReply>("/v1/mercy/strike", PinDice(request, record));

        internal Task<RoundReply> RoundAsync(Dictionary<string, object> request, bool record) => CallAsync<RoundReply>("/v1/mercy/round", PinDice(request, record));

        // System.Uri, browsers and proxies take these two ids for folders, escaped or not, and would ask about another playthrough.
        Task<T> AskLedgerAsync<T>(string id, string part) where T : Model => id == "." || id == ".."
            ? Task.FromException<T>(CannotSend(new ArgumentException($"a URL cannot name the playthrough \"{id}\"; use another id")))
            : CallAsync<T>("/v1/playthroughs/" + Uri.EscapeDataString(id) + part, null);

        // Gives a request's JSON in a form that is safe to send again.
        static string PinDice(Dictionary<string, object> pinned, bool record)
        {
            if (!record) pinned.Remove("id");
            // An id would record it, which overrides and a document forbid too, so a seed does the id's job.
            var pin = !record || pinned.ContainsKey("overrides") || pinned.ContainsKey("document") ? "seed" : "id";
            if (!pinned.ContainsKey(pin))
            {
                pinned[pin] = NewId();
            }
            return Json.Write(pinned);
        }

        async Task<T> CallAsync<T>(string path, string body) where T : Model
        {
            for (var attempt = 1; ; attempt++)
            {
                var sentKey = Key;
                var headers = new Dictionary<string, string> { ["Content-Type"] = "application/json" };
                if (sentKey != "") headers["Authorization"] = "Bearer " + sentKey;
                var call = new HttpCall(url, path, body) { Headers = headers, TimeoutSeconds = TimeoutSeconds };
                try
                {
                    var reply = await AttemptAsync(call);
                    if (!ShouldReadAside(reply)) return Read<T>(call, reply);
                    // It ends on that thread, since a game may be blocking its own until then.
                    return await Task.Run(() => Read<T>(call, reply)).ConfigureAwait(false);
                }
                catch (RulesdException error) when (attempt < Attempts && MayPass(error, sentKey != Key))
                {
                    var backoff = Math.Min(FirstBackoffSeconds * Math.Pow(2, attempt - 1), LongestBackoffSeconds);
                    // Seeded apart: Mono seeds by the clock, which would have calls that fail together retry together.
                    var jitter = new Random(Guid.NewGuid().GetHashCode()).NextDouble();
                    await WaitAsync(error.RetryAfter + backoff * (0.5 + jitter / 2));
                }
            }
        }

        // A retry must leave from the game's thread, and no 200 is retried. With no context, there is no such thread to spare.
        static bool ShouldReadAside(HttpReply reply) =>
            HasThreads && reply.Status == 200 && reply.Body.Length >= ShortestReadAside && SynchronizationContext.Current != null;

        static bool MayPass(RulesdException error, bool hasNewKey) =>
            (Array.IndexOf(PassingStatuses, error.Status) >= 0 || (hasNewKey && error.Status == 401))
            && error.Code != "cannot_send" && error.RetryAfter <= LongestRetryAfterSeconds;

        internal RulesdException CannotSend(Exception cause) =>
            new RulesdException(0, new Problem { code = "cannot_send", detail = $"a call to {url} cannot be sent: {cause.Message}" }, 0, cause);

        internal async Task WaitAsync(double seconds)
        {
            try
            {
                await transport.WaitAsync(seconds);
            }
            catch (Exception cause)
            {
                throw CannotSend(cause);
            }
        }

        async Task<HttpReply> AttemptAsync(HttpCall call)
        {
            try
            {
                return await transport.SendAsync(call);
            }
            catch (IOException cause)
            {
                var detail = $"no reply from {url} ({cause.Message}); check that rulesd runs there";
#if UNITY_WEBGL && !UNITY_EDITOR
                // A browser does not say why it has blocked a call.
                detail += ", that its --allow-origin lists this page's origin, and, if a hosted page calls the player's own machine,"
                    + " that the player has allowed Local Network Access in Chrome";
#endif
                throw new RulesdException(0, new Problem { code = "unreachable", detail = detail }, 0, cause);
            }
            catch (Exception cause) when (!(cause is RulesdException))
            {
                throw CannotSend(cause);
            }
        }

        static T Read<T>(HttpCall call, HttpReply reply) where T : Model
        {
            FormatException cause = null;
            try
            {
                var json = Binder.Expect<Dictionary<string, object>>(Json.Parse(reply.Body), "the reply");
                if (reply.Status == 200 && Array.Exists(ReplyFields, json.ContainsKey))
                {
                    return Model.FromTree<T>(json, "the reply");
                }
                var problem = Model.FromTree<Problem>(json, "the reply");
                if (problem.code != "")
                {
                    throw new RulesdException(reply.Status, problem, reply.RetryAfter);
                }
            }
            catch (FormatException error)
            {
                cause = error;
            }
            var detail = $"{call.Url} answered {reply.Status}, but not as rulesd does; check the URL";
            throw new RulesdException(reply.Status, new Problem { code = "bad_reply", detail = detail }, reply.RetryAfter, cause);
        }
    }
}
