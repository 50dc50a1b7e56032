// An answer that follows a form: only the latest is shown, and an older one is marked as waiting.
import { askForPage } from "../ask.js";
import { all, byId } from "../dom.js";
import { say } from "./words.js";

/** @typedef {{address: string, body?: FormData}} Question */

const SLOW = 1200; // milliseconds after which an old figure is taken off the screen

/**
 * While it waits, `main` has `data-waiting`: "soon", "slow" or "failed". Each change of that is a
 * `waiting` event on the document, each question an `asking` event with its address, and each answer
 * an `answered` event.
 * @param {HTMLElement} main
 * @param {AbortSignal} left Aborts when the page is left.
 * @param {() => Question | Promise<Question>} question
 * @param {(page: Document) => void} show
 * @returns {(delay?: number) => void} Call it whenever the form has changed.
 */
export function follow(main, left, question, show) {
  let underway = new AbortController();
  left.addEventListener("abort", () => underway.abort());

  /** @param {"soon" | "slow" | "failed"} state */
  function wait(state) {
    main.dataset.waiting = state;
    byId("answer")?.setAttribute("aria-busy", "true");
    if (state !== "soon") withdraw(main, state === "failed");
    document.dispatchEvent(new CustomEvent("waiting", { detail: state }));
  }

  /** @param {AbortSignal} signal */
  async function answer(signal) {
    const { address, body } = await question();
    if (!body) document.dispatchEvent(new CustomEvent("asking", { detail: address }));
    const page = await askForPage(address, { body, signal, onFailure: () => wait("failed") }).catch(
      () => null,
    );
    if (!page || signal.aborted) return;
    delete main.dataset.waiting;
    byId("answer")?.removeAttribute("aria-busy");
    show(page);
    if (!main.dataset.waiting) document.dispatchEvent(new Event("answered"));
  }

  return (delay = 0) => {
    underway.abort();
    if (left.aborted) return;
    underway = new AbortController();
    const { signal } = underway;
    wait(/** @type {"slow" | undefined} */ (main.dataset.waiting) ?? "soon");
    setTimeout(() => signal.aborted || answer(signal), delay);
    setTimeout(() => signal.aborted || main.dataset.waiting !== "soon" || wait("slow"), delay + SLOW);
  };
}

/**
 * @param {HTMLElement} main
 * @param {boolean} failed
 */
function withdraw(main, failed) {
  const message = document.createElement("p");
  message.textContent = say(failed ? "waiting-for-line" : "waiting-for-answer");
  for (const part of all(main, "#answer:not([data-stays]), [data-figure]")) part.replaceChildren();
  byId("headline")?.replaceChildren(message);
}
