import { pathOf, send } from './api.js';
import { resultTones } from './cue.js';
import { fill, h } from './dom.js';
import { Form, optionsOf } from './form.js';
import { count, percent } from './format.js';
import { Link } from './link.js';
import { task } from './task.js';
import { badge, bar, button, card, facts, jsonBlock, note, row, table } from './widgets.js';

/** @import { Call } from './api.js' */
/** @import { Resolution, ResolutionPage, Stats } from './wire.js' */

const defaults = { rules: '', kind: '', result: '', since: '', until: '', cursor: '', id: '' };
const pageSize = '25';

/** @type {Record<string, string>} */
const tones = { ...resultTones, standing: '', downed: 'good', dead: 'bad' };

/**
 * @param {URLSearchParams} settings
 * @returns {import('./main.js').View}
 */
export function openRecords(settings) {
  const link = new Link('records', defaults, settings);
  const [problems, list, outcomes, finder, detailProblems, detail] = Array.from({ length: 6 }, () => h('div'));

  /** @returns {Call} */
  function listCall() {
    const { rules, kind, result, since, until, cursor } = link.state;
    return { path: 'v1/resolutions', query: { rules, kind, result, since, until, cursor, limit: pageSize } };
  }
  const recordCall = () => ({ path: pathOf('v1', 'resolutions', link.state.id.trim()) });

  const refresh = task(problems, async () => {
    /** @type {ResolutionPage} */
    const page = await send(listCall()).catch((error) => {
      fill(list);
      throw error;
    });
    fill(list, page.resolutions.length === 0 ? note('No record matches. A strike or a round is recorded if it has an id, and an ending if its encounter has a playthrough.')
      : table('Ledger', ['Recorded', 'Kind', 'Rules', 'Result', 'Id'], page.resolutions.map(recordRow)),
    h('div', { class: 'actions' },
      link.state.cursor && button('First page', () => form.set('cursor', ''), { 'data-focus': 'page' }),
      page.next_cursor && button('Next page', () => form.set('cursor', page.next_cursor), { 'data-focus': 'page' })));
    /** @type {Stats} */
    const stats = await send({ path: 'v1/stats' });
    fill(outcomes, stats.versions.length === 0 ? note('Nothing has been recorded yet.') : stats.versions.map(versionOutcomes));
  });

  const lookUp = task(detailProblems, async () => {
    fill(finder, form.text('Resolution id', 'id'));
    fill(detail);
    fill(detail, link.state.id.trim() ? recordDetail(await send(recordCall())) : note('Choose a record, or paste its id.'));
  });

  const form = new Form(link, (name) => {
    if (name === 'id') return lookUp();
    if (name !== 'cursor') link.set({ cursor: '' });
    return refresh();
  });

  /** @param {Resolution} record */
  function recordRow({ recorded_at: at, kind, rules, result, resolution_id: id }) {
    const open = () => {
      form.set('id', id);
      finder.scrollIntoView({ block: 'nearest' });
    };
    return row([moment(at), kind, rules, badge(result, tones[result]), button(h('code', {}, id), open, { class: 'link' })]);
  }

  const filters = h('div', { class: 'fields' },
    form.text('Rules', 'rules', { placeholder: 'name or name@version' }),
    form.select('Kind', 'kind', optionsOf(['strike', 'round', 'encounter'], 'any')),
    form.select('Result', 'result', optionsOf(Object.keys(tones), 'any')),
    form.text('From (UTC)', 'since', { type: 'date' }), form.text('Before (UTC)', 'until', { type: 'date' }));

  refresh();
  lookUp();
  return {
    link,
    call: () => (link.state.id.trim() ? recordCall() : listCall()),
    element: h('div', { class: 'records' },
      card('Records', { aside: button('Refresh', refresh) }, filters, problems, list),
      h('div', {}, card('Record', {}, finder, detailProblems, detail), card('Outcomes by version', {}, outcomes))),
  };
}

/** @param {string} time RFC 3339, in UTC */
function moment(time) {
  return h('time', { datetime: time }, `${time.slice(0, 19).replace('T', ' ')} UTC`);
}

/** @param {Stats['versions'][0]} version */
function versionOutcomes({ rules, kind, records, results }) {
  return h('div', { class: 'outcomes' }, h('h3', {}, rules, h('small', {}, ` ${count(records, kind)}`)),
    results.map(({ result, records: n }) => h('p', {},
      h('span', {}, result), bar(n / records, tones[result]), h('span', {}, `${n.toLocaleString('en')} (${percent(n / records)})`))));
}

/** @param {Resolution} record */
function recordDetail(record) {
  /** @type {[string, import('./dom.js').Child][]} */
  const pairs = [
    ['Result', badge(record.result, tones[record.result])], ['Rules', record.rules], ['Recorded', moment(record.recorded_at)],
    ['Playthrough', record.playthrough], ['Encounter', record.encounter], ['Ending', record.ending], ['Claimant', record.claimant],
    ['Boss health', record.boss_health], ['Rewards', record.rewards?.join(', ')], ['Story flags', record.story_flags?.join(', ')],
  ];
  return [
    facts(pairs.filter(([, value]) => value || value === 0)),
    h('details', { open: true }, h('summary', {}, 'The deciding request'), jsonBlock('Request', record.request)),
    h('details', {}, h('summary', {}, 'Its reply'), jsonBlock('Reply', record.reply)),
  ];
}
