using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace Rulesd
{
    internal static class Failures
    {
        static readonly Regex EventPointer = new Regex("^/events/([0-9]+)");

        /// <summary>Says whether the same call would be refused again. A proxy or a portal may yet get out of the way.</summary>
        public static bool IsLasting(this RulesdException error) =>
            error.Code == "cannot_send" || (error.Status >= 400 && error.Status < 500 && error.Status != 408 && error.Status != 429 && error.Code != "bad_reply");

        public static bool IsAboutKey(this RulesdException error) => error.Status == 401;

        public static bool AreRulesLost(this RulesdException error) => error.Code == ErrorCode.UnknownRules || error.Code == ErrorCode.RulesDiffer;

        public static bool AsksForFewerEvents(this RulesdException error) => error.Status == 413 || error.Errors.Any(field => field.pointer == "/events");

        /// <summary>Gives the first complaint about each of a call's events.</summary>
        public static List<Rejection> BlamedEvents(this RulesdException error, int sent)
        {
            var blamed = new List<Rejection>();
            foreach (var field in error.Errors)
            {
                if (int.TryParse(EventPointer.Match(field.pointer).Groups[1].Value, out var index) && index < sent && !blamed.Exists(other => other.index == index))
                {
                    blamed.Add(new Rejection { index = index, code = error.Code, message = $"{field.pointer}: {field.message}" });
                }
            }
            return blamed;
        }
    }
}
