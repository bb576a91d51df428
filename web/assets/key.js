// The key lasts as long as the tab. It goes in a header, and never in a link or a copied command.

import { ask } from './dialog.js';
import { find, h } from './dom.js';
import { saved } from './saved.js';

export const key = saved('sessionStorage', 'key');

/** @type {Promise<boolean> | undefined} */
let asking;

/**
 * Tells whether a key was given. Calls that are refused together share one dialog.
 * @param {string} reason
 */
export function askForKey(reason) {
  asking ??= prompt(reason).finally(() => { asking = undefined; });
  return asking;
}

/** @param {string} reason */
async function prompt(reason) {
  const input = h('input', { type: 'password', required: true, pattern: '[ -~]+', title: 'Printable ASCII', autocomplete: 'off' });
  const given = await ask('Enter a key', 'Use key', h('p', {}, reason), h('label', { class: 'field' }, h('span', {}, 'Key'), input));
  if (given) {
    key.set(input.value.trim());
    find('#forget-key').hidden = false;
  }
  return given;
}
