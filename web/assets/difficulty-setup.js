// The Difficulty view's settings, and their controls.

import { h } from './dom.js';
import { field, group, input, optionsOf } from './form.js';
import { numeric } from './format.js';
import { prose } from './schema.js';
import { note } from './widgets.js';
import { Work } from './work.js';

/** @import { Parameter, Parameters } from './difficulty-parameters.js' */
/** @import { Player } from './difficulty-study.js' */
/** @import { Form } from './form.js' */
/** @import { PacifistRules } from './wire.js' */

export const difficultyWork = new Work('difficulty', {
  rules: 'kern', document: '',
  // Left empty, these follow from the rules.
  parameter: '', from: '', to: '', values: '',
  quick: 'true', typical: 'true', slow: 'true', clumsy: 'true', own: 'false', reaction: '0.6', slips: '2', slip: '0.25', hit: '0.1',
  goal: '', attempts: '1', fights: '400', seed: 'demo',
  // Whom to solve for, the share that they should have, and whether that has been asked.
  player: 'slow', target: '90', solve: 'false',
}, { summary: ({ rules, parameter }) => [rules, parameter].filter(Boolean).join(', ') });
const work = difficultyWork;

/** @typedef {typeof work.defaults} Settings */

const presets = /** @type {const} */ (['quick', 'typical', 'slow', 'clumsy']);
const looks = { typical: 0, slow: 1, quick: 2, clumsy: 3, own: 4 };

/**
 * Turns ignore reactions, which are all that tells quick and slow from typical.
 * @param {boolean} isTurns
 */
const presetsFor = (isTurns) => presets.filter((name) => !isTurns || (name !== 'quick' && name !== 'slow'));

/**
 * @param {boolean} isTurns
 * @returns {Player[]}
 */
export function playersOf(isTurns) {
  const { state } = work;
  const pace = isTurns ? { slip_chance: numeric(state.slip) } : { reaction: { median: numeric(state.reaction) }, slips_per_minute: numeric(state.slips) };
  return [
    ...presetsFor(isTurns).filter((name) => state[name] === 'true').map((name) => ({ name, look: looks[name], traits: { like: name } })),
    ...(state.own === 'true' ? [{ name: 'your own', look: looks.own, traits: { ...pace, hit_chance: numeric(state.hit) } }] : []),
  ];
}

/** @param {Parameter | undefined} parameter */
export function labelsOf(parameter) {
  // The server finds a misspelt name only when it sets the first value.
  const values = !parameter?.isKnown ? 'Parameter' : work.state.values ? 'Or these values' : 'From and To';
  return {
    '/rules': 'Rule set', '/document': 'Rule set', '/sweep': values, '/sweep/parameter': 'Parameter', '/sweep/to': 'To',
    '/player/reaction': 'Reaction (s)', '/player/slips_per_minute': 'Slips a minute', '/player/slip_chance': 'Slip chance', '/player/hit_chance': 'Hit chance',
    '/goal': 'Goal', '/attempts': 'Attempts', '/fights': 'Fights a point', '/seed': 'Seed',
    '/solve': 'No answer', '/solve/parameter': 'Parameter', '/solve/equals': 'Target (%)', '/solve/from': 'From', '/solve/to': 'To',
  };
}

/**
 * @param {Form<Settings>} form
 * @param {Parameters} parameters
 * @param {Parameter} parameter
 */
export function parameterPicker(form, { offered }, { name, group: own }) {
  const onchange = (/** @type {{currentTarget: HTMLSelectElement}} */ { currentTarget }) => form.set('parameter', currentTarget.value);
  return field('Parameter', h('select', { value: name, onchange },
    [...new Set(offered.map((offer) => offer.group))].map((label) => h('optgroup', { label }, offered.filter((offer) => offer.group === label)
      .map((offer) => h('option', { value: offer.name }, offer.value === undefined ? offer.name : `${offer.name} = ${offer.value}`)))),
    !own && h('option', { value: name }, name)));
}

/**
 * @param {Form<Settings>} form
 * @param {PacifistRules} rules
 * @param {Parameter} parameter
 * @param {boolean} isTurns
 */
export function setupFields(form, rules, parameter, isTurns) {
  const end = (/** @type {number} */ placeholder) => ({ min: undefined, step: 'any', placeholder });
  const endings = [rules, ...(rules.foes ?? []).map(({ pacifist }) => pacifist)].flatMap((each) => each.endings ?? []).map(({ name }) => name);
  return [
    group('Range',
      parameter.about && h('div', { class: 'wide' }, note(h('code', {}, parameter.name), ': ', prose(parameter.about))),
      form.number('From', 'from', end(parameter.range[0])),
      form.number('To', 'to', end(parameter.range[1])),
      h('div', { class: 'wide' }, form.text('Or these values', 'values', { placeholder: 'numbers or names, with commas' })),
      h('div', { class: 'wide' }, field('Another parameter', input(parameter.group ? '' : parameter.name, (name) => form.set('parameter', name), { placeholder: 'choice.on_expiry' })))),
    group('Players',
      presetsFor(isTurns).map((name) => form.toggle(name, name)),
      h('div', { class: 'wide' }, form.toggle('your own', 'own')),
      work.state.own === 'true' && [
        isTurns ? form.number('Slip chance', 'slip', { max: 1, step: 0.05 })
          : [form.number('Reaction (s)', 'reaction', { step: 0.05 }), form.number('Slips a minute', 'slips', { step: 'any' })],
        form.number('Hit chance', 'hit', { max: 1, step: 0.05 }),
      ],
      h('div', { class: 'wide' }, note('They know the way, but ', isTurns ? 'may slip or be hit' : 'take time to react, and may slip or be hit', '. Their traits are assumptions.'))),
    group('Fights',
      form.select('Goal', 'goal', optionsOf([...new Set(endings)], 'spared')),
      form.number('Attempts', 'attempts', { min: 1, max: 100 }),
      form.number('Fights a point', 'fights', { min: 1 }),
      form.text('Seed', 'seed', { placeholder: work.defaults.seed })),
  ];
}
