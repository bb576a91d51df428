// What a document can start from: a recipe, or a published version, which can also be promoted here.

import { pathOf, send } from './api.js';
import { documentPath, listNames, listVersions } from './catalog.js';
import { ask, toast } from './dialog.js';
import { h } from './dom.js';
import { rulesWork as work } from './draft.js';
import { Form, field, select } from './form.js';
import { Action, Query, recheckAll } from './query.js';
import { trouble } from './trouble.js';
import { badge, button, card, note, row, table } from './widgets.js';
import { linkTo } from './work.js';

/** @import { Versions } from './wire.js' */

const viewOf = { mercy: 'strike', pacifist: 'encounter', campaign: 'campaign' };

export class Library {
  #edit;
  #names = new Query(listNames).changeable();
  #versions = new Query(listVersions).changeable();
  /** @type {Query<null, Record<string, string>>} */
  #recipes = new Query(() => send({ path: 'assets/recipes.json' }));
  #errand = new Action();
  #recipe = '';
  #news = '';

  /** @param {(label: string, text: string, against: string) => void} edit puts a text in the editor */
  constructor(edit) {
    this.#edit = edit;
  }

  /**
   * @param {boolean} showsTrouble false while the view shows a problem that these calls would only repeat
   * @param {string} news what the server last said of the draft's place among its versions. If that changes, so may they have.
   */
  draw(showsTrouble, news) {
    if (this.#news && news !== this.#news) for (const query of [this.#names, this.#versions]) query.renew();
    this.#news = news;
    const names = this.#names.ask(null).value ?? [];
    const set = this.#versions.ask(work.state.set).value;
    const picker = new Form(work).select('Rule set', 'set', names.map(({ name, system }) => [name, `${name} (${system})`]));
    return [
      this.#recipeCard(),
      card('Published versions', { aside: picker, class: 'library', stale: set && this.#versions.isStale },
        trouble([this.#errand, ...(showsTrouble ? [this.#versions, this.#names, this.#recipes] : [])]),
        table('Versions', ['Version', 'Actions'], set?.versions.map((version) => this.#versionRow(set, version)) ?? [])),
    ];
  }

  #recipeCard() {
    const recipes = this.#recipes.ask(null).value ?? {};
    const [first = ''] = Object.keys(recipes);
    const name = this.#recipe || first;
    const start = () => this.#edit(`the recipe ${name}`, asNextVersion(recipes[name], name), '');
    return card('Recipes', { aside: field('Recipe', select(Object.keys(recipes).map((each) => [each, each.replaceAll('-', ' ')]), name, (each) => { this.#recipe = each; })) },
      h('div', { class: 'actions' }, button('Start a boss from it', start, { off: !name }), note(/^description: (.*)/m.exec(recipes[name] ?? '')?.[1])));
  }

  /**
   * @param {Versions} set
   * @param {Versions['versions'][0]} entry
   */
  #versionRow({ name, system, builtin }, { version, current }) {
    const ref = `${name}@${version}`;
    const action = (/** @type {string} */ label, /** @type {() => unknown} */ act) => button(label, act, { class: 'quiet', 'aria-label': `${label} ${ref}` });
    const ownName = builtin ? `my-${name}` : name;
    const edit = async () => this.#edit(ref, asNextVersion(await send({ path: documentPath(ref), accept: 'application/yaml' }), ownName), ref);
    const title = h('a', { href: linkTo(viewOf[system], { rules: ref }), title: 'Try it' }, ref);
    return row([
      [title, ' ', current && badge('current', 'good')],
      h('span', { class: 'details' },
        action('Extend', () => this.#edit(ref, `name: ${JSON.stringify(ownName)}\nextends: ${ref}\n# Write only what differs.\n${system}: {}\n`, ref)),
        action('Edit', () => this.#errand.run(edit)),
        action('Compare with', () => work.set({ against: ref })),
        !current && !builtin && action('Promote', () => this.#errand.run(() => this.#promote(name, version)))),
    ], { key: ref });
  }

  /**
   * @param {string} name
   * @param {string} version
   */
  async #promote(name, version) {
    if (!await ask(`Promote ${name}@${version}?`, 'Promote', h('p', {}, `Games that ask for ${name} get this version at once. Open encounters keep theirs.`))) return;
    try {
      const { rules } = await send({ method: 'PUT', path: pathOf('v1', 'rules', name, 'current'), body: { version } });
      toast(`${rules} is now current.`);
    } finally {
      recheckAll(); // a call that failed may still have promoted it
    }
  }
}

/**
 * A version never changes and a built-in's name is taken, so the copy leaves both behind.
 * @param {string} yaml as the server writes it
 * @param {string} name
 */
function asNextVersion(yaml, name) {
  return yaml.replace(/^name: .*$/m, `name: ${JSON.stringify(name)}`).replace(/^version: .*\n/m, '');
}
