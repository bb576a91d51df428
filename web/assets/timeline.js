import { statusTones } from './cue.js';
import { fill, h, svg } from './dom.js';
import { about, roundStep, seconds, toMillisecond, words } from './format.js';
import { progressAt } from './run.js';
import { labelOf, players } from './script.js';
import { button } from './widgets.js';

/** @import { Child } from './dom.js' */
/** @import { Run } from './run.js' */
/** @import { TimedEvent } from './script.js' */

/**
 * @typedef {object} Hands what the user can do to the timeline
 * @property {(time: number) => unknown} seek
 * @property {(event: TimedEvent, time: number) => unknown} move
 * @property {(event: TimedEvent) => unknown} remove
 */

export class Timeline {
  #hands;
  #length = 1;
  #lanes = h('div', { class: 'lanes' });
  #scrubber = h('input', { type: 'range', min: 0, step: 0.01, 'aria-label': 'Playhead' });
  element = h('div', { class: 'timeline' }, this.#scrubber, this.#lanes);

  /** @param {Hands} hands */
  constructor(hands) {
    this.#hands = hands;
    this.#scrubber.addEventListener('input', () => hands.seek(this.#scrubber.valueAsNumber));
  }

  /** @param {number} time */
  point(time) {
    this.element.style.setProperty('--now', String(time / this.#length));
    this.#scrubber.valueAsNumber = time;
    this.#scrubber.setAttribute('aria-valuetext', `${seconds(time)} seconds`);
  }

  /**
   * @param {Run} run
   * @param {TimedEvent[]} events
   * @param {number} length
   */
  draw(run, events, length) {
    this.#length = length;
    this.#scrubber.max = String(length);
    /** @type {(label: string, from: number, to: number, tone: string) => Child} */
    const span = (label, from, to, tone) => h('span', {
      class: `span ${tone}`, '--at': from / length, '--to': Math.min(to, length) / length,
      title: `${label}: ${seconds(from)} s${to < Infinity ? ` to ${seconds(to)} s` : ''}`,
    }, h('span', {}, label));
    const step = roundStep(length, 8);
    const ticks = Array.from({ length: Math.ceil(length / step) }, (_, i) => toMillisecond(i * step));
    const cast = run.last.state.players.map(({ name }) => name);
    const foes = run.last.state.foes.map(({ name }) => name);
    const laneOf = (/** @type {TimedEvent} */ { actor = '' }) => (cast.includes(actor) ? actor : cast[0]);
    this.element.style.setProperty('--tick', String(step / length));

    fill(this.#lanes,
      lane('', 'ruler', ticks.map((tick) => h('span', { '--at': tick / length }, `${tick} s`))),
      (foes.length > 0 ? foes : ['']).map((maker) => lane(maker || 'Boss', '',
        run.attacks().filter(({ foe }) => foe === maker).map(({ name, from, to }) => span(words(name), from, to, 'bad')))),
      cast.map((name) => {
        const own = events.filter((event) => laneOf(event) === name && event.at <= length);
        // Markers take two rows in turn, and each is as wide as the next in its row allows.
        return lane(name, 'events', own.map((event, i) => this.#marker(event, events.indexOf(event), run, {
          '--row': i % 2, '--room': ((own[i + 2]?.at ?? length) - event.at) / length,
        })));
      }),
      lane('Progress', 'curve', [curve(run, length), ...run.signals.filter(({ type }) => type === 'milestone').map(({ at, name, foe }) => h('span', {
        class: 'milestone', '--at': at / length, '--height': progressAt(run.at(at), at), title: `${about(foe, words(name))}: ${seconds(at)} s`,
      }))]),
      lane('Offer', '', run.offers().map(({ from, to }) => span('offer window', from, to, 'offer'))),
      lane('Status', '', run.statuses().map(({ status, at }, index, all) => span(
        status, at, all[index + 1]?.at ?? Infinity, statusTones[status] ?? ''))));
  }

  /**
   * @param {TimedEvent} event
   * @param {number} index
   * @param {Run} run
   * @param {Record<string, number>} place
   */
  #marker(event, index, run, place) {
    const rejection = run.rejections.has(index);
    const { seek, move, remove } = this.#hands;
    const label = `${labelOf(event)} at ${seconds(event.at)} s${event.actor === players[1] ? ` by ${event.actor}` : ''}${rejection ? ', rejected' : ''}`;
    let [grabbedAt, time] = [NaN, event.at];
    const marker = button(h('span', {}, labelOf(event)), () => seek(event.at), {
      class: `event ${rejection ? 'rejected' : ''}`, '--at': event.at / this.#length, ...place,
      'aria-label': label, title: label, 'aria-describedby': 'timeline-help', 'data-focus': `event-${index}`,
      onkeydown: (/** @type {KeyboardEvent} */ press) => {
        const direction = { ArrowLeft: -1, ArrowRight: 1 }[press.key];
        if (direction) move(event, time = Math.max(0, toMillisecond(event.at + direction * (press.shiftKey ? 0.1 : 0.01))));
        else if (press.key === 'Delete' || press.key === 'Backspace') remove(event);
        else return;
        press.preventDefault();
      },
      onpointerdown: (/** @type {PointerEvent} */ { pointerId, clientX }) => {
        marker.setPointerCapture(pointerId);
        grabbedAt = clientX;
      },
      onpointermove: (/** @type {PointerEvent} */ { pointerId, clientX }) => {
        const slack = 3; // pixels, so that a click is not a drag
        if (!marker.hasPointerCapture(pointerId) || (time === event.at && Math.abs(clientX - grabbedAt) < slack)) return;
        const shifted = event.at + ((clientX - grabbedAt) / (marker.parentElement?.clientWidth ?? 1)) * this.#length;
        time = Math.max(0, Math.min(this.#length, Math.round(shifted * 100) / 100));
        marker.style.setProperty('--at', String(time / this.#length));
        marker.style.setProperty('--room', '1');
        fill(marker, h('span', {}, `${seconds(time)} s`));
      },
      onlostpointercapture: () => time !== event.at && move(event, time),
    });
    return marker;
  }
}

/**
 * @param {string} name
 * @param {string} kind
 * @param {Child[]} content
 */
function lane(name, kind, content) {
  return h('div', { class: `lane ${kind}` }, h('span', { class: 'name' }, name), h('div', { class: 'strip' }, content));
}

/**
 * @param {Run} run
 * @param {number} length
 */
function curve(run, length) {
  const points = run.replies.flatMap((reply, index) => [reply.state.now, run.replies[index + 1]?.state.now ?? length]
    .map((time) => `${time / length},${1 - progressAt(reply, time)}`));
  return svg('svg', { viewBox: '0 0 1 1', preserveAspectRatio: 'none', 'aria-hidden': 'true' },
    svg('polygon', { points: ['0,1', ...points, '1,1'].join(' ') }), svg('polyline', { points: points.join(' ') }));
}
