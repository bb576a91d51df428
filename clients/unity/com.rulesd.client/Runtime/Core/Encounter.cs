using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Runtime.ExceptionServices;
using System.Threading;
using System.Threading.Tasks;

namespace Rulesd
{
    /// <summary>
    /// One fight. It keeps the snapshot and the clock, and calls the server when either needs it.
    /// Every event is raised from <see cref="Tick"/>, and so on the game's own thread. A fight in turns
    /// needs no tick: it goes on by itself in the synchronization context that it is used from, such as Unity's.
    /// </summary>
    public sealed partial class Encounter
    {
        // More would need a longer look-ahead than the server gives.
        const int MostGraceSeconds = 3;
        // How often a fight with no ticks looks for the end of its rest, or for a new key.
        const double PollSeconds = 0.25;
        static readonly Stopwatch RealTime = Stopwatch.StartNew();

        readonly RulesdClient client;
        readonly Fight machine;
        Task<AdvanceReply> call;
        // It ends the wait of RunAlone for a call that a tick has given up.
        TaskCompletionSource<bool> givenUp;
        bool isRaising, isRunningAlone;
        int failures;

        /// <summary>Starts a fight. The setup may be left out if <see cref="Restore"/> follows.</summary>
        public Encounter(RulesdClient client, EncounterSetup setup = null)
            : this(new Fight(EncounterSave.First((setup ?? new EncounterSetup()).ToTree())), client)
        {
        }

        internal Encounter(Fight machine, RulesdClient client)
        {
            this.client = client ?? throw new ArgumentNullException(nameof(client));
            this.machine = machine;
            machine.WatchStory(FollowStory);
        }

        /// <summary>An event had no effect.</summary>
        public event Action<EncounterEvent, Rejection> Rejected;

        /// <summary>The ending is on record. Raised once for each resolution_id, or in a saved game, for each fight that it is owed.</summary>
        public event Action<EncounterState> GrantRewards;

        /// <summary>A reply has been taken in, and its other events raised.</summary>
        public event Action<AdvanceReply> Updated;

        /// <summary>A call failed. Its events are kept, and it will be made again unless <see cref="Refusal"/> is set.</summary>
        public event Action<RulesdException> CallFailed;

        /// <summary>A signal that was raised on time did not happen after all.</summary>
        public event Action<Signal> Retracted;

        /// <summary>The clock has stopped, to wait for the server. Keep calling <see cref="Tick"/>, with 0 if the game pauses.</summary>
        public event Action Stalled;

        /// <summary>The clock runs again.</summary>
        public event Action Resumed;

        /// <summary>While true, calls are predictions: nothing is recorded, and so nothing is granted. Until you set it, it is the save's.</summary>
        public bool DryRun
        {
            get { return machine.DryRun; }
            set { machine.DryRun = value; }
        }

        /// <summary>How many seconds late an event may be handed over and still be judged at its own time, up to 3. Every verdict waits that long.</summary>
        public double Grace
        {
            get { return machine.Clock.GraceMs / 1000.0; }
            set { machine.Clock.GraceMs = Clock.ToMs(Within(value, MostGraceSeconds, nameof(Grace), $"give 0 to {MostGraceSeconds} seconds")); }
        }

        /// <summary>How many real seconds a call may go unanswered before the clock waits: 0.5 at first, and PositiveInfinity for never.</summary>
        public double StallAfter
        {
            get { return machine.StallAfterMs / 1000; }
            set { machine.StallAfterMs = Math.Floor(Within(value, double.PositiveInfinity, nameof(StallAfter), "give 0 or more seconds, or PositiveInfinity") * 1000 + 0.5); }
        }

        /// <summary>The last snapshot, or null before the first reply.</summary>
        public EncounterState State => machine.State;

        /// <summary>What to draw, or null until the first reply after a start or a restore. Its marker, caption and key follow the clock.</summary>
        public Cue Cue => machine.Cue;

        /// <summary>The refusal that has stopped its calls, or null.</summary>
        public RulesdException Refusal => machine.Refusal;

        /// <summary>The encounter's clock in seconds, to the millisecond. Under turns, how many have ended.</summary>
        public double Now => machine.Clock.Ms / 1000.0;

        /// <summary>The condition's progress from 0 to 1, carried on from the last reply to this frame.</summary>
        public double Progress => machine.Progress;

        /// <summary>Whether a call is under way or due.</summary>
        public bool IsBusy => machine.IsBusy;

        /// <summary>Whether the clock is waiting for an answer.</summary>
        public bool IsStalled => machine.IsStalled;

        /// <summary>Gives a variable's value in the last snapshot, or null if that has no such variable. In a group, say whose it is.</summary>
        public double? Variable(string name, string foe = "") => machine.Variable(name, foe ?? "");

        /// <summary>
        /// Queues an event at the present time, unless it has its own. It leaves with the next tick,
        /// so that one frame's events are judged together. Under turns it needs no tick.
        /// </summary>
        public void Send(EncounterEvent happening) => Ask(() => machine.Send(happening.ToTree()));

        /// <summary>Replaces the assists. Within a second of the last change, they may wait until that second is up.</summary>
        public void SetAssists(Assists assists) => Ask(() => machine.SetAssists(assists.ToTree()));

        /// <summary>Moves a fight that has no result to its rules' current version, as a new attempt.</summary>
        public void Upgrade() => Ask(machine.Upgrade);

        /// <summary>Makes another call, even after a refusal.</summary>
        public void TryAgain() => Ask(machine.TryAgain);

        /// <summary>Runs the clock, takes in any reply, raises the signals whose time has come, and starts a call if one is due. Call it once a frame, unless the rules count turns.</summary>
        public void Tick(double seconds)
        {
            machine.Tick(Within(seconds, Clock.MostSeconds, nameof(seconds), "give the frame's length in seconds, 0 or more"));
            if (call != null && !machine.IsCalling) DropCall();
            Step();
        }

        /// <summary>
        /// Ticks for no time, and makes every call that is due, for a game with no frame loop. It gives false if one
        /// failed, or a refusal stands. With no synchronization context, await it before you use the fight or its game again.
        /// </summary>
        public async Task<bool> FlushAsync()
        {
            var earlierFailures = failures;
            // The reply that a handler is hearing of must be told whole before another call.
            while (isRaising) await Task.Yield();
            machine.ReleaseAssists();
            do
            {
                machine.EndRest();
                Tick(0);
                if (call != null) await Task.WhenAny(call);
            }
            while (failures == earlierFailures && machine.IsBusy);
            RunAlone();
            return failures == earlierFailures && Refusal == null;
        }

        /// <summary>Gives the encounter as JSON, at any moment, for a saved game or a rollback.</summary>
        public string Save() => Json.Write(machine.Save());

        /// <summary>
        /// Goes back to a save. Rewards that this object has granted stay granted, so restore
        /// into a new one whenever the player's inventory goes back too.
        /// </summary>
        public void Restore(string save) => Ask(() => machine.Restore(new EncounterSave(Saves.Parse(save))));

        static double Within(double value, double most, string name, string fix) =>
            value >= 0 && value <= most ? value : throw new ArgumentOutOfRangeException(name, value, fix);

        // A save from another engine may hold an event that does not fit the class.
        static EncounterEvent ReadEvent(Dictionary<string, object> tree)
        {
            try
            {
                return Model.FromTree<EncounterEvent>(Tree.Copy(tree), "the event");
            }
            catch (FormatException)
            {
                return new EncounterEvent { type = tree.TextAt("type") };
            }
        }

        void Ask(Action change)
        {
            change();
            RunAlone();
        }

        // With no cue, it is already calling, or else still waits for the game to add its handlers.
        void FollowStory()
        {
            if (Cue != null) RunAlone();
        }

        // With no context it would run on another thread, while the game uses the fight.
        async void RunAlone()
        {
            if (isRunningAlone || !machine.NeedsNoTick || SynchronizationContext.Current == null) return;
            isRunningAlone = true;
            try
            {
                do
                {
                    // It first lets the game's code return, so that events which are sent together share a call.
                    await Task.Yield();
                    givenUp = new TaskCompletionSource<bool>(TaskCreationOptions.RunContinuationsAsynchronously);
                    if (call != null) await Task.WhenAny(call, givenUp.Task);
                    FinishCall();
                    if (machine.NeedsNoTick && TryStep() && call == null && machine.HasWorkAhead) await client.WaitAsync(PollSeconds);
                }
                while (machine.HasWorkAhead && (call != null || machine.NeedsNoTick));
            }
            finally
            {
                isRunningAlone = false;
            }
        }

        // No caller is there to catch what a handler throws, so the context is given it, and the fight goes on.
        bool TryStep()
        {
            try
            {
                Step();
                return true;
            }
            catch (Exception thrown)
            {
                var captured = ExceptionDispatchInfo.Capture(thrown);
                SynchronizationContext.Current.Post(_ => captured.Throw(), null);
                return false;
            }
        }

        void Step()
        {
            FinishCall();
            machine.Wait(RealTime.ElapsedMilliseconds);
            // A handler that ticks must not raise later signals among these.
            if (!isRaising) RaiseAll();
            machine.UseKey(client.Key);
            var request = machine.NextCall();
            if (request != null) call = client.AdvanceAsync(Json.Write(request));
        }

        void DropCall()
        {
            call = null;
            givenUp?.TrySetResult(true);
        }

        void FinishCall()
        {
            if (call?.IsCompleted != true) return;
            var ended = call;
            call = null;
            if (ended.Status == TaskStatus.RanToCompletion) machine.Reply(ended.Result);
            else machine.Fail(ended.Exception.InnerException as RulesdException ?? client.CannotSend(ended.Exception.InnerException));
        }

        // If a handler throws, the rest wait for the next tick.
        void RaiseAll()
        {
            isRaising = true;
            try
            {
                for (var notice = machine.NextNotice(); notice != null; notice = machine.NextNotice()) Raise(notice);
            }
            finally
            {
                isRaising = false;
            }
        }

        void Raise(Notice notice)
        {
            switch (notice.Type)
            {
                case "stalled": Stalled?.Invoke(); break;
                case "resumed": Resumed?.Invoke(); break;
                case "retracted": Retracted?.Invoke((Signal)notice.Detail); break;
                case "rejected": Rejected?.Invoke(ReadEvent(notice.Event), (Rejection)notice.Detail); break;
                case "grant_rewards": GrantRewards?.Invoke((EncounterState)notice.Detail); break;
                case "updated": Updated?.Invoke((AdvanceReply)notice.Detail); break;
                case "call_failed": failures++; CallFailed?.Invoke((RulesdException)notice.Detail); break;
                default: Raise((Signal)notice.Detail); break;
            }
        }
    }
}
