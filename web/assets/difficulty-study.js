// The lab's runs behind the Difficulty view: a sweep for each player, and a solution for one.

import { Problem, send } from './api.js';
import { valuesOf } from './difficulty-parameters.js';
import { redraw } from './dom.js';
import { Query } from './query.js';

/** @import { Call } from './api.js' */
/** @import { Parameter } from './difficulty-parameters.js' */
/** @import { Estimate } from './wire.js' */

/** @typedef {{status: string, cause: string, foe?: string, count: number}} Step */
/** @typedef {{no_way?: string, reached?: Estimate, seconds?: Estimate, steps?: Step[]}} Outcome */
/** @typedef {Outcome & {rules: string, seed: string, fights: number, clock: string, goal: string, max_attempts: number, player: object}} Playtest */
/** @typedef {Playtest & {sweep: {points: (Outcome & {value: number | string | boolean})[]}}} Swept */
/** @typedef {Playtest & {solved: {parameter: string, equals: number, value: number, low: number, high: number}}} Solution */

/** @typedef {{name: string, look: number, traits: object}} Player */
/** @typedef {{hash: string, fight: object, players: Player[], parameter: Parameter, span: {from: string, to: string, values: string}}} Plan */
/** @typedef {Player & {call: Call, reply: Swept}} Line */
/** @typedef {{parameter: Parameter, lines: Line[], isDraft: boolean}} Curves it has its own labels, since it may outlast its plan */

const maxKept = 60;

export class Study {
  /** Whom the lab is playing. */
  progress = '';
  /** @type {Query<Plan, Curves>} */
  curves = new Query((plan) => this.#sweep(plan));
  /** @type {Query<Call, Solution>} */
  solution = new Query((call) => {
    // Why another question had no answer must not stand under this one.
    if (this.solution.problem?.isRefusal) this.solution.problem = undefined;
    return this.#run(call);
  });

  #wanted = '';
  #hash = '';
  /** @type {Map<string, any>} a seeded run always gives the same, so none is made twice */
  #kept = new Map();
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {Plan} plan */
  follow(plan) {
    // A draft's text stays the same when the set that it extends moves on.
    if (plan.hash !== this.#hash) {
      this.#hash = plan.hash;
      this.solution.renew();
    }
    this.#wanted = JSON.stringify(plan);
    return this.curves.ask(plan).current;
  }

  close() {
    this.#wanted = '';
  }

  /** @param {Plan} plan */
  async #sweep(plan) {
    let values = valuesOf(plan.parameter, plan.span);
    /** @type {Line[]} */
    const lines = [];
    while (lines.length < plan.players.length) {
      if (JSON.stringify(plan) !== this.#wanted) throw new Problem({ code: 'dropped', detail: 'The plot was left unfinished.' });
      const player = plan.players[lines.length];
      const call = { path: 'v1/pacifist/simulate', body: { ...plan.fight, player: player.traits, sweep: { parameter: plan.parameter.name, values } } };
      this.progress = `Playing ${player.name}, ${lines.length + 1} of ${plan.players.length}…`;
      redraw();
      try {
        lines.push({ ...player, call, reply: await this.#run(call) });
      } catch (error) {
        values = narrowed(values, error, plan);
      } finally {
        this.progress = '';
      }
    }
    return { parameter: plan.parameter, lines, isDraft: 'document' in plan.fight };
  }

  /**
   * The lab takes one run at a time, and turns away a second.
   * @param {Call} call
   */
  async #run(call) {
    const key = JSON.stringify([call, this.#hash]);
    if (this.#kept.has(key)) return this.#kept.get(key);
    const turn = this.#last.then(() => send(call));
    this.#last = turn.catch(() => {});
    const reply = await turn;
    this.#kept.set(key, reply);
    if (this.#kept.size > maxKept) this.#kept.delete([...this.#kept.keys()][0]);
    return reply;
  }
}

/**
 * An end that the page chose gives way to a limit that only the server knows, such as an attack's end for its start.
 * Any other error is thrown on.
 * @param {(number | string | boolean)[]} values
 * @param {unknown} error
 * @param {Plan} plan
 */
function narrowed(values, error, { parameter: { value }, span }) {
  const index = Number(error instanceof Problem ? /^\/sweep\/values\/(\d+)/.exec(error.errors[0]?.pointer)?.[1] : NaN);
  if (Number.isNaN(index) || value === undefined || span.values) throw error;
  const isHigh = Number(values[index]) > value;
  const rest = isHigh ? values.slice(0, index) : values.toSpliced(index, 1);
  if ((isHigh ? span.to : span.from) || rest.length < 2) throw error;
  return rest;
}

/**
 * It searches the range that was plotted, so that the answer is on the plot.
 * @param {Line} line
 * @param {number | string | undefined} percentage
 * @returns {Call}
 */
export function solveCall({ call }, percentage) {
  const { sweep: { parameter, values }, ...fight } = /** @type {any} */ (call.body);
  const equals = typeof percentage === 'number' ? Number((percentage / 100).toFixed(6)) : percentage;
  const range = typeof values[0] === 'number' && { from: values[0], to: values.at(-1) };
  return { path: call.path, body: { ...fight, solve: { parameter, figure: 'reached', equals, ...range } } };
}
