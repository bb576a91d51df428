using System;
using System.Collections.Generic;

namespace Rulesd
{
    /// <summary>A call that was refused, or that got no usable reply.</summary>
    public sealed class RulesdException : Exception
    {
        internal RulesdException(int status, Problem problem, int retryAfter, Exception cause = null)
            : base(problem.detail, cause)
        {
            Status = status;
            Code = problem.code;
            Errors = problem.errors;
            RetryAfter = retryAfter;
        }

        /// <summary>The HTTP status, or 0 where no whole reply came.</summary>
        public int Status { get; }

        /// <summary>The server's code, or the client's own "unreachable", "bad_reply" or "cannot_send".</summary>
        public string Code { get; }

        /// <summary>The fields at fault.</summary>
        public IReadOnlyList<FieldError> Errors { get; }

        /// <summary>How many seconds the server asked to be left alone.</summary>
        public int RetryAfter { get; }
    }
}
