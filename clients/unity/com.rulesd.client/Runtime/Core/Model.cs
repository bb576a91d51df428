using System;
using System.Collections.Generic;

namespace Rulesd
{
    /// <summary>
    /// A type of the contract. Each is plain data that JsonUtility can save and the Inspector can show.
    /// </summary>
    [Serializable]
    public abstract class Model
    {
        // What a newer server sent that this release has no field for. A snapshot must go back whole.
        [NonSerialized] Dictionary<string, object> unknown;

        internal Model() { }

        /// <summary>Reads JSON, or throws a FormatException.</summary>
        public static T FromJson<T>(string json) where T : Model, new() =>
            FromTree<T>(Json.Parse(json ?? throw new ArgumentNullException(nameof(json))), "the JSON");

        /// <summary>Writes JSON as the server wants it, with every unset field left out.</summary>
        public string ToJson() => Json.Write(ToTree());

        internal static T FromTree<T>(object tree, string name) where T : Model
        {
            var fields = Binder.Expect<Dictionary<string, object>>(tree, name);
            var model = Factory.New<T>();
            model.Bind(new Binder(fields, isReading: true));
            model.unknown = fields.Count > 0 ? fields : null;
            return model;
        }

        internal static T Copy<T>(T model) where T : Model => FromTree<T>(model.ToTree(), "the copy");

        internal Dictionary<string, object> ToTree()
        {
            var fields = unknown == null ? new Dictionary<string, object>() : new Dictionary<string, object>(unknown);
            Bind(new Binder(fields, isReading: false));
            return fields;
        }

        /// <summary>Names each field, for both directions. Reflection would not survive IL2CPP's stripping.</summary>
        internal abstract void Bind(Binder json);
    }
}
