// The controls of live play. Its keys work only while the focus is inside it, so they never get in a screen reader's way.

import { h } from './dom.js';
import { players } from './script.js';
import { button, note } from './widgets.js';

/** @import { Move } from './script.js' */
/** @import { EncounterEvent } from './wire.js' */

/** @type {Record<string, string>[]} each player's keys, by the label of the move */
const letters = [
  { spare: 's', fight: 'f', 'attack damage': 'a', finish: 'x', interrupt: 'q', resume: 'w', down: 'd', join: 'e', retry: 'r' },
  { spare: 'k', fight: 'l', 'attack damage': 'j', leave: 'o', join: 'i', down: 'm' },
];

/**
 * @param {Move[]} moves
 * @param {boolean} coop
 * @param {(event: EncounterEvent) => void} play
 * @param {() => void} stop
 */
export function pad(moves, coop, play, stop) {
  /** @type {Map<string, () => void>} */
  const bindings = new Map([['escape', stop]]);

  const hands = players.slice(0, coop ? 2 : 1).map((actor, seat) => {
    const [keyed, others] = /** @type {HTMLElement[][]} */ ([[], []]);
    moves.forEach(({ label, event }, index) => {
      const digit = seat === 0 && index < 9 ? String(index + 1) : '';
      const key = event.type === 'action' ? digit : letters[seat][label];
      const act = () => play(coop ? { actor, ...event } : event);
      if (key) bindings.set(key, act);
      (key ? keyed : others).push(button([key && h('kbd', { 'aria-hidden': 'true' }, key), label], act, { 'aria-keyshortcuts': key || undefined }));
    });
    return h('div', { role: 'group', 'aria-label': actor }, h('h3', {}, actor), h('div', { class: 'actions' }, keyed),
      h('details', {}, h('summary', {}, 'More moves'), h('div', { class: 'actions' }, others)));
  });

  return h('div', {
    class: 'pad', role: 'group', 'aria-label': 'Live controls', tabindex: -1, 'data-focus': 'pad',
    onkeydown: (/** @type {KeyboardEvent} */ press) => {
      const act = bindings.get(press.key.toLowerCase());
      if (!act || press.ctrlKey || press.metaKey || press.altKey) return;
      press.preventDefault();
      if (!press.repeat) act();
    },
  }, hands, note('Keys work while this box has the focus. Escape ends the run and leaves it on the timeline.'));
}
