import { h } from './dom.js';
import { count, percent, words } from './format.js';
import { badge, note } from './widgets.js';

/** @import { Turn } from './fight.js' */

/**
 * One line on what a turn did.
 * @param {Turn} turn
 */
export function summary({ strike, hours = 0 }) {
  if (!strike) return `${count(hours, 'hour')} passed`;
  if (strike.outcome !== 'hit') return strike.outcome;
  return [
    `${strike.damage} HP from the ${words(strike.part)}`,
    strike.preserved && 'pulled',
    strike.destroyed && 'destroyed',
    ...strike.extra.map(({ damage, type, part }) => `${damage} ${words(type)}${part && ` to the ${words(part)}`}`),
    strike.suppression_added > 0 && `+${percent(strike.suppression_added)} suppression`,
  ].filter(Boolean).join(', ');
}

/** @param {Turn | undefined} turn */
export function trace(turn) {
  if (!turn?.strike) return note(turn ? `${summary(turn)}. Time is not a strike, so it has no trace.` : 'Each strike is explained here, step by step, with its formulas and dice.');
  return h('ol', { class: 'trace' }, turn.strike.trace?.map(({ step, formula, figures, rolls, verdict }) => h('li', {},
    h('strong', {}, words(step)),
    h('div', {}, h('p', {}, verdict), note(formula), figures && h('code', {}, figures)),
    h('div', { class: 'rolls' }, rolls.map(({ name, garment, value }) => badge(`${garment ? words(garment) : name} ${value}`))))));
}
