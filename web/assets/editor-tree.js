// Between paths in a rule document and the nodes of CodeMirror's YAML tree. The server does the real reading.

import { ensureSyntaxTree, syntaxTree } from './codemirror.js';
import { keysIn } from './format.js';

/** @import { EditorState, SyntaxNode } from './codemirror.js' */

/** In milliseconds. After it, the part that has been parsed must do. */
const mostParsing = 200;

/** @param {EditorState} state */
export function rootOf(state) {
  return (ensureSyntaxTree(state, state.doc.length, mostParsing) ?? syntaxTree(state)).topNode;
}

/**
 * @param {EditorState} state
 * @param {SyntaxNode} pair
 */
export function keyOf(state, pair) {
  const key = pair.getChild('Key');
  return key ? state.sliceDoc(key.from, key.to).replace(/^(["'])(.*)\1$/, '$2') : '';
}

/**
 * The map or the list that a document, a pair or an item holds.
 * @param {SyntaxNode} node
 * @returns {SyntaxNode | undefined}
 */
export function collectionIn(node) {
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (/Mapping|Sequence/.test(child.name)) return child;
    if (/Document|Anchored|Tagged/.test(child.name)) return collectionIn(child);
  }
  return undefined;
}

/**
 * The pair or the item that a JSON pointer names, or else the nearest that would hold it.
 * @param {EditorState} state
 * @param {SyntaxNode} root
 * @param {string} pointer
 */
export function nodeAt(state, root, pointer) {
  /** @type {SyntaxNode | undefined} */
  let node;
  for (const name of keysIn(pointer)) {
    const within = collectionIn(node ?? root);
    const next = within?.getChildren('Item')[Number(name)] ?? within?.getChildren('Pair').find((pair) => keyOf(state, pair) === name);
    if (!next) break;
    node = next;
  }
  return node;
}

/**
 * The keys that lead to a node, with 0 for any item of a list.
 * @param {EditorState} state
 * @param {SyntaxNode} node
 * @returns {(string | number)[]}
 */
export function pathTo(state, { parent }) {
  if (!parent) return [];
  const path = pathTo(state, parent);
  if (parent.name === 'Item') return [...path, 0];
  return parent.name === 'Pair' ? [...path, keyOf(state, parent)] : path;
}
