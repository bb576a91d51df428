// This is also the list of what scripts/copy-codemirror bundles.

export { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap, insertBracket } from '@codemirror/autocomplete';
export { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
export { yaml } from '@codemirror/lang-yaml';
export { bracketMatching, ensureSyntaxTree, indentOnInput, indentService, syntaxHighlighting, syntaxTree } from '@codemirror/language';
export { searchKeymap } from '@codemirror/search';
export { EditorState, StateEffect, StateField } from '@codemirror/state';
export { Decoration, EditorView, WidgetType, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
export { classHighlighter } from '@lezer/highlight';
export { StyleModule } from 'style-mod';

export type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
export type { SyntaxNode } from '@lezer/common';
