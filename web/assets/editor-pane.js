// CodeMirror, set up for a rule document.

import {
  Decoration, EditorState, EditorView, StyleModule, acceptCompletion, autocompletion, bracketMatching, classHighlighter, closeBrackets, closeBracketsKeymap,
  defaultKeymap, highlightActiveLineGutter, highlightSpecialChars, history, historyKeymap, indentOnInput, indentService, insertBracket, keymap, lineNumbers,
  searchKeymap, syntaxHighlighting, yaml,
} from './codemirror.js';
import { complete } from './editor-completion.js';
import { marking, mistakes } from './editor-mistakes.js';

/** @import { FieldError } from './api.js' */

// CodeMirror would add a <style>, which the Content-Security-Policy refuses. In a layer, its rules give way to the page's.
const sheet = new CSSStyleSheet();
document.adoptedStyleSheets.push(sheet);
StyleModule.mount = (_, modules) => sheet.replaceSync(`@layer { ${[modules].flat().map((each) => each.getRules()).join('\n')} }`);

/** Left to itself, Chromium gives what is typed over a coloured word an inline style, which the policy refuses too. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { state } = view;
    if (inputType !== 'insertText' || !data || state.selection.main.empty) return false;
    view.dispatch(insertBracket(state, data) ?? state.update(state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true }));
    return true;
  },
});

/** What comes before a line's first key or value. */
const margin = /^ *(- +)*/;
const marginOf = (/** @type {string} */ line) => margin.exec(line)?.[0].length ?? 0;

/** A wrapped line goes on further in than it began, so that the document keeps its shape. */
const hangingIndent = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const lines = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { from, text } = doc.line(number);
    lines.push(Decoration.line({ attributes: { style: `--margin: ${marginOf(text)}ch` } }).range(from));
  }
  return Decoration.set(lines);
});

/** CodeMirror's YAML does not step in after a key that has no value yet. */
const indentUnderKey = indentService.of((context, position) => {
  const { text } = context.lineAt(position, -1);
  return context.simulatedBreak === position && /^[^#{[]*:\s*$/.test(text) ? marginOf(text) + context.unit : undefined;
});

const setup = [
  yaml(), syntaxHighlighting(classHighlighter), highlightSpecialChars(), bracketMatching(), lineNumbers(), highlightActiveLineGutter(),
  EditorView.lineWrapping, hangingIndent, EditorState.tabSize.of(2), indentUnderKey, indentOnInput(), closeBrackets(), history(), typeOverSelection, mistakes,
  autocompletion({ override: [complete], icons: false, activateOnCompletion: ({ type }) => type === 'property' }),
  // Tab never indents, so that it can leave the editor.
  keymap.of([{ key: 'Tab', run: acceptCompletion }, ...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap]),
  EditorView.contentAttributes.of({ 'aria-label': 'Rule document', 'aria-describedby': 'verdict', tabindex: '0' }),
];

export class Pane {
  #view = new EditorView();
  /** @type {(text: string) => unknown} */
  #edited = () => {};
  #extensions = [setup, EditorView.updateListener.of(({ docChanged, state }) => {
    if (!docChanged) return;
    this.#text = state.doc.toString();
    this.#edited(this.#text);
  })];
  /** @type {string | undefined} as the page has it, which may be with other line ends */
  #text;
  /** @type {{errors?: FieldError[], areCurrent?: boolean}} */
  #marked = {};

  /**
   * @param {HTMLElement} parent
   * @param {(text: string) => unknown} edited
   */
  open(parent, edited) {
    parent.append(this.#view.dom);
    this.#edited = edited;
    this.#view.dispatch({ scrollIntoView: true });
    return this;
  }

  /**
   * A text that was not typed here is another document, with nothing to undo.
   * @param {string} text
   */
  show(text) {
    if (text === this.#text) return;
    this.#text = text;
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
    this.#view.scrollDOM.scrollTop = 0;
  }

  /**
   * @param {FieldError[] | undefined} errors
   * @param {boolean} areCurrent whether they are known to be those of the text as it stands
   */
  mark(errors, areCurrent) {
    if (errors === this.#marked.errors && (this.#marked.areCurrent || !areCurrent)) return;
    this.#marked = { errors, areCurrent };
    this.#view.dispatch({ effects: marking.of({ errors: errors ?? [], areCurrent }) });
  }

  /** @param {number} line from 1 */
  goTo(line) {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.min(line, doc.lines));
    this.#view.focus();
    this.#view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(to, { yMargin: 60 }) });
  }
}
