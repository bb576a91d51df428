using System.Collections.Generic;
using System.Linq;
using static Rulesd.Pacing;

namespace Rulesd
{
    /// <summary>The signals that a reply has said are coming, and which of them the game has been given.</summary>
    internal sealed class Forecast
    {
        readonly List<Signal> raised;
        readonly Queue<Coming> waiting = new Queue<Coming>();
        // By foe, for the snapshot's own offers, whose expiry may lie beyond the forecast.
        readonly Dictionary<string, double> deadlines = new Dictionary<string, double>();
        // The last reply's, which is kept in step with the signals.
        Cue cue;

        /// <summary>Takes a save's list of the signals that were raised ahead, and keeps it up to date.</summary>
        public Forecast(List<Signal> raised)
        {
            this.raised = raised;
        }

        /// <summary>
        /// Takes a reply in place of the last one. Gives its signals that are still to be raised,
        /// and those raised that it lacks, the last first.
        /// </summary>
        public void Replace(AdvanceReply reply, out List<Signal> fresh, out List<Signal> retracted)
        {
            var unmatched = raised.ToList();
            fresh = reply.signals.FindAll(signal => !RemoveSame(unmatched, signal));

            raised.Clear();
            waiting.Clear();
            cue = reply.cue;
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
                if (RemoveSame(unmatched, signal)) Note(signal);
                else waiting.Enqueue(new Coming { Signal = signal, EndsOffer = endsOffer });
            }
            unmatched.Reverse();
            retracted = unmatched;
        }

        /// <summary>Gives the next signal, as raised, or null if its time has not come. An unanswered event holds back those after it.</summary>
        public Signal Take(double now, double grace, List<EncounterEvent> unanswered)
        {
            if (waiting.Count == 0) return null;
            var next = waiting.Peek();
            // An offer is still open at its deadline.
            var atMs = ToMs(next.Signal.at) + (next.EndsOffer ? 1 : 0);
            if (ToMs(now) < atMs + (next.EndsOffer ? ToMs(grace) : 0) || unanswered.Exists(happening => ToMs(happening.at) < atMs)) return null;
            Note(waiting.Dequeue().Signal);
            return next.Signal;
        }

        /// <summary>Hides each marker whose offer has run out, even if the expiry is held back.</summary>
        public void HideSpentMarkers(double now)
        {
            foreach (var coming in waiting)
            {
                if (coming.EndsOffer && ToMs(now) > ToMs(coming.Signal.at)) SetMarker(coming.Signal.foe, false);
            }
            foreach (var deadline in deadlines)
            {
                if (deadline.Value >= 0 && ToMs(now) > ToMs(deadline.Value)) SetMarker(deadline.Key, false);
            }
            if (cue?.foes.Count > 0) cue.marker = cue.foes.Exists(look => look.marker);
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
            raised.Add(signal);
            if (signal.type != SignalType.Status) return;
            deadlines.Remove(signal.foe);
            SetMarker(signal.foe, signal.name == EncounterStatus.ChoiceOffered);
            if (signal.foe == "")
            {
                cue.caption = signal.caption;
                cue.key = signal.key;
            }
            foreach (var look in LooksOf(signal.foe))
            {
                look.caption = signal.caption;
                look.key = signal.key;
            }
        }

        void SetMarker(string foe, bool isShown)
        {
            if (foe == "") cue.marker = isShown;
            foreach (var look in LooksOf(foe)) look.marker = isShown;
        }

        IEnumerable<FoeCue> LooksOf(string foe) => cue.foes.Where(look => look.foe == foe);

        struct Coming
        {
            public Signal Signal;
            public bool EndsOffer;
        }
    }
}
