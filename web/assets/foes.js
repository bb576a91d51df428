// How the boss, or each foe of a group, stands at the playhead.

import { resultTones, statusTones } from './cue.js';
import { h } from './dom.js';
import { percent, words } from './format.js';
import { badge, bar, card, note } from './widgets.js';

/** @import { AdvanceReply, CheckValue, Description, PacifistRules } from './wire.js' */

/** @type {Record<string, (name: string) => string>} */
const purposes = {
  requires: () => 'Opens when', lock_when: () => 'Locks when', holds: () => 'Needs',
  count: (action) => `${words(action)} counts when`, ending: (name) => `${words(name)} needs`,
};

/**
 * @param {AdvanceReply} reply
 * @param {Description | undefined} description with the checks of that reply's state
 * @param {PacifistRules | undefined} rules
 * @param {boolean} stale
 */
export function foesCard({ state, cue }, description, rules, stale) {
  if (state.foes.length === 0 && !description?.checks?.length && !description?.endings.length) return undefined; // the cue says it all
  const foes = state.foes.length > 0 ? state.foes : [{ ...state, name: '' }];
  return card('Foes', { class: 'foes', stale }, h('div', { class: 'roster' }, foes.map(({ name, status, result, ending, boss_health: health, start_health: full }) => {
    const checks = description?.checks?.filter(({ foe }) => foe === name) ?? [];
    const endings = description?.endings.filter(({ foe }) => foe === name).map((each) => {
      const open = cue.endings.find((other) => other.foe === name && other.name === each.name);
      // The cue lists only the endings that an action takes.
      const isOpen = each.by === 'spare' || each.by === 'kill'
        ? !result && checks.every((check) => check.place !== 'ending' || check.name !== each.name || check.holds) : open !== undefined;
      const standing = (each.name === ending && 'taken') || (!isOpen && 'shut') || (open ? `open, ${percent(open.chance)}` : 'open');
      return h('li', {}, badge(standing, standing === 'shut' ? '' : resultTones[each.result]), ' ', h('span', {}, `${words(each.name)}, by ${words(each.by)}: ${each.result}`));
    }) ?? [];
    const title = name || (rules?.boss.name ?? 'Boss');
    return h('div', { role: 'group', 'aria-label': title },
      h('h3', {}, title, ' ', badge(result || status, resultTones[result] ?? statusTones[status])),
      h('p', { class: 'gauge' }, bar(health / full, 'bad'), `${health} / ${full} health`),
      name && note(cue.foes.find(({ foe }) => foe === name)?.hint),
      checks.length > 0 && h('ul', { class: 'results', 'aria-label': 'Checks' }, checks.map(checkEntry)),
      endings.length > 0 && h('ul', { class: 'results', 'aria-label': 'Endings' }, endings));
  })));
}

/** @param {CheckValue} check */
function checkEntry({ place, name, asks, holds }) {
  const tone = place === 'lock_when' ? 'bad' : 'good';
  return h('li', {}, badge(String(holds), holds ? tone : ''), ' ', h('span', {}, `${purposes[place](name)}: ${asks}`));
}
