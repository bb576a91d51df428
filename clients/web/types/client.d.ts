import type * as api from "../types/contract.js";
/**
 * Makes a random id, for a playthrough or a strike.
 * @returns {string}
 */
export declare function newId(): string;
/** Calls one rulesd server. Every method retries, and rejects with a {@link RulesdError}. */
export declare class Client {
    #private;
    /**
     * @param {string | URL} url The server, such as `http://127.0.0.1:8080`.
     * @param {object} [options]
     * @param {string} [options.key] The player's token, or on a game's own server, a play key.
     * @param {number} [options.attempts] How often to try a call in all; 4 by default.
     * @param {number} [options.timeoutSeconds] How long one attempt may take; 5 by default.
     * @throws {TypeError | RangeError} If the key cannot go in a header, or the timeout is not above 0.
     */
    constructor(url: string | URL, { key, attempts, timeoutSeconds }?: {
        key?: string;
        attempts?: number;
        timeoutSeconds?: number;
    });
    /**
     * The token or key that calls bear. Set a fresh one at any time, and each encounter that was refused goes on at its next tick.
     * Setting one that cannot go in a header throws a TypeError.
     * @type {string}
     */
    get key(): string;
    set key(key: string);
    /**
     * Resolves one attack. However often it is retried, the dice are rolled once.
     * @param {api.StrikeRequest} request
     * @param {object} [options]
     * @param {boolean} [options.record] False keeps it out of the ledger, even if it has an id.
     * @returns {Promise<api.StrikeReply>}
     */
    strike(request: api.StrikeRequest, { record }?: {
        record?: boolean;
    }): Promise<api.StrikeReply>;
    /**
     * Resolves many attacks on many targets, as one strike is resolved.
     * @param {api.RoundRequest} request
     * @param {object} [options]
     * @param {boolean} [options.record] False keeps it out of the ledger, even if it has an id.
     * @returns {Promise<api.RoundReply>}
     */
    round(request: api.RoundRequest, { record }?: {
        record?: boolean;
    }): Promise<api.RoundReply>;
    /**
     * Gives a strike's exact chances.
     * @param {api.StrikeRequest} request
     * @returns {Promise<api.OddsReply>}
     */
    odds(request: api.StrikeRequest): Promise<api.OddsReply>;
    /**
     * Lets in-game hours pass for a target.
     * @param {api.RecoverRequest} request
     * @returns {Promise<api.RecoverReply>}
     */
    recover(request: api.RecoverRequest): Promise<api.RecoverReply>;
    /**
     * Makes one encounter call. An `Encounter` makes them for you.
     * @param {api.AdvanceRequest} request
     * @returns {Promise<api.AdvanceReply>}
     */
    advance(request: api.AdvanceRequest): Promise<api.AdvanceReply>;
    /**
     * Says which fights of a campaign are open, or how the game has ended. A `SavedGame` makes the request for you.
     * @param {api.ProgressRequest} request
     * @returns {Promise<api.ProgressReply>}
     */
    progress(request: api.ProgressRequest): Promise<api.ProgressReply>;
    /**
     * Says what a loadout does to a spare route.
     * @param {api.AuditRequest} request
     * @returns {Promise<api.AuditReport>}
     */
    audit(request: api.AuditRequest): Promise<api.AuditReport>;
    /**
     * Says how each encounter of a playthrough ended.
     * @param {string} id
     * @returns {Promise<api.Playthrough>}
     */
    playthrough(id: string): Promise<api.Playthrough>;
    /**
     * Gives a playthrough's story, as the ledger has it.
     * @param {string} id
     * @returns {Promise<api.PlaythroughStory>}
     */
    story(id: string): Promise<api.PlaythroughStory>;
    /**
     * Calls any play route, such as `/v1/rules` or `/v1/pacifist/describe`, with the same retries.
     * @template [Reply=any]
     * @param {string} path
     * @param {object} [request] Makes it a POST.
     * @returns {Promise<Reply>}
     */
    call<Reply = any>(path: string, request?: object): Promise<Reply>;
}
