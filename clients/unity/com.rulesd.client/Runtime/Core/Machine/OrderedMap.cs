using System;
using System.Collections.Generic;

namespace Rulesd
{
    /// <summary>A map that keeps its keys in the order in which they came, which Dictionary does not after a removal.</summary>
    internal sealed class OrderedMap<T>
    {
        readonly Dictionary<string, T> values = new Dictionary<string, T>();
        readonly List<string> keys = new List<string>();

        public IReadOnlyList<string> Keys => keys;

        public List<T> Values => keys.ConvertAll(key => values[key]);

        public int Count => keys.Count;

        /// <summary>A key that is absent gives null.</summary>
        public T this[string key]
        {
            get { return values.TryGetValue(key, out var value) ? value : default(T); }
            set
            {
                if (!Has(key)) keys.Add(key);
                values[key] = value;
            }
        }

        public bool Has(string key) => values.ContainsKey(key);

        public void RemoveAll(Predicate<string> isChosen) => keys.RemoveAll(key => isChosen(key) && values.Remove(key));
    }
}
