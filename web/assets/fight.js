import { Problem, send } from './api.js';
import { numeric } from './format.js';

/** @import { Call } from './api.js' */
/** @import { StrikeReply, Target } from './wire.js' */

export const fightDefaults = {
  rules: 'mineuchi', melee: '10', weapon: 'longsword', attacker: 'human', mercy: 'true', drafted: 'true', aim: '',
  body: 'human', blunt: '', sharp: '', dodge: '', death: '', seed: 'demo',
  // What has happened so far, parted by dashes: "s" for a strike, and "2h" for two hours.
  steps: '',
};

/** @typedef {typeof fightDefaults} Settings */
/** @typedef {{call: Call, target: Target, strikes: number, strike?: StrikeReply, hours?: number}} Turn */

export const maxSteps = 500;

/** @param {Settings} settings */
export function stepsOf({ steps }) {
  return steps.split('-').filter(Boolean);
}

/**
 * The request of the next strike. It has no id, so it is never recorded.
 * @param {Settings} settings
 * @param {Target} target
 */
export function attackOn({ rules, melee, weapon, attacker, mercy, drafted, aim, death }, target) {
  return {
    rules,
    attacker: { melee: numeric(melee), weapon: weapon || undefined, body: attacker, mercy: mercy === 'true', drafted: drafted === 'true' },
    target,
    aim: aim ? { part: aim } : undefined,
    death_on_downed: numeric(death),
  };
}

/** Plays a link's steps through the server, and keeps the replies for as long as they hold. */
export class Fight {
  /** @type {Map<string, Turn>} by the steps that led there */
  #turns = new Map();
  #setup = '';

  /**
   * Returns the unhurt target's turn, and then one for each step.
   * @param {Settings} settings
   */
  async play(settings) {
    const setup = JSON.stringify({ ...settings, steps: '' });
    if (setup !== this.#setup) this.#turns.clear();
    this.#setup = setup;

    const steps = stepsOf(settings);
    if (steps.length > maxSteps) throw new Problem({ detail: `A fight here has at most ${maxSteps} steps. Undo one, or start over.` });
    /** @type {Turn[]} */
    const turns = [];
    let history = '';
    for (const step of ['', ...steps]) {
      history += `${step}-`;
      const turn = this.#turns.get(history) ?? await take(settings, step, turns.at(-1));
      this.#turns.set(history, turn);
      turns.push(turn);
    }
    return turns;
  }
}

/**
 * @param {Settings} settings
 * @param {string} step
 * @param {Turn | undefined} last
 * @returns {Promise<Turn>}
 */
async function take(settings, step, last) {
  const { rules, body, blunt, sharp, dodge, seed } = settings;
  if (!last) {
    const target = { body, armor: { blunt: numeric(blunt), sharp: numeric(sharp) }, dodge_chance: numeric(dodge) };
    const call = { path: 'v1/mercy/recover', body: { rules, target } };
    return { call, target: (await send(call)).target, strikes: 0 };
  }
  if (step === 's') {
    // Seeds are numbered as the simulator numbers them, so that its example fights can be replayed here.
    const strikes = last.strikes + 1;
    const call = { path: 'v1/mercy/strike', body: { ...attackOn(settings, last.target), seed: `${seed}/${strikes}`, explain: true } };
    const strike = await send(call);
    return { call, target: strike.target, strikes, strike };
  }
  if (!/^\d+(\.\d+)?h$/.test(step)) throw new Problem({ detail: `The link has an unknown step, "${step}". Use s for a strike, or hours such as 2h.` });
  const hours = parseFloat(step);
  const call = { path: 'v1/mercy/recover', body: { rules, target: last.target, elapsed_hours: hours } };
  return { call, target: (await send(call)).target, strikes: last.strikes, hours };
}
