// Elements are built here and nowhere else. A string is always a text node, never markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Makes an HTML element. Among the attributes, `onclick` is a listener and `--x` a CSS variable.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(dress(document.createElement(tag), attributes), ...children);
}

/**
 * Makes an SVG element.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(dress(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes), ...children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 */
function dress(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value);
    else if (name.startsWith('--')) element.style.setProperty(name, String(value));
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  return element;
}

/**
 * Replaces an element's children. If one had the focus, its successor with the same `data-focus` gets it.
 * @template {Element} E
 * @param {E} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement?.getAttribute('data-focus');
  const content = document.createDocumentFragment();
  for (const child of children.flat()) {
    if (child || child === 0) content.append(child instanceof Node ? child : String(child));
  }
  parent.replaceChildren(content);
  if (focused) focusOn(parent, focused);
  return parent;
}

/**
 * @param {Element} within
 * @param {string} name a `data-focus`
 */
export function focusOn(within, name) {
  const element = within.querySelector(`[data-focus="${CSS.escape(name)}"]`);
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}

/**
 * Leaves equal text alone, so that a live region does not repeat itself.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} selector something that index.html has */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}
