using System;
using System.IO;
using System.Linq;
using System.Text;
using Rulesd;

// Prints the hint of each line of cases.tsv: a cue, and then each text and its translation.
static class Driver
{
    static void Main()
    {
        Console.OutputEncoding = new UTF8Encoding(false);
        foreach (var line in File.ReadAllLines("cases.tsv"))
        {
            var cells = line.Split('\t');
            var texts = Enumerable.Range(0, cells.Length / 2).ToDictionary(i => cells[2 * i + 1], i => cells[2 * i + 2]);
            Func<string, string> translate = english => texts.ContainsKey(english) ? texts[english] : null;
            var hint = Hints.Translate(Model.FromJson<Cue>(cells[0]), translate);
            var ofFoe = Hints.Translate(Model.FromJson<FoeCue>(cells[0]), translate);
            Console.WriteLine("hint=" + (hint == ofFoe ? hint : $"{hint}, but for a foe {ofFoe}"));
        }
    }
}
