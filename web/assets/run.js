import { send } from './api.js';
import { Encounter } from './client.js';
import { redraw } from './dom.js';
import { stateOf } from './group.js';
import { attempt } from './query.js';
import { eventsOf } from './script.js';
import { inSeconds, inTurns } from './units.js';

/** @import { Problem } from './api.js' */
/** @import { Entry, Opening } from './script.js' */
/** @import { AdvanceReply, AdvanceRequest, Signal } from './wire.js' */

/** @typedef {Omit<import('./wire.js').Transition, 'status'> & {status: string}} Transition one that gives a result has that in place of "failed" */

const maxCalls = 600;

/** One play of an encounter. The web client makes the calls, as it does for a game, and this keeps all that they say. */
export class Run {
  /** @type {AdvanceReply[]} in order of time */
  replies = [];
  /** @type {Signal[]} */
  signals = [];
  /** @type {Transition[]} */
  transitions = [];
  /** @type {Map<number, string>} why an event did nothing, by its key */
  rejections = new Map();
  /** @type {Problem | undefined} what stopped it */
  problem;
  #opening;
  /** @type {Entry[]} */
  #sent = [];
  #answered = 0;
  #isClosed = false;

  /**
   * @param {Opening} opening
   * @param {number} length how much of it is shown, in seconds or turns
   */
  constructor(opening, length) {
    this.#opening = opening;
    this.length = length;
    const client = { key: '', advance: (/** @type {AdvanceRequest} */ request) => this.#call(request) };
    const { rules, start, assists, overrides } = opening;
    this.encounter = new Encounter(/** @type {any} */ (client), /** @type {any} */ ({ rules, start, assists, overrides }));
    for (const news of /** @type {const} */ (['updated', 'resumed'])) this.encounter.on(news, redraw);
  }

  /** How a request gives its rules. */
  get subject() {
    const { rules, document, overrides } = this.#opening;
    return { rules, document, overrides };
  }

  get last() {
    return this.replies[this.replies.length - 1];
  }

  get unit() {
    return this.replies[0]?.state.clock === 'turns' ? inTurns : inSeconds;
  }

  get exhausted() {
    return this.replies.length >= maxCalls;
  }

  /** @param {Entry} entry no earlier than the last */
  send(entry) {
    this.#sent.push(entry);
    this.encounter.send(eventsOf([entry], this.#opening)[0]);
  }

  close() {
    this.#isClosed = true;
  }

  /**
   * Plays a whole script as fast as the server answers, with a reply for each moment at which something happens.
   * @param {Entry[]} entries
   * @param {boolean} isTurns then the opening and each event have a call of their own, so that the events of a turn can be told apart
   */
  async play(entries, isTurns) {
    const { encounter } = this;
    if (!isTurns) for (const entry of entries) this.send(entry);
    await encounter.flush();
    while (!this.problem && !this.exhausted) {
      const [entry, timer] = [entries.at(this.#answered), this.last.next_at < 0 ? Infinity : this.last.next_at];
      const next = Math.min(entry?.event.at ?? Infinity, timer);
      if (next > this.length) break;
      if (isTurns && entry) this.send(entry);
      else encounter.tick(Math.max(0.001, next - encounter.now));
      await encounter.flush();
    }
    this.close();
    if (this.problem) throw this.problem;
  }

  /**
   * A game's client gets over a failure by itself, by calling again or dropping an event. A designer must hear of it instead.
   * @param {AdvanceRequest} request
   */
  async #call(request) {
    if (this.#isClosed) return new Promise(() => {}); // which keeps the client from calling again
    let reply;
    this.problem = await attempt(async () => {
      reply = await send({ path: 'v1/pacifist/advance', body: { ...request, ...this.subject, dry_run: true, explain: true } });
      this.#record(structuredClone(reply), request.events?.length ?? 0); // the client changes a reply's cue as time passes
    });
    if (!this.problem) return reply;
    this.close();
    redraw();
    // An event is known by its place in the script, and not in this call.
    for (const field of this.problem.errors) field.pointer = field.pointer.replace(/(?<=^\/events\/)\d+/, (index) => String(this.#answered + Number(index)));
    throw this.problem;
  }

  /**
   * @param {AdvanceReply} reply
   * @param {number} events how many it answers
   */
  #record(reply, events) {
    this.transitions.push(...reply.transitions.map((transition, _, all) => {
      const { status, foe } = transition;
      const isEnding = status === 'failed' && transition === all.findLast((each) => each.status === status && each.foe === foe);
      return { ...transition, status: (isEnding && stateOf(reply.state, foe).result) || status };
    }));
    this.replies.push(reply);
    this.signals.push(...reply.signals);
    for (const { index, message } of reply.rejected) this.rejections.set(this.#sent[this.#answered + index].key, message);
    this.#answered += events;
  }

  /**
   * The reply that holds at a time.
   * @param {number} time
   */
  at(time) {
    return this.replies.findLast(({ state }) => state.now <= time) ?? this.replies[0];
  }

  /**
   * The attacks of the boss, or of each foe. One that has not ended lasts until its maker's are stopped, or for ever.
   * @returns {{name: string, foe: string, from: number, to: number}[]}
   */
  attacks() {
    /** @type {ReturnType<Run['attacks']>} */
    const attacks = [];
    for (const { type, name, foe, at } of this.signals) {
      if (type === 'boss_attack') attacks.push({ name, foe, from: at, to: Infinity });
      for (const attack of attacks) {
        if (attack.to === Infinity && attack.foe === foe && (type === 'stop_attacks' || (type === 'boss_attack_end' && name === attack.name))) attack.to = at;
      }
    }
    return attacks;
  }

  /** The statuses of one foe of a group, or else of the encounter as a whole. */
  statuses(name = '') {
    return this.transitions.filter(({ foe }) => foe === name);
  }

  /** Each offer, up to the deadline that it last had, or else for as long as it was open. */
  offers() {
    return this.statuses().flatMap(({ status, at: from }, index, all) => {
      if (status !== 'choice-offered') return [];
      const closed = all[index + 1]?.at ?? Infinity;
      const open = this.replies.findLast(({ state }) => state.status === status && state.now >= from && state.now <= closed);
      // A group's deadline is only its first foe's, and another offer may outlast it.
      return [{ from, to: open && open.state.deadline >= 0 && open.state.foes.length === 0 ? open.state.deadline + (this.unit.isTurns ? 1 : 0) : closed }];
    });
  }

  /**
   * The moments worth stopping at: each event, attack, lull between attacks, saying and pick, and each status of the route.
   * @param {Entry[]} entries
   */
  stops(entries) {
    const attacks = this.attacks();
    const times = [
      ...entries.map(({ event }) => event.at),
      ...(this.unit.isTurns ? [this.last.state.now] : []),
      ...attacks.map(({ from }) => from),
      ...[...this.replies.flatMap(({ picks = [] }) => picks), ...this.signals.filter(({ type }) => type === 'say')].map(({ at }) => at),
      ...attacks.slice(0, -1).map(({ to }) => to),
      ...this.transitions.filter(({ status }) => status !== 'resolving').map(({ at }) => at),
    ];
    return [...new Set(times)].filter((time) => time > 0 && time < Infinity).sort((a, b) => a - b);
  }
}

/**
 * The meter between two calls, drawn from the rate that the server gives for that.
 * @param {AdvanceReply} reply
 * @param {number} time
 */
export function progressAt({ state, cue }, time) {
  return Math.max(0, Math.min(1, state.progress + cue.progress_per_second * (time - state.now)));
}
