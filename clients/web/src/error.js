/** @import { FieldError } from "../types/contract.js" */

/** A call that was refused, or that got no usable reply. */
export class RulesdError extends Error {
  /**
   * @param {number} status
   * @param {{code: string, detail: string, errors?: FieldError[]}} problem
   * @param {{retryAfter?: number, cause?: unknown}} [options]
   */
  constructor(status, problem, { retryAfter = 0, cause } = {}) {
    super(problem.detail, cause === undefined ? {} : { cause });
    this.name = "RulesdError";
    /** The HTTP status, or 0 where no whole reply came. */
    this.status = status;
    /** The server's code, or the client's own `unreachable`, `bad_reply` or `cannot_send`. */
    this.code = problem.code;
    /** The fields at fault. */
    this.errors = problem.errors ?? [];
    /** How many seconds the server asked to be left alone. */
    this.retryAfter = retryAfter;
  }
}
