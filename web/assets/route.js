import { send } from './api.js';
import { namesText, openingOf, players, storyText, variablesText } from './script.js';
import { onTheirTurns, unitOf } from './units.js';

/** @import { Subject } from './catalog.js' */
/** @import { Settings } from './script.js' */
/** @import { CheckReport, PacifistRules } from './wire.js' */

/**
 * Has `check` find a way through, under the setup's assists and with its players.
 * @param {Settings} settings
 * @param {Subject} subject
 * @param {PacifistRules} rules
 * @param {boolean} quiet
 * @returns {Promise<{route?: Partial<Settings>, reason: string}>} the settings that play it, or why there are none
 */
export async function findRoute(settings, subject, rules, quiet) {
  const { overrides, assists } = openingOf(settings, subject);
  /** @type {CheckReport} */
  const { start, witness, search, endings } = await send({ path: 'v1/pacifist/check', body: { ...subject, overrides, assists }, quiet });
  if (witness.length === 0) return { reason: [search, ...endings.filter(({ ok }) => !ok)].map(({ message }) => message).join(' ') };

  let at = 0;
  const timed = (unitOf(rules).isTurns ? onTheirTurns(witness) : witness).map((event) => ({ ...event, at: at = event.at ?? at }));
  if (timed.at(-1)?.type === 'resume') timed.pop(); // it only runs the clock
  const needsBoth = (/** @type {string} */ target = 'all') => settings.coop === 'true'
    && (rules.foes ?? [{ name: target, pacifist: rules }]).filter(({ name }) => name === target || target === 'all')
      .some(({ pacifist }) => ['majority', 'unanimous'].includes(settings.agreement || pacifist.choice.agreement));
  const events = timed.flatMap((event) => (event.type === 'spare' && needsBoth(event.target) ? [event, { ...event, actor: players[1] }] : [event]));
  return {
    reason: '',
    route: {
      events: JSON.stringify(events), length: String(Math.max(6, Math.ceil(at * 1.1))),
      flags: namesText(start.flags ?? []), phase: String(start.phase ?? ''),
      // Rules that ask nothing of the story, or leave nothing to luck, are given neither.
      ...(start.story && { story: storyText(start.story) }), ...(start.seed && { seed: start.seed }),
      ...(start.players && { party: namesText(start.players) }), ...(start.variables && { variables: variablesText(start.variables) }),
    },
  };
}
