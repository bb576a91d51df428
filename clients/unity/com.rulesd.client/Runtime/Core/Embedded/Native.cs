using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Rulesd
{
    /// <summary>The functions of rulesd.h. Text crosses as bytes, since runtimes differ on how to marshal a string.</summary>
    internal static class Native
    {
        // iOS links these by name, so they would fail the build of any game whose package lacks the library.
        // A package that has it defines RULESD_IOS_LIBRARY, in csc.rsp.
#if !UNITY_5_3_OR_NEWER || (!UNITY_EDITOR && (UNITY_STANDALONE || UNITY_ANDROID || (UNITY_IOS && RULESD_IOS_LIBRARY)))
#if UNITY_IOS
        const string Library = "__Internal";
#else
        const string Library = "librulesd";
#endif

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern long rulesd_open(IntPtr[] documents, int count, out IntPtr error);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int rulesd_call(long referee, byte[] method, byte[] path, byte[] body, out IntPtr reply);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void rulesd_free(IntPtr text);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void rulesd_close(long referee);
#else
        public static long rulesd_open(IntPtr[] documents, int count, out IntPtr error) => throw Absent();
        public static int rulesd_call(long referee, byte[] method, byte[] path, byte[] body, out IntPtr reply) => throw Absent();
        public static void rulesd_free(IntPtr text) => throw Absent();
        public static void rulesd_close(long referee) => throw Absent();

        // Go's runtime cannot be unloaded, which would hang an editor that reloads its plug-ins.
        static Exception Absent() => new PlatformNotSupportedException(
            "rulesd's library is not used in Unity's editor or in WebGL, where a RulesdReferee needs none, nor on a platform for which the package has none");
#endif

        public static byte[] ToC(string text) => Encoding.UTF8.GetBytes(text + "\0");

        /// <summary>Copies text that the library gave, and frees it. .NET Framework has no PtrToStringUTF8.</summary>
        public static string Take(IntPtr text)
        {
            try
            {
                var length = 0;
                while (Marshal.ReadByte(text, length) != 0) length++;
                var bytes = new byte[length];
                Marshal.Copy(text, bytes, 0, length);
                return Encoding.UTF8.GetString(bytes);
            }
            finally
            {
                rulesd_free(text);
            }
        }
    }
}
