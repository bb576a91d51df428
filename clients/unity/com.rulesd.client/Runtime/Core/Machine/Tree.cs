using System.Collections.Generic;
using System.Linq;

namespace Rulesd
{
    /// <summary>Reads JSON that has no model. A setup and an event have none here, since another engine may have saved a bad one.</summary>
    internal static class Tree
    {
        /// <summary>Copies a value as it would be after a save and a load.</summary>
        public static T Copy<T>(T value) => (T)Json.Parse(Json.Write(value));

        /// <summary>Gives a field, or null if the value has none or is no object.</summary>
        public static object At(this object value, string name) =>
            value is Dictionary<string, object> fields && fields.TryGetValue(name, out var found) ? found : null;

        public static Dictionary<string, object> ObjectAt(this object value, string name) => value.At(name) as Dictionary<string, object>;

        public static string TextAt(this object value, string name) => value.At(name) as string ?? "";

        public static List<T> ListAt<T>(this object value, string name) => (value.At(name) as List<object>)?.Cast<T>().ToList() ?? new List<T>();

        public static List<T> ModelsAt<T>(this object value, string name) where T : Model =>
            value.ListAt<object>(name).ConvertAll(item => Model.FromTree<T>(item, name));

        public static List<object> Of(IEnumerable<Model> models) => models.Select(model => (object)model.ToTree()).ToList();
    }
}
