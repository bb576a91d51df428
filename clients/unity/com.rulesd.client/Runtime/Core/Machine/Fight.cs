using System;
using System.Collections.Generic;
using System.Linq;
using Fields = System.Collections.Generic.Dictionary<string, object>;

namespace Rulesd
{
    /// <summary>Something to tell the game. Only a rejection has an event.</summary>
    internal sealed class Notice
    {
        public readonly string Type;
        public readonly object Detail;
        public readonly Fields Event;

        public Notice(string type, object detail = null, Fields happening = null)
        {
            Type = type;
            Detail = detail;
            Event = happening;
        }
    }

    /// <summary>
    /// One fight, as a step machine with no I/O and no clock. Its caller tells it the real time, in milliseconds.
    /// After a tick or an answer, the caller calls Wait, and takes NextNotice until it gives null. After a tick it
    /// then calls UseKey, makes the call that NextCall gives, if any, and answers that with Reply or Fail.
    /// While it NeedsNoTick, the caller does all of that by itself, for as long as it HasWorkAhead.
    /// A tick may give up the call under way. The caller then finds that it no longer IsCalling, and ignores the answer.
    /// </summary>
    internal sealed class Fight
    {
        const double RestAfterFailureMs = 1000;
        // It is far more than a valid event can be. One that fills a call would be refused with no blame, and stop the fight.
        const int LongestEvent = 16384;
        const string NoTime = "at is no time; give seconds on the encounter's clock, or leave it out";

        public readonly Clock Clock = new Clock();
        public double StallAfterMs = 500;

        Fields setup;
        Outbox outbox;
        Forecast forecast;
        readonly List<string> granted = new List<string>();
        // What the game has set, which outranks any save.
        bool? chosenDryRun;
        bool savedDryRun, paysAnyPayee, wasAdoptedUnpaid;

        Call call;
        bool mustCall, hasTicked, hasJustTicked;
        // The game has asked for something since its last tick.
        bool isUnticked;
        // The last call left before any tick or snapshot, to learn which clock the rules have.
        bool isOpening;
        // Such a call found that they count seconds.
        bool awaitsTick;
        // No call but a trial has been accepted since an upgrade left.
        bool hasTriedUpgrade;
        long nextMs = -1;
        double realMs, unansweredSinceMs = double.PositiveInfinity, restUntilMs = double.NegativeInfinity;

        string key = "";
        // The key has changed since the last call left.
        bool hasNewKey;
        // No call has been accepted since a new key lifted a refusal.
        bool hasTriedNewKey;

        readonly Queue<Notice> notices = new Queue<Notice>();
        bool mayGrant;
        // It closes a reply or a failure.
        Notice lastNotice;

        // These are for a fight of a saved game.
        Story story;
        string id;
        bool isReplaced;
        // The flags that a trial found the rules to ask about.
        List<string> asked = new List<string>();
        int endingsAtLastCall;

        public Fight(EncounterSave save)
        {
            Restore(save);
        }

        public EncounterState State { get; private set; }

        public RulesdException Refusal { get; private set; }

        public bool IsStalled { get; private set; }

        public bool DryRun
        {
            get { return chosenDryRun ?? savedDryRun; }
            set { chosenDryRun = value; }
        }

        public Cue Cue => forecast.Cue;

        public double Progress =>
            State == null ? 0 : Math.Min(Math.Max(State.progress + (Cue?.progress_per_second ?? 0) * (Clock.Ms / 1000.0 - State.now), 0), 1);

        /// <summary>Whether its ending is on the ledger, as far as it knows.</summary>
        public bool IsOwed => wasAdoptedUnpaid || State?.persisted == true;

        /// <summary>Whether a call is under way or due, or the game has more to hear of one.</summary>
        public bool IsBusy =>
            !IsRetired && ((Refusal == null && (IsDue || outbox.FirstMs <= Clock.SettledMs)) || call != null || notices.Count > 0 || lastNotice != null);

        public bool IsCalling => call != null;

        /// <summary>Whether its rules count turns, or else may do so and no tick has come to find out.</summary>
        public bool NeedsNoTick
        {
            get
            {
                var newest = (call?.IsStale == false ? call.Reply?.state : null) ?? State;
                return newest == null ? isUnticked && !awaitsTick : Clock.IsInTurns(newest) || IsInTurns;
            }
        }

        /// <summary>Whether it is busy, or waits for a new key.</summary>
        public bool HasWorkAhead => IsBusy || (Refusal?.IsAboutKey() == true && !IsRetired);

        bool IsInTurns => Clock.IsInTurns(State);

        bool IsRetired => isReplaced || story?.IsClosed == true;

        // Whether the story can still change this fight.
        bool FollowsStory => State.result == "" && State.story.Count > 0;

        bool IsDue
        {
            get
            {
                if (Refusal != null || IsRetired) return false;
                if (mustCall || State == null || outbox.Ready.Count > 0) return true;
                var hasNewStory = story != null && story.Endings.Count != endingsAtLastCall && FollowsStory;
                return hasNewStory || (Saves.HasUnrecordedResult(State) && !DryRun) || Clock.IsTimerDue(Clock.ToMs(State.now), nextMs);
            }
        }

        public double? Variable(string name, string foe)
        {
            var values = foe == "" ? State?.variables : State?.foes.Find(each => Flags.Fold(each.name) == Flags.Fold(foe))?.variables;
            return values?.Find(each => Flags.Fold(each.name) == Flags.Fold(name))?.value;
        }

        public void Join(Story ofGame, string encounter)
        {
            story = ofGame;
            id = encounter;
        }

        /// <summary>The watcher is called as another fight's ending enters the story.</summary>
        public void WatchStory(Action watcher)
        {
            if (story != null) story.Watchers[id] = watcher;
        }

        /// <summary>Silences it for good, since its saved game has resumed or abandoned this fight.</summary>
        public void Retire() => isReplaced = true;

        public void Send(Fields happening)
        {
            isUnticked = true;
            Queue(Tree.Copy(happening), Clock.Ms);
        }

        public void SetAssists(Fields assists)
        {
            // A game may set the same assists on every frame.
            var isSame = Json.Write(assists) == Json.Write(outbox.LastAssists ?? setup.At("assists"));
            if (!isSame) Change(new Batch { Assists = Tree.Copy(assists) });
            if (Refusal != null) TryAgain();
        }

        public void ReleaseAssists() => outbox.ReleaseAssists(Clock.SettledMs);

        public void Upgrade()
        {
            Change(new Batch { Upgrade = true });
            TryAgain();
        }

        public void TryAgain()
        {
            if (Refusal != null) hasTriedUpgrade = false;
            Refusal = null;
            isUnticked = true;
            mustCall = true;
        }

        /// <summary>Says which key or token the next call would bear. One that is newer than a refused call lifts the refusal.</summary>
        public void UseKey(string present)
        {
            hasNewKey |= present != key;
            key = present;
            if (Refusal == null || !hasNewKey) return;
            // A game may fetch a token at each refusal, so only the first one cuts the rest short.
            if (!hasTriedNewKey) EndRest();
            hasTriedNewKey = true;
            TryAgain();
        }

        public void Tick(double seconds)
        {
            isUnticked = false;
            hasTicked = true;
            awaitsTick = false;
            if (isOpening && !NeedsNoTick) ForgetOpening();
            isOpening = false;
            if (IsInTurns) return;
            var fromMs = Clock.SettledMs;
            // The tick that finds a stall counts in full, so a game that then pauses loses no time.
            Clock.Run(IsStalled ? 0 : seconds);
            hasJustTicked = true;
            outbox.Release(fromMs, Clock.SettledMs);
            forecast.HideSpentMarkers(Clock.Ms);
        }

        /// <summary>Says what the real time is. Unlike a tick, it has no part in a verdict.</summary>
        public void Wait(double nowMs) => realMs = nowMs;

        /// <summary>Lets the next call follow a failure at once.</summary>
        public void EndRest() => restUntilMs = double.NegativeInfinity;

        public void Reply(AdvanceReply reply)
        {
            call.Reply = reply;
            unansweredSinceMs = double.PositiveInfinity;
            if (!isOpening || call.IsStale || Clock.IsInTurns(reply.state)) return;
            ForgetOpening();
            awaitsTick = true;
        }

        public void Fail(RulesdException error)
        {
            call.Error = error;
            if (error.IsLasting()) unansweredSinceMs = double.PositiveInfinity;
        }

        /// <summary>Gives the next thing to tell the game. Each takes effect only as it is given, so a handler may save or restore.</summary>
        public Notice NextNotice()
        {
            if (IsRetired) return null;
            // Only a tick starts a stall, so a game that has paused for itself is not told to resume.
            var mustWait = (IsStalled || hasJustTicked) && !DryRun && realMs - unansweredSinceMs >= StallAfterMs;
            hasJustTicked = false;
            if (mustWait != IsStalled)
            {
                IsStalled = mustWait;
                return new Notice(mustWait ? "stalled" : "resumed");
            }
            FinishCall();
            if (notices.Count > 0) return notices.Dequeue();
            if (TakeGrant()) return new Notice("grant_rewards", State);
            var signal = forecast.Take(Clock, outbox.FirstMs);
            if (signal != null) return new Notice(signal.type, signal);
            var last = lastNotice;
            lastNotice = null;
            return last;
        }

        public Fields NextCall()
        {
            if (call != null || awaitsTick || lastNotice != null || realMs < restUntilMs || !IsDue) return null;
            var fromMs = Saves.SnapshotMs(setup, State);
            call = new Call { Terms = outbox.TakeTerms(fromMs) };
            var request = Requests.DescribeFight(setup, State, call.Terms);
            if (story != null)
            {
                // A whole story may be too large to send, and only a snapshot of these rules says which flags matter.
                var hasNewRules = State == null || (call.Terms.Upgrade && State.result == "");
                call.IsTrial = hasNewRules && !story.IsOnline && story.Counts.Count > 0;
                var flags = hasNewRules ? asked : FollowsStory ? FlagsOf(State) : new List<string>();
                Requests.Stamp(request, story, id, story.CountsToSend(flags, hasNewRules));
                endingsAtLastCall = story.Endings.Count;
            }
            call.Events = call.IsTrial ? new List<Fields>() : outbox.TakeEvents(IsInTurns && !call.Terms.Upgrade);
            request["events"] = call.Events.ToList<object>();
            request["now"] = Math.Max(outbox.EndOfCall(Clock.SettledMs), fromMs) / 1000.0;
            request["lookahead"] = Clock.LookaheadMs / 1000.0;
            request["dry_run"] = DryRun || call.IsTrial;
            isOpening = State == null && !hasTicked;
            mustCall = false;
            hasNewKey = false;
            hasTriedUpgrade |= call.Terms.Upgrade;
            unansweredSinceMs = Math.Min(unansweredSinceMs, realMs);
            return request;
        }

        /// <summary>It shares parts with this fight, so write it out at once.</summary>
        public Fields Save() => new Fields
        {
            ["format"] = Saves.Format,
            ["setup"] = setup,
            ["state"] = State?.ToTree(),
            ["clock"] = Clock.Ms / 1000.0,
            ["carry_ns"] = (double)Clock.CarryNs,
            ["settled"] = Clock.SettledMs / 1000.0,
            ["ready"] = outbox.Ready.ConvertAll<object>(batch => batch.Write()),
            ["as_sent"] = outbox.AsSent?.ConvertAll<object>(batch => batch.Write()),
            ["held_assists"] = outbox.HeldAssists,
            ["hold_until"] = outbox.HoldUntilMs / 1000.0,
            ["events"] = outbox.Waiting.ToList<object>(),
            ["granted"] = granted.ToList<object>(),
            ["raised"] = Tree.Of(forecast.Raised),
            ["dry_run"] = DryRun,
            ["any_payee"] = paysAnyPayee,
            ["owed"] = wasAdoptedUnpaid,
        };

        public void Restore(EncounterSave save)
        {
            setup = save.Setup;
            State = save.State;
            Clock.Ms = save.ClockMs;
            Clock.CarryNs = save.CarryNs;
            Clock.SettledMs = save.SettledMs;
            savedDryRun = save.DryRun;
            paysAnyPayee = save.PaysAnyPayee;
            wasAdoptedUnpaid = save.IsOwed;
            outbox = new Outbox(save.Ready) { HeldAssists = save.HeldAssists, HoldUntilMs = save.HoldUntilMs };
            forecast = new Forecast(save.Raised);
            notices.Clear();
            mayGrant = false;
            lastNotice = null;
            hasTriedUpgrade = false;
            awaitsTick = false;
            foreach (var happening in save.Events) Queue(happening, 0);
            if (State == null && save.AsSent != null) outbox.AsSent = save.AsSent;
            FollowClock(wasInTurns: false);
            granted.AddRange(save.Granted.Except(granted).ToList());
            if (call != null) call.IsStale = true;
            // The ledger may know an ending that the save does not.
            TryAgain();
        }

        static List<string> FlagsOf(EncounterState state) => state.story.ConvertAll(item => item.flag);

        void Queue(Fields happening, long defaultMs)
        {
            if (Json.Write(happening).Length > LongestEvent) Reject(happening, ErrorCode.TooLarge, "the event is too large; a name is at most 200 bytes");
            else if (IsInTurns) outbox.AddUntimed(Batch.Of(happening));
            else QueueByTime(happening, defaultMs);
        }

        void QueueByTime(Fields happening, long defaultMs)
        {
            var givenMs = Clock.ReadTime(happening.At("at"));
            // Left to the server, a late event would count from wherever the last call had left its clock.
            var atMs = Math.Max(givenMs > 0 ? givenMs : defaultMs, Clock.SettledMs);
            if (State == null && (givenMs < 0 || outbox.HasEventAfter(atMs))) outbox.KeepOrder();
            outbox.AsSent?.Add(Batch.Of(happening));
            if (givenMs >= 0) outbox.Add(new Fields(happening) { ["at"] = atMs / 1000.0 });
            else if (State != null) Reject(happening, ErrorCode.InvalidRequest, NoTime);
        }

        // The terms have assists or an upgrade.
        void Change(Batch terms)
        {
            if (IsInTurns)
            {
                outbox.AddUntimed(terms);
                return;
            }
            if (State == null && outbox.MayShiftChange) outbox.KeepOrder();
            outbox.AsSent?.Add(terms);
            if (terms.Assists != null) outbox.Assist(Clock.SettledMs, terms.Assists);
            else outbox.Upgrade(Clock.SettledMs);
        }

        // Reads what is unanswered by the clock that a new snapshot has.
        void FollowClock(bool wasInTurns)
        {
            if (State == null) return;
            if (IsInTurns)
            {
                if (!wasInTurns) outbox.UseTurns();
                Clock.ShowTurn(State.now);
            }
            foreach (var happening in outbox.AsSent?.SelectMany(batch => batch.Events) ?? new Fields[0])
            {
                if (Clock.ReadTime(happening.At("at")) < 0) Reject(happening, ErrorCode.InvalidRequest, NoTime);
            }
            outbox.AsSent = null;
        }

        void Reject(Fields happening, string code, string message) =>
            notices.Enqueue(new Notice("rejected", new Rejection { code = code, message = message }, happening));

        void Reject(Call ended, List<Rejection> rejections)
        {
            foreach (var rejection in rejections) notices.Enqueue(new Notice("rejected", rejection, ended.Events[rejection.index]));
        }

        // A fight in seconds begins at its first tick, by the rules and the network as they are then.
        void ForgetOpening()
        {
            call = null;
            mustCall = true;
            Refusal = null;
            lastNotice = null;
            unansweredSinceMs = double.PositiveInfinity;
            hasTriedUpgrade = false;
            hasTriedNewKey = false;
            EndRest();
        }

        void FinishCall()
        {
            var ended = call;
            if (ended?.Reply == null && ended?.Error == null) return;
            call = null;
            if (ended.IsStale) return;
            if (ended.Reply != null) Accept(ended, ended.Reply);
            else Recover(ended, ended.Error);
        }

        void Accept(Call ended, AdvanceReply reply)
        {
            mustCall |= ended.IsTrial;
            hasTriedUpgrade &= ended.IsTrial;
            hasTriedNewKey = false;
            if (ended.IsTrial && reply.state.story.Exists(item => item.count != story.Count(item.flag) && !asked.Contains(item.flag)))
            {
                asked = FlagsOf(reply.state);
                isUnticked |= Clock.IsInTurns(reply.state);
                return;
            }
            outbox.Finish();
            if (ended.Terms.Assists != null) setup["assists"] = ended.Terms.Assists;
            var wasInTurns = IsInTurns;
            State = reply.state;
            FollowClock(wasInTurns);
            nextMs = Clock.ToMs(reply.next_at);
            forecast.Replace(reply, out var fresh, out var retracted);
            forecast.HideSpentMarkers(Clock.Ms);

            foreach (var signal in retracted) notices.Enqueue(new Notice("retracted", signal));
            foreach (var signal in fresh) notices.Enqueue(new Notice(signal.type, signal));
            Reject(ended, reply.rejected);
            mayGrant = true;
            lastNotice = new Notice("updated", reply);
        }

        bool TakeGrant()
        {
            var isDue = mayGrant && State?.persisted == true;
            mayGrant = false;
            if (!isDue) return false;
            // A resolution_id changes with the playthrough, so a saved game goes by the encounter's id.
            var isNew = story?.EnterSnapshot(id, State) ?? !granted.Contains(State.resolution_id);
            var own = new[] { story?.Id ?? "", setup.At("start").TextAt("payee") }.Where(payee => payee != "").ToList();
            var isAnothers = State.payee != "" && own.Count > 0 && !own.Contains(State.payee);
            if (!isNew || (isAnothers && !paysAnyPayee)) return false;
            granted.Add(State.resolution_id);
            return true;
        }

        void Recover(Call ended, RulesdException error)
        {
            // If the game has asked for another call meanwhile, it may have mended the cause.
            var isRefused = error.IsLasting() && !mustCall;
            mustCall = true;
            if (error.IsLasting() && MendCall(ended, error)) return;

            if (isRefused) Refusal = error;
            // Left in the queue, an upgrade to rules that are gone would stop a fight that can still be played.
            if (error.AreRulesLost()) ended.Terms.Upgrade = false;
            restUntilMs = realMs + Math.Max(error.RetryAfter * 1000.0, RestAfterFailureMs);
            // No reply will bring this ending again, so the snapshot's word is taken.
            mayGrant = story != null && error.AreRulesLost();
            lastNotice = new Notice("call_failed", error);
        }

        // Changes a refused call so that it is worth making again, and says whether it could.
        bool MendCall(Call ended, RulesdException error)
        {
            // No change of terms mends a key, and one that was brought forward would change the verdict.
            if (error.IsAboutKey()) return false;
            if (error.AsksForFewerEvents() && outbox.Shorten()) return true;
            var blamed = error.BlamedEvents(ended.Events.Count);
            if (blamed.Count > 0)
            {
                Reject(ended, blamed);
                outbox.Drop(new HashSet<int>(blamed.Select(rejection => rejection.index)));
                return true;
            }
            ReleaseAssists();
            var mustUpgrade = story != null && error.AreRulesLost() && State?.result == "" && !hasTriedUpgrade;
            if (!mustUpgrade && !outbox.HasLaterChange) return false;
            outbox.ChangeFirst(mustUpgrade);
            return true;
        }

        sealed class Call
        {
            public Batch Terms;
            public List<Fields> Events;
            // A trial is a dry run, to learn which flags of the story the rules ask about.
            public bool IsTrial;
            // A restore has replaced its snapshot.
            public bool IsStale;
            public AdvanceReply Reply;
            public RulesdException Error;
        }
    }
}
