// What every dialog does, however it was opened: Back and `data-close` buttons close it.
// A Share menu closes once something in it is chosen.
import { byId, hit } from "../dom.js";

const DOUBLE_TAP = 500; // milliseconds

/** @type {HTMLDialogElement[]} In the order of their opening. */
let opened = [];

/** The one that the user is in. */
export const topDialog = () => opened.findLast((dialog) => dialog.open && dialog.isConnected);

/** @param {() => void} onOpen */
export function watchDialogs(onOpen) {
  let lastChange = -DOUBLE_TAP;
  new MutationObserver((changes) => {
    for (const { target } of changes) {
      if (!(target instanceof HTMLDialogElement)) continue;
      lastChange = performance.now();
      opened = opened.filter((dialog) => dialog !== target && dialog.isConnected);
      if (!target.open) continue;
      opened.push(target);
      onOpen();
    }
  }).observe(document.body, { subtree: true, attributeFilter: ["open"] });

  // The second half of a double tap must not press what the first half has uncovered.
  const ignoreSecondTap = (/** @type {MouseEvent} */ event) => {
    if (event.detail < 2 || performance.now() - lastChange > DOUBLE_TAP) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignoreSecondTap, { capture: true });
  addEventListener("click", (event) => hit(event, "[data-close]")?.closest("dialog")?.close());
  addEventListener("click", (event) => {
    hit(event, ".share-menu > :is(a, button)")?.parentElement?.hidePopover();
    if (hit(event, "[data-print]")) print();
  });
}

/**
 * Open a dialog whose form has `method="dialog"`.
 * @param {string} id
 * @returns {Promise<string>} The value of the button that was pressed; nothing if it was just closed.
 */
export function choose(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue);
  });
}
