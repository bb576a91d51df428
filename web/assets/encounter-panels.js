import { resultTones, statusTones } from './cue.js';
import { h } from './dom.js';
import { group, optionsOf, select } from './form.js';
import { about, seconds, toMillisecond, words } from './format.js';
import { labelOf, players } from './script.js';
import { badge, button, row } from './widgets.js';

/** @import { Form } from './form.js' */
/** @import { Run } from './run.js' */
/** @import { Settings, TimedEvent } from './script.js' */

/** @param {Form<Settings>} form */
export function setupFields(form) {
  return [
    group('Start',
      form.number('Length (s)', 'length', { min: 1, step: 'any' }),
      form.number('Phase', 'phase', { placeholder: 1 }),
      form.text('Flags', 'flags', { placeholder: 'one, another' }),
      form.text('Story', 'story', { placeholder: 'one, another=2' })),
    group('Assists',
      form.number('Duration scale', 'duration', { step: 0.1, placeholder: 1 }),
      form.number('Window scale', 'choice', { step: 0.1, placeholder: 1 }),
      form.number('Buffer (s)', 'buffer', { step: 0.05, placeholder: 'as ruled' })),
    group('Co-op',
      form.select('Agreement', 'agreement', optionsOf(['first', 'host', 'majority', 'unanimous'], 'as ruled')),
      form.toggle('Second player', 'coop')),
  ];
}

/**
 * @param {TimedEvent[]} events
 * @param {Run | undefined} run
 * @param {boolean} coop
 * @param {{change: (event: TimedEvent, changes: Partial<TimedEvent>, focus: string) => unknown, remove: (event: TimedEvent) => unknown}} hands
 */
export function eventRows(events, run, coop, { change, remove }) {
  return events.map((event, index) => {
    const label = `event ${index + 1}, ${labelOf(event)}`;
    /** @type {(name: 'at' | 'amount' | 'flight' | 'phase', title: string) => HTMLElement} */
    const number = (name, title) => {
      const input = h('input', {
        type: 'number', min: 0, step: name === 'phase' ? 1 : 'any', required: name === 'at', value: event[name], title, placeholder: title.toLowerCase(),
        'aria-label': `${title} of ${label}`, 'data-focus': `${name}-${index}`,
        onchange: () => {
          if (input.reportValidity()) change(event, { [name]: input.value ? toMillisecond(input.valueAsNumber) : undefined }, name);
        },
      });
      return input;
    };
    const actor = event.actor ?? players[0];
    const rejection = run?.rejections.get(index);
    return row([
      number('at', 'Time'),
      [labelOf(event), rejection && h('small', { class: 'rejection' }, `Rejected: ${rejection}`)],
      h('span', { class: 'details' },
        (coop || actor !== players[0]) && select(optionsOf(players), actor, (name) => change(event, { actor: name }, 'actor'),
          { 'aria-label': `Actor of ${label}`, 'data-focus': `actor-${index}` }),
        (event.type === 'damage' || event.type === 'heal') && number('amount', 'Amount'),
        event.type === 'damage' && number('flight', 'Flight'),
        event.type === 'phase' && number('phase', 'Phase')),
      button('Remove', () => remove(event), { class: 'quiet', 'aria-label': `Remove ${label}`, 'data-focus': `remove-${index}` }),
    ]);
  });
}

/** @param {Run} run */
export function transitionRows(run) {
  return run.transitions.map(({ at, status, cause, foe }) => row([seconds(at), badge(about(foe, status), statusTones[status]), words(cause)]));
}

/** @param {Run} run */
export function ending({ last: { state }, exhausted }) {
  if (exhausted) return badge(`Shown only up to ${seconds(state.now)} s: too much happens`, 'warn');
  const named = state.ending && ` (${words(state.ending)})`;
  if (state.result) return badge(`Ending: ${state.result}${named} at ${seconds(state.resolved_at)} s`, resultTones[state.result]);
  const why = state.disqualifier && ` (${words(state.disqualifier)})`;
  return badge(`No ending: ${state.status}${why}`, state.status === 'failed' ? 'warn' : '');
}
