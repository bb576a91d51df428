import { h } from './dom.js';
import { keysIn } from './format.js';
import { enterKey } from './key.js';
import { Action, retryAll } from './query.js';
import { giveUp, isWaiting } from './waiting.js';
import { button } from './widgets.js';

/** @import { Problem } from './api.js' */

/** @typedef {Record<string, string>} Labels of the controls, by the pointer of the field that each fills */

/** @type {Record<string, string>} in place of the server's, which are about headers and flags */
const keyWords = { unauthorized: 'This server needs a key.', forbidden: 'This needs an author key, and yours is a play key.' };

/**
 * Shows the first problem that any of these queries or actions has, and the way out of it.
 * @param {({problem?: Problem} | false | undefined)[]} sources
 * @param {Labels} [labels]
 */
export function trouble(sources, labels = {}) {
  const source = sources.find((each) => each && each.problem && !each.problem.isMended);
  if (!source || !source.problem) return undefined;
  const { code, message, errors } = source.problem;
  const retry = () => {
    for (const each of sources) if (each instanceof Action && each !== source) each.dismiss();
    if (source instanceof Action && !source.isRunning) source.retry();
    retryAll();
  };
  return h('div', { class: 'problem trouble' },
    h('div', { role: 'alert' }, errors.length === 0 ? keyWords[code] ?? message : errors.map((error) => h('p', {}, h('b', {}, labelOf(error.pointer, labels)), ': ', error.message))),
    source.problem.needsKey ? button('Enter a key', async () => await enterKey() && retry()) : !code.startsWith('invalid_') && button('Try again', retry));
}

/** The mark of a call that is late, whichever view made it. */
export function waitingMark() {
  return h('div', { id: 'waiting', role: 'status' }, isWaiting() && h('div', { class: 'callout warn trouble' }, 'Waiting for rulesd…', button('Stop waiting', giveUp)));
}

/**
 * @param {string} pointer
 * @param {Labels} labels
 */
function labelOf(pointer, labels) {
  const known = Object.keys(labels).filter((field) => `${pointer}/`.startsWith(`${field}/`)).sort().at(-1);
  return known ? labels[known] : dotted(pointer);
}

/**
 * A field as a document's author would name it.
 * @param {string} pointer
 */
export function dotted(pointer) {
  return keysIn(pointer).join('.');
}
