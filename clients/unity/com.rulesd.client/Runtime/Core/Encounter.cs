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
        bool mustCall = true, mustUpgrade, isUpgrading;
        Task<AdvanceReply> call;
        // The events of the call under way, or null once a restore has made that call stale.
        List<EncounterEvent> sent;
        Task rest = Task.CompletedTask;
        // These three are for an encounter of a saved game.
        Chronicle chronicle;
        string id;
        bool hasEnteredStory;

        /// <summary>Starts a fight. The setup may be left out if <see cref="Restore"/> follows.</summary>
        public Encounter(RulesdClient client, EncounterSetup setup = null)
            : this(client, new EncounterSave { setup = Model.Copy(setup ?? new EncounterSetup()), clock = setup?.start?.at ?? 0 })
        {
        }

        internal Encounter(RulesdClient client, EncounterSave kept)
        {
            this.client = client ?? throw new ArgumentNullException(nameof(client));
            this.kept = kept;
            forecast = new Forecast(kept.raised);
        }

        /// <summary>An event had no effect.</summary>
        public event Action<EncounterEvent, Rejection> Rejected;

        /// <summary>The ending is on record. Raised once for each resolution_id, or in a saved game, for each fight.</summary>
        public event Action<EncounterState> GrantRewards;

        /// <summary>A reply has been taken in, and its other events raised.</summary>
        public event Action<AdvanceReply> Updated;

        /// <summary>A call failed. Its events are kept, and it will be made again unless <see cref="Refusal"/> is set.</summary>
        public event Action<RulesdException> CallFailed;

        /// <summary>While true, calls are predictions: nothing is recorded, and so nothing is granted.</summary>
        public bool DryRun { get; set; }

        /// <summary>The last snapshot, or null before the first reply.</summary>
        public EncounterState State => kept.state;

        /// <summary>What to draw, or null until the first reply after a start or a restore. Its marker, caption and key follow the clock.</summary>
        public Cue Cue { get; private set; }

        /// <summary>The refusal that has stopped its calls, or null.</summary>
        public RulesdException Refusal { get; private set; }

        /// <summary>The encounter's clock in seconds, to the millisecond.</summary>
        public double Now => Pacing.ToMs(kept.clock) / 1000;

        /// <summary>The condition's progress from 0 to 1, carried on from the last reply to this frame.</summary>
        public double Progress =>
            State == null ? 0 : Math.Min(Math.Max(State.progress + (Cue?.progress_per_second ?? 0) * (Now - State.now), 0), 1);

        /// <summary>Whether a call is under way or due.</summary>
        public bool IsBusy => !IsRetired && (call != null || notices.Count > 0 || IsDue);

        internal EncounterSave Kept => kept;

        // Whether its saved game has gone on without it: by a load, or by resuming or abandoning this fight.
        bool IsRetired => chronicle != null && (chronicle.IsClosed || !(hasEnteredStory || chronicle.Open[id] == this));

        bool IsDue => Refusal == null && !IsRetired && (mustCall || AwaitsRecord || TimerIsDue || kept.events.Exists(HasCome));

        bool TimerIsDue => State != null && pacing.TimerIsDue(Now, State.now, nextAt);

        bool AwaitsRecord => State != null && State.result != "" && !State.persisted && !State.draft && !DryRun;

        /// <summary>
        /// Queues an event at the present time, unless it has its own. It leaves with the next tick,
        /// so that one frame's events are judged together.
        /// </summary>
        public void Send(EncounterEvent happening)
        {
            var stamped = Model.Copy(happening);
            if (stamped.at == 0) stamped.at = Now;
            kept.events.Add(stamped);
        }

        /// <summary>Replaces the assists, from the next call on.</summary>
        public void SetAssists(Assists assists)
        {
            kept.setup.assists = Model.Copy(assists);
            termsChanged++;
            TryAgain();
        }

        /// <summary>Moves a fight that has no result to its rules' current version, as a new attempt, with the next call.</summary>
        public void Upgrade()
        {
            mustUpgrade = true;
            termsChanged++;
            TryAgain();
        }

        /// <summary>Makes another call, even after a refusal.</summary>
        public void TryAgain()
        {
            Refusal = null;
            mustCall = true;
        }

        /// <summary>Takes in any reply, runs the clock, raises the signals whose time has come, and starts a call if one is due. Call it once a frame.</summary>
        public void Tick(double seconds)
        {
            if (!(seconds >= 0) || double.IsInfinity(seconds))
            {
                throw new ArgumentOutOfRangeException(nameof(seconds), seconds, "give the frame's length in seconds, 0 or more");
            }
            try
            {
                if (call != null && call.IsCompleted) FinishCall();
                CheckStall();
                while (notices.Count > 0 && !IsRetired) notices.Dequeue()();
            }
            finally
            {
                // After the handlers, so that what they send joins the frame that is about to leave.
                if (!IsStalled) kept.clock += seconds;
                forecast.HideSpentMarkers(Now);
            }
            RaiseAhead();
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
            var restored = EncounterSave.Read(save);
            restored.granted = restored.granted.Union(kept.granted).ToList();
            kept = restored;
            forecast = new Forecast(kept.raised);
            Cue = null;
            sent = null;
            notices.Clear();
            mustUpgrade = false;
            // The ledger may know an ending that the save does not.
            TryAgain();
        }

        internal void Join(Chronicle chronicle, string id)
        {
            this.chronicle = chronicle;
            this.id = id;
            chronicle.Open[id] = this;
        }

        // Whether rulesd itself has refused the request as it stands. A proxy or a portal may yet get out of the way.
        static bool IsLasting(RulesdException error) =>
            error.Status >= 400 && error.Status < 500 && error.Status != 408 && error.Status != 429 && error.Code != "bad_reply";

        // Negated, so that a time that is no number goes out and is refused.
        bool HasCome(EncounterEvent happening) => double.IsInfinity(happening.at) || !(happening.at > pacing.SettledUntil(Now));

        void StartCall()
        {
            sent = kept.events.Where(HasCome).Take(MostEventsInACall).ToList();
            mustCall = false;
            isUpgrading = mustUpgrade;
            termsSent = termsChanged;
            var now = Math.Max(pacing.SettledUntil(Now), State?.now ?? kept.setup.start.at);
            call = client.AdvanceAsync(new AdvanceRequest
            {
                rules = State == null ? kept.setup.rules : "",
                start = StartToSend(),
                state = StateToSend(),
                upgrade = mustUpgrade && State != null,
                assists = kept.setup.assists,
                overrides = kept.setup.overrides,
                events = sent,
                // The clock must not run past events that are left for the next call.
                now = sent.Count < MostEventsInACall ? now : 0,
                lookahead = pacing.Lookahead,
                dry_run = DryRun,
            });
            pacing.NoteCall();
        }

        EncounterStart StartToSend()
        {
            if (State != null && !mustUpgrade) return null;
            var start = Model.Copy(kept.setup.start);
            if (chronicle != null)
            {
                start.playthrough = chronicle.Playthrough;
                start.encounter = id;
                start.owner = chronicle.Owner;
                start.story = chronicle.StoryToSend;
            }
            return State == null ? start : new EncounterStart { story = start.story };
        }

        // Stamped on each call, so that a snapshot moves to this playthrough whichever save it came from.
        EncounterState StateToSend()
        {
            if (State == null || chronicle == null) return State;
            var state = Model.Copy(State);
            state.playthrough = chronicle.Playthrough;
            state.encounter = id;
            state.owner = chronicle.Owner;
            return state;
        }

        void FinishCall()
        {
            var finished = call;
            var error = finished.Status == TaskStatus.RanToCompletion ? null : ErrorOf(finished.Exception?.InnerException);
            if (error == null || IsLasting(error)) pacing.NoteAnswer();
            // First, so that a save made on Resumed does not have the reply without its signals.
            CheckStall();
            // A handler that ticks has taken the reply in.
            if (call != finished) return;
            call = null;
            if (sent == null || IsRetired) return;
            if (error == null) Accept(finished.Result);
            else Recover(error);
        }

        // Anything but a RulesdException is a fault in the transport, and is reported all the same.
        static RulesdException ErrorOf(Exception failure) =>
            failure as RulesdException
            ?? new RulesdException(0, new Problem { code = "unreachable", detail = failure?.Message ?? "the call was cancelled" }, 0, failure);

        void Accept(AdvanceReply reply)
        {
            kept.events = kept.events.Except(sent).ToList();
            kept.state = reply.state;
            Cue = reply.cue;
            nextAt = reply.next_at;
            if (isUpgrading) mustUpgrade = false;
            termsAnswered = termsSent;

            QueueSignals(reply);
            foreach (var rejection in reply.rejected) Reject(rejection);
            notices.Enqueue(GrantOnce);
            notices.Enqueue(RaiseAhead);
            notices.Enqueue(() => Updated?.Invoke(reply));
        }

        void GrantOnce()
        {
            if (State?.persisted != true) return;
            // A resolution_id changes with the playthrough, so a saved game goes by the encounter's id.
            if (chronicle != null ? !chronicle.Enter(id, State) : kept.granted.Contains(State.resolution_id)) return;
            hasEnteredStory = true;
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
            if (isBlamed) mustCall = true;
            else Fail(error);
        }

        void Fail(RulesdException error)
        {
            var isPatched = chronicle != null && (error.Code == ErrorCode.UnknownRules || error.Code == ErrorCode.RulesDiffer);
            if (isPatched && State?.result == "" && !isUpgrading)
            {
                Upgrade();
                return;
            }
            // What the game changed during the call may be the cure.
            if (IsLasting(error) && !mustCall) Refusal = error;
            mustCall = true;
            rest = client.Transport.WaitAsync(Math.Max(error.RetryAfter, RestAfterFailureSeconds));
            // No reply will bring this ending again, so the snapshot's word is taken.
            if (isPatched) notices.Enqueue(GrantOnce);
            notices.Enqueue(() => CallFailed?.Invoke(error));
        }

        void Reject(Rejection rejection)
        {
            var happening = sent[rejection.index];
            notices.Enqueue(() => Rejected?.Invoke(happening, rejection));
        }
    }
}
