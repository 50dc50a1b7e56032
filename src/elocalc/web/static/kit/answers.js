// The answer to a kept document: asked for at each change, and kept, so that the page opens at once.
import { ask, askForPage } from "../ask.js";
import { all } from "../dom.js";
import { fingerprint } from "./keeper.js";
import { language, today } from "./words.js";

/**
 * @typedef {object} Question
 * @property {string} name What its answer is kept under, such as a player and a view.
 * @property {string} text The document, or the part of it that is asked about.
 * @property {Record<string, string>} [fields]
 */

/**
 * A form with the upload `document`, and the field `today`.
 * @param {string} text
 * @param {Record<string, string | Blob>} [fields]
 */
export function formOf(text, fields = {}) {
  const form = new FormData();
  form.set("document", new Blob([text]), "document.json");
  for (const [name, value] of Object.entries({ today: today(), ...fields })) form.set(name, value);
  return form;
}

/**
 * Ask once for JSON. It rejects if none comes.
 * @param {string} address
 * @param {FormData} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>} A refusal has its sentence in `detail`.
 */
export const askForData = async (address, body, signal) => (await ask(address, { body, signal })).json();

/**
 * While the answer on show is not the document's own, `main` has `data-stale`: "waiting", or
 * "failed" once an attempt has failed. Each fresh answer is an `answered` event on the document.
 * @param {HTMLElement} main
 * @param {AbortSignal} left Aborts when the page is left.
 * @param {import("./keeper.js").Keeper<any>} keeper
 * @param {() => Question | null} question
 * @param {(page: Document | null) => void} show Takes the `data-live` parts; null for no answer yet.
 * @returns {() => Promise<void>} Call it at the start, and whenever the question may have changed.
 */
export function followAnswers(main, left, keeper, question, show) {
  let underway = new AbortController();
  let [name, asked, shown] = ["", "", ""];
  left.addEventListener("abort", () => underway.abort());

  /** @param {string} state */
  function mark(state) {
    if (shown === asked) delete main.dataset.stale;
    else main.dataset.stale = state;
  }

  async function refresh() {
    const now = question();
    // A new version of the site may answer differently, and its scripts have a new address.
    const stamp = now
      ? fingerprint(JSON.stringify([now.name, now.fields, today(), import.meta.url]) + now.text)
      : "";
    if (left.aborted || stamp === asked) return;
    underway.abort();
    underway = new AbortController();
    const { signal } = underway;
    asked = stamp;
    if (!now) [name, shown] = ["", ""];
    mark(main.dataset.stale ?? "waiting");
    if (!now) return show(null);

    if (now.name !== name) {
      const noted = await keeper.noted(`answer/${now.name}`);
      if (signal.aborted) return;
      const kept = (noted?.language ?? "en") === language ? noted : undefined;
      [name, shown] = [now.name, kept?.stamp ?? ""];
      mark("waiting");
      show(kept ? new DOMParser().parseFromString(kept.parts, "text/html") : null);
    }
    const asking = {
      body: formOf(now.text, now.fields),
      signal,
      onFailure: () => signal.aborted || mark("failed"),
    };
    askForPage(main.dataset.path ?? "", asking).then(
      (page) => {
        const parts = all(page, "[data-live]").map((part) => part.outerHTML);
        // The page for a fault in the site itself has no parts.
        if (!parts.length) return mark("failed");
        shown = stamp;
        mark("");
        show(page);
        keeper.note(`answer/${now.name}`, { stamp, language, parts: parts.join("") });
        document.dispatchEvent(new Event("answered"));
      },
      () => {},
    );
  }

  document.addEventListener("visibilitychange", refresh, { signal: left }); // it may be a new day
  return refresh;
}
