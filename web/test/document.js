// The editor's whole text.

export function readDocument(page) {
  return page.getByLabel('Rule document', { exact: true }).inputValue();
}

export function writeDocument(page, text) {
  return page.getByLabel('Rule document', { exact: true }).fill(text);
}
