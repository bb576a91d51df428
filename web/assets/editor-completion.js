// Offers the keys and the values that the rule schema allows at the cursor.

import { Problem, send } from './api.js';
import { h } from './dom.js';
import { keyOf, pathTo, rootOf } from './editor-tree.js';
import { render } from './preact.js';
import { formsAt, prose, resolveRefs, summaryOf } from './schema.js';

/** @import { Completion, CompletionContext, CompletionResult, EditorState } from './codemirror.js' */
/** @import { Schema } from './schema.js' */

/** @type {Promise<Schema | undefined> | undefined} */
let fetching;

/** After a failure, the next word that is typed asks again. */
function ruleSchema() {
  return fetching ??= send({ path: 'rules.schema.json', quiet: true }).then(resolveRefs, (error) => {
    fetching = undefined;
    if (!(error instanceof Problem)) throw error;
  });
}

/**
 * @param {CompletionContext} context
 * @returns {Promise<CompletionResult | null>}
 */
export async function complete(context) {
  const { state, pos, explicit } = context;
  const from = context.matchBefore(/[\w$]+/)?.from ?? pos;
  if (!explicit && from === pos && !context.matchBefore(/: /)) return null;
  const rest = /^(\w*)(\s*:)?/.exec(state.sliceDoc(pos, state.doc.lineAt(pos).to));
  const [to, hasColon] = [pos + (rest?.[1].length ?? 0), Boolean(rest?.[2])];
  const spot = spotAt(state, from, to, hasColon);
  if (!spot) return null;

  const forms = formsAt(await ruleSchema(), spot.path);
  // An item of a list starts alike, whether it is to be a map or a word.
  const values = spot.keys?.length || hasColon ? [] : valuesOf(forms);
  const isOpen = (/** @type {string} */ word) => /^[\w$]*$/.test(word) && !values.includes(word);
  if (!isOpen(state.sliceDoc(from, to))) return null; // so that Enter after a whole value starts a line
  const keys = spot.keys ? keysOf(forms, spot.keys, hasColon) : [];
  return { from, to, options: [...keys, ...values.map((label) => ({ label }))], validFor: isOpen };
}

/**
 * Half a key does not parse as one, so this reads the document as it would be with a whole word there.
 * @param {EditorState} typed
 * @param {number} from
 * @param {number} to
 * @param {boolean} hasColon
 * @returns {{path: (string | number)[], keys?: string[]} | undefined} for a key, the path of its map and the map's other keys
 */
function spotAt(typed, from, to, hasColon) {
  const startsLine = /^\s*(- +)*$/.test(typed.sliceDoc(typed.doc.lineAt(from).from, from));
  const { state } = typed.update({ changes: { from, to, insert: startsLine && !hasColon ? 'x: ' : 'x' } });
  const word = rootOf(state).resolveInner(from, 1);
  if (word.name !== 'Literal' || word.from !== from || word.to !== from + 1) return undefined;
  const map = word.parent?.name === 'Key' && word.parent.parent?.parent;
  if (!map) return { path: pathTo(state, word) };
  return { path: pathTo(state, map), keys: map.getChildren('Pair').filter((pair) => pair.from !== from).map((pair) => keyOf(state, pair)) };
}

/** @param {Schema[]} forms */
function valuesOf(forms) {
  const values = forms.flatMap((form) => form.enum ?? ([form.type].flat().includes('boolean') ? [true, false] : []));
  return [...new Set(values)].filter((value) => value !== null).map((value) => (value === '' ? '""' : String(value)));
}

/**
 * @param {Schema[]} forms
 * @param {string[]} present
 * @param {boolean} hasColon
 * @returns {Completion[]}
 */
function keysOf(forms, present, hasColon) {
  // A test's request is that of a strike or of an encounter, and its other keys tell which.
  const fitting = forms.filter(({ properties }) => properties && present.every((key) => key in properties));
  const fields = new Map((fitting.length > 0 ? fitting : forms).flatMap(({ properties = {} }) => Object.entries(properties)));
  return [...fields].filter(([key]) => !present.includes(key)).map(([key, field]) => (
    { label: key, type: 'property', apply: hasColon ? key : `${key}: `, info: () => describe(field) }));
}

/** @param {Schema} field */
function describe(field) {
  const forms = formsAt(field);
  const box = document.createElement('div');
  render([h('p', {}, prose(forms.find((form) => form.description)?.description)), summaryOf(forms.find((form) => form.type) ?? field)], box);
  return box;
}
