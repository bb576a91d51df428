import { pathOf, send } from './api.js';
import { ask, toast } from './dialog.js';
import { h } from './dom.js';
import { Form, optionsOf } from './form.js';
import { count } from './format.js';
import { createRef } from './preact.js';
import { Action, Query, recheckAll } from './query.js';
import { ledgerTable, outcomesOf, recordDetail, storyOf, tones } from './records-panels.js';
import { encounterWork, storyText } from './script.js';
import { trouble } from './trouble.js';
import { button, card, note } from './widgets.js';
import { Work } from './work.js';

/** @import { Call } from './api.js' */
/** @import { Resolution, ResolutionPage, Stats, Story } from './wire.js' */

const noFilter = { rules: '', kind: '', result: '', since: '', until: '', playthrough: '', owner: '', strike: '' };

// `before` has the cursors of the pages between the first and this one, parted by spaces.
export const recordsWork = new Work('records', { ...noFilter, cursor: '', before: '', id: '' });
const work = recordsWork;

const pageSize = '25';
const labels = {
  '/rules': 'Rules', '/kind': 'Kind', '/result': 'Result', '/since': 'From', '/until': 'Before',
  '/playthrough': 'Playthrough', '/owner': 'Owner', '/id': 'Strike\'s id', '/cursor': 'Page',
};

export class RecordsView {
  /** @type {Query<{list: Call, stats: Call}, [ResolutionPage, Stats]>} asked together, so that the counts are never older than the list */
  #ledger = new Query(({ list, stats }) => Promise.all([send(list), send(stats)])).changeable();
  /** @type {Query<Call, Resolution>} */
  #record = new Query(send).changeable();
  /** @type {Query<{playthrough: string, list: Call}, Story>} it follows the list too */
  #story = new Query(({ playthrough }) => send({ path: pathOf('v1', 'playthroughs', playthrough, 'story') })).changeable();
  #erasing = new Action();
  #filters = new Form(work, (changes) => this.#filter(changes));
  /** @type {import('./preact.js').RefObject<HTMLElement | null>} */
  #detail = createRef();

  call() {
    return work.state.id.trim() ? recordCall() : listCall();
  }

  draw() {
    const { id, playthrough, owner } = work.state;
    const ledger = this.#ledger.ask({ list: listCall(), stats: { path: 'v1/stats', query: filter() } });
    const [page, stats] = ledger.value ?? [];
    const stale = page && ledger.isStale;
    const record = id.trim() ? this.#record.ask(recordCall()) : undefined;
    const story = playthrough ? this.#story.ask({ playthrough, list: listCall() }) : undefined;
    const open = (/** @type {string} */ next) => {
      work.set({ id: next });
      this.#detail.current?.scrollIntoView({ block: 'start' });
    };
    const only = (/** @type {Partial<typeof noFilter>} */ changes) => this.#filter({ ...noFilter, ...changes });
    const erase = (/** @type {'playthrough' | 'owner'} */ whose) => button(`Erase ${whose}`, () => this.#erasing.run(() => this.#erase(whose)), { class: 'danger', key: whose, off: this.#erasing.isRunning });
    const aside = h('span', { class: 'actions' },
      playthrough && erase('playthrough'), owner && erase('owner'),
      button('Clear filters', () => only({}), { off: Object.values(filter()).every((value) => value === '') }), button('Refresh', recheckAll));
    return [
      trouble([this.#erasing, ledger, story], labels),
      h('div', { class: 'records' },
        card('Records', { aside, stale }, this.#fields(),
          page && (page.resolutions.length > 0 ? ledgerTable(page.resolutions, open) : whyNone()), this.#pager()),
        h('div', {},
          story?.value && card('Story', { stale: story.isStale }, storyOf(story.value, open),
            story.value.story.length > 0 && h('a', { href: encounterWork.href({ story: storyText(story.value.story) }) }, 'Start an encounter from this story')),
          h('div', { ref: this.#detail }, card('Record', { stale: record?.value && record.isStale && !record.problem },
            new Form(work).text('Resolution id', 'id'),
            record ? trouble([record]) ?? (record.value && recordDetail(record.value, only)) : note('Choose a record, or paste its id.'))),
          card('Outcomes by version', { stale }, stats && outcomesOf(stats)))),
    ];
  }

  /** @param {Partial<typeof work.state>} changes */
  #filter(changes) {
    this.#erasing.dismiss();
    work.set({ ...changes, cursor: '', before: '' });
  }

  #fields() {
    const form = this.#filters;
    return h('div', { class: 'fields' },
      form.text('Playthrough', 'playthrough'), form.text('Owner', 'owner'), form.text('Strike\'s id', 'strike'),
      form.text('Rules', 'rules', { placeholder: 'name[@version]' }),
      form.select('Kind', 'kind', optionsOf(['strike', 'round', 'encounter'], 'any')),
      form.select('Result', 'result', optionsOf(Object.keys(tones), 'any')),
      form.text('From (UTC)', 'since', { type: 'date' }), form.text('Before (UTC)', 'until', { type: 'date' }));
  }

  #pager() {
    const { cursor } = work.state;
    const before = work.state.before.split(' ').filter(Boolean);
    const next = this.#ledger.current?.[0].next_cursor;
    return (cursor || this.#ledger.value?.[0].next_cursor) && h('div', { class: 'actions' },
      button('First page', () => this.#filter({}), { off: !cursor }),
      button('Previous page', () => work.set({ cursor: before.at(-1) ?? '', before: before.slice(0, -1).join(' ') }), { off: !cursor }),
      button('Next page', () => work.set({ cursor: next, before: [...before, cursor].join(' ').trim() }), { off: !next }));
  }

  /**
   * It counts all that would go, whatever the other filters hide.
   * @param {'playthrough' | 'owner'} whose
   */
  async #erase(whose) {
    const id = work.state[whose];
    if (!id) return undefined;
    /** @type {Stats} */
    const { versions } = await send({ path: 'v1/stats', query: { [whose]: id } });
    const records = versions.reduce((sum, version) => sum + version.records, 0);
    if (records === 0) return toast(`That ${whose} has no records.`);
    const confirmed = await ask(`Erase this ${whose}?`, `Erase ${count(records, 'record')}`, h('p', {}, h('code', {}, id)),
      h('p', {}, 'All of its records go, whatever the other filters show. Its encounters can then end again. This cannot be undone.'));
    if (!confirmed) return undefined;
    try {
      const { erased } = await send({ method: 'DELETE', path: pathOf('v1', `${whose}s`, id) });
      if (this.#record.value?.[whose] === id) work.set({ id: '' });
      return toast(`Erased ${count(erased, 'record')}.`);
    } finally {
      recheckAll(); // a call that failed may still have erased some
    }
  }
}

function filter() {
  const { rules, kind, result, since, until, playthrough, owner, strike } = work.state;
  return { rules, kind, result, since, until, playthrough, owner, id: strike };
}

function listCall() {
  return { path: 'v1/resolutions', query: { ...filter(), cursor: work.state.cursor, limit: pageSize } };
}

function recordCall() {
  return { path: pathOf('v1', 'resolutions', work.state.id.trim()) };
}

function whyNone() {
  const { strike, playthrough } = work.state;
  if (strike && !playthrough) return note('No record matches. An id is a strike\'s own only within its playthrough, so if it named one, enter that too.');
  return note('No record matches. A strike or a round is recorded if it has an id, and an ending if its encounter has a playthrough.');
}
