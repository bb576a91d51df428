import { Problem, pathOf, send } from './api.js';
import { h } from './dom.js';
import { dryRun, editorsDraft, linkedDraft, rulesWork } from './draft.js';
import { field, select } from './form.js';
import { Query } from './query.js';
import { note } from './widgets.js';

/** @import { Option } from './form.js' */
/** @import { Name, RuleDocument, Versions } from './wire.js' */

/** @typedef {{rules: string, document?: undefined} | {document: string, rules?: undefined}} Subject how a request gives its rules */

/** @returns {Promise<Name[]>} */
export async function listNames() {
  return (await send({ path: 'v1/rules' })).rules;
}

/**
 * @param {string} name
 * @returns {Promise<Versions>}
 */
export function listVersions(name) {
  return send({ path: pathOf('v1', 'rules', name) });
}

/** @param {string} ref name or name@version */
export function documentPath(ref) {
  const [name, ...version] = ref.split('@');
  return pathOf('v1', 'rules', name, version.join('@') || 'current');
}

/**
 * @param {string} text
 * @returns {Promise<{document: RuleDocument, hash: string}>}
 */
async function readDraft(text) {
  try {
    return await send(dryRun(text, { skip_tests: 'true' }));
  } catch (error) {
    if (!(error instanceof Problem) || !error.isRefusal) throw error;
    throw new Problem({ detail: `The draft cannot be played until it is mended in Rules: ${error.message}` });
  }
}

/**
 * The rules that a view plays: a published version, or a draft.
 * @template {Name['system']} System
 */
export class RuleChoice {
  names = new Query(listNames).changeable();
  #system;

  loaded = new Query(async (/** @type {Subject} */ asked) => {
    const draft = asked.rules === undefined ? await readDraft(asked.document) : undefined;
    /** @type {RuleDocument} */
    const whole = draft?.document ?? await send({ path: documentPath(asked.rules ?? '') });
    const section = whole[this.#system];
    if (!section) throw new Problem({ detail: `${asked.rules ?? `The draft, ${whole.name},`} is not a ${this.#system} set.` });
    /** @type {Subject} */
    const subject = asked.rules ? { rules: `${whole.name}@${whole.version}` } : asked;
    const versions = draft ? [] : (await listVersions(whole.name)).versions;
    return { whole, section, subject, versions, hash: (draft ?? versions.find(({ version }) => version === whole.version))?.hash ?? '' };
  }).changeable();

  /** @param {System} system */
  constructor(system) {
    this.#system = system;
  }

  /** @param {{rules: string, document: string}} settings */
  follow({ rules, document }) {
    this.names.ask(null);
    if (rules === editorsDraft) return this.loaded.ask({ document: rulesWork.state.text }).current;
    return this.loaded.ask(rules === linkedDraft ? { document } : { rules }).current;
  }

  /** @returns {Record<string, string>} */
  pins() {
    const subject = this.loaded.current?.subject;
    return subject ? { rules: subject.rules ?? linkedDraft, document: subject.document ?? '' } : {};
  }

  /**
   * @param {string} ref
   * @param {(ref: string) => unknown} chosen
   */
  picker(ref, chosen) {
    const { whole, versions = [] } = this.loaded.value ?? {};
    const name = nameOf(ref);
    /** @type {Option[]} */
    const sets = (this.names.value ?? []).filter(({ system }) => system === this.#system).map((each) => [each.name, each.name]);
    sets.push([editorsDraft, 'The editor\'s draft']);
    if (ref === linkedDraft) sets.push([linkedDraft, 'A draft from a link']);
    return h('div', { class: 'picker' },
      field('Rule set', select(sets, name, chosen)),
      whole && !name.startsWith('@') && field('Version', select(versions.map(({ version, current }) => [version, current ? `${version} (current)` : version]),
        ref.split('@')[1] ?? String(whole.version), (version) => chosen(`${whole.name}@${version}`))),
      whole && !this.loaded.isStale && note(name.startsWith('@') && `${whole.name}, unpublished. `, whole.description));
  }
}

/** @param {string} ref */
export function nameOf(ref) {
  return ref.replace(/(?<=.)@.*/, '');
}
