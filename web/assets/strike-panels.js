import { partsOf } from './anatomy.js';
import { h } from './dom.js';
import { group, optionsOf } from './form.js';
import { percent, words } from './format.js';
import { apparelField, bionicsField, weaponFields } from './gear-fields.js';
import { bar, button, facts, note, warning } from './widgets.js';

/** @import { Settings } from './fight.js' */
/** @import { Form } from './form.js' */
/** @import { MercyRules, Odds, Target } from './wire.js' */

/** @type {Record<string, string>} */
export const targetTones = { standing: '', downed: 'good', dead: 'bad' };

export const labels = {
  '/attacker': 'Attacker', '/attacker/melee': 'Melee skill', '/attacker/weapon': 'Weapon', '/attacker/body': 'Attacker body', '/aim': 'Called shot',
  '/target': 'Target', '/target/body': 'Target body', '/target/dodge_chance': 'Dodge chance', '/target/armor/blunt': 'Blunt armor',
  '/target/armor/sharp': 'Sharp armor', '/death_on_downed': 'Death on downed', '/seed': 'Seed', '/elapsed_hours': 'Hours', '/rules': 'Rule set',
  '/attacker/material': 'Material', '/attacker/quality': 'Quality', '/attacker/added_parts': 'Attacker bionics',
  '/target/apparel': 'Apparel', '/target/added_parts': 'Target bionics',
};

/**
 * @param {Form<Settings>} form
 * @param {MercyRules} rules
 * @param {Settings} settings
 */
export function setupFields(form, rules, settings) {
  const { bodies, weapons } = rules;
  const fraction = { max: 1, step: 0.05, placeholder: 0 };
  return [
    group('Attacker',
      form.number('Melee skill', 'melee', { max: 100 }),
      form.select('Weapon', 'weapon', optionsOf(Object.keys(weapons), 'unarmed')),
      weaponFields(form, settings, rules),
      form.select('Attacker body', 'attacker', optionsOf(Object.keys(bodies))),
      form.select('Called shot', 'aim', optionsOf(partsOf(rules, settings.body).map(({ id }) => id), 'none')),
      bionicsField(form, settings, rules, 'attacker'),
      form.toggle('Mercy', 'mercy'), form.toggle('Drafted', 'drafted')),
    group('Target',
      h('div', { class: 'wide' }, form.select('Target body', 'body', optionsOf(Object.keys(bodies)))),
      form.number('Dodge chance', 'dodge', fraction),
      form.number('Blunt armor', 'blunt', { ...fraction, max: 2 }),
      form.number('Sharp armor', 'sharp', { ...fraction, max: 2 }),
      form.number('Death on downed', 'death', fraction),
      apparelField(form, settings, rules),
      bionicsField(form, settings, rules, 'body')),
    group('Dice',
      form.text('Seed', 'seed'),
      button('New seed', () => form.set('seed', Math.random().toString(36).slice(2, 8)))),
    note('A change replays the fight on the same dice. Nothing here is recorded.'),
  ];
}

/** @param {Target} target */
export function vitalsOf({ pain = 0, suppression, consciousness, moving, bleeding }) {
  const gauge = (/** @type {number} */ value, /** @type {string} */ tone) => [percent(value), bar(value, tone)];
  return facts([
    ['Pain', gauge(pain, 'bad')], ['Suppression', gauge(suppression, 'info')], ['Consciousness', gauge(consciousness, 'good')],
    ['Moving', gauge(moving, 'good')], ['Bleeding', gauge(bleeding, 'bad')],
  ]);
}

/** @param {Odds} odds */
export function oddsOf(odds) {
  if (odds.tool === '') return [h('p', { class: 'callout' }, 'No blow would be struck at this target.')];
  return [
    facts([
      ['Lands', percent(odds.land_chance)], ['Suppresses', percent(odds.suppression_chance)], ['Tool', words(odds.tool)],
      ['Destroys a part', percent(odds.destroy_chance)], ['Kills', percent(odds.kill_chance)], ['Pulled in time', percent(odds.preserve_chance)],
    ]),
    !odds.mercy_applied && warning(`An ordinary attack: ${words(odds.mercy_off_because)}.`),
    ...odds.warnings.map(({ message }) => warning(message)),
  ];
}
