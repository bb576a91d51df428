/** @import { FieldError } from "../types/contract.js" */
import type { FieldError } from "../types/contract.js";
/** A call that was refused, or that got no usable reply. */
export declare class RulesdError extends Error {
    /** The HTTP status, or 0 where no whole reply came. */
    status: number;
    /** The server's code, or the client's own `unreachable`, `bad_reply` or `cannot_send`. */
    code: string;
    /** The fields at fault. */
    errors: FieldError[];
    /** How many seconds the server asked to be left alone. */
    retryAfter: number;
    /**
     * @param {number} status
     * @param {{code: string, detail: string, errors?: FieldError[]}} problem
     * @param {{retryAfter?: number, cause?: unknown}} [options]
     */
    constructor(status: number, problem: {
        code: string;
        detail: string;
        errors?: FieldError[];
    }, { retryAfter, cause }?: {
        retryAfter?: number;
        cause?: unknown;
    });
}
