using System;
using System.Collections.Generic;
using Fields = System.Collections.Generic.Dictionary<string, object>;

namespace Rulesd
{
    /// <summary>An encounter's save, of any released format. What a game loads has been on a player's disk, so none is trusted.</summary>
    internal sealed class EncounterSave
    {
        public readonly Fields Setup, HeldAssists;
        public readonly EncounterState State;
        public readonly long ClockMs, CarryNs, SettledMs, HoldUntilMs;
        public readonly List<Batch> Ready = new List<Batch>();
        public readonly List<Batch> AsSent;
        public readonly List<Fields> Events;
        public readonly List<string> Granted;
        public readonly List<Signal> Raised;
        public readonly bool DryRun, PaysAnyPayee, IsOwed;

        public EncounterSave(object given)
        {
            var save = Saves.Check("EncounterSave", "an encounter's", Tree.Copy(given));
            Setup = save.ObjectAt("setup");
            State = Shapes.IsLeftOut(save, "state") ? null : Model.FromTree<EncounterState>(save["state"], "state");
            ClockMs = Math.Max(Clock.ReadTime(save["clock"]), 0);
            Events = save.ListAt<Fields>("events");
            Granted = save.ListAt<string>("granted");
            Raised = save.ModelsAt<Signal>("raised");
            if (Saves.Format.Equals(save.At("format")))
            {
                CarryNs = (long)(double)save["carry_ns"];
                SettledMs = Clock.ReadTime(save["settled"]);
                Ready = save.ListAt<object>("ready").ConvertAll(Batch.Read);
                AsSent = (save.At("as_sent") as List<object>)?.ConvertAll(Batch.Read);
                HeldAssists = save.ObjectAt("held_assists");
                HoldUntilMs = Clock.ReadTime(save["hold_until"]);
                DryRun = (bool)save["dry_run"];
                PaysAnyPayee = (bool)save["any_payee"];
                IsOwed = (bool)save["owed"];
                return;
            }
            // Format 1 kept empty assists without turning the snapshot's off.
            if (Setup.ObjectAt("assists")?.Count == 0) Setup.Remove("assists");
            PaysAnyPayee = true;
            SettledMs = Saves.SnapshotMs(Setup, State);
            // Only a dry run leaves a result unrecorded.
            DryRun = Saves.HasUnrecordedResult(State);
        }

        /// <summary>Gives the save of a fight that has just begun.</summary>
        public static EncounterSave First(Fields setup, bool isOwed = false)
        {
            var clock = Saves.SnapshotMs(setup, null) / 1000.0;
            return new EncounterSave(new Fields
            {
                ["format"] = Saves.Format, ["setup"] = setup, ["clock"] = clock, ["carry_ns"] = 0.0, ["settled"] = clock,
                ["ready"] = new List<object>(), ["hold_until"] = 0.0, ["dry_run"] = false, ["any_payee"] = false, ["owed"] = isOwed,
            });
        }

        /// <summary>The id of its encounter, as the server would give it.</summary>
        public string Id => Array.Find(new[] { State?.encounter ?? "", Setup.At("start").TextAt("encounter") }, id => id != "") ?? Setup.TextAt("rules").Split('@')[0];
    }

    internal static class Saves
    {
        public const double Format = 2;

        public static object Parse(string text)
        {
            try
            {
                return Json.Parse(text ?? "");
            }
            catch (FormatException cause)
            {
                throw new FormatException($"this save is damaged, or is not what Save returned: {cause.Message}", cause);
            }
        }

        /// <summary>Gives the time that the server's clock has reached.</summary>
        public static long SnapshotMs(Fields setup, EncounterState state) => Math.Max(Clock.ReadTime(state?.now ?? setup.At("start").At("at")), 0);

        public static bool HasUnrecordedResult(EncounterState state) => state != null && state.result != "" && !state.persisted && !state.draft;

        /// <summary>Throws unless a save is whole, and of a format that this client reads.</summary>
        public static Fields Check(string shape, string whose, object value)
        {
            if (!(value is Fields save)) throw new FormatException("a save is an object; if this one was stored as text, parse it first");
            var given = save.At("format") ?? 1.0;
            var format = Shapes.Misfit(given, "a whole number") == "" ? (int)(double)given : 0;
            if (format > Format) throw new NotSupportedException($"this save has format {format}, and this client reads up to {Format}; update the game");
            var fault = format > 0 ? Shapes.Misfit(save, shape + format) : "/format should be 1 or 2";
            return fault == "" ? save : throw new FormatException($"this save is damaged, or is not {whose}: {fault}");
        }
    }
}
