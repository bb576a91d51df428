// The place of the rule editor in the page. CodeMirror draws what is in it.

import { Problem } from './api.js';
import { h } from './dom.js';
import { Component, createRef } from './preact.js';
import { Query, isBusy } from './query.js';

/** @import { FieldError } from './api.js' */
/** @import { RefObject } from './preact.js' */

/** It loads beside the page, so that no view waits for it, and it is there if the server stops later. */
const loading = import('./editor-pane.js').catch(() => undefined);

/** @type {import('./editor-pane.js').Pane | undefined} it outlasts the view, and so does what can be undone */
let kept;

async function load() {
  const loaded = await loading;
  if (!loaded) throw new Problem({ code: 'unreachable', detail: 'The editor did not load. Check that rulesd is running, and reload the page.' });
  return loaded;
}

/** @typedef {{text: string, errors?: FieldError[], edited: (text: string) => unknown, handle: RefObject<Editor | null>}} EditorProps */

/** @extends {Component<EditorProps>} */
export class Editor extends Component {
  #module = new Query(load);
  /** @type {RefObject<HTMLElement | null>} */
  #box = createRef();
  /** @type {import('./editor-pane.js').Pane | undefined} */
  #pane;

  componentDidUpdate() {
    this.props.handle.current = this;
    const [module, box] = [this.#module.value, this.#box.current];
    if (!module || !box) return;
    kept ??= new module.Pane();
    this.#pane ??= kept.open(box, (text) => this.props.edited(text));
    this.#pane.show(this.props.text);
    // While a call is under way, the errors may be those of an earlier text.
    this.#pane.mark(this.props.errors, !isBusy());
  }

  /** @param {number} line from 1 */
  goTo(line) {
    this.#pane?.goTo(line);
  }

  render() {
    const { problem } = this.#module.ask('once');
    return problem ? h('p', { class: 'problem', role: 'alert' }, problem.message) : h('div', { class: 'editor', ref: this.#box });
  }
}
