/** How an encounter's clock and the server's keep pace: when to call, up to what time, and when to wait. */
export declare class Pacing {
    #private;
    get grace(): number;
    set grace(seconds: number);
    get stallAfter(): number;
    set stallAfter(seconds: number);
    /** Long enough that a call made one lead before `next_at` also covers the reply to the call at `next_at`. */
    get lookahead(): number;
    /** Whether a call has gone unanswered for too long, through any retries. */
    get isOverdue(): boolean;
    noteCall(): void;
    noteAnswer(): void;
    /**
     * The server's clock stays here, before any time that an event within its grace may still have.
     * @param {number} now
     */
    settledUntil(now: number): number;
    /**
     * @param {number} now
     * @param {number} answeredAt The last reply's time.
     * @param {number} nextAt
     */
    timerIsDue(now: number, answeredAt: number, nextAt: number): boolean;
}
