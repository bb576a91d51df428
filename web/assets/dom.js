// The page is a function of its state. Preact makes the document match that in place, so a control that is
// in use is never replaced. A string is always a text node, never markup.

import { Component, createElement, options, render } from './preact.js';

/** @import { ComponentChildren, ComponentType, VNode } from './preact.js' */

/** @typedef {ComponentChildren} Child */
/** @typedef {Record<string, unknown>} Attributes */

export const h = /** @type {(type: string | ComponentType<any>, attributes?: Attributes, ...children: Child[]) => VNode<any>} */ (createElement);

/** @type {() => Child} */
let page = () => null;
let isQueued = false;

/** @param {() => Child} draw */
export function mount(draw) {
  page = draw;
  options.event = (event) => {
    redraw(); // once the handler has changed what it will
    return event;
  };
  redraw();
}

export function redraw() {
  if (isQueued) return;
  isQueued = true;
  queueMicrotask(() => {
    isQueued = false;
    const trail = trailOf(document.activeElement);
    render(page(), /** @type {HTMLElement} */ (document.getElementById('page')));
    if (trail[0]?.element.isConnected === false && document.activeElement === document.body) focusNear(trail);
  });
}

/**
 * An element and those around it, each with its place among its siblings.
 * @param {Element | null} element
 */
function trailOf(element) {
  const trail = [];
  for (; element?.parentElement; element = element.parentElement) trail.push({ element, index: [...element.parentElement.children].indexOf(element) });
  return trail;
}

/**
 * When the focused control has gone, its like in the next row gets the focus, or else the box that held it.
 * @param {ReturnType<typeof trailOf>} trail
 */
function focusNear(trail) {
  const kept = trail.findIndex(({ element }) => element.isConnected);
  const { element: box } = trail[kept];
  const neighbour = box.children[trail[kept - 1].index] ?? box.lastElementChild;
  const tag = trail[0].element.tagName;
  const heir = (neighbour?.matches(tag) ? neighbour : neighbour?.querySelector(tag)) ?? box.closest('[tabindex]');
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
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
