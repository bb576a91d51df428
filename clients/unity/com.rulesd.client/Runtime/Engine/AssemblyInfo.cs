using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Rulesd.Editor")]
