// A step that changes a document: Python draws its dialog, checks what is typed, and makes the change.
import { all, byId, element } from "../dom.js";
import { askForData, formOf } from "./answers.js";
import { notify, notifyBriefly, offerUndo } from "./notice.js";
import { morph } from "./updater.js";
import { say } from "./words.js";
import { working } from "./working.js";

/**
 * @typedef {[string, string | Blob][]} Fields
 * @typedef {{dialog?: string, detail?: string, field?: string} & Record<string, any>} Answer
 * @typedef {object} Origin
 * @property {string} [text] What to say while an answer is awaited.
 * @property {HTMLFormElement} [form] Where it was typed, and so where a refusal goes.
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
 * Take a step on a kept document, and offer to undo it.
 * @param {import("./keeper.js").Keeper<any>} keeper
 * @param {AbortSignal} left Aborts when the page is left.
 * @param {Fields} given Sent with every turn.
 * @param {Origin} [origin]
 * @returns {Promise<Answer | null>} The last answer, or null if the document is as it was.
 */
export async function step(keeper, left, given, origin) {
  let from = keeper.text;
  const document = () => {
    from = keeper.text;
    return from;
  };
  const answer = await converse(document, left, given, origin);
  if (!answer) return null;
  const change = keeper.adopt(answer.document, from);
  if (change && answer.said) offerUndo(keeper, change, answer.said);
  else notifyBriefly(answer.said);
  return answer;
}

/**
 * Post to the page on show, through as many turns of a dialog as it asks for. A form in it that has
 * `data-again` is posted at each change, and drawn again.
 * @param {() => string} document Gives what to send as the document.
 * @param {AbortSignal} left
 * @param {Fields} given
 * @param {Origin} [origin]
 * @returns {Promise<Answer | null>} The first answer that is no dialog or refusal; null if none came.
 */
export function converse(document, left, given, { text = say("working"), form: origin } = {}) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("step"));
  const content = /** @type {HTMLElement} */ (dialog.firstElementChild);
  const path = byId("main")?.dataset.path ?? "";
  const over = new AbortController();
  const { signal } = over;
  let resolve = (/** @type {Answer | null} */ _answer) => {};
  let drawnFor = ""; // the document that the dialog on show is about
  let submitted = false;

  /** @param {Answer | null} answer */
  function end(answer = null) {
    over.abort();
    if (drawnFor) {
      dialog.close();
      content.replaceChildren();
    }
    resolve(answer);
  }

  /** @param {string} html */
  function draw(html) {
    const fresh = new DOMParser().parseFromString(`<div>${html}</div>`, "text/html").body.children[0];
    if (drawnFor) return morph(content, fresh);
    content.replaceChildren(...fresh.childNodes);
    notify();
    dialog.showModal();
    byId("step-title")?.focus();
    dialog.addEventListener("submit", submit, { signal });
    dialog.addEventListener("change", change, { signal });
    dialog.addEventListener("close", () => dialog.open || end(), { signal });
  }

  /**
   * @param {HTMLFormElement} [form]
   * @param {HTMLElement | null} [button]
   */
  async function turn(form, button) {
    const sent = document();
    // Another tab has changed what is under review, so the user must see it again.
    const outdated = sent !== drawnFor && form?.matches("[data-again]");
    const typed = form ? new FormData(form, outdated ? null : button) : [];
    const body = formOf(sent);
    for (const [name, value] of [...given, ...typed]) body.append(name, value);
    submitted = Boolean(button);
    /** @type {Answer | null | undefined} */
    const answer = await working(text, signal, (stop) => askForData(path, body, stop));
    if (answer === undefined) return drawnFor || end();
    submitted = false;
    if (answer?.dialog) {
      draw(answer.dialog);
      drawnFor = sent;
      if (outdated && form) showFault(form, { detail: say("outdated") });
    } else if (answer && !answer.detail) end(answer);
    else {
      const [refusal, at] = [answer ?? { detail: say("unanswered") }, form ?? origin];
      if (at) showFault(at, refusal);
      else notify(refusal.detail);
      if (!drawnFor) end();
    }
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    turn(/** @type {HTMLFormElement} */ (event.target), event.submitter);
  }

  /** @param {Event} event */
  function change(event) {
    const { form } = /** @type {HTMLInputElement} */ (event.target);
    if (form?.matches("[data-again]") && !submitted) turn(form);
  }

  left.addEventListener("abort", () => end(), { signal });
  turn();
  return new Promise((settle) => {
    resolve = settle;
  });
}
