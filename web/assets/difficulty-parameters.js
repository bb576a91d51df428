// What can be swept, and over which values. Kinds, limits and meanings are the contract's.

import { Problem } from './api.js';
import { tidy } from './chart.js';
import { fold, numeric, roundStep } from './format.js';
import { unitOf } from './units.js';

/** @import { Schema } from './schema.js' */
/** @import { PacifistRules } from './wire.js' */

/**
 * @typedef {object} Parameter
 * @property {string} name as a sweep takes it
 * @property {string} [group] of those that are offered
 * @property {number} [value] the present one; a trait has one for each player
 * @property {[number, number]} range to plot unless another is given
 * @property {boolean} isKnown to the contract
 * @property {boolean} isWhole
 * @property {string} unit
 * @property {string} about
 */

/** @typedef {{name: string, group?: string, value?: number, range?: [number, number]}} Offer */

/** The most steps across a plot. Each costs a run for every player. */
const pieces = 12;

export class Parameters {
  #schemas;
  #isTurns;

  /**
   * @param {PacifistRules} rules
   * @param {Record<string, Schema>} schemas the contract's, with no references left
   * @param {number} attempts
   */
  constructor(rules, schemas, attempts) {
    this.#schemas = schemas;
    this.#isTurns = unitOf(rules).isTurns;
    // Milestones are only for show, and a group's own zeros are its foes' to set.
    const own = numbersIn(rules, []).filter(({ name, value }) => !/(^|\.)milestones\./.test(name) && (value || !rules.foes || name.startsWith('foes.')));
    /** @type {Offer[]} */
    const traits = this.#isTurns ? [{ name: 'player.slip_chance' }]
      : [{ name: 'player.reaction.median', range: [0.2, 2] }, { name: 'player.reaction.p95', range: [1, 3] }, { name: 'player.slips_per_minute', range: [0, 30] }];
    traits.push({ name: 'player.hit_chance' }, { name: 'player.hits', range: [1, 10] }, { name: 'attempts', value: attempts, range: [1, 10] });
    /** @type {Offer[]} */
    const assists = [{ name: 'assists.choice_scale', value: 1 }, { name: 'assists.duration_scale', value: 1 }, { name: 'assists.buffer', value: 0, range: [0, this.#isTurns ? 5 : 1] }];
    const groups = { 'In the rules': own.filter(({ value }) => value), Players: traits, Assists: assists, 'In the rules, at 0': own.filter(({ value }) => !value) };
    /** @type {Offer[]} */
    this.offered = Object.entries(groups).flatMap(([group, offers]) => offers.map((offer) => ({ ...offer, group })));
    this.likeliest = likeliestOf(rules, groups['In the rules'].map(({ name }) => name)) ?? traits[0].name;
  }

  /**
   * @param {string} typed empty for the likeliest
   * @returns {Parameter}
   */
  find(typed) {
    const name = typed.trim() || this.likeliest;
    const offer = this.offered.find((each) => fold(each.name) === fold(name)) ?? { name };
    const path = fold(name).split('.');
    /** @type {(Schema & {'x-unit'?: string}) | undefined} */
    const schema = schemaAt(this.#schemas.PacifistRules, path) ?? schemaAt(this.#schemas.PlaytestRequest, path);
    const unit = schema?.['x-unit'] === 'seconds' && this.#isTurns ? 'turns' : schema?.['x-unit'] ?? '';
    const isWhole = schema?.type === 'integer' || unit === 'turns';
    const range = offer.range ?? (unit === 'fraction' ? [0, 1] : around(offer.value || (unit === 'seconds' ? 1.5 : 5), isWhole));
    return { ...offer, range, unit, isWhole, isKnown: schema !== undefined, about: schema?.description?.replace(/ Default: .*/, '') ?? '' };
  }
}

/**
 * A guess at what decides who succeeds, or else how long it takes.
 * @param {PacifistRules} rules
 * @param {string[]} names of the numbers that are in use
 */
function likeliestOf(rules, names) {
  const first = (/** @type {RegExp} */ pattern) => names.find((name) => pattern.test(name));
  // The variables that a chance reads, or that the player must raise.
  const read = JSON.stringify([rules.endings, 'condition' in rules && rules.condition]).match(/(?<="formula":")[^"]*|(?<="of":")\w+(?=","at_least")/g)?.join(' ').split(/\W+/) ?? [];
  return first(/choice\.window$/) ?? first(/(restraint|protect)\.(seconds|turns)$/)
    ?? names.find((name) => read.some((variable) => name === `variables.${variable}.start`))
    ?? (first(/pattern\.attacks\./) && 'player.hit_chance')
    ?? first(/condition\..*(count\.times|value\.at_least)$/);
}

/**
 * Every number in a part of the rules. An item of a list goes by its name, if it has one that a path can hold.
 * @param {any} node
 * @param {string[]} path
 * @returns {Offer[]}
 */
function numbersIn(node, path) {
  return Object.entries(node ?? {}).flatMap(([key, value]) => {
    const isNamed = Array.isArray(node) && /^[^.]+$/.test(value?.name ?? '') && node.find((each) => each.name === value.name) === value;
    const below = key === 'pacifist' && path[0] === 'foes' ? path : [...path, isNamed ? value.name : key];
    if (typeof value === 'object') return numbersIn(value, below);
    if (typeof value !== 'number' || below.some((step) => step.includes('.'))) return [];
    return [{ name: below.join('.'), value, range: key === 'start' && node.max > (node.min ?? 0) ? [node.min ?? 0, node.max] : undefined }];
  });
}

/**
 * @param {Schema | undefined} schema
 * @param {string[]} path
 * @returns {Schema | undefined}
 */
function schemaAt(schema, path) {
  if (!schema || path.length === 0) return schema;
  const { properties = {}, items, additionalProperties: values } = schema;
  if (Object.hasOwn(properties, path[0])) return schemaAt(properties[path[0]], path.slice(1));
  if (properties.pacifist) return schemaAt(properties.pacifist, path); // a foe's, which a path may leave out
  return schemaAt(items ?? (typeof values === 'object' ? values : undefined), path.slice(1));
}

/**
 * Up to twice a value. It stops short of 0, which often stands for no limit.
 * @param {number} value
 * @param {boolean} isWhole
 * @returns {[number, number]}
 */
function around(value, isWhole) {
  const span = Math.max(2 * Math.abs(value), isWhole ? 6 : 0);
  const step = Math.max(roundStep(span, pieces), isWhole ? 1 : 0.001);
  const [near, far] = [tidy(step), tidy(Math.ceil(tidy(span / step)) * step)];
  return value > 0 ? [near, far] : [-far, -near];
}

/**
 * Those that were listed, or else the ends of the range, the round values between them, and the present one.
 * @param {Parameter} parameter
 * @param {{from: string, to: string, values: string}} settings
 * @returns {(number | string | boolean)[]}
 */
export function valuesOf({ range, value, isWhole }, settings) {
  const listed = [...new Set(settings.values.split(',').flatMap((text) => numeric(text.trim()) ?? []))];
  if (listed.some((each) => typeof each === 'string')) return listed.map((each) => (each === 'true' || each === 'false' ? each === 'true' : each));
  if (listed.length > 0) return listed.map(Number).sort((a, b) => a - b);

  const [from, to] = [settings.from, settings.to].map((text, i) => Number(numeric(text) ?? range[i]));
  if (!(from < to) || !Number.isFinite(to - from)) {
    const message = `must be a number above From, but the range is ${settings.from || from} to ${settings.to || to}`;
    throw new Problem({ detail: message, errors: [{ pointer: '/sweep/to', message }] });
  }
  const step = Math.max(roundStep(to - from, pieces), isWhole ? 1 : 0.001);
  const round = Array.from({ length: pieces + 1 }, (_, i) => tidy((Math.ceil(from / step) + i) * step));
  return [...new Set([from, to, ...round, value ?? from])].filter((each) => each >= from && each <= to).sort((a, b) => a - b);
}
