using System;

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
}
