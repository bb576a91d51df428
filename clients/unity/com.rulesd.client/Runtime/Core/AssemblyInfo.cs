using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Rulesd.Engine")]
[assembly: InternalsVisibleTo("Rulesd.Editor")]
