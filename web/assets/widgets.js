import { h } from './dom.js';

/** @import { Attributes, Child } from './dom.js' */
/** @import { Work } from './work.js' */

/**
 * @param {string} title
 * @param {{class?: string, aside?: Child, stale?: boolean}} options a stale card shows an answer to an older question
 * @param {Child[]} children
 */
export function card(title, { class: kind = '', aside, stale }, ...children) {
  return h('section', { class: `card ${kind} ${stale ? 'stale' : ''}`, 'aria-label': title, tabindex: -1 },
    h('div', { class: 'card-head' }, h('h2', {}, title, stale && [' ', badge('Out of date', 'warn')]), aside), ...children);
}

const isPhone = matchMedia('(max-width: 760px)').matches;

/**
 * On a phone it starts folded, so that the view itself is on the first screen.
 * @param {Work<any>} work
 * @param {Child[]} content
 */
export function setupCard(work, ...content) {
  return h('section', { class: 'card setup', 'aria-label': 'Setup', tabindex: -1 },
    h('details', { open: !isPhone }, h('summary', {}, h('h2', {}, 'Setup')), h('div', {}, ...content),
      button('Start afresh', () => work.replace('Before starting afresh', work.defaults), { class: 'link' })));
}

/**
 * A button that is `off` does nothing. Unlike a disabled one, it keeps its focus.
 * @param {Child} label
 * @param {() => unknown} act
 * @param {Attributes & {off?: boolean}} [attributes]
 */
export function button(label, act, { off = false, ...attributes } = {}) {
  return h('button', { type: 'button', onclick: () => off || act(), 'aria-disabled': off || undefined, ...attributes }, label);
}

/**
 * @param {Child} text
 * @param {string} [tone] good, warn, bad or info
 */
export function badge(text, tone = '') {
  return h('span', { class: `badge ${tone}` }, text);
}

/**
 * A bar is decoration: its figure always stands beside it.
 * @param {number} fraction
 * @param {string} [tone]
 */
export function bar(fraction, tone = '') {
  return h('span', { class: `bar ${tone}`.trim(), style: { '--fill': Math.min(1, fraction) } });
}

/** @param {Child[]} children */
export function note(...children) {
  return h('p', { class: 'note' }, ...children);
}

/** @param {Child} text */
export function warning(text) {
  return h('p', { class: 'callout warn' }, text);
}

/**
 * A box that may scroll, which a keyboard must be able to reach.
 * @param {string} label
 * @param {Child[]} children
 */
export function scroller(label, ...children) {
  return h('div', { class: 'scroller', role: 'group', 'aria-label': label, tabindex: 0 }, ...children);
}

/**
 * @param {string} label
 * @param {string[]} headings
 * @param {Child} rows a list of them, or a tbody
 */
export function table(label, headings, rows) {
  const head = h('thead', {}, h('tr', {}, headings.map((heading) => h('th', { scope: 'col' }, heading))));
  return scroller(label, h('table', {}, head, Array.isArray(rows) ? h('tbody', {}, rows) : rows));
}

/**
 * @param {Child[]} cells
 * @param {Attributes} [attributes]
 */
export function row(cells, attributes = {}) {
  return h('tr', attributes, cells.map((cell) => h('td', {}, cell)));
}

/** @param {[string, Child][]} pairs */
export function facts(pairs) {
  return h('dl', { class: 'facts' }, pairs.map(([term, value]) => h('div', {}, h('dt', {}, term), h('dd', {}, value))));
}

/**
 * @param {string} label
 * @param {unknown} value
 */
export function jsonBlock(label, value) {
  return scroller(label, h('pre', {}, typeof value === 'string' ? value : JSON.stringify(value, null, 2)));
}
