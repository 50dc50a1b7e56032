// Sentences stand in the page's templates, as `data-say="name"`. Scripts only fill them in.
import { all } from "../dom.js";

/**
 * @param {string} name
 * @param {Record<string, unknown>} [values] For each `{blank}` in it.
 */
export function say(name, values = {}) {
  const [sentence] = all(document, `[data-say="${name}"]`);
  return (sentence?.textContent ?? "").replace(/\{(\w+)\}/g, (_, blank) => String(values[blank] ?? ""));
}

/** The user's own day, which a server may not share. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toJSON().slice(0, 10);
}

/**
 * `5 Sept 2026`, or for a month `September 2026`. Anything else stays as it is.
 * @param {unknown} day
 */
export function spelt(day) {
  const text = String(day ?? "");
  const date = new Date(text);
  if (!/^\d{4}-\d\d(-\d\d)?$/.test(text) || Number.isNaN(date.getTime())) return text;
  /** @type {Intl.DateTimeFormatOptions} */
  const parts = text.length > 7 ? { day: "numeric", month: "short" } : { month: "long" };
  return date.toLocaleDateString("en-GB", { ...parts, year: "numeric", timeZone: "UTC" });
}
