// Strike's gear: how its settings hold lists, and what of it a rule set and a body can take.

import { parentsOf, partsOf } from './anatomy.js';
import { findName, fold } from './format.js';

/** @import { Settings } from './fight.js' */
/** @import { AddedPart, MercyRules, Part } from './wire.js' */

// A list is written "flak_vest,flak_pants" or "left_leg=peg_leg", so a name's own commas and signs are escaped.
const escaped = (/** @type {string} */ name) => name.replace(/[%,=]/g, encodeURIComponent);
const unescaped = (/** @type {string} */ text) => text.replace(/%(25|2C|3D)/g, (code) => decodeURIComponent(code));
const itemsOf = (/** @type {string} */ text) => text.split(',').filter(Boolean);

/** @param {string} text */
export const readApparel = (text) => itemsOf(text).map(unescaped);

/** @param {string[]} garments */
export const writeApparel = (garments) => garments.map(escaped).join(',');

/**
 * @param {string} text
 * @returns {AddedPart[]}
 */
export function readBionics(text) {
  return itemsOf(text).map((item) => {
    const [part, ...type] = item.split('=');
    return { part: unescaped(part), type: unescaped(type.join('=')) };
  });
}

/** @param {AddedPart[]} bionics */
export const writeBionics = (bionics) => bionics.map(({ part, type }) => `${escaped(part)}=${escaped(type)}`).join(',');

/**
 * The ids of the parts that can still be replaced: no bionic may be on, above or below another.
 * @param {Part[]} parts
 * @param {AddedPart[]} bionics
 */
export function freeParts(parts, bionics) {
  const parents = parentsOf(parts);
  const lineOf = (/** @type {string} */ id) => {
    const line = [];
    for (let each = id; each; each = parents.get(each) ?? '') line.push(each);
    return line;
  };
  const replaced = new Set(bionics.map(({ part }) => findName([...parents.keys()], part) ?? ''));
  const above = new Set([...replaced].flatMap(lineOf));
  return parts.map(({ id }) => id).filter((id) => !above.has(fold(id)) && !lineOf(fold(id)).some((each) => replaced.has(each)));
}

/**
 * The settings that change when the gear, or the called shot, that the server would refuse is left off.
 * @param {Settings} settings
 * @param {MercyRules} rules
 * @returns {Partial<Settings>}
 */
export function shedGear(settings, rules) {
  const { materials = {}, qualities = {}, apparel = {}, added_parts: types = {} } = rules;
  /** @type {(known: object, name: string) => boolean} */
  const has = (known, name) => findName(Object.keys(known), name) !== undefined;
  /** @type {(text: string, body: string) => string} */
  const fitting = (text, body) => {
    /** @type {AddedPart[]} */
    const kept = [];
    for (const bionic of readBionics(text)) {
      if (has(types, bionic.type) && findName(freeParts(partsOf(rules, body), kept), bionic.part)) kept.push(bionic);
    }
    return writeBionics(kept);
  };
  const fitted = {
    material: has(materials, settings.material) ? settings.material : '',
    quality: has(qualities, settings.quality) ? settings.quality : '',
    apparel: writeApparel(readApparel(settings.apparel).filter((garment) => has(apparel, garment))),
    aim: findName(partsOf(rules, settings.body).map(({ id }) => id), settings.aim) ? settings.aim : '',
    bionics: fitting(settings.bionics, settings.body),
    attacker_bionics: fitting(settings.attacker_bionics, settings.attacker),
  };
  return Object.fromEntries(Object.entries(fitted).filter(([name, value]) => value !== settings[/** @type {keyof Settings} */ (name)]));
}
