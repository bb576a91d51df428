// The lab's two studies of a draft: a plot of fights, and the check of a route.

import { send } from './api.js';
import { h } from './dom.js';
import { editorsDraft, rulesWork as work } from './draft.js';
import { checkReport } from './findings.js';
import { Form, optionsOf } from './form.js';
import { numeric } from './format.js';
import { brawlMeasures, measures, plot } from './plot.js';
import { Query } from './query.js';
import { trouble } from './trouble.js';
import { button, card, note } from './widgets.js';
import { linkTo } from './work.js';

/** @import { Call } from './api.js' */
/** @import { MercyRules, Publication } from './wire.js' */

const labels = {
  '/target': 'Target body', '/attacker': 'Weapon', '/death_on_downed': 'Death on downed', '/fights': 'Fights a point', '/against': 'Against',
  '/defender': 'Target\'s weapon', '/defender/melee': 'Target\'s melee',
};

export class Lab {
  /** @type {Call | undefined} the study that is shown */
  call;
  /** @type {Query<Call, any>} */
  #study = new Query(send);
  #form = new Form(work);

  /**
   * @param {Publication | undefined} draft the last that was read
   * @param {Publication | undefined} current the same, with its changes, if it is of the present text and baseline
   * @param {boolean | undefined} stale
   * @param {import('./dom.js').Child} waiting what to show with no draft
   */
  draw(draft, current, stale, waiting) {
    const mercy = draft?.document?.mercy;
    const isCampaign = draft?.document?.campaign !== undefined;
    this.call = current && !isCampaign && work.state.lab === 'true' ? studyOf(current) : undefined;
    if (isCampaign) return card('Lab', { class: 'lab', stale }, note('Press Play to prove its endings, and see its map.'));
    const study = this.call && this.#study.ask(this.call);
    const run = (/** @type {string} */ label) => button(label, () => work.set({ lab: 'true' }));
    const { measure } = work.state;
    return card('Lab', { class: 'lab', stale },
      !draft ? waiting : (mercy ? h('div', { class: 'fields' }, this.#fields(mercy), run('Plot by melee skill'))
        : h('div', { class: 'actions' }, run('Run check'), h('a', { href: linkTo('difficulty', { rules: editorsDraft }) }, 'Plot its difficulty'), note('Searches for a route, then races its ending in ten scenarios.'))),
      study && (trouble([study], labels) ?? (study.current ? h('div', {}, mercy ? plot(study.current, measure) : checkReport(study.current)) : note('Running…'))));
  }

  /** @param {MercyRules} rules */
  #fields({ bodies, weapons }) {
    const form = this.#form;
    const isBrawl = work.state.brawl === 'true';
    const arms = optionsOf(Object.keys(weapons), 'unarmed');
    const brawlForm = new Form(work, ({ brawl }) => work.set({ brawl, measure: brawl === 'true' ? 'lost' : 'strikes' }));
    return [
      form.select('Measure', 'measure', Object.entries(measures).filter(([name]) => isBrawl || !Object.hasOwn(brawlMeasures, name))),
      form.select('Target body', 'body', optionsOf(Object.keys(bodies))),
      form.select('Weapon', 'weapon', arms),
      form.number('Death on downed', 'death', { max: 1, step: 0.05, placeholder: 0 }),
      form.number('Fights a point', 'fights', { min: 1 }),
      brawlForm.toggle('Target hits back', 'brawl'),
      isBrawl && [form.number('Target\'s melee', 'defender', { max: 100 }), form.select('Target\'s weapon', 'defence', arms)],
    ];
  }
}

/**
 * A draft is plotted alone if there is no baseline, or the baseline lacks one of the fighters or their weapons.
 * @param {Publication} draft
 * @returns {Call}
 */
function studyOf({ document: whole, diff }) {
  const { text, body, weapon, death, fights, brawl, defender, defence } = work.state;
  if (!whole?.mercy) return { path: 'v1/pacifist/check', body: { document: text } };
  const needs = [`bodies.${body}`, `weapons.${weapon}`, brawl === 'true' && `weapons.${defence}`];
  const against = diff?.changes.some(({ parameter, from }) => from === null && needs.includes(parameter)) ? undefined : diff?.from;
  return {
    path: against ? 'v1/mercy/compare' : 'v1/mercy/simulate',
    body: {
      document: text, against, seed: 'demo', fights: numeric(fights), death_on_downed: numeric(death),
      attacker: { melee: 10, weapon: weapon || undefined }, target: { body },
      defender: brawl === 'true' ? { melee: numeric(defender) ?? 0, weapon: defence || undefined } : undefined,
      sweep: { parameter: 'melee', from: 0, to: 20, step: 2 },
    },
  };
}
