// The controls for gear. Each is there if the rules have such things, or if a link has set it and it must be mended.

import { partsOf } from './anatomy.js';
import { h } from './dom.js';
import { optionsOf, select } from './form.js';
import { fold } from './format.js';
import { freeParts, readApparel, readBionics, writeApparel, writeBionics } from './gear.js';

/** @import { Child } from './dom.js' */
/** @import { Settings } from './fight.js' */
/** @import { Form } from './form.js' */
/** @import { MercyRules } from './wire.js' */

// The server's limits.
const maxGarments = 16;
const maxBionics = 32;

/**
 * @param {Form<Settings>} form
 * @param {Settings} settings
 * @param {MercyRules} rules
 */
export function weaponFields(form, settings, { materials = {}, qualities = {} }) {
  /** @type {(label: string, name: 'material' | 'quality', names: string[]) => Child} */
  const choice = (label, name, names) => (names.length > 0 || settings[name] !== '') && form.select(label, name, optionsOf(names, 'none'));
  return [
    choice('Material', 'material', Object.keys(materials)),
    choice('Quality', 'quality', Object.keys(qualities).sort((a, b) => qualities[a] - qualities[b])),
  ];
}

/**
 * @param {Form<Settings>} form
 * @param {Settings} settings
 * @param {MercyRules} rules
 */
export function apparelField(form, settings, { apparel = {} }) {
  const worn = readApparel(settings.apparel);
  const spare = (/** @type {string} */ own) => Object.keys(apparel).filter((garment) => garment === own || !worn.includes(garment));
  const rows = spare('').length > 0 && worn.length < maxGarments ? [...worn, ''] : worn;
  return list('Apparel, outermost first', rows.map((garment, i) => select(optionsOf(spare(garment), garment ? 'none' : 'add…'), garment,
    (chosen) => form.set('apparel', writeApparel(rows.with(i, chosen).filter(Boolean))), { 'aria-label': `Apparel ${i + 1}` })));
}

/**
 * @param {Form<Settings>} form
 * @param {Settings} settings
 * @param {MercyRules} rules
 * @param {'body' | 'attacker'} whose
 */
export function bionicsField(form, settings, rules, whose) {
  const [name, label] = /** @type {['bionics' | 'attacker_bionics', string]} */ (whose === 'body' ? ['bionics', 'Target bionic'] : ['attacker_bionics', 'Attacker bionic']);
  const [types, parts, bionics] = [Object.keys(rules.added_parts ?? {}), partsOf(rules, settings[whose]), readBionics(settings[name])];
  const canAdd = types.length > 0 && bionics.length < maxBionics && freeParts(parts, bionics).length > 0;
  const rows = canAdd ? [...bionics, { part: '', type: '' }] : bionics;
  return list('Bionics', rows.map(({ part, type }, i) => {
    const free = freeParts(parts, bionics.toSpliced(i, 1));
    const set = (/** @type {import('./wire.js').AddedPart[]} */ ...row) => form.set(name, writeBionics(bionics.toSpliced(i, 1, ...row)));
    const isNew = i === bionics.length;
    const shown = isNew ? '' : type || '?'; // a link may leave the type out, and "none" must still be a change
    return [
      select(optionsOf(types, isNew ? 'add…' : 'none'), shown,
        (chosen) => (chosen ? set({ part: likelyPart(chosen, free, part), type: chosen }) : set()), { 'aria-label': `${label} ${i + 1}` }),
      !isNew && select(optionsOf(free), part, (chosen) => set({ part: chosen, type }), { 'aria-label': `${label} ${i + 1} replaces` }),
    ];
  }));
}

/**
 * The rules let any bionic replace any part, so only its name hints that a peg leg is a leg.
 * @param {string} type
 * @param {string[]} free
 * @param {string} present
 */
function likelyPart(type, free, present) {
  const suits = (/** @type {string} */ part) => fold(part).split(/[_ ]/).some((word) => word.length > 2 && fold(type).endsWith(word));
  return [present, ...free].find(suits) ?? (present || free[free.length - 1]);
}

/**
 * Several of many, as rows of menus. A row keeps its place as it is filled, so arrow keys can run through its options.
 * @param {string} caption
 * @param {Child[]} rows
 */
function list(caption, rows) {
  return rows.length > 0 && h('div', { class: 'field wide gear' }, h('span', {}, caption), rows.map((row) => h('div', {}, row)));
}
