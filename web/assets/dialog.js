import { find, h } from './dom.js';

/** @import { Child } from './dom.js' */

/**
 * Shows a modal dialog, and tells whether its action was chosen.
 * @param {string} title
 * @param {string} action
 * @param {Child[]} content
 * @returns {Promise<boolean>}
 */
export function ask(title, action, ...content) {
  const dialog = h('dialog', { 'aria-label': title },
    h('form', { method: 'dialog' }, h('h2', {}, title), content,
      h('div', { class: 'actions' },
        h('button', { type: 'button', onclick: () => { dialog.close(); } }, 'Cancel'),
        h('button', { class: 'primary', value: 'yes' }, action))));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    });
  });
}

let toastTimer = 0;

/** @param {string} message */
export function toast(message) {
  const place = find('#toast');
  place.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => place.replaceChildren(), 4000);
}

/**
 * @param {string} what
 * @param {string} text
 */
export async function copy(what, text) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`Copied the ${what}.`);
  } catch {
    // Over plain HTTP, only a page on loopback has a clipboard.
    const box = h('textarea', { readonly: true, rows: 8, 'aria-label': what, onfocus: () => { box.select(); } }, text);
    await ask(`Copy the ${what}`, 'Done', box);
  }
}
