// The published rule sets: opening one in the editor, and promoting a version.

import { pathOf, send } from './api.js';
import { documentPath, listNames, listVersions } from './catalog.js';
import { ask, toast } from './dialog.js';
import { fill, h } from './dom.js';
import { field, select } from './form.js';
import { fragment } from './link.js';
import { task } from './task.js';
import { badge, button, card, row, table } from './widgets.js';

/** @import { Versions } from './wire.js' */

/**
 * @param {() => string} chosen the name whose versions are listed
 * @param {{choose: (name: string) => void, edit: (text: string, base: string) => void, compare: (ref: string) => void, promoted: () => void}} hands
 */
export function library(chosen, hands) {
  const [problems, picker, list] = [h('div'), h('div'), h('tbody')];
  const attempt = (/** @type {() => Promise<unknown>} */ work) => task(problems, work)();

  const refresh = task(problems, async () => {
    const names = await listNames();
    fill(picker, field('Rule set', select(names.map(({ name, system }) => [name, `${name} (${system})`]), chosen(), (name) => {
      hands.choose(name);
      refresh();
    }, { 'data-focus': 'set' })));
    const set = await listVersions(chosen());
    fill(list, set.versions.map((version) => versionRow(set, version)));
  });

  /**
   * @param {Versions} set
   * @param {Versions['versions'][0]} entry
   */
  function versionRow({ name, system, builtin }, { version, current }) {
    const ref = `${name}@${version}`;
    /** @type {(label: string, act: () => unknown) => HTMLElement} */
    const action = (label, act) => button(label, act, { class: 'quiet', 'aria-label': `${label} ${ref}`, 'data-focus': `${label}-${ref}` });
    const ownName = builtin ? `my-${name}` : name;
    return row([
      [h('a', { href: fragment(system === 'mercy' ? 'strike' : 'encounter', { rules: ref }), title: 'Try it' }, ref), ' ', current && badge('current', 'good')],
      h('span', { class: 'details' },
        action('Extend', () => hands.edit(`name: ${JSON.stringify(ownName)}\nextends: ${ref}\n# Write only what differs.\n${system}: {}\n`, ref)),
        action('Edit', () => attempt(async () => hands.edit(asNextVersion(await send({ path: documentPath(ref), accept: 'application/yaml' }), ownName), ref))),
        action('Compare with', () => hands.compare(ref)),
        !current && !builtin && action('Promote', () => promote(name, version))),
    ]);
  }

  /**
   * @param {string} name
   * @param {string} version
   */
  async function promote(name, version) {
    if (!await ask(`Promote ${name}@${version}?`, 'Promote', h('p', {}, `Games that ask for ${name} get this version at once. Open encounters keep theirs.`))) return;
    await attempt(async () => {
      const { rules } = await send({ method: 'PUT', path: pathOf('v1', 'rules', name, 'current'), body: { version } });
      toast(`${rules} is now current.`);
      hands.promoted();
      await refresh();
    });
  }

  return { refresh, element: card('Published versions', { aside: picker, class: 'library' }, problems, table('Versions', ['Version', 'Actions'], list)) };
}

/**
 * A version never changes and a built-in's name is taken, so the copy leaves both behind.
 * @param {string} yaml as the server writes it
 * @param {string} name
 */
function asNextVersion(yaml, name) {
  return yaml.replace(/^name: .*$/m, `name: ${JSON.stringify(name)}`).replace(/^version: .*\n/m, '');
}
