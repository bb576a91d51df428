using System;
using System.Diagnostics;

namespace Rulesd
{
    /// <summary>How an encounter's clock and the server's keep pace: when to call, up to what time, and when to wait.</summary>
    internal sealed class Pacing
    {
        // Each signal is known at least this long before its time, so less lag than this does not show.
        const double LeadSeconds = 1;
        // More would need a longer look-ahead than the server gives.
        const double MostGraceSeconds = 3;

        // Real time, which runs on while the game is paused.
        readonly Stopwatch unanswered = new Stopwatch();
        double graceMs, stallAfter = 0.5;

        public double Grace
        {
            get { return graceMs / 1000; }
            set
            {
                if (!(value >= 0 && value <= MostGraceSeconds))
                {
                    throw new ArgumentOutOfRangeException(nameof(Grace), value, $"give from 0 to {MostGraceSeconds} seconds");
                }
                graceMs = ToMs(value);
            }
        }

        public double StallAfter
        {
            get { return stallAfter; }
            set
            {
                if (!(value >= 0)) throw new ArgumentOutOfRangeException(nameof(StallAfter), value, "give 0 or more seconds, or PositiveInfinity");
                stallAfter = value;
            }
        }

        /// <summary>Long enough that a call made one lead before next_at also covers the reply to the call at next_at.</summary>
        public double Lookahead => 2 * Grace + 3 * LeadSeconds;

        /// <summary>Whether a call has gone unanswered for too long, through any retries.</summary>
        public bool IsOverdue => unanswered.IsRunning && unanswered.Elapsed.TotalSeconds >= stallAfter;

        public static double ToMs(double seconds) => Math.Round(seconds * 1000);

        public void NoteCall() => unanswered.Start();

        public void NoteAnswer() => unanswered.Reset();

        /// <summary>The server's clock stays here, before any time that an event within its grace may still have.</summary>
        public double SettledUntil(double now) => (ToMs(now) - (graceMs > 0 ? graceMs + 1 : 0)) / 1000;

        public bool TimerIsDue(double now, double answeredAt, double nextAt)
        {
            var forecastFallsShort = answeredAt + Lookahead < nextAt + Grace + LeadSeconds;
            return nextAt >= 0 && (SettledUntil(now) >= nextAt || (forecastFallsShort && now >= nextAt - LeadSeconds));
        }
    }
}
