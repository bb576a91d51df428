using System;

namespace Rulesd
{
    // What an encounter does between replies: it raises signals on its own clock, or stops that clock.
    public sealed partial class Encounter
    {
        readonly Pacing pacing = new Pacing();
        Forecast forecast;
        // These count the changes of assists or rules, which like an event may change what is coming.
        int termsChanged, termsSent, termsAnswered;

        /// <summary>A signal that was raised on time did not happen after all.</summary>
        public event Action<Signal> Retracted;

        /// <summary>The clock has stopped, to wait for the server. Keep calling <see cref="Tick"/>, with 0 if the game pauses.</summary>
        public event Action Stalled;

        /// <summary>The clock runs again.</summary>
        public event Action Resumed;

        /// <summary>How many seconds late an event may be handed over and still be judged at its own time, up to 3. Every verdict waits that long.</summary>
        public double Grace
        {
            get { return pacing.Grace; }
            set { pacing.Grace = value; }
        }

        /// <summary>How many real seconds a call may go unanswered before the clock waits: 0.5 at first, and PositiveInfinity for never.</summary>
        public double StallAfter
        {
            get { return pacing.StallAfter; }
            set { pacing.StallAfter = value; }
        }

        /// <summary>Whether the clock is waiting for an answer.</summary>
        public bool IsStalled { get; private set; }

        void CheckStall()
        {
            var mustWait = !DryRun && pacing.IsOverdue;
            if (mustWait == IsStalled) return;
            IsStalled = mustWait;
            if (!IsRetired) (mustWait ? Stalled : Resumed)?.Invoke();
        }

        void RaiseAhead()
        {
            while (termsAnswered == termsChanged && !IsRetired)
            {
                var signal = forecast.Take(Now, Grace, kept.events);
                if (signal == null) return;
                forecast.HideSpentMarkers(Now);
                Raise(signal);
            }
        }

        void QueueSignals(AdvanceReply reply)
        {
            forecast.Replace(reply, out var fresh, out var retracted);
            forecast.HideSpentMarkers(Now);
            foreach (var signal in retracted) notices.Enqueue(() => Retracted?.Invoke(signal));
            foreach (var signal in fresh) notices.Enqueue(() => Raise(signal));
        }
    }
}
