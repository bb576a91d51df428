// Underlines what the server found wrong, and writes why below the line. The marks move with the text.

import { Decoration, EditorView, StateEffect, StateField, WidgetType } from './codemirror.js';
import { collectionIn, nodeAt, rootOf } from './editor-tree.js';
import { dotted } from './trouble.js';

/** @import { FieldError } from './api.js' */
/** @import { EditorState } from './codemirror.js' */

/** @typedef {{errors: FieldError[], areCurrent: boolean}} Verdict */
/** @typedef {{from: number, to: number, message: string}} Mark */

/** @type {ReturnType<typeof StateEffect.define<Verdict>>} */
export const marking = StateEffect.define();

/**
 * An error that may be of an earlier text is marked only if its pointer still leads to its line.
 * @param {EditorState} state
 * @param {Verdict} verdict
 * @returns {Mark[]}
 */
function place(state, { errors, areCurrent }) {
  if (errors.length === 0) return [];
  const root = rootOf(state);
  return errors.flatMap(({ pointer, message: why, line: number }) => {
    if (!number) return [];
    const message = pointer ? `${dotted(pointer).split('.').at(-1)}: ${why}` : why; // a missing key cannot be underlined
    const line = state.doc.line(Math.min(number, state.doc.lines));
    const node = nodeAt(state, root, pointer);
    if (node && node.from >= line.from && node.from <= line.to) {
      const { from, to } = (collectionIn(node) && node.getChild('Key')) ?? node;
      return { from, to: Math.min(to, line.to), message };
    }
    return areCurrent ? { from: line.to - line.text.trimStart().length, to: line.to, message } : [];
  });
}

class Message extends WidgetType {
  /** @param {string} text */
  constructor(text) {
    super();
    this.text = text;
  }

  /** @param {Message} other */
  eq(other) {
    return other.text === this.text;
  }

  /** A screen reader has it from the verdict, and must not take it for a line of the document. */
  toDOM() {
    return Object.assign(document.createElement('div'), { className: 'mistake-message', textContent: this.text, ariaHidden: 'true' });
  }
}

const underline = Decoration.mark({ class: 'mistake' });

const field = StateField.define({
  create: () => ({ isInvalid: false, marks: /** @type {Mark[]} */ ([]) }),
  update(value, { effects, changes, docChanged, state }) {
    const verdict = effects.find((effect) => effect.is(marking))?.value;
    if (verdict) return { isInvalid: verdict.errors.length > 0, marks: place(state, verdict) };
    if (!docChanged) return value;
    const kept = value.marks.filter(({ from, to }) => changes.mapPos(from, 1) < changes.mapPos(to, -1) && changes.touchesRange(from, to) !== 'cover');
    return { ...value, marks: kept.map(({ from, to, message }) => ({ from: changes.mapPos(from, 1), to: changes.mapPos(to, -1), message })) };
  },
});

export const mistakes = [
  field,
  EditorView.contentAttributes.from(field, ({ isInvalid }) => ({ 'aria-invalid': String(isInvalid) })),
  EditorView.decorations.compute([field], (state) => Decoration.set(state.field(field).marks.flatMap(({ from, to, message }) => [
    ...(from < to ? [underline.range(from, to)] : []),
    Decoration.widget({ widget: new Message(message), block: true, side: 1 }).range(state.doc.lineAt(from).to),
  ]), true)),
];
