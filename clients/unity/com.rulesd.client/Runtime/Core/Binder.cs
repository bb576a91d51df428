using System;
using System.Collections.Generic;
using System.Globalization;

namespace Rulesd
{
    /// <summary>
    /// Moves a model's fields to or from one JSON object. Unless a field is required, it is not
    /// written while it is empty or has its "unset" value, so that the server's default applies.
    /// </summary>
    internal sealed class Binder
    {
        readonly Dictionary<string, object> fields;
        readonly bool isReading;

        public Binder(Dictionary<string, object> fields, bool isReading)
        {
            this.fields = fields;
            this.isReading = isReading;
        }

        public static T Expect<T>(object value, string name) =>
            value is T ? (T)value : throw new FormatException($"{name} holds the wrong type of value: {Json.Write(value)}");

        public void Field(string name, ref string value, bool required = false)
        {
            if (Take(name, out var given)) value = Expect<string>(given, name);
            Put(name, value ?? "", required || !string.IsNullOrEmpty(value));
        }

        public void Field(string name, ref bool value, bool? unset = null)
        {
            if (Take(name, out var given)) value = Expect<bool>(given, name);
            Put(name, value, value != unset);
        }

        public void Field(string name, ref double value, double? unset = null)
        {
            if (Take(name, out var given)) value = ReadNumber(given, name);
            Put(name, value, value != unset);
        }

        public void Field(string name, ref int value, int? unset = null)
        {
            if (Take(name, out var given)) value = (int)Expect<double>(given, name);
            Put(name, (double)value, value != unset);
        }

        /// <summary>Binds a number that may be a word instead, which the model holds as -1.</summary>
        public void NumberOrWord(string name, ref double value, string word)
        {
            if (Take(name, out var given)) value = word.Equals(given) ? -1 : ReadNumber(given, name);
            Put(name, value == -1 ? word : (object)value, true);
        }

        public void Field(string name, ref List<int> values, bool required = false) =>
            Items(name, ref values, required, item => (int)Expect<double>(item, name), item => (double)item);

        public void Field(string name, ref List<string> values, bool required = false) =>
            Items(name, ref values, required, item => Expect<string>(item, name), item => item);

        public void Models<T>(string name, ref List<T> values, bool required = false) where T : Model =>
            Items(name, ref values, required, item => Model.FromTree<T>(item, name), item => item?.ToTree());

        public void Nested<T>(string name, ref T value, bool required = false) where T : Model
        {
            if (Take(name, out var given)) value = Model.FromTree<T>(given, name);
            var tree = isReading ? null : value?.ToTree();
            // JsonUtility turns null into a blank object, so a blank one is absent too.
            Put(name, tree, tree != null && (required || !Blank<T>.Matches(tree)));
        }

        /// <summary>Binds a field of free form, which the model holds as JSON text.</summary>
        public void Raw(string name, ref string json, bool required = false)
        {
            if (Take(name, out var given)) json = Json.Write(given);
            var tree = isReading || string.IsNullOrWhiteSpace(json) ? null : Json.Parse(json);
            Put(name, tree, tree != null && (required || Json.Write(tree) != "{}"));
        }

        void Items<T>(string name, ref List<T> values, bool required, Converter<object, T> read, Converter<T, object> write)
        {
            if (Take(name, out var given)) values = Expect<List<object>>(given, name).ConvertAll(read);
            if (!isReading && (required || values?.Count > 0)) fields[name] = values?.ConvertAll(write) ?? new List<object>();
        }

        // NaN and the infinities are written as text.
        static double ReadNumber(object given, string name) =>
            given is string text ? double.Parse(text, CultureInfo.InvariantCulture) : Expect<double>(given, name);

        bool Take(string name, out object given)
        {
            given = null;
            return isReading && fields.TryGetValue(name, out given) && fields.Remove(name) && given != null;
        }

        // It is generic, so that a value which is left out is never boxed.
        void Put<T>(string name, T value, bool isSet)
        {
            if (!isReading && isSet) fields[name] = value;
        }

        static class Blank<T> where T : Model
        {
            static readonly Dictionary<string, object> Fields = Factory.New<T>().ToTree();
            static readonly string Text = Json.Write(Fields);

            // Counting spares most objects from being written twice.
            public static bool Matches(Dictionary<string, object> tree) => tree.Count == Fields.Count && Json.Write(tree) == Text;
        }
    }
}
