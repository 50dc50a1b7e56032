// The keys that choose a game's result.
import { hit } from "../dom.js";

/** @type {Record<string, string>} */
const RESULT_KEYS = { w: "1", 1: "1", d: "0.5", "=": "0.5", 5: "0.5", l: "0", 0: "0", "?": "?" };

/** @param {KeyboardEvent} key */
export function typeResult(key) {
  const result = RESULT_KEYS[key.key?.toLowerCase()];
  if (!result || key.ctrlKey || key.metaKey || key.altKey) return;
  const radio = /** @type {HTMLElement | null} */ (
    hit(key, ".results")?.querySelector(`[value="${result}"]`)
  );
  radio?.focus();
  radio?.click();
}
