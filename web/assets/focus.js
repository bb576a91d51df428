/** @type {(EventTarget | null)[]} the last two controls that had the focus, the latest first */
let recent = [];

window.addEventListener('focusin', ({ target }) => {
  if (target !== recent[0]) recent = [target, recent[0]];
});

/**
 * If the change removes the focused control, its like in the next row gets the focus, or else the control that had it before.
 * @param {() => void} change
 */
export function keepingFocus(change) {
  const focused = document.activeElement;
  const row = focused?.closest('tr, .event');
  const rows = row?.parentElement;
  const index = row && rows ? [...rows.children].indexOf(row) : 0;
  const [box, before] = [focused?.parentElement?.closest('[tabindex]'), recent[1]];
  change();
  if (!focused || focused.isConnected || document.activeElement !== document.body) return;

  const next = rows?.children[index] ?? rows?.lastElementChild;
  const heirs = rows ? [next?.matches(focused.tagName) ? next : next?.querySelector(focused.tagName), box] : [before, box];
  const heir = heirs.find((each) => each instanceof HTMLElement && each.isConnected);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}
