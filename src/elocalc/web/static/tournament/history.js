// The History page: games typed beside a file. A row keeps its number, so none takes another's values.

import { all, byId, element, hit } from "../dom.js";
import { notify } from "../kit/notice.js";
import { setAddress } from "../router.js";
import { HeldForm } from "./held-form.js";
import { startWithSource } from "./source.js";

const OF_GAMES = /^(e\d+\.[a-z_]+\d*|[a-z_]+\d+)$/;
const OF_A_FILE = /^(player|event|speed|month|colour|encoding|columns|column:.*)$/s;
const DOUBLE_TAP = 500; // milliseconds in which a second tap lands on the row that has moved up

/**
 * @param {HTMLElement} main
 * @param {import("../router.js").Visit} visit
 */
export function mount(main, { signal }) {
  const form = new HeldForm(main, signal);
  let removedAt = -Infinity;

  form.addEventListener("drawn", () => {
    const address = byId("link")?.dataset.address;
    if (address) setAddress(address);
  });
  form.addEventListener("changed", () => drawMissingRows(form));
  main.addEventListener("click", (event) => {
    const button = hit(event, "#add-game, .drop, #link");
    if (!button || !document.documentElement.matches(".scripted")) return;
    event.preventDefault();
    if (button instanceof HTMLAnchorElement) copy(button.href, form);
    else if (button.id === "add-game") addGame(form);
    else if (event.timeStamp - removedAt > DOUBLE_TAP) {
      removedAt = event.timeStamp;
      removeGame(form, /** @type {HTMLElement} */ (button.closest("li")));
    }
  });
  startWithSource(form, (name, removing) => (removing ? !OF_A_FILE.test(name) : OF_GAMES.test(name)));
}

const blankRow = () => /** @type {HTMLTemplateElement} */ (byId("blank-row"));
const newRowsEvent = () => blankRow().content.querySelector("li")?.dataset.event ?? "";

/**
 * @param {HeldForm} form
 * @param {string} event The beginning of its fields' names.
 * @returns {[name: string, number: number][]} Its rows' fields.
 */
function rowFields(form, event) {
  return Object.keys(form.fields).flatMap((name) => {
    const [, prefix = "", number] = /^(e\d+\.)?[a-z_]+(\d+)$/.exec(name) ?? [];
    return number && prefix === event ? [[name, Number(number)]] : [];
  });
}

/**
 * Rows come at once, whether added, put back or typed in another tab. The next answer numbers them.
 * @param {HeldForm} form
 */
function drawMissingRows(form) {
  const { innerHTML, dataset } = blankRow();
  const fields = rowFields(form, newRowsEvent());
  for (const number of new Set(fields.map(([, number]) => number))) {
    const list = byId(dataset.list ?? "") ?? element("ol", { id: dataset.list, className: "typed" });
    if (!list.isConnected) blankRow().before(list);
    if (list.querySelector(`[data-number="${number}"]`)) continue;
    const place = String(all(form.element, ".typed li").length + 1);
    const markup = innerHTML.replaceAll("§", String(number)).replaceAll("¤", place);
    const later = all(list, "li").find((row) => Number(row.dataset.number) > number);
    (later ?? list).insertAdjacentHTML(later ? "beforebegin" : "beforeend", markup);
    form.fill(fields.filter(([, its]) => its === number).map(([name]) => name));
  }
}

/** @param {HeldForm} form */
function addGame(form) {
  const event = newRowsEvent();
  const list = blankRow().dataset.list;
  const shown = all(form.element, `#${list} li`).map((row) => Number(row.dataset.number));
  const last = Math.max(0, ...shown, ...rowFields(form, event).map(([, number]) => number));
  const today = new Date().toLocaleDateString("sv"); // which puts the year first
  const date = form.fields[`${event}date${last}`] ?? (form.hand.contents.names.file ? today : "");
  // A row that is still blank needs a field, or the next answer would not draw it.
  const held = shown.map((number) => `${event}r${number}`).filter((name) => !form.fields[name]);
  const blanks = [...held, `${event}r${last + 1}`].map((name) => [name, "?"]);
  form.set({ ...Object.fromEntries(blanks), [`${event}date${last + 1}`]: date });
  byId(`${event}o${last + 1}`)?.focus();
}

/**
 * @param {HeldForm} form
 * @param {HTMLElement} row
 */
function removeGame(form, row) {
  const fields = rowFields(form, row.dataset.event ?? "");
  const names = fields.filter(([, number]) => number === Number(row.dataset.number)).map(([name]) => name);
  row.remove();
  byId("add-game")?.focus({ preventScroll: true });
  form.clear((name) => names.includes(name), "The game is removed.");
}

/**
 * @param {string} link
 * @param {HeldForm} form
 */
async function copy(link, form) {
  if (form.main.dataset.waiting) return notify("The link comes with the answer. Try again in a moment.");
  // There is no clipboard on a page served over plain HTTP to another device.
  const copied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  notify(copied ? "The link is copied." : "Copy the link from the address bar.");
}
