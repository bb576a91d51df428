using System.Collections.Generic;
using System.Linq;
using Fields = System.Collections.Generic.Dictionary<string, object>;

namespace Rulesd
{
    internal static class Requests
    {
        /// <summary>Gives the part of a request that says which fight it is, and on what terms.</summary>
        public static Fields DescribeFight(Fields setup, EncounterState state, Batch terms)
        {
            var request = new Fields { ["assists"] = terms.Assists ?? setup.At("assists"), ["overrides"] = setup.At("overrides") };
            if (state == null)
            {
                request["rules"] = setup.At("rules");
                request["start"] = setup.At("start");
                return Given(request);
            }
            var snapshot = state.ToTree();
            // The server reads empty assists as none given, and would keep the snapshot's.
            if (terms.Assists != null) snapshot["assists"] = new Assists().ToTree();
            request["state"] = snapshot;
            request["upgrade"] = terms.Upgrade;
            if (terms.Upgrade) request["start"] = Given(new Fields { ["story"] = setup.At("start").At("story") });
            return Given(request);
        }

        // The contract has no null, and a server with --check-contract would log each one.
        static Fields Given(Fields fields) => fields.Where(field => field.Value != null).ToDictionary(field => field.Key, field => field.Value);

        /// <summary>Makes a request a saved game's. It is done on each call, so that a snapshot moves to this game whichever save it came from.</summary>
        public static void Stamp(Fields request, Story game, string encounter, List<object> story)
        {
            var state = request.ObjectAt("state");
            var start = new Fields((state == null ? request.ObjectAt("start") : null) ?? new Fields()) { ["story"] = story };
            var stamped = state ?? start;
            // A dry run only carries a payee, so one that the ledger has given must stay.
            var isRecorded = true.Equals(state.At("persisted")) && state.TextAt("playthrough") == game.Playthrough;
            if (!isRecorded) stamped["payee"] = game.Id;
            stamped["playthrough"] = game.Playthrough;
            stamped["encounter"] = encounter;
            stamped["owner"] = game.Owner;
            if (state != null) state["story_from_ledger"] = game.IsOnline;
            request["start"] = start;
        }
    }
}
