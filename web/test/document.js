// The editor's whole text. The page holds only the lines that are in sight, so these ask CodeMirror.

function editorOf(page) {
  return page.getByLabel('Rule document', { exact: true }).evaluateHandle(async (content) => {
    const { EditorView } = await import(new URL('assets/codemirror.js', document.baseURI));
    return EditorView.findFromDOM(content);
  });
}

export async function readDocument(page) {
  return (await editorOf(page)).evaluate((view) => view.state.doc.toString());
}

/** As if it were pasted over everything. */
export async function writeDocument(page, text) {
  await (await editorOf(page)).evaluate((view, insert) => {
    view.focus();
    const changes = view.state.changes({ from: 0, to: view.state.doc.length, insert });
    view.dispatch({ changes, selection: { anchor: changes.newLength }, userEvent: 'input.paste' });
  }, text);
}
