using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace Rulesd
{
    /// <summary>A game's rule documents as text, with the names by which their mistakes are told.</summary>
    internal sealed class RuleFiles
    {
        static readonly string[] Extensions = { ".yaml", ".yml", ".json" };

        readonly List<string> names = new List<string>();

        public List<string> Texts { get; } = new List<string>();

        /// <summary>Reads the documents in and below a folder. As rulesd does, it passes over hidden files and folders, and links to folders.</summary>
        public static RuleFiles Read(string folder)
        {
            if (!Directory.Exists(folder))
            {
                throw new DirectoryNotFoundException($"there is no folder {folder}; make it, and put the game's rule files in it");
            }
            var files = new RuleFiles();
            files.AddFolder(folder.TrimEnd('/', '\\'));
            return files;
        }

        /// <summary>Reads what <see cref="Pack"/> wrote, or throws a FormatException.</summary>
        public static RuleFiles Unpack(string pack)
        {
            var files = new RuleFiles();
            foreach (var file in Binder.Expect<List<object>>(Json.Parse(pack), "the rules"))
            {
                files.names.Add(file.TextAt("name"));
                files.Texts.Add(file.TextAt("text"));
            }
            return files;
        }

        /// <summary>Gives all the files as one, since a build for Android or WebGL cannot list a folder.</summary>
        public string Pack() =>
            Json.Write(names.Zip(Texts, (name, text) => (object)new Dictionary<string, object> { ["name"] = name, ["text"] = text }).ToList());

        /// <summary>Gives a referee's refusal of these files, with a name in place of each "rules[N]".</summary>
        public IOException Refusal(string mistakes) => new IOException(Regex.Replace(mistakes, @"\brules\[([0-9]{1,9})\]", place =>
            names.ElementAtOrDefault(int.Parse(place.Groups[1].Value)) ?? place.Value));

        void AddFolder(string folder)
        {
            foreach (var name in Directory.GetFileSystemEntries(folder).Select(Path.GetFileName).OrderBy(name => name, StringComparer.Ordinal))
            {
                var path = folder + "/" + name;
                if (name[0] == '.') continue;
                if (Directory.Exists(path))
                {
                    if (!File.GetAttributes(path).HasFlag(FileAttributes.ReparsePoint)) AddFolder(path);
                }
                else if (Extensions.Contains(Path.GetExtension(name).ToLowerInvariant()))
                {
                    names.Add(path);
                    Texts.Add(ReadText(path));
                }
            }
        }

        // File.ReadAllText would put U+FFFD in place of what it cannot read, and C would take a NUL for the end.
        static string ReadText(string path)
        {
            var bytes = File.ReadAllBytes(path);
            var encoding = new[] { Encoding.Unicode, Encoding.BigEndianUnicode }.FirstOrDefault(utf16 => bytes.Take(2).SequenceEqual(utf16.GetPreamble()))
                ?? Encoding.UTF8;
            var text = encoding.GetString(bytes);
            var isWhole = encoding.GetBytes(text).SequenceEqual(bytes);
            text = text.TrimStart('\uFEFF').TrimEnd('\0');
            var fault = text.IndexOf(isWhole ? '\0' : '\uFFFD');
            if (isWhole && fault < 0) return text;
            var line = Regex.Matches(fault < 0 ? text : text.Substring(0, fault), "\r\n?|\n").Count + 1;
            throw new IOException($"{path}, line {line}: this line cannot be read as text; save the file as UTF-8, or as UTF-16 with a byte order mark");
        }
    }
}
