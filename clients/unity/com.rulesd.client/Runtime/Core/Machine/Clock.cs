using System;
using System.Globalization;
using System.Text.RegularExpressions;

namespace Rulesd
{
    /// <summary>An encounter's own time, in whole milliseconds, and how far the server may follow it.</summary>
    internal sealed class Clock
    {
        /// <summary>The latest time and the longest tick that a client takes.</summary>
        public const double MostSeconds = 1e12;
        // Each signal is known at least this long before its time, so less lag than this does not show.
        const long LeadMs = 1000;
        static readonly Regex Decimal = new Regex(@"^[0-9]+(\.[0-9]+)?\z");

        public long Ms, GraceMs;
        /// <summary>What rounding has left over, so that short frames add up.</summary>
        public long CarryNs;
        /// <summary>The server may run to here, and no event can come before here any more.</summary>
        public long SettledMs;

        /// <summary>It is long enough that a call made one lead before next_at also covers the reply to the call at next_at.</summary>
        public long LookaheadMs => 2 * GraceMs + 3 * LeadMs;

        // Math.Round would take a half to the even number, which no other client does.
        public static long ToMs(double seconds) => (long)Math.Floor(seconds * 1000 + 0.5);

        /// <summary>Reads a time that the game gave, as a number or as text. It gives 0 if it was left out, and -1 if it is no time.</summary>
        public static long ReadTime(object value)
        {
            if (value == null) return 0;
            var seconds = value as double? ?? double.NaN;
            if (value is string text && Decimal.IsMatch(text) && double.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out var parsed)) seconds = parsed;
            return seconds >= 0 && seconds <= MostSeconds ? ToMs(seconds) : -1;
        }

        /// <summary>The class holds the word "turns" as -1.</summary>
        public static bool IsInTurns(EncounterState state) => state?.clock == -1;

        /// <summary>Under turns, only a reply moves it.</summary>
        public void ShowTurn(double turn)
        {
            Ms = SettledMs = ToMs(turn);
            CarryNs = 0;
        }

        public void Run(double seconds)
        {
            var totalNs = CarryNs + Math.Floor(seconds * 1e9 + 0.5);
            var wholeMs = Math.Floor((totalNs + 5e5) / 1e6);
            CarryNs = (long)(totalNs - wholeMs * 1e6);
            Ms += (long)wholeMs;
            // An event that is exactly its grace late still joins its instant.
            SettledMs = Math.Max(SettledMs, GraceMs > 0 ? Ms - GraceMs - 1 : Ms);
        }

        /// <summary>Says whether the server's next timer needs a call: it has come, or it is near and beyond the forecast.</summary>
        public bool IsTimerDue(long answeredMs, long nextMs)
        {
            var isBeyondForecast = answeredMs + LookaheadMs < nextMs + GraceMs + LeadMs;
            return nextMs >= 0 && (SettledMs >= nextMs || (isBeyondForecast && Ms >= nextMs - LeadMs));
        }
    }
}
