// The page is a function of its state. Preact makes the document match that in place, so a control that is
// in use is never replaced. A string is always a text node, never markup.

import { keepingFocus } from './focus.js';
import { Component, createElement, options, render } from './preact.js';

/** @import { ComponentChildren, ComponentType, VNode } from './preact.js' */

/** @typedef {ComponentChildren} Child */
/** @typedef {Record<string, unknown>} Attributes */

/**
 * @param {string | ComponentType<any>} type
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 * @returns {VNode<any>}
 */
export function h(type, attributes = {}, ...children) {
  // An empty string must hold its place as nothing does, or its neighbours would be taken for one another.
  return createElement(/** @type {any} */ (type), attributes, ...children.map((child) => (child === '' ? null : child)));
}

/** @type {() => Child} */
let page = () => null;
let isQueued = false;
/** A timer, while a control is being pressed. */
let hold = 0;

/** @param {() => Child} draw */
export function mount(draw) {
  page = draw;
  options.event = (event) => {
    redraw(); // once the handler has changed what it will
    return event;
  };
  // If the page moved between the press and the release, the click would be lost.
  window.addEventListener('pointerdown', ({ target }) => {
    if (target instanceof Element && target.closest('button, a, summary, .toggle') && !target.closest('.pad')) hold ||= setTimeout(release, 1000);
  }, true);
  for (const name of ['click', 'pointercancel']) window.addEventListener(name, release);
  redraw();
}

function release() {
  clearTimeout(hold);
  hold = 0;
  redraw();
}

export function redraw() {
  if (isQueued || hold) return;
  isQueued = true;
  queueMicrotask(() => {
    isQueued = false;
    keepingFocus(() => render(page(), /** @type {HTMLElement} */ (document.getElementById('page'))));
  });
}

/** @typedef {{tag: string, items: VNode<any>[]} & Attributes} SteadyListProps */

/**
 * An element whose keyed children keep their order while the focus is among them. Moving one would drop its focus.
 * @extends {Component<SteadyListProps>}
 */
export class SteadyList extends Component {
  #isInUse = false;
  /** @type {Map<unknown, number>} */
  #places = new Map();

  render() {
    const { tag, items, ...attributes } = this.props;
    const placeOf = (/** @type {VNode<any>} */ { key }) => this.#places.get(key) ?? this.#places.size;
    const shown = this.#isInUse ? items.toSorted((a, b) => placeOf(a) - placeOf(b)) : items;
    this.#places = new Map(shown.map(({ key }, index) => [key, index]));
    return h(tag, {
      ...attributes,
      onfocusin: () => { this.#isInUse = true; },
      onfocusout: (/** @type {FocusEvent & {currentTarget: Element, relatedTarget: Node | null}} */ { currentTarget, relatedTarget }) => {
        this.#isInUse = currentTarget.contains(relatedTarget);
      },
    }, shown);
  }
}
