// Typing an evening's results. There is always an empty row, and a draft outlives a reload.

import { all, byId, hit } from "../dom.js";
import { notify } from "../kit/notice.js";
import { showFault, step } from "../kit/steps.js";
import { say, today } from "../kit/words.js";
import { keeper } from "./club.js";

/** @param {AbortSignal} left */
export function mountEvening(left) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("club-evening"));
  const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
  const template = /** @type {HTMLTemplateElement} */ (dialog.querySelector("template"));
  const [rows] = all(form, "ol");
  const [clear, unclear] = all(form, "#evening-clear, #evening-unclear");
  /** @type {string[] | undefined} */
  let cleared;
  /** @type {(parent?: ParentNode) => HTMLInputElement[]} */
  const controls = (parent = form) => all(parent, "[name]");
  const isFilled = (/** @type {Element} */ row) => controls(row).some((each) => each.value);

  function addRow() {
    const row = document.importNode(template.content, true);
    for (const each of controls(row)) {
      const label = say("club-row", { label: each.dataset.label, number: rows.children.length + 1 });
      each.setAttribute("aria-label", label);
    }
    rows.append(row);
  }

  /** @param {string[]} values Of every control, in order. */
  function fill(values = [today()]) {
    rows.replaceChildren();
    do addRow();
    while (controls().length < values.length);
    for (const [at, each] of controls().entries()) each.value = values[at] ?? "";
    showFault(form);
  }

  /** @param {string[]} [values] What was cleared. It is on offer until a result is typed. */
  function offerBack(values) {
    const [hidden, shown] = values ? [clear, unclear] : [unclear, clear];
    const hadFocus = hidden === document.activeElement;
    [cleared, hidden.hidden, shown.hidden] = [values, true, false];
    if (hadFocus) shown.focus();
  }

  function keep() {
    if (isFilled(rows)) offerBack();
    if (isFilled(rows.children[rows.children.length - 1])) addRow();
    return keeper.note("draft", isFilled(rows) ? controls().map((each) => each.value) : undefined);
  }

  byId("club-type")?.addEventListener("click", async () => {
    const draft = await keeper.noted("draft");
    if (draft || !keeper.refused || !isFilled(rows)) fill(draft);
    notify();
    dialog.showModal();
    controls(rows.lastElementChild ?? form)[0].focus();
  });
  form.addEventListener("input", keep);
  form.addEventListener("click", (event) => {
    if (hit(event, "#evening-unclear")) {
      fill(cleared);
      keep();
    } else if (hit(event, "#evening-clear") && isFilled(rows)) {
      const typed = controls().map((each) => each.value);
      fill();
      keep();
      offerBack(typed);
    }
  });
  // Enter moves on, as in a spreadsheet. In the empty row it sends the results.
  rows.addEventListener("keydown", (event) => {
    const row = hit(event, "li");
    /** @type {HTMLOptionElement[]} */
    const options = all(hit(event, "select") ?? template, "[data-keys]");
    for (const each of options.filter(({ dataset }) => dataset.keys?.includes(event.key))) {
      each.selected = true; // no keyboard has its first sign
      keep();
    }
    if (event.key !== "Enter" || event.isComposing || !row || !isFilled(row)) return;
    event.preventDefault();
    const every = controls();
    every[every.indexOf(/** @type {HTMLInputElement} */ (event.target)) + 1]?.focus();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    showFault(form);
    const closed = new AbortController();
    dialog.onclose = () => closed.abort();
    left.addEventListener("abort", () => closed.abort(), { signal: closed.signal });
    if ((await step(keeper, closed.signal, [["step", "evening"], ...new FormData(form)], { form })) === null)
      return;
    dialog.close();
    fill();
    keep();
  });
}
