// A plain textarea lies over a coloured copy of its text, so typing, undo and screen readers are the browser's own.

import { h } from './dom.js';
import { Component, cloneElement, createRef } from './preact.js';

/** @import { FieldError } from './api.js' */
/** @import { RefObject, VNode } from './preact.js' */

/** A quoted string, a comment, a key or a number. It only colours; the server does the reading. */
const token = /("(?:[^"\\]|\\.)*"|(?<!\w)'[^']*')|((?<!\S)#.*)|((?<![\w.-])[\w.-]+(?=:(?:\s|$)))|((?<![\w.@-])(?:-?\d[\d.]*|true|false|null)(?![\w-]))/g;
const tokenKinds = ['string', 'comment', 'key', 'number'];

/** @typedef {{text: string, errors?: FieldError[], edited: (text: string) => unknown, handle: RefObject<Editor | null>}} EditorProps */

/** @extends {Component<EditorProps>} */
export class Editor extends Component {
  /** @type {{text: string, node: VNode<any>}[]} */
  #lines = [];
  #lastKey = 0;
  /** @type {RefObject<HTMLTextAreaElement | null>} */
  #input = createRef();

  componentDidMount() {
    this.props.handle.current = this;
  }

  /** @param {EditorProps} next */
  shouldComponentUpdate({ text, errors }) {
    return text !== this.props.text || errors !== this.props.errors;
  }

  /** @param {number} line from 1 */
  goTo(line) {
    const start = this.#lines.slice(0, line - 1).reduce((sum, { text }) => sum + text.length + 1, 0);
    const input = this.#input.current;
    input?.focus();
    input?.setSelectionRange(start, start + (this.#lines[line - 1]?.text.length ?? 0));
    input?.previousElementSibling?.children[line - 1]?.scrollIntoView({ block: 'nearest' });
  }

  render() {
    const { text, errors = [], edited } = this.props;
    const byLine = Map.groupBy(errors, ({ line }) => line);
    const lines = this.#paint(text.split(/\r\n?|\n/)).map(({ node }, index) => {
      const messages = byLine.get(index + 1)?.map(({ message }) => message);
      return messages ? cloneElement(node, { 'data-error': messages.join('; ') }) : node;
    });
    return h('div', { class: 'editor' }, h('div', { class: 'sheet' },
      h('div', { class: 'copy', 'aria-hidden': true }, lines),
      h('textarea', {
        ref: this.#input, value: text, 'aria-label': 'Rule document', 'aria-describedby': 'verdict', 'aria-invalid': errors.length > 0,
        wrap: 'off', spellcheck: false, autocapitalize: 'off', autocomplete: 'off',
        oninput: (/** @type {{currentTarget: HTMLTextAreaElement}} */ { currentTarget }) => edited(currentTarget.value),
      })));
  }

  /**
   * Colours only the lines that changed, so that a long document keeps up with typing.
   * @param {string[]} texts
   */
  #paint(texts) {
    const old = this.#lines;
    const shorter = Math.min(old.length, texts.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old[head].text === texts[head]) head++;
    while (head + tail < shorter && old.at(-1 - tail)?.text === texts.at(-1 - tail)) tail++;
    const fresh = texts.slice(head, texts.length - tail).map((text, i) => (
      { text, node: h('div', { key: head + i < old.length - tail ? old[head + i].node.key : ++this.#lastKey }, colour(text)) }));
    return this.#lines = [...old.slice(0, head), ...fresh, ...old.slice(old.length - tail)];
  }
}

/** @param {string} line */
function colour(line) {
  const pieces = [];
  let end = 0;
  for (const match of line.matchAll(token)) {
    pieces.push(line.slice(end, match.index), h('span', { class: tokenKinds[match.slice(1).findIndex(Boolean)] }, match[0]));
    end = match.index + match[0].length;
  }
  return [...pieces, line.slice(end)];
}
