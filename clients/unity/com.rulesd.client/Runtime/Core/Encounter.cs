using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using System.Threading.Tasks;

namespace Rulesd
{
    /// <summary>
    /// One fight. It keeps the snapshot and the clock, and calls the server when either needs it.
    /// Every event is raised from <see cref="Tick"/>, and so on the game's own thread.
    /// </summary>
    public sealed partial class Encounter
    {
        // Keeps the backlog of a long outage under the server's limit on a body.
        const int MostEventsInACall = 1000;
        const int RestAfterFailureSeconds = 1;
        static readonly Regex EventPointer = new Regex("^/events/([0-9]{1,4})");

        readonly RulesdClient client;
        // Events to raise. If a handler throws, the rest wait for the next tick.
        readonly Queue<Action> notices = new Queue<Action>();
        EncounterSave kept;
        double nextAt = -1;
        bool mustCall = true;
        Task<AdvanceReply> call;
        // The events of the call under way, or null once a restore has made that call stale.
        List<EncounterEvent> sent;
        Task rest = Task.CompletedTask;

        /// <summary>Starts a fight. The setup may be left out if <see cref="Restore"/> follows.</summary>
        public Encounter(RulesdClient client, EncounterSetup setup = null)
        {
            this.client = client ?? throw new ArgumentNullException(nameof(client));
            kept = new EncounterSave { setup = Copy(setup ?? new EncounterSetup()), clock = setup?.start?.at ?? 0 };
        }

        /// <summary>An event had no effect.</summary>
        public event Action<EncounterEvent, Rejection> Rejected;

        /// <summary>The ending is on record. Raised once for each resolution_id.</summary>
        public event Action<EncounterState> GrantRewards;

        /// <summary>A reply has been taken in, and its other events raised.</summary>
        public event Action<AdvanceReply> Updated;

        /// <summary>A call failed. Its events are kept, and it will be made again.</summary>
        public event Action<RulesdException> CallFailed;

        /// <summary>While true, calls are predictions: nothing is recorded, and so nothing is granted.</summary>
        public bool DryRun { get; set; }

        /// <summary>The last snapshot, or null before the first reply.</summary>
        public EncounterState State => kept.state;

        /// <summary>What to draw, or null until the first reply after a start or a restore.</summary>
        public Cue Cue { get; private set; }

        /// <summary>The encounter's clock in seconds, to the millisecond.</summary>
        public double Now => Math.Round(kept.clock * 1000) / 1000;

        /// <summary>The condition's progress from 0 to 1, carried on from the last reply to this frame.</summary>
        public double Progress =>
            State == null ? 0 : Math.Min(Math.Max(State.progress + (Cue?.progress_per_second ?? 0) * (Now - State.now), 0), 1);

        /// <summary>Whether a call is under way or due.</summary>
        public bool IsBusy => call != null || notices.Count > 0 || IsDue;

        bool IsDue => mustCall || AwaitsRecord || (nextAt >= 0 && Now >= nextAt) || kept.events.Exists(HasCome);

        bool AwaitsRecord => State != null && State.result != "" && !State.persisted && !State.draft && !DryRun;

        /// <summary>
        /// Queues an event at the present time, unless it has its own. It leaves with the next tick,
        /// so that one frame's events are judged together.
        /// </summary>
        public void Send(EncounterEvent happening)
        {
            var stamped = Copy(happening);
            if (stamped.at == 0) stamped.at = Now;
            kept.events.Add(stamped);
        }

        /// <summary>Replaces the assists, from the next call on.</summary>
        public void SetAssists(Assists assists)
        {
            kept.setup.assists = Copy(assists);
            mustCall = true;
        }

        /// <summary>Takes in any reply, runs the clock, and starts a call if one is due. Call it once a frame.</summary>
        public void Tick(double seconds)
        {
            if (!(seconds >= 0) || double.IsInfinity(seconds))
            {
                throw new ArgumentOutOfRangeException(nameof(seconds), seconds, "give the frame's length in seconds, 0 or more");
            }
            try
            {
                if (call != null && call.IsCompleted) FinishCall();
                while (notices.Count > 0) notices.Dequeue()();
            }
            finally
            {
                // After the handlers, so that what they send joins the frame that is about to leave.
                kept.clock += seconds;
            }
            if (call == null && rest.IsCompleted && IsDue) StartCall();
        }

        /// <summary>Gives the encounter as JSON, at any moment, for a saved game or a rollback.</summary>
        public string Save() => kept.ToJson();

        /// <summary>
        /// Goes back to a save. Rewards that this object has granted stay granted, so restore
        /// into a new one whenever the player's inventory goes back too.
        /// </summary>
        public void Restore(string save)
        {
            var restored = Model.FromJson<EncounterSave>(save);
            if (restored.setup == null)
            {
                throw new FormatException("Restore takes what Save returned, and this has no setup");
            }
            restored.granted = restored.granted.Union(kept.granted).ToList();
            kept = restored;
            Cue = null;
            sent = null;
            notices.Clear();
            // The ledger may know an ending that the save does not.
            mustCall = true;
        }

        static T Copy<T>(T model) where T : Model, new() => Model.FromTree<T>(model.ToTree(), typeof(T).Name);

        // Negated, so that a time that is no number goes out and is refused.
        bool HasCome(EncounterEvent happening) => !(happening.at > Now);

        void StartCall()
        {
            sent = kept.events.Where(HasCome).Take(MostEventsInACall).ToList();
            mustCall = false;
            call = client.AdvanceAsync(new AdvanceRequest
            {
                rules = State == null ? kept.setup.rules : "",
                start = State == null ? kept.setup.start : null,
                state = State,
                assists = kept.setup.assists,
                overrides = kept.setup.overrides,
                events = sent,
                // The clock must not run past events that are left for the next call.
                now = sent.Count < MostEventsInACall ? Now : 0,
                dry_run = DryRun,
            });
        }

        void FinishCall()
        {
            var finished = call;
            call = null;
            var failure = finished.Exception?.InnerException;
            if (sent == null) return;
            if (finished.Status == TaskStatus.RanToCompletion)
            {
                Accept(finished.Result);
                return;
            }
            mustCall = true;
            // Anything but a RulesdException is a fault in the transport, and is reported all the same.
            Recover(failure as RulesdException
                ?? new RulesdException(0, new Problem { code = "unreachable", detail = failure?.Message ?? "the call was cancelled" }, 0, failure));
        }

        void Accept(AdvanceReply reply)
        {
            kept.events = kept.events.Except(sent).ToList();
            kept.state = reply.state;
            Cue = reply.cue;
            nextAt = reply.next_at;

            foreach (var signal in reply.signals) notices.Enqueue(() => Raise(signal));
            foreach (var rejection in reply.rejected) Reject(rejection);
            notices.Enqueue(GrantOnce);
            notices.Enqueue(() => Updated?.Invoke(reply));
        }

        void GrantOnce()
        {
            if (!State.persisted || kept.granted.Contains(State.resolution_id)) return;
            kept.granted.Add(State.resolution_id);
            GrantRewards?.Invoke(State);
        }

        // Rejects the events that a refusal blames, which would otherwise block the queue for ever.
        void Recover(RulesdException error)
        {
            var isBlamed = false;
            foreach (var field in error.Errors)
            {
                if (int.TryParse(EventPointer.Match(field.pointer).Groups[1].Value, out var index)
                    && index < sent.Count && kept.events.Remove(sent[index]))
                {
                    isBlamed = true;
                    Reject(new Rejection { index = index, code = error.Code, message = $"{field.pointer}: {field.message}" });
                }
            }
            if (isBlamed) return;
            rest = client.Transport.WaitAsync(Math.Max(error.RetryAfter, RestAfterFailureSeconds));
            notices.Enqueue(() => CallFailed?.Invoke(error));
        }

        void Reject(Rejection rejection)
        {
            var happening = sent[rejection.index];
            notices.Enqueue(() => Rejected?.Invoke(happening, rejection));
        }
    }
}
