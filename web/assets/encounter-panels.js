import { resultTones, toneOf } from './cue.js';
import { SteadyList, h } from './dom.js';
import { group, input, optionsOf, select } from './form.js';
import { about, toMillisecond, words } from './format.js';
import { labelOf } from './moves.js';
import { maxTime } from './script.js';
import { unitOf } from './units.js';
import { badge, button, row, table } from './widgets.js';

/** @import { Child } from './dom.js' */
/** @import { Form } from './form.js' */
/** @import { Run } from './run.js' */
/** @import { Entry, Script, Settings } from './script.js' */
/** @import { PacifistRules } from './wire.js' */

/**
 * @param {Form<Settings>} form
 * @param {PacifistRules} rules
 * @param {Child} borrowStory
 */
export function setupFields(form, rules, borrowStory) {
  const { symbol, isTurns } = unitOf(rules);
  return [
    group('Start',
      form.number(`Length (${symbol})`, 'length', { min: 1, step: 'any' }),
      form.number('Phase', 'phase', { placeholder: 1 }),
      form.text('Flags', 'flags', { placeholder: 'one, another' }),
      form.text('Seed', 'seed'),
      form.text('Players', 'party', { placeholder: 'player' }),
      form.text('Variables', 'variables', { placeholder: 'trust=2' }),
      h('div', { class: 'wide' }, form.text('Story', 'story', { placeholder: 'result:spared=2, met_kern' }), borrowStory)),
    group('Assists',
      form.number('Duration scale', 'duration', { step: 0.1, placeholder: 1 }),
      form.number('Window scale', 'choice', { step: 0.1, placeholder: 1 }),
      form.number(`Buffer (${symbol})`, 'buffer', { step: isTurns ? 1 : 0.05, placeholder: 'as ruled' })),
    group('Co-op',
      !rules.foes && form.select('Agreement', 'agreement', optionsOf(['first', 'host', 'majority', 'unanimous'], 'as ruled')),
      form.toggle('Second player', 'coop')),
  ];
}

const numbers = { at: 'Time', amount: 'Amount', flight: 'Flight', phase: 'Phase' };

/**
 * @param {Entry} entry
 * @param {number} index
 */
const nameOf = ({ event }, index) => `event ${index + 1}, ${labelOf(event)}`;

/** @param {Script} script */
export function labelsOf({ entries, unit }) {
  return {
    '/rules': 'Rule set', '/start/phase': 'Phase', '/start/flags': 'Flags', '/start/story': 'Story', '/start/seed': 'Seed', '/overrides': 'Agreement', '/now': `Length (${unit.symbol})`,
    '/start/players': 'Players', '/start/variables': 'Variables',
    '/assists/duration_scale': 'Duration scale', '/assists/choice_scale': 'Window scale', '/assists/buffer': `Buffer (${unit.symbol})`,
    ...Object.fromEntries(entries.flatMap((entry, index) => [
      [`/events/${index}`, `Event ${index + 1}`],
      ...Object.entries(numbers).map(([name, title]) => [`/events/${index}/${name}`, `${title} of ${nameOf(entry, index)}`]),
    ])),
  };
}

/**
 * @param {Script} script
 * @param {Run | undefined} run
 * @param {string[]} roster
 */
export function eventsTable(script, run, roster) {
  const items = script.entries.map((entry, index) => {
    const [{ key, event }, label] = [entry, nameOf(entry, index)];
    const isValue = (/** @type {string} */ name) => event.type === 'set' && name === 'amount';
    const number = (/** @type {keyof typeof numbers} */ name) => input(String(event[name] ?? ''), (value, box) => (
      box.checkValidity() && script.change(key, { [name]: value ? toMillisecond(Number(value)) : undefined })), {
      type: 'number', min: isValue(name) ? -maxTime : 0, max: maxTime, step: name === 'phase' ? 1 : 'any', required: name === 'at' || isValue(name),
      title: numbers[name], placeholder: numbers[name].toLowerCase(), 'aria-label': `${numbers[name]} of ${label}`,
    });
    const actor = event.actor ?? roster[0];
    const rejection = run?.rejections.get(key);
    return row([
      number('at'),
      [labelOf(event), rejection && h('small', { class: 'rejection' }, `Rejected: ${rejection}`)],
      h('span', { class: 'details' },
        (roster.length > 1 || actor !== roster[0]) && select(optionsOf([...new Set([...roster, actor])]), actor, (name) => script.change(key, { actor: name }), { 'aria-label': `Actor of ${label}` }),
        ['damage', 'heal', 'action', 'set'].includes(event.type) && number('amount'),
        event.type === 'damage' && !script.unit.isTurns && number('flight'),
        event.type === 'phase' && number('phase')),
      button('Remove', () => script.remove(key), { class: 'quiet', 'aria-label': `Remove ${label}` }),
    ], { key });
  });
  return table('Script', [script.unit.heading, 'Event', 'Details', 'Edit'], h(SteadyList, { tag: 'tbody', items }));
}

/** @param {Run} run */
export function transitionRows(run) {
  return run.transitions.map(({ at, status, cause, foe }) => row([run.unit.figure(at), badge(about(foe, status), toneOf(status)), words(cause)]));
}

/**
 * @param {Run | undefined} run
 * @param {boolean} stale
 */
export function ending(run, stale) {
  return h('span', { role: 'status', 'aria-label': 'Ending' }, run && !stale ? endingOf(run) : badge('Ending: not known'));
}

/** @param {Run} run */
function endingOf({ last: { state }, exhausted, transitions, unit }) {
  const named = state.ending && ` (${words(state.ending)})`;
  if (exhausted) return badge(`Shown only up to ${unit.label(state.now)}: too much happens`, 'warn');
  if (state.result) return badge(`Ending: ${state.result}${named} at ${unit.label(state.resolved_at)}`, resultTones[state.result]);
  // A retry or a restart clears the snapshot's own account of what went wrong.
  const setback = transitions.findLast(({ status, cause }) => status === 'failed' || cause === 'expired' || cause === 'refused');
  if (!setback) return badge(`No ending: ${state.status}${state.disqualifier && ` (${words(state.disqualifier)})`}`);
  const since = state.status === setback.status ? '' : `, then ${state.attempt > 1 ? 'retried' : state.status}`;
  return badge(`No ending: ${about(setback.foe, words(setback.cause))} at ${unit.label(setback.at)}${since}`, 'warn');
}
