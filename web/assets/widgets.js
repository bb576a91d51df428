import { Problem } from './api.js';
import { fill, h } from './dom.js';

/** @import { Attributes, Child } from './dom.js' */

/**
 * @param {string} title
 * @param {{class?: string, aside?: Child | Child[]}} options
 * @param {(Child | Child[])[]} children
 */
export function card(title, options, ...children) {
  return h('section', { class: `card ${options.class ?? ''}`, 'aria-label': title },
    h('div', { class: 'card-head' }, h('h2', {}, title), options.aside), ...children);
}

/**
 * On a phone it starts folded, so that the view itself is on the first screen.
 * @param {string} view
 * @param {HTMLElement} content
 */
export function setupCard(view, content) {
  return h('section', { class: 'card setup', 'aria-label': 'Setup' },
    h('details', { open: !matchMedia('(max-width: 760px)').matches }, h('summary', {}, h('h2', {}, 'Setup')),
      content, h('a', { href: `#${view}` }, 'Start afresh')));
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return h('button', { type: 'button', onclick, ...attributes }, label);
}

/**
 * Unlike `disabled`, this leaves a button its focus. Its action must check for itself.
 * @param {Element} control
 * @param {boolean} available
 */
export function setAvailable(control, available) {
  control.setAttribute('aria-disabled', String(!available));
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
  return h('span', { class: `bar ${tone}`.trim(), '--fill': Math.min(1, fraction) });
}

/** @param {(Child | Child[])[]} children */
export function note(...children) {
  return h('p', { class: 'note' }, ...children);
}

/**
 * A box that may scroll, which a keyboard must be able to reach.
 * @param {string} label
 * @param {(Child | Child[])[]} children
 */
export function scroller(label, ...children) {
  return h('div', { class: 'scroller', role: 'group', 'aria-label': label, tabindex: 0 }, ...children);
}

/**
 * @param {string} label
 * @param {string[]} headings
 * @param {HTMLTableRowElement[] | HTMLTableSectionElement} rows a tbody, for rows that change
 */
export function table(label, headings, rows) {
  const head = h('thead', {}, h('tr', {}, headings.map((heading) => h('th', { scope: 'col' }, heading))));
  return scroller(label, h('table', {}, head, Array.isArray(rows) ? h('tbody', {}, rows) : rows));
}

/**
 * @param {(Child | Child[])[]} cells
 * @param {Attributes} [attributes]
 */
export function row(cells, attributes = {}) {
  return h('tr', attributes, cells.map((cell) => h('td', {}, cell)));
}

/** @param {[string, Child | Child[]][]} pairs */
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

/**
 * @param {Element} place
 * @param {unknown} error
 */
export function showProblem(place, error) {
  if (!(error instanceof Problem)) throw error;
  const fields = error.errors.map(({ pointer, message }) => h('li', {}, h('code', {}, pointer), ' ', message));
  fill(place, h('div', { class: 'problem', role: 'alert' }, fields.length > 0 ? h('ul', {}, fields) : error.message));
}
