// The line that tells the user what just happened. It keeps clear of every field.
import { all, byId, element } from "../dom.js";
import { say } from "./words.js";

const BRIEF = 10_000; // milliseconds
const MARGIN = 12; // pixels

let shown = new AbortController();

/**
 * Say something, until it is dismissed or replaced.
 * @param {string} [text] Nothing clears it.
 * @param {Record<string, () => void>} [actions] Buttons, by their labels.
 */
export function notify(text, actions = {}) {
  const notice = byId("notice");
  shown.abort();
  shown = new AbortController();
  notice?.replaceChildren();
  if (!notice || !text) return;
  const buttons = Object.entries(actions).map(([label, onclick]) => element("button", { onclick }, label));
  const dismiss = element("button", { ariaLabel: say("dismiss"), onclick: () => notify() }, "×");
  notice.append(element("span", {}, text), ...buttons, dismiss);

  const { signal } = shown;
  const move = () => notice.matches(":hover, :focus-within") || keepClear(notice);
  for (const type of ["scrollend", "focusin", "answered"]) document.addEventListener(type, move, { signal });
  keepClear(notice);
  requestAnimationFrame(() => keepClear(notice)); // the page may be drawn again first
}

/**
 * Say something that leaves by itself, though not while the user is at its buttons.
 * @type {typeof notify}
 */
export function notifyBriefly(text, actions) {
  notify(text, actions);
  const leave = () => byId("notice")?.querySelector(":focus-visible") || notify();
  const timer = setInterval(leave, BRIEF);
  shown.signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * Say what was done, with a button that takes it back.
 * @param {import("./keeper.js").Keeper<any>} keeper
 * @param {import("./keeper.js").Change | null} change
 * @param {string} text
 */
export function offerUndo(keeper, change, text) {
  if (!change) return;
  const undo = () => {
    keeper.undo(change);
    notifyBriefly(say("undone"));
  };
  notifyBriefly(text, { [say("undo")]: undo });
}

/**
 * Put it at the foot of the screen, else at the top, else in the lowest gap between fields.
 * @param {HTMLElement} notice
 */
function keepClear(notice) {
  const { left, right, height } = notice.getBoundingClientRect();
  const fields = all(document, "input, select, textarea")
    .filter((field) => field.checkVisibility?.() ?? true)
    .map((field) => field.getBoundingClientRect())
    .filter((box) => box.right > left && box.left < right && box.bottom > 0 && box.top < innerHeight);
  const foot = innerHeight - height - MARGIN;
  const gaps = fields.flatMap((box) => [box.top - height - 1, box.bottom + 1]).sort((a, b) => b - a);
  const places = [foot, MARGIN, ...gaps.filter((top) => top >= 0 && top <= foot)];
  const free = places.find((top) => fields.every((box) => box.bottom <= top || box.top >= top + height));
  const focusIsLow = (document.activeElement?.getBoundingClientRect().top ?? 0) > innerHeight / 2;
  notice.style.bottom = `${innerHeight - height - (free ?? (focusIsLow ? MARGIN : foot))}px`;
}
