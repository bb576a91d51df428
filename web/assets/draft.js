// The work of the Rules view, whose text Strike and Encounter can play.

import { Problem } from './api.js';
import { count } from './format.js';
import { measures } from './plot.js';
import { Work } from './work.js';

const starter = `name: gentle
description: Mercy strikes that take at most 3 HP from a human.
extends: mineuchi@1.1.0

# Write only what differs. Maps merge, and null deletes.
mercy:
  kinds:
    human: {damage_cap: 3}

tests:
  - name: the cap is three
    request:
      attacker: {melee: 10}
      target: {body: human}
      rolls: [{name: hit, value: 0}]
    expect: {damage: 3}
`;

export const rulesWork = new Work('rules', {
  against: '', set: 'mineuchi', measure: 'strikes', body: 'human', weapon: 'longsword', death: '', fights: '250',
  brawl: 'false', defender: '6', defence: '',
  // Whether the plot or the check has been run on this text.
  lab: 'false',
  // The name of the draft that Play last opened.
  played: '',
  text: starter,
}, { check, summary: ({ text }) => `${nameIn(text)}, ${count(text.trimEnd().split('\n').length, 'line')}` });

/** @param {string} text a document, which may not be valid */
function nameIn(text) {
  return (/^name\W+([\w.-]+)/m.exec(text) ?? /[{,]\s*"?name\W+([\w.-]+)/.exec(text))?.[1] ?? 'no name';
}

/** @param {{measure: string}} settings */
function check({ measure }) {
  if (!Object.hasOwn(measures, measure)) throw new Problem({ detail: `The link's measure is not one of ${Object.keys(measures).join(', ')}.` });
}

/** What a view's `rules` is for the editor's text as it changes, and for the copy in a link's `document`. No set has such a name. */
export const [editorsDraft, linkedDraft] = ['@editor', '@link'];

/**
 * Checks a document, and stores nothing.
 * @param {string} text
 * @param {Record<string, string>} [query]
 * @returns {import('./api.js').Call}
 */
export function dryRun(text, query) {
  return { path: 'v1/rules', query: { dry_run: 'true', ...query }, body: text };
}
