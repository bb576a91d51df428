import { resultTones } from './cue.js';
import { h } from './dom.js';
import { count, percent, words } from './format.js';
import { targetTones } from './strike-panels.js';
import { badge, bar, button, facts, jsonBlock, note, row, table } from './widgets.js';

/** @import { Child } from './dom.js' */
/** @import { Resolution, Stats, Story } from './wire.js' */

/** @type {Record<string, string>} */
export const tones = { ...resultTones, ...targetTones };

/** @param {string} time RFC 3339, in UTC */
function moment(time) {
  return h('time', { datetime: time }, `${time.slice(0, 19).replace('T', ' ')} UTC`);
}

/**
 * @param {Resolution[]} records
 * @param {(id: string) => unknown} open
 */
export function ledgerTable(records, open) {
  return h('div', { class: 'ledger' }, table('Ledger', ['Recorded', 'Kind', 'Rules', 'Result', 'Id'], records.map(({ recorded_at: at, kind, rules, result, resolution_id: id }) => (
    row([moment(at), kind, rules, badge(result, tones[result]), button(h('code', {}, id), () => open(id), { class: 'link' })], { key: id })))));
}

/** @param {Stats} stats */
export function outcomesOf({ versions }) {
  if (versions.length === 0) return note('There is nothing to count.');
  return versions.map(({ rules, kind, records, results }) => h('div', { class: 'outcomes' }, h('h3', {}, rules, h('small', {}, ` ${count(records, kind)}`)),
    results.map(({ result, records: n }) => h('p', {},
      h('span', {}, result), bar(n / records, tones[result]), h('span', {}, `${n.toLocaleString('en')} (${percent(n / records)})`)))));
}

/**
 * @param {Story} story
 * @param {(id: string) => unknown} open
 */
export function storyOf({ story, endings }, open) {
  if (endings.length === 0) return note('No encounter of this playthrough has ended.');
  return [
    h('div', { class: 'badges', role: 'group', 'aria-label': 'Story flags' }, story.map(({ flag, count: n }) => badge(`${flag} × ${n}`))),
    table('Endings, oldest first', ['Encounter', 'Result'], endings.map(({ encounter, result, ending, resolution_id: id }) => row([
      button(encounter, () => open(id), { class: 'link' }), [badge(result, tones[result]), ending && ` ${words(ending)}`]]))),
  ];
}

/**
 * @param {Resolution} record
 * @param {(filter: {playthrough?: string, owner?: string}) => unknown} only
 */
export function recordDetail(record, only) {
  const filterBy = (/** @type {'playthrough' | 'owner'} */ name) => record[name] && button(record[name], () => only({ [name]: record[name] }), { class: 'link' });
  /** @type {[string, Child][]} */
  const pairs = [
    ['Result', badge(record.result, tones[record.result])], ['Rules', record.rules], ['Recorded', moment(record.recorded_at)],
    ['Playthrough', filterBy('playthrough')], ['Owner', filterBy('owner')], ['Encounter', record.encounter], ['Ending', record.ending], ['Claimant', record.claimant],
    ['Boss health', record.boss_health], ['Rewards', record.rewards?.join(', ')], ['Story flags', record.story_flags?.join(', ')],
  ];
  return [
    facts(pairs.filter(([, value]) => value || value === 0)),
    h('details', { open: true }, h('summary', {}, 'The deciding request'), jsonBlock('Request', record.request)),
    h('details', {}, h('summary', {}, 'Its reply'), jsonBlock('Reply', record.reply)),
  ];
}
