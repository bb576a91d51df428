// How the boss, or each foe of a group, stands at the playhead.

import { resultTones, standingOf, toneOf } from './cue.js';
import { h } from './dom.js';
import { percent, words } from './format.js';
import { rulesOf } from './group.js';
import { isAction } from './moves.js';
import { valueAt } from './variables.js';
import { badge, bar, card, note } from './widgets.js';

/** @import { AdvanceReply, CheckValue, Description, PacifistRules } from './wire.js' */

/** @type {Record<string, (name: string) => string>} */
const purposes = {
  requires: () => 'Opens when', lock_when: () => 'Locks when', holds: () => 'Needs',
  count: (action) => `${words(action)} counts when`, ending: (name) => `${words(name)} needs`, trigger: (name) => `${name === 'triggered' ? 'A trigger' : words(name)} fires when`,
};

/**
 * @param {AdvanceReply} reply
 * @param {number} time
 * @param {Description | undefined} description with the checks of that reply's state
 * @param {PacifistRules | undefined} rules
 * @param {boolean} stale
 */
export function foesCard({ state, cue }, time, description, rules, stale) {
  if (state.foes.length + state.variables.length === 0 && !description?.checks?.length && !description?.endings.length) return undefined; // the cue says it all
  // A group is listed beside its foes only if it has endings of its own.
  const foes = [...state.foes, ...(state.foes.length === 0 || rules?.endings ? [{ ...state, name: '' }] : [])];
  return card('Foes', { class: 'foes', stale }, h('div', { class: 'roster' }, foes.map((foe) => {
    const { name, status, result, variables = [], boss_health: health, start_health: full } = foe;
    const checks = description?.checks?.filter((check) => check.foe === name) ?? [];
    const own = rules && rulesOf(rules, name);
    const endings = description?.endings.filter((each) => each.foe === name).map((each) => {
      const open = cue.endings.find((other) => other.foe === name && other.name === each.name);
      // The cue lists only the endings that an action takes, and none that is hidden.
      const isHidden = own?.endings?.some((other) => other.name === each.name && other.hidden);
      const isShutWithRoute = status === 'failed' && each.result === 'spared' && each.by !== 'kill' && each.by !== 'party_down';
      const isOpen = isAction(each.by) && !isHidden ? open !== undefined
        : !result && !isShutWithRoute && checks.every((check) => check.place !== 'ending' || check.name !== each.name || check.holds);
      const standing = (each.name === foe.ending && 'taken') || (!isOpen && 'shut') || (open ? `open, ${percent(open.chance)}` : 'open');
      return h('li', {}, badge(standing, standing === 'shut' ? '' : resultTones[each.result]), ' ',
        h('span', {}, `${words(each.name)}, by ${words(each.by)}: ${each.result}${isHidden ? ' (hidden)' : ''}`));
    }) ?? [];
    const title = name || (state.foes.length > 0 ? 'The group' : rules?.boss.name ?? 'Boss');
    return h('div', { role: 'group', 'aria-label': title },
      h('h3', {}, title, ' ', badge(standingOf(foe), toneOf(standingOf(foe)))),
      h('p', { class: 'gauge' }, bar(health / full, 'bad'), `${health} / ${full} health`),
      name && note(cue.foes.find((each) => each.foe === name)?.hint),
      variables.length > 0 && h('ul', { class: 'results', 'aria-label': 'Variables' }, variables.map((each) => h('li', {}, badge(String(valueAt(state, name, each.name, own, time))), ' ', h('span', {}, each.name)))),
      checks.length > 0 && h('ul', { class: 'results', 'aria-label': 'Checks' }, checks.map(checkEntry)),
      endings.length > 0 && h('ul', { class: 'results', 'aria-label': 'Endings' }, endings));
  })));
}

/** @param {CheckValue} check */
function checkEntry({ place, name, asks, holds }) {
  const tone = place === 'lock_when' ? 'bad' : 'good';
  return h('li', {}, badge(String(holds), holds ? tone : ''), ' ', h('span', {}, `${purposes[place]?.(name) ?? words(place)}: ${asks}`));
}
