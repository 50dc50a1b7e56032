// A look-up's dialog. Python draws it, says what to fetch after a tap, and reads the replies.
import { all, byId, element, hit } from "../dom.js";
import { askForData } from "../kit/answers.js";
import { notify } from "../kit/notice.js";
import { say, today } from "../kit/words.js";
import { working } from "../kit/working.js";
import { Failure, fetchWanted } from "./fetching.js";

/**
 * @typedef {Record<string, string>} Fields
 * @typedef {object} Found Games as a file, or a player, or the calculator's fields for an account.
 * @property {File} [file]
 * @property {Record<string, any>} [record] As a season holds a player.
 * @property {Record<string, Record<string, unknown>>} [ratings] Today's, by system.
 * @property {Fields} [fields]
 */

export const LICHESS = "Lichess"; // as is

const styled = new Promise((onload) => {
  const href = new URL("lookup.css", import.meta.url).href;
  document.head.append(element("link", { rel: "stylesheet", href, onload, onerror: onload }));
});
let isOpen = false;

/**
 * Ask Python, and fetch what it wants, until it has an answer.
 * @param {Fields} fields
 * @param {AbortSignal} signal
 * @param {(text: string, share?: number) => void} tell
 * @returns {Promise<{dialog?: string, detail?: string, chosen?: Found}>}
 */
async function answerTo(fields, signal, tell = () => {}) {
  const body = new FormData();
  for (const [name, value] of Object.entries({ ...fields, today: today() })) body.set(name, value);
  for (;;) {
    const answer = await askForData("./lookup", body, signal).catch(() => ({ detail: say("unanswered") }));
    /** @type {import("./fetching.js").Wanted | undefined} */
    const wanted = answer.wanted;
    if (!wanted) return answer;
    const { site, most = 0, bytes } = wanted;
    tell(say("lookup-asking", { site }));
    try {
      const file = await fetchWanted(wanted, signal, (count) =>
        tell(say("lookup-games", { count }), most && count / most),
      );
      if (wanted.file) return { chosen: { file } };
      body.append("reply", file);
    } catch (error) {
      const cause = error instanceof Failure ? error.message : "garbled";
      return { detail: say(`lookup-${cause}`, { site, size: bytes / 2 ** 20 }) };
    }
  }
}

/**
 * @param {AbortSignal} left Aborts when the page is left.
 * @param {Fields} given The `kind` of look-up, the `text` to start with, and what else Python takes.
 * @param {Fields} [tapped] The field of a site's button, if the page's own button has named the site.
 * @returns {Promise<Found>} Empty if the dialog was only closed.
 */
export async function lookUp(left, given, tapped) {
  if (isOpen) return {};
  isOpen = true;
  const [first] = await Promise.all([working(say("working"), left, (stop) => answerTo(given, stop)), styled]);
  if (!first?.dialog) {
    isOpen = false;
    if (first) notify(first.detail);
    return {};
  }
  const dialog = element("dialog", { id: "lookup" });
  dialog.setAttribute("aria-labelledby", "lookup-title");
  const part = (/** @type {string} */ name) => /** @type {HTMLElement} */ (byId(`lookup-${name}`));
  const start = () => (given.again ? all(dialog, "[name=site]")[0] : part("text"));
  let underway = new AbortController();
  let resolve = (/** @type {Found} */ _found) => {};

  function draw(html = "") {
    dialog.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.childNodes);
  }

  /** @param {Found} found */
  function end(found = {}) {
    underway.abort();
    dialog.onclose = null;
    dialog.close();
    dialog.remove();
    isOpen = false;
    resolve(found);
  }

  /** @param {boolean} isBusy */
  function setBusy(isBusy) {
    part("progress").hidden = !isBusy;
    for (const button of all(dialog, "form button:not(#lookup-progress *)")) {
      button.toggleAttribute("disabled", isBusy);
    }
  }

  /** @param {Fields} pressed */
  async function turn(pressed) {
    underway = new AbortController();
    const { signal } = underway;
    const typed = Object.fromEntries(new FormData(dialog.querySelector("form") ?? undefined));
    const [label, bar, cancel] = all(part("progress"), "*");
    /** @param {string} text */
    function tell(text, share = 0) {
      label.textContent = text;
      if (share) bar.setAttribute("value", String(share));
      else bar.removeAttribute("value");
    }
    cancel.onclick = () => {
      underway.abort();
      setBusy(false);
      start().focus();
    };
    part("fault").replaceChildren();
    tell(say("working"));
    setBusy(true);
    cancel.focus();
    const answer = await answerTo({ ...given, .../** @type {Fields} */ (typed), ...pressed }, signal, tell);
    if (signal.aborted) return;
    if (answer.chosen) return end(answer.chosen);
    setBusy(false);
    if (answer.dialog) draw(answer.dialog);
    else part("fault").replaceChildren(answer.detail ?? say("unanswered"));
    (answer.dialog ? part("found") : start()).focus();
  }

  dialog.onsubmit = (event) => {
    event.preventDefault();
    const { name = "", value = "" } = /** @type {HTMLButtonElement | null} */ (event.submitter) ?? {};
    turn({ [name]: value });
  };
  // Enter must not pick a site. It searches this site's own list, or else moves to the buttons.
  dialog.onkeydown = (event) => {
    if (event.key !== "Enter" || event.target !== part("text") || part("list")) return;
    event.preventDefault();
    all(dialog, "[name=site]")[0].focus();
  };
  dialog.onclick = (event) => {
    const chosen = hit(event, "[data-chosen]")?.dataset.chosen;
    if (chosen) end(JSON.parse(chosen));
  };
  dialog.onclose = () => end();
  left.addEventListener("abort", () => dialog.isConnected && end());
  draw(first.dialog);
  document.body.append(dialog);
  dialog.showModal();
  start().focus();
  if (tapped) turn(tapped);
  return new Promise((settle) => {
    resolve = settle;
  });
}
