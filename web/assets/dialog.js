import { h, redraw } from './dom.js';
import { render } from './preact.js';

/** @import { Child } from './dom.js' */

/**
 * Shows a modal dialog. If its action is chosen, it gives the values of its named controls.
 * @param {string} title
 * @param {string} action
 * @param {Child[]} content
 * @returns {Promise<FormData | undefined>}
 */
export function ask(title, action, ...content) {
  const dialog = document.body.appendChild(document.createElement('dialog'));
  dialog.setAttribute('aria-label', title);
  render(h('form', { method: 'dialog' }, h('h2', {}, title), content,
    h('div', { class: 'actions' },
      h('button', { type: 'button', onclick: () => { dialog.close(); } }, 'Cancel'),
      h('button', { class: 'primary', value: 'yes' }, action))), dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      resolve(dialog.returnValue === 'yes' ? new FormData(dialog.querySelector('form') ?? undefined) : undefined);
      dialog.remove();
      setTimeout(redraw);
    });
  });
}

let toastTimer = 0;

/** @param {string} message */
export function toast(message) {
  const place = /** @type {HTMLElement} */ (document.getElementById('toast'));
  place.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => place.replaceChildren(), 3000 + 40 * message.length);
}

/**
 * @param {string} what
 * @param {string} text
 * @param {string} [warning]
 */
export async function copy(what, text, warning = '') {
  try {
    await navigator.clipboard.writeText(text);
    toast(`Copied the ${what}. ${warning}`);
  } catch {
    // Over plain HTTP, only a page on loopback has a clipboard.
    const onfocus = (/** @type {{currentTarget: HTMLTextAreaElement}} */ { currentTarget }) => currentTarget.select();
    await ask(`Copy the ${what}`, 'Done', h('textarea', { readonly: true, rows: 8, 'aria-label': what, value: text, onfocus }), warning);
  }
}
