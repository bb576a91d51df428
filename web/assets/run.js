import { Problem, send } from './api.js';
import { eventsOf } from './script.js';
import { inSeconds, inTurns } from './units.js';

/** @import { Entry, Opening } from './script.js' */
/** @import { AdvanceReply, Signal, Transition } from './wire.js' */

const maxCalls = 600;

/** One play of an encounter. It calls as a game does: on events and at next_at, never once a frame. */
export class Run {
  /** @type {AdvanceReply[]} in order of time */
  replies = [];
  /** @type {Signal[]} */
  signals = [];
  /** @type {Transition[]} */
  transitions = [];
  /** @type {Map<number, string>} why an event did nothing, by its key */
  rejections = new Map();
  #opening;
  #sent = 0;

  /**
   * @param {Opening} opening
   * @param {number} length how much of it is shown, in seconds or turns
   */
  constructor(opening, length) {
    this.#opening = opening;
    this.length = length;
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

  /**
   * When the server must next be called.
   * @param {Entry[]} entries
   */
  due(entries) {
    if (this.replies.length === 0) return 0;
    if (this.exhausted) return Infinity;
    return Math.min(entries[this.#sent]?.event.at ?? Infinity, this.last.next_at < 0 ? Infinity : this.last.next_at);
  }

  /**
   * @param {Entry[]} entries in order, and beginning with those of any earlier call
   * @param {number} time
   * @param {boolean} oneByOne gives the opening and each event a call of its own, so that the events of a turn can be told apart
   */
  async playTo(entries, time, oneByOne) {
    const { start, assists, ...always } = this.#opening;
    for (let now = this.due(entries); now <= time; now = this.due(entries)) {
      const due = entries.slice(this.#sent).filter(({ event }) => event.at <= now);
      const batch = oneByOne ? due.slice(0, Math.min(1, this.replies.length)) : due;
      const events = eventsOf(batch, this.#opening);
      const from = this.replies.length === 0 ? { start, assists } : { state: this.last.state };
      /** @type {AdvanceReply} */
      const reply = await send({ path: 'v1/pacifist/advance', body: { ...always, ...from, events, now } }).catch((error) => {
        // An event is known by its place in the script, and not in this call.
        for (const field of error instanceof Problem ? error.errors : []) field.pointer = field.pointer.replace(/(?<=^\/events\/)\d+/, (index) => String(this.#sent + Number(index)));
        throw error;
      });
      this.replies.push(reply);
      this.signals.push(...reply.signals);
      this.transitions.push(...reply.transitions);
      for (const { index, message } of reply.rejected) this.rejections.set(batch[index].key, message);
      this.#sent += batch.length;
    }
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
   * The moments worth stopping at: each event, attack and lull between attacks, and each status of the route.
   * @param {Entry[]} entries
   */
  stops(entries) {
    const attacks = this.attacks();
    const times = [
      ...entries.map(({ event }) => event.at),
      ...(this.unit.isTurns ? [this.last.state.now] : []),
      ...attacks.map(({ from }) => from),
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
