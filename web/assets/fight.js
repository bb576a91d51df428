import { Problem, send } from './api.js';
import { count, numeric, words } from './format.js';
import { readApparel, readBionics } from './gear.js';
import { Work } from './work.js';

/** @import { Call } from './api.js' */
/** @import { Odds, StrikeReply, Target } from './wire.js' */

export const strikeWork = new Work('strike', {
  rules: 'mineuchi', document: '', melee: '10', weapon: 'longsword', attacker: 'human', mercy: 'true', drafted: 'true', aim: '',
  body: 'human', blunt: '', sharp: '', dodge: '', death: '', seed: 'demo', figure: '',
  material: '', quality: '', attacker_bionics: '', apparel: '', bionics: '',
  // What has happened so far, parted by dashes: "s" for a strike, and "2h" for two hours.
  steps: '',
}, { summary: (state) => `${words(state.body)}, ${state.rules}, ${count(stepsOf(state).length, 'step')}` });

/** @typedef {typeof strikeWork.defaults} Settings */
/** @typedef {Settings & {subject: import('./catalog.js').Subject}} Setup */
/** @typedef {{hitPoints: Odds['hit_points'], odds?: Odds, problem?: Problem}} Outlook the problem is why there are no odds */
/** @typedef {{call: Call, target: Target, strikes: number, strike?: StrikeReply, hours?: number, outlook?: Outlook}} Turn */

export const maxSteps = 500;

/** @param {{steps: string}} settings */
export function stepsOf({ steps }) {
  return steps.split('-').filter(Boolean);
}

/** @param {Settings} settings */
export function unhurtTarget({ body, blunt, sharp, dodge, apparel, bionics }) {
  return {
    body, armor: { blunt: numeric(blunt), sharp: numeric(sharp) }, dodge_chance: numeric(dodge),
    apparel: apparel ? readApparel(apparel) : undefined, added_parts: bionics ? readBionics(bionics) : undefined,
  };
}

/**
 * The request of the next strike. It has no id, so it is never recorded.
 * @param {Setup} setup
 * @param {object} target
 */
function attackOn({ subject, melee, weapon, material, quality, attacker, attacker_bionics: bionics, mercy, drafted, aim, death }, target) {
  return {
    ...subject,
    attacker: {
      melee: numeric(melee), weapon: weapon || undefined, material: material || undefined, quality: quality || undefined,
      body: attacker, added_parts: bionics ? readBionics(bionics) : undefined, mercy: mercy === 'true', drafted: drafted === 'true',
    },
    target,
    aim: aim ? { part: aim } : undefined,
    death_on_downed: numeric(death),
  };
}

/**
 * @param {Setup} setup
 * @param {Target | ReturnType<typeof unhurtTarget>} target
 * @returns {Call}
 */
export function oddsCall(setup, target) {
  return { path: 'v1/mercy/odds', body: attackOn(setup, target) };
}

/**
 * @param {Setup} setup
 * @param {Target} target
 * @returns {Promise<Outlook>}
 */
async function outlookOn(setup, target) {
  try {
    const odds = await send(oddsCall(setup, target));
    return { odds, hitPoints: odds.hit_points };
  } catch (problem) {
    if (!(problem instanceof Problem) || !problem.isRefusal) throw problem;
    // The odds on the dead cost nothing, whatever the attack, and still list the hit points.
    const attacker = { melee: 0, body: target.body, tools: [{ id: 'any', type: 'blunt', power: 1 }] };
    const body = { ...setup.subject, attacker, target: { ...target, status: 'dead' } };
    return { problem, hitPoints: (await send({ path: 'v1/mercy/odds', body })).hit_points };
  }
}

/** Plays a fight's steps through the server, and keeps the replies for as long as they hold. */
export class Fight {
  /** @type {Map<string, Turn>} by the steps that led there */
  #turns = new Map();
  #setup = '';

  /**
   * Returns the unhurt target's turn, and then one for each step.
   * @param {Setup} settings
   */
  async play(settings) {
    const setup = JSON.stringify({ ...settings, steps: '' });
    if (setup !== this.#setup) [this.#setup, this.#turns] = [setup, new Map()];
    const known = this.#turns; // another setup may come before this is done

    const steps = stepsOf(settings);
    if (steps.length > maxSteps) throw new Problem({ detail: `A fight here has at most ${maxSteps} steps. Undo one, or start over.` });
    /** @type {Turn[]} */
    const turns = [];
    let history = '';
    for (const step of ['', ...steps]) {
      history += `${step}-`;
      const turn = known.get(history) ?? await take(settings, step, turns.at(-1));
      if (!known.has(history)) known.set(history, turn); // or it would replace one that another play has filled in meanwhile
      turns.push(known.get(history) ?? turn);
    }
    return turns;
  }

  /**
   * All that the view shows of a fight. Asking for it again takes no call.
   * @param {Setup} settings
   */
  async show(settings) {
    const turns = await this.play(settings);
    const last = turns[turns.length - 1];
    last.outlook ??= await outlookOn(settings, last.target);
    return { turns, ...last.outlook };
  }
}

/**
 * @param {Setup} settings
 * @param {string} step
 * @param {Turn | undefined} last
 * @returns {Promise<Turn>}
 */
async function take(settings, step, last) {
  const { subject, seed } = settings;
  if (!last) {
    const call = { path: 'v1/mercy/recover', body: { ...subject, target: unhurtTarget(settings) } };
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
  const call = { path: 'v1/mercy/recover', body: { ...subject, target: last.target, elapsed_hours: hours } };
  return { call, target: (await send(call)).target, strikes: last.strikes, hours };
}
