import { fill, h } from './dom.js';
import { words } from './format.js';

/** @import { Attributes } from './dom.js' */
/** @import { Link } from './link.js' */

/** @typedef {[value: string, label: string]} Option */

/**
 * Controls that are bound to the settings of a link.
 * @template {Record<string, string>} State
 */
export class Form {
  #link;
  #changed;

  /**
   * @param {Link<State>} link
   * @param {(name: keyof State) => unknown} changed
   */
  constructor(link, changed) {
    this.#link = link;
    this.#changed = changed;
  }

  /**
   * @param {keyof State & string} name
   * @param {string} value
   */
  set(name, value) {
    this.#link.set(/** @type {Partial<State>} */ ({ [name]: value }));
    this.#changed(name);
  }

  /**
   * @param {string} label
   * @param {keyof State & string} name
   * @param {Attributes} [attributes]
   */
  text(label, name, attributes = {}) {
    const input = h('input', {
      value: this.#link.state[name], 'data-focus': name, autocomplete: 'off', spellcheck: 'false', ...attributes,
      onchange: () => { if (!input.validity.badInput || input.reportValidity()) this.set(name, input.value); },
    });
    return field(label, input);
  }

  /**
   * @param {string} label
   * @param {keyof State & string} name
   * @param {Attributes} attributes
   */
  number(label, name, attributes) {
    return this.text(label, name, { type: 'number', min: 0, ...attributes });
  }

  /**
   * @param {string} label
   * @param {keyof State & string} name
   * @param {Option[]} options
   */
  select(label, name, options) {
    return field(label, select(options, this.#link.state[name], (value) => this.set(name, value), { 'data-focus': name }));
  }

  /**
   * @param {string} label
   * @param {keyof State & string} name a setting of "true" or "false"
   */
  toggle(label, name) {
    return toggle(label, this.#link.state[name] === 'true', (on) => this.set(name, String(on)), { 'data-focus': name });
  }
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.setAttribute('aria-label', label); // or a select's name would take in its options
  return h('label', { class: 'field' }, h('span', {}, label), control);
}

/**
 * A value that is not among the options is shown all the same, so that the control never lies.
 * @param {Option[]} options
 * @param {string} value
 * @param {(value: string) => unknown} chosen
 * @param {Attributes} [attributes]
 */
export function select(options, value, chosen, attributes = {}) {
  const all = options.some(([known]) => known === value) ? options : [[value, value], ...options];
  const control = h('select', { ...attributes, onchange: () => { chosen(control.value); } });
  return fill(control, all.map(([each, label]) => h('option', { value: each, selected: each === value }, label)));
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} changed
 * @param {Attributes} [attributes]
 */
export function toggle(label, checked, changed, attributes = {}) {
  const box = h('input', { type: 'checkbox', checked, ...attributes, onchange: () => { changed(box.checked); } });
  return h('label', { class: 'toggle' }, box, label);
}

/**
 * @param {string[]} names
 * @param {string} [none] the label of an empty first option
 * @returns {Option[]}
 */
export function optionsOf(names, none) {
  /** @type {Option[]} */
  const options = names.map((name) => [name, words(name)]);
  return none ? [['', none], ...options] : options;
}

/**
 * @param {string} legend
 * @param {(HTMLElement | false)[]} controls
 */
export function group(legend, ...controls) {
  return h('fieldset', {}, h('legend', {}, legend), h('div', { class: 'fields' }, controls));
}
