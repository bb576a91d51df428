// The key lasts as long as the tab. It goes in a header, and never in a link or a copied command.

import { ask } from './dialog.js';
import { h, redraw } from './dom.js';
import { field } from './form.js';
import { saved } from './saved.js';
import { watched } from './waiting.js';

export const key = saved('key', 'sessionStorage');

/** @type {Promise<boolean> | undefined} */
let asking;
let wasDeclined = false;

/** Whether the server is known to have keys. */
export const hasKeys = () => wasDeclined || key.get() !== '';

/**
 * For a call that was refused. After one Cancel, the page asks no more by itself.
 * @param {string} reason
 */
export async function askForKey(reason) {
  return !wasDeclined && enterKey(reason);
}

/** Tells whether a key was given. Calls that are refused together share one dialog. */
export function enterKey(reason = 'The key is kept until you close the tab.') {
  asking ??= prompt(reason).finally(() => { asking = undefined; });
  return asking;
}

/**
 * @param {string} reason
 * @returns {Promise<boolean>}
 */
async function prompt(reason) {
  const input = h('input', { name: 'key', type: 'password', required: true, pattern: '[ -~]+', title: 'Printable ASCII', autocomplete: 'off' });
  const answers = await ask('Enter a key', 'Use key', h('p', {}, reason), field('Key', input));
  wasDeclined = !answers;
  if (!answers) return false;
  const given = String(answers.get('key')).trim();
  const doubt = await doubtAbout(given);
  if (doubt) return prompt(doubt);
  key.set(given);
  redraw();
  return true;
}

/**
 * A key is tried before it replaces one that works. Here a play key gets 403, and an author key 200.
 * @param {string} given
 */
async function doubtAbout(given) {
  const reply = await watched((signal) => fetch('v1/resolutions?limit=1', { headers: { Authorization: `Bearer ${given}` }, signal })).catch(() => undefined);
  if (reply?.ok || reply?.status === 403) return '';
  return reply?.status === 401 ? 'The server does not know that key.' : 'The key could not be checked. See that rulesd is running, and enter it again.';
}
