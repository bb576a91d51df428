// A plain textarea lies over a coloured copy of its text, so typing, undo and screen readers are the browser's own.

import { fill, h } from './dom.js';

/** @import { FieldError } from './api.js' */

/** A quoted string, a comment, a key or a number. It only colours; the server does the reading. */
const token = /("(?:[^"\\]|\\.)*"|(?<!\w)'[^']*')|((?<!\S)#.*)|((?<![\w.-])[\w.-]+(?=:(?:\s|$)))|((?<![\w.@-])(?:-?\d[\d.]*|true|false|null)(?![\w-]))/g;
const tokenKinds = ['string', 'comment', 'key', 'number'];

export class Editor {
  #copy = h('div', { class: 'copy', 'aria-hidden': 'true' });
  #input = h('textarea', {
    'aria-label': 'Rule document', 'aria-describedby': 'verdict', wrap: 'off', spellcheck: 'false', autocapitalize: 'off', autocomplete: 'off',
  });

  element = h('div', { class: 'editor' }, h('div', { class: 'sheet' }, this.#copy, this.#input));
  /** @type {string[]} */
  #lines = [];

  /**
   * @param {string} text
   * @param {(text: string) => unknown} edited
   */
  constructor(text, edited) {
    this.#input.value = text;
    this.#input.addEventListener('input', () => {
      this.#paint();
      edited(this.#input.value);
    });
    this.#paint();
  }

  /** @param {FieldError[]} errors */
  mark(errors) {
    this.#input.setAttribute('aria-invalid', String(errors.length > 0));
    const byLine = Map.groupBy(errors, ({ line }) => line);
    [...this.#copy.children].forEach((element, index) => {
      const messages = byLine.get(index + 1)?.map(({ message }) => message);
      if (messages) element.setAttribute('data-error', messages.join('; '));
      else element.removeAttribute('data-error');
    });
  }

  /** @param {number} line from 1 */
  goTo(line) {
    const start = this.#lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.#input.focus();
    this.#input.setSelectionRange(start, start + (this.#lines[line - 1]?.length ?? 0));
    this.#copy.children[line - 1]?.scrollIntoView({ block: 'nearest' });
  }

  /** Redraws only the lines that changed, so that a long document keeps up with typing. */
  #paint() {
    const [old, lines] = [this.#lines, this.#input.value.split('\n')];
    const shorter = Math.min(old.length, lines.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old[head] === lines[head]) head++;
    while (head + tail < shorter && old.at(-1 - tail) === lines.at(-1 - tail)) tail++;
    [...this.#copy.children].slice(head, old.length - tail).forEach((element) => element.remove());
    const fresh = fill(h('div'), lines.slice(head, lines.length - tail).map(colour));
    const next = this.#copy.children[head] ?? null;
    while (fresh.firstChild) this.#copy.insertBefore(fresh.firstChild, next);
    this.#lines = lines;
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
  return h('div', {}, pieces, line.slice(end));
}
