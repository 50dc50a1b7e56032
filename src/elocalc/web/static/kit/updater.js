// Makes a part of the page like its newly drawn self. What has the focus is never moved or rewritten.
import { all, byId } from "../dom.js";

const CONTROLS = "input:not([type=file]), select, textarea";

/**
 * Take over a page's `data-live` parts, and its marks on the faulty controls outside them.
 * @param {Document} page
 */
export function update(page) {
  for (const part of all(page, "[data-live]")) {
    const old = byId(part.id);
    if (old) morph(old, part);
  }
  for (const control of all(document, "form [aria-describedby]:not([data-live] *, dialog *)")) {
    control.ariaInvalid = page.getElementById(control.id)?.hasAttribute("aria-invalid") ? "true" : null;
  }
  for (const fold of all(document, "form details:has(.error:not(:empty))")) fold.setAttribute("open", "");
}

/**
 * An element marked `data-own` is the browser's, and is left alone.
 * @param {Element} old
 * @param {Element} fresh
 */
export function morph(old, fresh) {
  if (old.hasAttribute("data-own")) return;
  if (old === document.activeElement && old.matches(CONTROLS)) {
    old.ariaInvalid = fresh.getAttribute("aria-invalid");
    return;
  }
  if (old instanceof HTMLTemplateElement) old.innerHTML = fresh.innerHTML;
  const { value, checked } = /** @type {HTMLInputElement} */ (fresh);
  copyAttributes(old, fresh);
  copyChildren(old, fresh);
  if (old.matches(CONTROLS)) {
    const control = /** @type {HTMLInputElement} */ (old);
    if (control.value !== value) control.value = value; // a half-typed date has no value yet
    if (checked !== undefined) control.checked = checked;
  }
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  if (old instanceof HTMLDetailsElement) {
    // A fold stays as the user left it, until there is a new reason to open it.
    const opened = fresh.hasAttribute("data-open") && !old.hasAttribute("data-open");
    fresh.toggleAttribute("open", old.open || opened || Boolean(fresh.querySelector("[aria-invalid]")));
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/** @param {Node} node */
const keyOf = (node) => `${node.nodeName}#${node instanceof Element ? node.id : ""}`;

/**
 * Children are paired by their tag and id, in order.
 * @param {Element} old
 * @param {Element} fresh
 */
function copyChildren(old, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of old.childNodes) {
    const alike = spare.get(keyOf(node));
    if (alike) alike.push(node);
    else spare.set(keyOf(node), [node]);
  }
  const wanted = [...fresh.childNodes].map((node) => {
    const twin = spare.get(keyOf(node))?.shift();
    if (twin instanceof Element) morph(twin, /** @type {Element} */ (node));
    else if (twin && twin.nodeValue !== node.nodeValue) twin.nodeValue = node.nodeValue;
    return twin ?? node;
  });
  for (const node of [...spare.values()].flat()) node.remove();

  let place = old.firstChild;
  for (const node of wanted) {
    if (node === place || node.contains(document.activeElement)) place = node.nextSibling;
    else old.insertBefore(node, place);
  }
}
