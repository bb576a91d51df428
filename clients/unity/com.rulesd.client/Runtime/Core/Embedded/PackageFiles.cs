#if UNITY_EDITOR
using System.IO;

namespace Rulesd
{
    /// <summary>The programs and libraries that a release adds to the package. A copy from the repository has none.</summary>
    internal sealed class PackageFiles
    {
        readonly string folder;

        /// <summary>Takes the package's folder, or null if its code was copied into a project's assets.</summary>
        public PackageFiles(string folder)
        {
            this.folder = folder;
        }

        /// <summary>Gives a file's whole path, or throws an IOException that says how to get it.</summary>
        public string Require(string name)
        {
            if (folder != null && File.Exists(Path.Combine(folder, name))) return Path.GetFullPath(Path.Combine(folder, name));
            throw new FileNotFoundException(
                $"the package com.rulesd.client has no {name}; install a com.rulesd.client-VERSION.tgz that was released with that platform, in the Package Manager");
        }
    }
}
#endif
