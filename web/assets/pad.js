// The controls of live play. Its keys work only while the focus is inside it, so they never get in a screen reader's way.

import { h } from './dom.js';
import { Component, createRef } from './preact.js';
import { button, note, warning } from './widgets.js';

/** @import { LivePlay } from './live.js' */
/** @import { Move } from './moves.js' */

/** @type {Record<string, string>[]} each player's keys, by the label of the move */
const letters = [
  { spare: 's', fight: 'f', 'attack damage': 'a', finish: 'x', interrupt: 'q', resume: 'w', down: 'd', join: 'e', retry: 'r' },
  { spare: 'k', fight: 'l', 'attack damage': 'j', leave: 'o', join: 'i', down: 'm' },
];

/** @typedef {{moves: Move[], roster: string[], live: LivePlay}} PadProps */

/** @extends {Component<PadProps>} */
export class Pad extends Component {
  /** @type {import('./preact.js').RefObject<HTMLElement | null>} */
  #box = createRef();

  componentDidMount() {
    this.#box.current?.focus({ preventScroll: true });
  }

  render() {
    const { moves, roster, live } = this.props;
    /** @type {Map<string, () => void>} */
    const bindings = new Map([['escape', () => live.end()]]);

    const hands = roster.map((actor, seat) => {
      const [keyed, others] = /** @type {import('./dom.js').Child[][]} */ ([[], []]);
      const digits = seat === 0 ? [...'123456789'] : [];
      moves.forEach(({ label, event }) => {
        const key = event.type === 'action' ? digits.shift() : letters[seat]?.[label.replace(/^all: /, '')];
        const act = () => live.press(roster.length > 1 ? { actor, ...event } : event);
        if (key) bindings.set(key, act);
        (key || event.type === 'spare' ? keyed : others).push(button([key && h('kbd', { 'aria-hidden': true }, key), label], act, { 'aria-keyshortcuts': key || undefined }));
      });
      return h('div', { role: 'group', 'aria-label': actor }, h('h3', {}, actor), h('div', { class: 'actions' }, keyed),
        h('details', {}, h('summary', {}, 'More moves'), h('div', { class: 'actions' }, others)));
    });

    const onkeydown = (/** @type {KeyboardEvent} */ press) => {
      const act = bindings.get(press.key.toLowerCase());
      if (!act || press.ctrlKey || press.metaKey || press.altKey) return;
      press.preventDefault();
      if (!press.repeat) act();
    };
    return h('div', { class: 'pad', role: 'group', 'aria-label': 'Live controls', tabindex: -1, ref: this.#box, onkeydown },
      hands, note('Keys work while this box has the focus. The ending, or Escape, ends the run and leaves it on the timeline.'),
      h('div', { role: 'status', 'aria-label': 'Lag' }, live.isBehind && warning('Behind: the fight waits for rulesd, and so does what you press.')));
  }
}
