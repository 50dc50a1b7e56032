// Small helpers over the document.

/** @param {string} id */
export const byId = (id) => document.getElementById(id);

/**
 * @template {Element} [Found=HTMLElement]
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {Found[]}
 */
export const all = (parent, selector) => /** @type {Found[]} */ ([...parent.querySelectorAll(selector)]);

/**
 * The nearest match around an event's target.
 * @template {Element} [Found=HTMLElement]
 * @param {Event} event
 * @param {string} selector
 * @returns {Found | null}
 */
export const hit = ({ target }, selector) =>
  /** @type {Found | null} */ (target instanceof Element ? target.closest(selector) : null);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children Strings stay text.
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
