using System.Collections.Generic;
using System.Linq;
using static Rulesd.Clock;

namespace Rulesd
{
    /// <summary>The signals that a reply has said are coming, and which of them the game has been given.</summary>
    internal sealed class Forecast
    {
        /// <summary>Raised on the client's clock, and not yet among a reply's signals.</summary>
        public readonly List<Signal> Raised;
        readonly Queue<Coming> waiting = new Queue<Coming>();
        // By foe, for the snapshot's own offers, whose expiry may lie beyond the forecast.
        readonly Dictionary<string, double> deadlines = new Dictionary<string, double>();

        public Forecast(List<Signal> raised)
        {
            Raised = raised;
        }

        /// <summary>The last reply's, which is kept in step with the signals.</summary>
        public Cue Cue { get; private set; }

        /// <summary>
        /// Takes a reply in place of the last one. Gives its signals that are still to be raised,
        /// and those raised that it lacks, the last first.
        /// </summary>
        public void Replace(AdvanceReply reply, out List<Signal> fresh, out List<Signal> retracted)
        {
            var unmatched = Raised.ToList();
            fresh = reply.signals.FindAll(signal => !RemoveSame(unmatched, signal));

            Raised.Clear();
            waiting.Clear();
            Cue = reply.cue;
            var statuses = new Dictionary<string, string> { [""] = reply.state.status };
            foreach (var foe in reply.state.foes) statuses[foe.name] = foe.status;
            deadlines.Clear();
            deadlines[""] = reply.state.deadline;
            foreach (var foe in reply.state.foes) deadlines[foe.name] = foe.deadline;
            foreach (var signal in reply.upcoming)
            {
                var endsOffer = false;
                if (signal.type == SignalType.Status)
                {
                    endsOffer = statuses.TryGetValue(signal.foe, out var status) && status == EncounterStatus.ChoiceOffered;
                    statuses[signal.foe] = signal.name;
                }
                // An offer is still open at its deadline.
                var atMs = ToMs(signal.at) + (endsOffer ? 1 : 0);
                if (RemoveSame(unmatched, signal)) Note(signal);
                else waiting.Enqueue(new Coming { Signal = signal, EndsOffer = endsOffer, AtMs = atMs });
            }
            unmatched.Reverse();
            retracted = unmatched;
        }

        /// <summary>Gives the next signal, as raised, or null if its time has not come. What is unanswered holds back the signals after it.</summary>
        public Signal Take(Clock clock, long unansweredMs)
        {
            if (waiting.Count == 0) return null;
            var next = waiting.Peek();
            if (clock.Ms < next.AtMs + (next.EndsOffer ? clock.GraceMs : 0) || unansweredMs < next.AtMs) return null;
            Note(waiting.Dequeue().Signal);
            HideSpentMarkers(clock.Ms);
            return next.Signal;
        }

        /// <summary>Hides each marker whose offer has run out, even if the expiry is held back.</summary>
        public void HideSpentMarkers(long nowMs)
        {
            foreach (var coming in waiting)
            {
                if (coming.EndsOffer && nowMs >= coming.AtMs) SetMarker(coming.Signal.foe, false);
            }
            foreach (var deadline in deadlines)
            {
                if (deadline.Value >= 0 && nowMs > ToMs(deadline.Value)) SetMarker(deadline.Key, false);
            }
            if (Cue?.foes.Count > 0) Cue.marker = Cue.foes.Exists(look => look.marker);
        }

        static bool RemoveSame(List<Signal> signals, Signal signal)
        {
            var place = signals.FindIndex(other =>
                ToMs(other.at) == ToMs(signal.at) && other.type == signal.type && other.name == signal.name && other.foe == signal.foe);
            if (place >= 0) signals.RemoveAt(place);
            return place >= 0;
        }

        void Note(Signal signal)
        {
            Raised.Add(signal);
            if (signal.type != SignalType.Status) return;
            deadlines.Remove(signal.foe);
            SetMarker(signal.foe, signal.name == EncounterStatus.ChoiceOffered);
            if (signal.foe == "")
            {
                Cue.caption = signal.caption;
                Cue.key = signal.key;
            }
            foreach (var look in LooksOf(signal.foe))
            {
                look.caption = signal.caption;
                look.key = signal.key;
            }
        }

        void SetMarker(string foe, bool isShown)
        {
            if (foe == "") Cue.marker = isShown;
            foreach (var look in LooksOf(foe)) look.marker = isShown;
        }

        IEnumerable<FoeCue> LooksOf(string foe) => Cue.foes.Where(look => look.foe == foe);

        struct Coming
        {
            public Signal Signal;
            public bool EndsOffer;
            public long AtMs;
        }
    }
}
