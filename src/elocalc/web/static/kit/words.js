// Sentences stand in the page's templates, as `data-say="name"`. Scripts only fill them in.
import { all } from "../dom.js";

export const language = document.documentElement.lang;
const DECIMAL = document.documentElement.dataset.decimal ?? ".";

/**
 * @param {string} name
 * @param {Record<string, unknown>} [values] For each `{blank}` in it.
 * @param {number} [count] Chooses among its plural forms, each of which is drawn for one count.
 */
export function say(name, values = {}, count = undefined) {
  const forms = all(document, `[data-say="${name}"]`);
  const kind = (/** @type {unknown} */ number) => new Intl.PluralRules(language).select(Number(number));
  const fitting = count !== undefined && forms.find(({ dataset }) => kind(dataset.count) === kind(count));
  const sentence = (fitting || forms[0])?.textContent ?? "";
  return sentence.replace(/\{(\w+)\}/g, (_, blank) => String(values[blank] ?? ""));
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
  const locale = language === "en" ? "en-GB" : language;
  const format = new Intl.DateTimeFormat(locale, { ...parts, year: "numeric", timeZone: "UTC" });
  const text = format.formatRange(new Date(first), new Date(isDate(last) && last > first ? last : first));
  return text.replace(/(\d{4})\s\p{L}\./gu, "$1"); // a letter for "year" would double a sentence's full stop
}

/**
 * A number with the language's mark before its decimals.
 * @param {string} plain Such as `+14.20`.
 */
export const numeral = (plain) => plain.replace(".", DECIMAL);

/**
 * Turn a number that is typed the language's way into the one form of links and documents.
 * Decimals wait until the field is left, as `1,650` may yet be coming.
 * @param {Event} event
 */
export function readNumber({ target: field, type }) {
  if (language === "en" || !(field instanceof HTMLInputElement) || !field.inputMode) return;
  // A link may well hold 151.516, so a field with decimals takes only ratings as thousands.
  const first = field.inputMode === "numeric" ? "\\d{0,2}" : "";
  const mark = DECIMAL === "," ? "[.\\s]" : "\\s";
  let plain = field.value.replace(new RegExp(`^([1-9]${first})${mark}(\\d{3})(?=$|[,/])`), "$1$2");
  if (type === "change" && !/^[1-9],\d{3}$/.test(plain))
    plain = plain.replace(/^([+-]?\d+),(\d+?)0*$/, "$1.$2");
  if (plain.trim().toLowerCase() === say("unrated").replace(/\s/g, " ").toLowerCase()) plain = "unrated";
  if (plain === field.value) return;
  field.value = plain;
  if (type === "change") field.dispatchEvent(new Event("input", { bubbles: true }));
}
