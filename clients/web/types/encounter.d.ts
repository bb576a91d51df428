import type * as api from "../types/contract.js";
import type { Client } from "./client.js";
/** @import * as api from "../types/contract.js" */
/** @import { Client } from "./client.js" */
import { RulesdError } from "./error.js";
export type Setup = Pick<api.AdvanceRequest, "rules" | "start" | "assists" | "overrides">;
export type Save = {
    format: number;
    setup: Setup;
    state: api.EncounterState | null;
    clock: number;
    carry_ns: number;
    settled: number;
    ready: {
        at: number;
        events: api.Event[];
        assists?: api.AssistsInput;
        upgrade?: boolean;
    }[];
    as_sent?: Save["ready"] | null;
    held_assists?: api.AssistsInput | null;
    hold_until: number;
    events: api.Event[];
    granted: string[];
    raised: api.Signal[];
    dry_run: boolean;
    any_payee: boolean;
    owed: boolean;
};
export type Events = Record<api.SignalType, api.Signal> & {
    updated: api.AdvanceReply;
    rejected: {
        event: api.Event;
        code: string;
        message: string;
    };
    grant_rewards: api.EncounterState;
    call_failed: RulesdError;
    retracted: api.Signal;
    stalled: null;
    resumed: null;
};
/**
 * What an encounter begins with.
 * @typedef {Pick<api.AdvanceRequest, "rules" | "start" | "assists" | "overrides">} Setup
 */
/**
 * All of an encounter, as plain JSON data that any engine's client restores.
 * @typedef {object} Save
 * @property {number} format
 * @property {Setup} setup
 * @property {api.EncounterState | null} state
 * @property {number} clock
 * @property {number} carry_ns
 * @property {number} settled
 * @property {{at: number, events: api.Event[], assists?: api.AssistsInput, upgrade?: boolean}[]} ready
 * @property {Save["ready"] | null} [as_sent]
 * @property {api.AssistsInput | null} [held_assists]
 * @property {number} hold_until
 * @property {api.Event[]} events
 * @property {string[]} granted
 * @property {api.Signal[]} raised
 * @property {boolean} dry_run
 * @property {boolean} any_payee
 * @property {boolean} owed
 */
/**
 * What each listener is given. Every signal's type is an event too.
 * @typedef {Record<api.SignalType, api.Signal> & {
 *   updated: api.AdvanceReply,
 *   rejected: {event: api.Event, code: string, message: string},
 *   grant_rewards: api.EncounterState,
 *   call_failed: RulesdError,
 *   retracted: api.Signal,
 *   stalled: null,
 *   resumed: null,
 * }} Events
 */
/** One fight. It keeps the snapshot and the clock, and calls the server when either needs it. */
export declare class Encounter extends EventTarget {
    #private;
    /**
     * @param {Client} client
     * @param {Setup} [setup] May be left out if `restore` follows.
     */
    constructor(client: Client, setup?: Setup);
    /** The last snapshot, or null before the first reply. */
    get state(): api.EncounterState | null;
    /** What to draw, or null until the first reply after a start or a restore. Its marker, caption and key follow the clock. */
    get cue(): api.Cue | null;
    /** While true, calls are predictions: nothing is recorded, and so nothing is granted. Until you set it, it is the save's. */
    get dryRun(): boolean;
    set dryRun(isOn: boolean);
    /** How many seconds late an event may be handed over and still be judged at its own time, up to 3. Every verdict waits that long. */
    get grace(): number;
    set grace(seconds: number);
    /** How many real seconds a call may go unanswered before the clock waits: 0.5 at first, and Infinity for never. */
    get stallAfter(): number;
    set stallAfter(seconds: number);
    /** Whether the clock is waiting for an answer. */
    get stalled(): boolean;
    /** The refusal that has stopped its calls, or null. */
    get refusal(): RulesdError | null;
    /** The encounter's clock in seconds, to the millisecond. Under turns, how many have ended. */
    get now(): number;
    /** The condition's progress from 0 to 1, carried on from the last reply to this frame. */
    get progress(): number;
    /**
     * Gives a variable's value in the last snapshot, or null if that has no such variable.
     * @param {string} name
     * @param {string} [foe] Whose it is, in a group.
     */
    variable(name: string, foe?: string): number | null;
    /**
     * Listens for one type of event.
     * @template {keyof Events} Type
     * @param {Type} type
     * @param {(detail: Events[Type]) => void} listener
     * @returns {() => void} A function that stops listening.
     */
    on<Type extends keyof Events>(type: Type, listener: (detail: Events[Type]) => void): () => void;
    /**
     * Queues an event at the present time, unless it has its own. It leaves with
     * the next tick, so that one frame's events are judged together. Under turns it needs no tick.
     * @param {api.Event} event
     */
    send(event: api.Event): void;
    /**
     * Replaces the assists. Within a second of the last change, they may wait until that second is up.
     * @param {api.AssistsInput} assists
     */
    setAssists(assists: api.AssistsInput): void;
    /** Moves a fight that has no result to its rules' current version, as a new attempt. */
    upgrade(): void;
    /** Makes another call, even after a refusal. */
    tryAgain(): void;
    /**
     * Runs the clock, raises the signals whose time has come, and starts a call if one is due. Call it once a frame, unless the rules count turns.
     * @param {number} seconds
     */
    tick(seconds: number): void;
    /**
     * Ticks for no time, and makes every call that is due, for a game with no frame loop.
     * An event that is in the future, or within its grace, is not yet due.
     * @returns {Promise<boolean>} False if a call failed, or a refusal stands. Its events are still queued.
     */
    flush(): Promise<boolean>;
    /**
     * Copies the encounter, at any moment, for a saved game or a rollback.
     * @returns {Save}
     */
    save(): Save;
    /**
     * Goes back to a save. Rewards that this object has granted stay granted, so
     * restore into a new one whenever the player's inventory goes back too.
     * @param {Save} save
     */
    restore(save: Save): void;
}
