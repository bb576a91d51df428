using System;
using System.Globalization;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Rulesd;
using static Check;

sealed class ModelSuite
{
    static readonly List<Type> Models = typeof(Model).Assembly.GetExportedTypes().Where(type => type.IsSubclassOf(typeof(Model))).ToList();

    public void UnsetFieldsAreLeftOut()
    {
        Equal("{\"melee\":0}", new Attacker().ToJson());
        Equal("{}", new AdvanceRequest().ToJson());
        Equal("False False", new Target().ToJson().Contains("pain"), new Part().ToJson().Contains("weight"));
    }

    public void FalseAndZeroAreValuesOnceSet()
    {
        var attacker = new Attacker { melee = 1.5, mercy = false, drafted = false, hit_chance = 0 };
        Equal("{\"melee\":1.5,\"mercy\":false,\"drafted\":false,\"hit_chance\":0}", attacker.ToJson());
        Equal("True True", new Target { pain = 0 }.ToJson().Contains("\"pain\":0"), new Part { weight = 0 }.ToJson().Contains("\"weight\":0"));
    }

    public void AFactorIsOneUntilItIsSetAndCanBeZero()
    {
        var old = Model.FromJson<Target>("{\"body\": \"human\"}");
        Equal("1 1 1", old.pain_factor, old.damage_factor, new Tool().chance_factor);
        Equal("False", Regex.IsMatch(old.ToJson() + new Tool().ToJson(), "factor|apparel|added_parts"));
        var zeroed = new Target { pain_factor = 0, damage_factor = 0 }.ToJson() + new Tool { chance_factor = 0 }.ToJson();
        Equal("3", Regex.Matches(zeroed, "_factor\":0[,}]").Count);
    }

    public void ANewerServersFieldsGoBackWithTheSnapshot()
    {
        var state = Model.FromJson<EncounterState>("{\"mood\": {\"calm\": [1, null]}, \"attempt\": 2}");
        Equal("2 True", state.attempt, state.ToJson().Contains("\"mood\":{\"calm\":[1,null]}"));
    }

    public void TextSurvivesBothWays()
    {
        const string name = "a\"\\/\n\u0001é東😀";
        Equal(name, Model.FromJson<Player>(new Player { name = name }.ToJson()).name);
        Equal("\t/😀", Model.FromJson<Player>("{\"name\": \"\\t\\/\\ud83d\\ude00\"}").name);
    }

    public void AWholeNumberIsWrittenAsAnyOtherIs()
    {
        foreach (var number in new[] { 0, -3, 999999999999999, 1e15, -1e19, 1e300, 2.5 })
        {
            Equal($"{{\"melee\":{number.ToString("R", CultureInfo.InvariantCulture)}}}", new Attacker { melee = number }.ToJson());
        }
    }

    public void BadJsonIsAFormatException()
    {
        var texts = new[]
        {
            "", "[]", "{", "{} x", "{\"name\"}", "{\"name\": 1}", "{\"name\": \"a", "{\"name\": \"\\q\"}", "{\"name\": \"\\u12zz\"}",
            "{\"a\": 1 \"b\": 2}", "{\"a\": 1,}", "{\"a\": [1,]}", "{\"a\": 1, \"a\": 2}", "{\"a\": -}", "{\"a\": " + new string('[', 100000),
        };
        foreach (var text in texts) Throws<FormatException>(() => Model.FromJson<Player>(text));
    }

    public void EveryModelCanBeRead()
    {
        foreach (var model in Models)
        {
            Equal($"{model}", typeof(Model).GetMethod("FromJson").MakeGenericMethod(model).Invoke(null, new object[] { "{}" }).GetType());
        }
    }

    // It reads the built assembly, since the compiler adds reflection that the source does not show.
    public void TheCoreUsesNoReflection()
    {
        var used = TypesUsedBy(typeof(Model).Module).Select(type => type.FullName).ToList();
        Equal("True", used.Contains("System.FormatException"));
        // The compiler puts this on a class with an indexer, and nothing reads it at run time.
        used.Remove("System.Reflection.DefaultMemberAttribute");
        // RuntimeTypeHandle gives typeof away. Type itself is named by every async method.
        Equal("", used.Where(name => Regex.IsMatch(name, @"^System\.(Reflection\.|Linq\.Expressions\.|(Activator|Attribute|RuntimeTypeHandle)$)")));
    }

    // JsonUtility takes the public fields of [Serializable] classes, of these types or lists of them, and has no null.
    public void EveryModelIsWithinJsonUtilitysLimits()
    {
        var plain = new[] { typeof(string), typeof(bool), typeof(int), typeof(double) };
        Equal("True", Models.Contains(typeof(EncounterState)));
        foreach (var model in Models)
        {
            Equal($"{model} True 0", model, model.IsSerializable, model.GetProperties().Length);
            foreach (var field in model.GetFields(BindingFlags.Public | BindingFlags.Instance))
            {
                var type = field.FieldType;
                if (type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>)) type = type.GetGenericArguments()[0];
                var isSuitable = (plain.Contains(type) || Models.Contains(type)) && field.GetValue(Activator.CreateInstance(model)) != null;
                Equal($"{field} True", field, isSuitable);
            }
        }
    }

    static List<Type> TypesUsedBy(Module module)
    {
        const int firstTypeReference = 0x01000001;
        var types = new List<Type>();
        try
        {
            while (true) types.Add(module.ResolveType(firstTypeReference + types.Count));
        }
        catch (ArgumentOutOfRangeException)
        {
            return types;
        }
    }
}
