// Long work: what is going on, how far it has got, and a way to stop it.
import { all, byId } from "../dom.js";
import { topDialog } from "./dialog.js";
import { say } from "./words.js";

let underway = new AbortController();

/**
 * Shows the line at the foot of the screen, or of the open dialog, until the work ends.
 * @template Result
 * @param {string} text
 * @param {AbortSignal} left Aborts when the answer is no longer wanted.
 * @param {(signal: AbortSignal) => Promise<Result>} work Newer work stops it.
 * @returns {Promise<Result | null | undefined>} Null if it failed, undefined if it was stopped.
 */
export async function working(text, left, work) {
  underway.abort();
  const own = new AbortController();
  underway = own;
  const stop = () => own.abort();
  left.addEventListener("abort", stop, { signal: own.signal });
  const line = /** @type {HTMLElement} */ (byId("working"));
  const [label, bar, button] = all(line, ":scope > *");
  (topDialog() ?? byId("main"))?.append(line);
  label.textContent = text;
  bar.removeAttribute("value");
  button.onclick = stop;
  line.hidden = false;
  onProgress(own.signal, bar, (stage) => {
    if (label.textContent !== stage) label.textContent = stage;
  });
  try {
    const result = await work(own.signal);
    return own.signal.aborted ? undefined : result;
  } catch {
    return own.signal.aborted ? undefined : null;
  } finally {
    if (underway === own) line.hidden = true;
    stop();
  }
}

/**
 * Only the static site's engine tells of its progress. A server's bar has no value.
 * @param {AbortSignal} signal
 * @param {HTMLElement} bar
 * @param {(stage: string) => void} [tell]
 */
export function onProgress(signal, bar, tell) {
  const show = (/** @type {Event} */ event) => {
    const [stage, done, total] = /** @type {CustomEvent<[string, number, number]>} */ (event).detail;
    if (done) bar.setAttribute("value", String(done / total));
    else bar.removeAttribute("value");
    tell?.(say("stage", { stage }));
  };
  addEventListener("work-progress", show, { signal });
}
