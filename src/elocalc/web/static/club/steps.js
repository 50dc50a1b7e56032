// A step that changes the club: Python draws its dialog, checks what is typed, and makes the new club.

import { all, byId, element, hit } from "../dom.js";
import { askForData, formOf } from "../kit/answers.js";
import { notify, offerUndo } from "../kit/notice.js";
import { morph } from "../kit/updater.js";
import { say } from "../kit/words.js";
import { keeper } from "./club.js";
import { working } from "./working.js";

/**
 * @typedef {[string, string | File][]} Fields
 * @typedef {{dialog?: string, club?: any, said?: string, detail?: string, field?: string}} Answer
 */

/**
 * Put a refusal beside the control that it names, or else above the form's buttons.
 * @param {HTMLFormElement} form
 * @param {Answer} [refusal] Nothing clears it.
 */
export function showFault(form, { detail, field = "" } = {}) {
  for (const old of all(form, "[data-fault]")) old.remove();
  for (const old of all(form, "[aria-invalid]")) old.removeAttribute("aria-invalid");
  if (!detail) return;
  const [, row = "0", name] = /^(?:games\[(\d+)\]\.)?(.*)$/s.exec(field) ?? [];
  /** @type {HTMLInputElement[]} */
  const controls = all(form, "[name]:not([hidden] *)");
  const control = controls.filter((each) => each.name === name || each.name.endsWith(`.${name}`))[
    Number(row)
  ];
  const message = element("p", { className: "error", role: "alert" }, detail);
  message.dataset.fault = "";
  const place = control?.closest("li, .field");
  if (place) place.append(message);
  else form.lastElementChild?.before(message);
  control?.setAttribute("aria-invalid", "true");
  control?.closest("details")?.setAttribute("open", "");
  control?.focus();
  message.scrollIntoView({ block: "center" });
}

/**
 * Take a step, through as many turns of its dialog as it needs.
 * @param {AbortSignal} left Aborts when the page is left.
 * @param {Fields} given Sent with every turn.
 * @param {{text?: string, form?: HTMLFormElement}} [origin] What to say meanwhile; where it was typed.
 * @returns {Promise<string | null>} What was done, or null if the club is as it was.
 */
export function step(left, given, { text = say("club-working"), form: origin } = {}) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("club-step"));
  const content = /** @type {HTMLElement} */ (dialog.firstElementChild);
  const over = new AbortController();
  const { signal } = over;
  let resolve = (/** @type {string | null} */ _said) => {};
  let opened = false;
  let submitted = false;

  /** @param {string | null} said */
  function end(said = null) {
    over.abort();
    if (opened) dialog.close();
    resolve(said);
  }

  /** @param {string} html */
  function draw(html) {
    const fresh = new DOMParser().parseFromString(`<div>${html}</div>`, "text/html").body.children[0];
    if (opened) return morph(content, fresh);
    content.replaceChildren(...fresh.childNodes);
    opened = true;
    notify();
    dialog.showModal();
    byId("club-step-title")?.focus();
    listen();
  }

  /**
   * @param {HTMLFormElement} [form]
   * @param {HTMLElement | null} [button]
   */
  async function turn(form, button) {
    const from = keeper.text;
    const body = formOf(from);
    for (const [name, value] of [...given, ...(form ? new FormData(form, button) : [])])
      body.append(name, value);
    submitted = Boolean(button);
    /** @type {Answer | null | undefined} */
    const answer = await working(text, signal, (stop) => askForData("club", body, stop));
    if (answer === undefined && opened) return;
    submitted = false;
    if (answer?.dialog) return draw(answer.dialog);
    if (answer?.club) {
      const change = keeper.adopt(answer.club, from);
      end(answer.said);
      return change ? offerUndo(keeper, change, answer.said ?? "") : notify(answer.said);
    }
    const refusal = answer ?? { detail: say("club-unanswered") };
    const at = form ?? origin;
    if (answer !== undefined) at ? showFault(at, refusal) : notify(refusal.detail);
    if (!opened) end();
  }

  function listen() {
    /** @param {SubmitEvent} event */
    const submit = (event) => {
      event.preventDefault();
      turn(/** @type {HTMLFormElement} */ (event.target), event.submitter);
    };
    /** @param {Event} event */
    const change = (event) => {
      const control = /** @type {HTMLSelectElement} */ (event.target);
      if (control.form?.matches("[data-again]") && !submitted) turn(control.form);
      for (const part of control.name === "system" ? all(content, "[data-system]") : []) {
        part.hidden = part.dataset.system !== control.value;
      }
    };
    dialog.addEventListener("submit", submit, { signal });
    dialog.addEventListener("change", change, { signal });
    dialog.addEventListener("close", () => dialog.open || end(), { signal });
    dialog.addEventListener("click", (event) => hit(event, "[data-close], [data-games-of]") && end(), {
      signal,
    });
  }

  left.addEventListener("abort", () => end(), { signal });
  turn();
  return new Promise((settle) => {
    resolve = settle;
  });
}
