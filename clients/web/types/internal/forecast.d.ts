/** @import * as api from "../../types/contract.js" */
import type * as api from "../../types/contract.js";
/** @param {number} seconds */
export declare const toMs: (seconds: number) => number;
/** The signals that a reply has said are coming, and which of them the game has been given. */
export declare class Forecast {
    #private;
    /** @type {api.Signal[]} Raised on the client's clock, and not yet among a reply's `signals`. */
    raised: api.Signal[];
    /** @type {api.Cue | null} The last reply's, kept in step with the signals. */
    cue: api.Cue | null;
    /** @param {api.Signal[]} [raised] */
    constructor(raised?: api.Signal[]);
    /**
     * Takes a reply in place of the last one.
     * @param {api.AdvanceReply} reply
     * @returns {{fresh: api.Signal[], retracted: api.Signal[]}} Its signals that are still to be raised, and those raised that it lacks.
     */
    replace({ state, cue, signals, upcoming }: api.AdvanceReply): {
        fresh: api.Signal[];
        retracted: api.Signal[];
    };
    /**
     * Gives the next signal, as raised, if its time has come.
     * @param {number} now
     * @param {number} grace
     * @param {api.Event[]} unanswered Each holds back the signals after it.
     * @returns {api.Signal | null}
     */
    take(now: number, grace: number, unanswered: api.Event[]): api.Signal | null;
    /**
     * Hides each marker whose offer has run out, even if the expiry is held back.
     * @param {number} now
     */
    hideSpentMarkers(now: number): void;
}
