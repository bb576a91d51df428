import { toast } from './dialog.js';
import { h } from './dom.js';
import { words } from './format.js';
import { Component, cloneElement, createRef } from './preact.js';

/** @import { Attributes, Child } from './dom.js' */
/** @import { VNode } from './preact.js' */
/** @import { Work } from './work.js' */

/** @typedef {[value: string, label: string]} Option */

/**
 * Controls that are bound to a view's work.
 * @template {Record<string, string>} State
 */
export class Form {
  #work;

  /**
   * @param {Work<State>} work
   * @param {(changes: Partial<State>) => unknown} [change] for a view that has more to do than set them
   */
  constructor(work, change = (changes) => work.set(changes)) {
    this.#work = work;
    /** @type {(name: keyof State, value: string) => unknown} */
    this.set = (name, value) => change(/** @type {Partial<State>} */ ({ [name]: value }));
  }

  /**
   * @param {string} label
   * @param {keyof State & string} name
   * @param {Attributes} [attributes]
   */
  text(label, name, attributes = {}) {
    return field(label, input(this.#work.state[name], (value) => this.set(name, value), attributes));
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
    return field(label, select(options, this.#work.state[name], (value) => this.set(name, value)));
  }

  /**
   * @param {string} label
   * @param {keyof State & string} name a setting of "true" or "false"
   */
  toggle(label, name) {
    return toggle(label, this.#work.state[name] === 'true', (on) => this.set(name, String(on)));
  }
}

/** @typedef {(value: string, box: HTMLInputElement) => unknown} Entered gives false to refuse a value that the box finds invalid */
/** @typedef {{value: string, entered: Entered, attributes: Attributes, 'aria-label'?: string}} InputProps */

/**
 * It is written to only when its value is not what was last entered, so a redraw never disturbs what is being typed.
 * @extends {Component<InputProps>}
 */
class Input extends Component {
  /** @type {import('./preact.js').RefObject<HTMLInputElement | null>} */
  #box = createRef();
  #entered = '';

  componentDidMount() {
    this.componentDidUpdate();
  }

  componentDidUpdate() {
    if (this.#box.current && this.props.value !== this.#entered) this.#box.current.value = this.#entered = this.props.value;
  }

  /** @param {HTMLInputElement} box */
  #enter(box) {
    if (box.value === this.#entered && !box.validity.badInput) return;
    this.#entered = box.value;
    if (!box.validity.badInput && this.props.entered(box.value, box) !== false) return;
    toast(`${box.ariaLabel}: ${box.validationMessage}`);
    box.value = this.#entered = this.props.value;
  }

  render() {
    const onchange = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) => this.#enter(currentTarget);
    return h('input', { autocomplete: 'off', spellcheck: false, 'aria-label': this.props['aria-label'], ...this.props.attributes, ref: this.#box, onchange });
  }
}

/**
 * @param {string} value
 * @param {Entered} entered
 * @param {Attributes} [attributes]
 */
export function input(value, entered, attributes = {}) {
  return h(Input, { value, entered, attributes });
}

/**
 * @param {string} label
 * @param {VNode<any>} control
 */
export function field(label, control) {
  // Without a label of its own, a select's name would take in its options.
  return h('label', { class: 'field' }, h('span', {}, label), cloneElement(control, { 'aria-label': label }));
}

/**
 * A value that is not among the options is shown all the same, so that the control never lies.
 * @param {Option[]} options
 * @param {string} value
 * @param {(value: string) => unknown} chosen
 * @param {Attributes} [attributes]
 */
export function select(options, value, chosen, attributes = {}) {
  const all = options.some(([known]) => known === value) ? options : [...options, [value, value]];
  const onchange = (/** @type {{currentTarget: HTMLSelectElement}} */ { currentTarget }) => chosen(currentTarget.value);
  return h('select', { ...attributes, value, onchange }, all.map(([each, label]) => h('option', { value: each }, label)));
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} changed
 */
export function toggle(label, checked, changed) {
  return h('label', { class: 'toggle' }, h('input', { type: 'checkbox', checked, onclick: () => changed(!checked) }), label);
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
 * @param {Child[]} controls
 */
export function group(legend, ...controls) {
  return h('fieldset', {}, h('legend', {}, legend), h('div', { class: 'fields' }, ...controls));
}
