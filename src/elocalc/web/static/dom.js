// Small helpers over the document, and the line that tells the user what just happened.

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

/**
 * Say something at the foot of the screen, until it is dismissed or replaced.
 * @param {string} [text] Nothing clears it.
 * @param {Record<string, () => void>} [actions] Buttons, by their labels.
 */
export function notify(text, actions = {}) {
  const buttons = Object.entries(actions).map(([label, onclick]) => element("button", { onclick }, label));
  const dismiss = element("button", { ariaLabel: "Dismiss", onclick: () => notify() }, "×");
  byId("notice")?.replaceChildren(...(text ? [element("span", {}, text), ...buttons, dismiss] : []));
}
