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

/** @param {string} text */
const isDate = (text) => /^\d{4}-\d\d(-\d\d)?$/.test(text) && !Number.isNaN(Date.parse(text));

/**
 * `5 Sept 2026`, `5–6 Sept 2026`, or for a month `September 2026`. Anything else stays as it is.
 * @param {unknown} day
 * @param {unknown} [until]
 */
export function spelt(day, until) {
  const [first, last] = [String(day ?? until ?? ""), String(until)];
  if (!isDate(first)) return first;
  /** @type {Intl.DateTimeFormatOptions} */
  const parts = first.length > 7 ? { day: "numeric", month: "short" } : { month: "long" };
  const format = new Intl.DateTimeFormat("en-GB", { ...parts, year: "numeric", timeZone: "UTC" });
  return format.formatRange(new Date(first), new Date(isDate(last) && last > first ? last : first));
}
