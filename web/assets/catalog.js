import { Problem, pathOf, send } from './api.js';
import { h } from './dom.js';
import { field, select } from './form.js';

/** @import { Name, RuleDocument, Versions } from './wire.js' */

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
 * Fetches a rule set's section, and makes the controls that choose another set.
 * @template {'mercy' | 'pacifist'} System
 * @param {System} system
 * @param {string} ref
 * @param {(ref: string) => unknown} chosen
 */
export async function loadRules(system, ref, chosen) {
  /** @type {RuleDocument} */
  const whole = await send({ path: documentPath(ref) });
  const section = whole[system];
  if (!section) throw new Problem({ detail: `${ref} is not a ${system} set.` });

  const [names, { versions }] = await Promise.all([listNames(), listVersions(whole.name)]);
  const picker = h('div', { class: 'fields' },
    field('Rule set', select(names.filter((each) => each.system === system).map(({ name }) => [name, name]),
      whole.name, chosen, { 'data-focus': 'rules' })),
    field('Version', select(versions.map(({ version, current }) => [version, current ? `${version} (current)` : version]),
      String(whole.version), (version) => chosen(`${whole.name}@${version}`), { 'data-focus': 'version' })));
  return { ref: `${whole.name}@${whole.version}`, description: whole.description, section, picker };
}
