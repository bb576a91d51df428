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

/** @typedef {{value: string} & Attributes} InputProps */

/**
 * It is written to only when its value changes, so a redraw never disturbs what is being typed.
 * @extends {Component<InputProps>}
 */
class Input extends Component {
  /** @type {import('./preact.js').RefObject<HTMLInputElement | null>} */
  #box = createRef();

  componentDidMount() {
    if (this.#box.current) this.#box.current.value = this.props.value;
  }

  /** @param {{value: string}} before */
  componentDidUpdate(before) {
    if (before.value !== this.props.value && this.#box.current?.value !== this.props.value) this.componentDidMount();
  }

  render() {
    return h('input', { ...this.props, value: undefined, ref: this.#box });
  }
}

/**
 * @param {string} value
 * @param {(value: string, box: HTMLInputElement) => unknown} entered gives false to refuse a value that the box finds invalid
 * @param {Attributes} [attributes]
 */
export function input(value, entered, attributes = {}) {
  const onchange = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget: box }) => {
    if (!box.validity.badInput && entered(box.value, box) !== false) return;
    toast(`${box.ariaLabel}: ${box.validationMessage}`);
    box.value = value;
  };
  return h(Input, { autocomplete: 'off', spellcheck: false, ...attributes, value, onchange });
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
