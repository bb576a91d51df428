using System;
using System.Collections.Generic;
using System.Linq;
using Fields = System.Collections.Generic.Dictionary<string, object>;

namespace Rulesd
{
    /// <summary>The events that one tick made ready for one time, or with no events, a change of terms.</summary>
    internal sealed class Batch
    {
        public long AtMs;
        public List<Fields> Events = new List<Fields>();
        public Fields Assists;
        public bool Upgrade;

        public bool IsChange => Events.Count == 0;

        public static Batch Of(Fields happening) => new Batch { Events = { happening } };

        public static Batch Read(object tree) => new Batch
        {
            AtMs = Clock.ReadTime(tree.At("at")), Events = tree.ListAt<Fields>("events"), Assists = tree.ObjectAt("assists"), Upgrade = true.Equals(tree.At("upgrade")),
        };

        public Fields Write()
        {
            var tree = new Fields { ["at"] = AtMs / 1000.0, ["events"] = Events.ToList<object>() };
            if (Assists != null) tree["assists"] = Assists;
            if (Upgrade) tree["upgrade"] = true;
            return tree;
        }

        public Batch Untimed() =>
            new Batch { Assists = Assists, Upgrade = Upgrade, Events = Events.ConvertAll(happening => new Fields(happening) { ["at"] = 0.0 }) };

        public Batch TakeLaterHalf()
        {
            var half = new Batch { AtMs = AtMs, Events = Events.Skip(Events.Count / 2).ToList() };
            Events.RemoveRange(Events.Count / 2, half.Events.Count);
            return half;
        }

        public void Merge(Batch later)
        {
            Assists = later.Assists ?? Assists;
            Upgrade |= later.Upgrade;
        }
    }

    /// <summary>
    /// What the game has sent and no reply has answered. The server takes one call's events of one time as simultaneous.
    /// So ticks, and never the network, cut the events into batches, and a call joins batches only where that changes nothing.
    /// Under turns, each thing is ready as it is sent, with a time of 0.
    /// </summary>
    internal sealed class Outbox
    {
        // Keeps the backlog of a long outage under the server's limit on a body.
        const int MostEventsInACall = 1000;
        // Each change of assists needs a call, so a slider's are thinned out. It is done by the clock, which lag cannot change.
        const long HoldMs = 1000;

        /// <summary>The events that no tick has made ready, by time and then as sent.</summary>
        public readonly List<Fields> Waiting = new List<Fields>();
        public List<Batch> Ready;
        public Fields HeldAssists;
        public long HoldUntilMs;
        /// <summary>All of it in the order sent, while that is not the order of time and the rules may yet count turns. Otherwise it is null.</summary>
        public List<Batch> AsSent;
        // How many of the ready batches are in the call under way.
        int sending;
        int mostBatches = int.MaxValue;

        public Outbox(List<Batch> ready)
        {
            Ready = ready;
        }

        /// <summary>The time of the first thing that is unanswered.</summary>
        public long FirstMs => Ready.Count > 0 ? Ready[0].AtMs : Waiting.Count > 0 ? MsOf(Waiting[0]) : long.MaxValue;

        /// <summary>Whether a change of terms waits behind the call.</summary>
        public bool HasLaterChange => Ready.Skip(sending).Any(batch => batch.IsChange);

        /// <summary>The newest assists that are unanswered, if any are.</summary>
        public Fields LastAssists => HeldAssists ?? Ready.FindLast(batch => batch.Assists != null)?.Assists;

        /// <summary>Whether a change of terms could now overtake an event, or be held.</summary>
        public bool MayShiftChange => Waiting.Count > 0 || HoldUntilMs > 0;

        public bool HasEventAfter(long atMs) => Waiting.Count > 0 && MsOf(Waiting[Waiting.Count - 1]) > atMs;

        /// <summary>Starts AsSent, before something breaks the order.</summary>
        public void KeepOrder() => AsSent = AsSent ?? InOrder();

        /// <summary>Makes everything ready in the order sent, since the rules count turns.</summary>
        public void UseTurns()
        {
            Ready = InOrder();
            Waiting.Clear();
            AsSent = null;
            HeldAssists = null;
            HoldUntilMs = 0;
        }

        /// <summary>Takes an event or a change, under turns.</summary>
        public void AddUntimed(Batch batch) => Ready.Add(batch.Untimed());

        public void Add(Fields happening) => Waiting.Insert(Waiting.FindLastIndex(other => MsOf(other) <= MsOf(happening)) + 1, happening);

        public void Assist(long atMs, Fields assists)
        {
            HeldAssists = assists;
            if (atMs >= HoldUntilMs) ReleaseAssists(atMs);
        }

        public void Upgrade(long atMs)
        {
            ReleaseAssists(atMs);
            var last = Ready.Skip(sending).LastOrDefault();
            if (last?.Upgrade != true || last.AtMs != atMs) Ready.Add(new Batch { AtMs = atMs, Upgrade = true });
        }

        public void ReleaseAssists(long atMs)
        {
            if (HeldAssists == null) return;
            Ready.Add(new Batch { AtMs = atMs, Assists = HeldAssists });
            HeldAssists = null;
            HoldUntilMs = atMs + HoldMs;
        }

        /// <summary>Makes ready what one tick has reached.</summary>
        public void Release(long fromMs, long untilMs)
        {
            // In a pause, the clock will not end the hold.
            var isPausedPress = untilMs == fromMs && Waiting.Count > 0 && MsOf(Waiting[0]) <= untilMs;
            var endsPause = untilMs > fromMs && fromMs + HoldMs == HoldUntilMs;
            if (isPausedPress || endsPause || untilMs >= HoldUntilMs) ReleaseAssists(fromMs);

            Batch last = null;
            var count = 0;
            for (; count < Waiting.Count && MsOf(Waiting[count]) <= untilMs; count++)
            {
                var atMs = MsOf(Waiting[count]);
                if (last?.AtMs != atMs || last.Events.Count == MostEventsInACall)
                {
                    last = new Batch { AtMs = atMs };
                    Ready.Add(last);
                }
                last.Events.Add(Waiting[count]);
            }
            Waiting.RemoveRange(0, count);
        }

        /// <summary>Begins a call with the change that is first, if the snapshot has reached its time.</summary>
        public Batch TakeTerms(long snapshotMs)
        {
            var isFirstAsSent = AsSent?.FirstOrDefault()?.IsChange != false;
            sending = Ready.Count > 0 && Ready[0].IsChange && Ready[0].AtMs <= snapshotMs && isFirstAsSent ? 1 : 0;
            return sending > 0 ? Ready[0] : new Batch();
        }

        /// <summary>
        /// Adds as many batches to the call as can go together, and gives their events. None can while their order is in doubt.
        /// Under turns, no events are simultaneous.
        /// </summary>
        public List<Fields> TakeEvents(bool inTurns)
        {
            var events = new List<Fields>();
            for (var lastMs = -1L; AsSent == null && sending < Ready.Count; sending++)
            {
                var batch = Ready[sending];
                var isFull = events.Count + batch.Events.Count > MostEventsInACall || sending >= mostBatches;
                if (batch.IsChange || batch.AtMs <= lastMs || (isFull && events.Count > 0)) break;
                events.AddRange(batch.Events);
                if (!inTurns) lastMs = batch.AtMs;
            }
            return events;
        }

        /// <summary>Says how far the call may run the server's clock: not past what is left for the next call.</summary>
        public long EndOfCall(long settledMs) => sending < Ready.Count ? Ready[sending].AtMs : settledMs;

        /// <summary>Forgets the call's batches, which a reply has answered.</summary>
        public void Finish()
        {
            Ready.RemoveRange(0, sending);
            AsSent?.RemoveRange(0, Math.Min(sending, AsSent.Count));
            sending = 0;
            if (Ready.Count == 0) mostBatches = int.MaxValue;
        }

        /// <summary>Drops events of the call, which has been refused for them, by their indexes in it.</summary>
        public void Drop(HashSet<int> blamed)
        {
            DropFrom(Ready, blamed);
            if (AsSent != null) DropFrom(AsSent, blamed);
            sending = 0;
        }

        /// <summary>Makes later calls half as long as this one, and says whether they can be.</summary>
        public bool Shorten()
        {
            var sent = Ready.Take(sending).Where(batch => !batch.IsChange).ToList();
            if (sent.Sum(batch => batch.Events.Count) < 2) return false;
            if (sent.Count > 1) mostBatches = sending / 2;
            else Ready.Insert(sending, sent[0].TakeLaterHalf());
            return true;
        }

        /// <summary>Puts every change first, as one, since no call can be made under the old terms.</summary>
        public void ChangeFirst(bool upgrade)
        {
            PutChangesFirst(Ready, upgrade);
            if (AsSent != null) PutChangesFirst(AsSent, upgrade);
            sending = 0;
        }

        static void PutChangesFirst(List<Batch> batches, bool upgrade)
        {
            var merged = new Batch { Upgrade = upgrade };
            batches.FindAll(batch => batch.IsChange).ForEach(merged.Merge);
            batches.RemoveAll(batch => batch.IsChange);
            batches.Insert(0, merged);
        }

        static void DropFrom(List<Batch> batches, HashSet<int> blamed)
        {
            var index = 0;
            batches.RemoveAll(batch => batch.Events.RemoveAll(_ => blamed.Contains(index++)) > 0 && batch.Events.Count == 0);
        }

        List<Batch> InOrder()
        {
            var held = HeldAssists == null ? new Batch[0] : new[] { new Batch { Assists = HeldAssists } };
            return (AsSent ?? Ready.Concat(Waiting.Select(Batch.Of)).Concat(held)).Select(batch => batch.Untimed()).ToList();
        }

        static long MsOf(Fields happening) => Clock.ToMs((double)happening["at"]);
    }
}
