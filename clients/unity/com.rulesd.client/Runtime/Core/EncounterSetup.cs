using System;
using System.Collections.Generic;

namespace Rulesd
{
    /// <summary>What an encounter begins with. The fields are those of an <see cref="AdvanceRequest"/>.</summary>
    [Serializable]
    public sealed class EncounterSetup : Model
    {
        /// <summary>A pacifist rule set, such as "kern".</summary>
        public string rules = "";

        /// <summary>The playthrough, the players and the rest. Without a playthrough nothing is recorded or granted.</summary>
        public EncounterStart start = new EncounterStart();

        /// <summary>Makes the route easier.</summary>
        public Assists assists = new Assists();

        /// <summary>JSON to merge over the rules. With it nothing is recorded or granted.</summary>
        public string overrides = "";

        internal override void Bind(Binder json)
        {
            json.Field("rules", ref rules);
            json.Nested("start", ref start);
            json.Nested("assists", ref assists);
            json.Raw("overrides", ref overrides);
        }
    }

    /// <summary>All that an encounter keeps across a save.</summary>
    internal sealed class EncounterSave : Model
    {
        public EncounterSetup setup;
        public EncounterState state;
        public double clock;
        // An event leaves only when a reply has answered it.
        public List<EncounterEvent> events = new List<EncounterEvent>();
        public List<string> granted = new List<string>();
        // Raised on the encounter's own clock, and not yet among a reply's signals.
        public List<Signal> raised = new List<Signal>();

        public static EncounterSave Read(string text)
        {
            var save = FromJson<EncounterSave>(text);
            return save.setup != null ? save : throw new FormatException("this is not what an Encounter's Save returned: it has no setup");
        }

        internal override void Bind(Binder json)
        {
            json.Nested("setup", ref setup, required: true);
            json.Nested("state", ref state);
            json.Field("clock", ref clock);
            json.Models("events", ref events);
            json.Field("granted", ref granted);
            json.Models("raised", ref raised);
        }
    }
}
