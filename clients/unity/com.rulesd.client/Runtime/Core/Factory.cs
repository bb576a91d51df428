using System;

namespace Rulesd
{
    /// <summary>Makes a model of a given type. C# compiles new T() to reflection, which IL2CPP's stripping can break.</summary>
    internal static partial class Factory
    {
        static Factory()
        {
            AddContract();
            Add(() => new EncounterSetup());
        }

        public static T New<T>() where T : Model => Maker<T>.Make();

        static void Add<T>(Func<T> make) where T : Model => Maker<T>.Make = make;

        static class Maker<T>
        {
            public static Func<T> Make;
        }
    }
}
