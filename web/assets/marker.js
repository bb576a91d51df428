import { h } from './dom.js';
import { toMillisecond } from './format.js';
import { labelOf } from './moves.js';
import { Component } from './preact.js';
import { players } from './script.js';
import { button } from './widgets.js';

/** @import { Entry, Script } from './script.js' */
/** @import { Placement } from './timeline.js' */

/** @typedef {{seek: (time: number) => unknown, script: Script}} Hands what the user can do to the timeline */
/** @typedef {PointerEvent & {currentTarget: HTMLElement}} Touch */

/** In pixels, so that a click is not a drag. */
const slack = 3;

/** @typedef {{entry: Entry, length: number, hands: Hands, placement: Placement, isRejected: boolean}} MarkerProps */

/**
 * An event on the timeline, which can be dragged.
 * @extends {Component<MarkerProps>}
 */
export class Marker extends Component {
  #grabbedAt = 0;
  /** @type {number | undefined} */
  #draggedTo;

  render() {
    const { entry: { key, event }, length, hands: { seek, script }, placement: { row, shift, hasLabel }, isRejected } = this.props;
    const { unit } = script;
    const label = `${labelOf(event)} at ${unit.label(event.at)}${event.actor === players[1] ? ` by ${event.actor}` : ''}${isRejected ? ', rejected' : ''}`;
    const text = this.#draggedTo === undefined ? hasLabel && labelOf(event) : unit.label(this.#draggedTo);
    return button(h('span', {}, text), () => seek(event.at), {
      class: `event ${isRejected ? 'rejected' : ''} ${shift > 0 ? 'shifted' : ''}`, style: { '--at': (this.#draggedTo ?? event.at) / length, '--row': row, '--shift': shift },
      'aria-label': label, title: label, 'aria-describedby': 'timeline-help',
      onkeydown: (/** @type {KeyboardEvent} */ press) => {
        const direction = { ArrowLeft: -1, ArrowRight: 1 }[press.key];
        if (direction) script.change(key, { at: Math.max(0, toMillisecond(event.at + direction * unit.step * (press.shiftKey ? 10 : 1))) });
        else if (press.key === 'Delete' || press.key === 'Backspace') script.remove(key);
        else return;
        press.preventDefault();
      },
      onpointerdown: (/** @type {Touch} */ { currentTarget, pointerId, clientX }) => {
        currentTarget.setPointerCapture(pointerId);
        this.#grabbedAt = clientX;
      },
      onpointermove: (/** @type {Touch} */ { currentTarget, pointerId, clientX }) => {
        const moved = clientX - this.#grabbedAt;
        if (!currentTarget.hasPointerCapture(pointerId) || (this.#draggedTo === undefined && Math.abs(moved) < slack)) return;
        const time = event.at + (moved / (currentTarget.parentElement?.clientWidth ?? 1)) * length;
        this.#draggedTo = Math.max(0, Math.min(length, Math.round(time * 100) / 100));
        this.forceUpdate();
      },
      onlostpointercapture: () => {
        if (this.#draggedTo !== undefined) script.change(key, { at: this.#draggedTo });
        this.#draggedTo = undefined;
      },
    });
  }
}
