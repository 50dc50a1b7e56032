// Sorting and searching the table of players in place, as `arranging.py` does for each answer.
import { all, byId } from "../dom.js";
import { language } from "../kit/words.js";

/**
 * The ways to spell what is typed, each as the words of a row's `data-text` would be.
 * @param {HTMLInputElement} box
 */
function spellings(box) {
  /** @type {Record<string, string>[]} */
  const [plain, speltOut] = JSON.parse(box.dataset.spellings ?? "");
  return [plain, { ...plain, ...speltOut }].map(
    (letters) =>
      [...box.value.normalize("NFC").toLowerCase()]
        .map((letter) => letters[letter] ?? letter)
        .join("")
        .normalize("NFKD")
        .replace(/[\u0300-\u036f'’`]/g, "")
        .match(/[\p{L}\p{N}]+/gu) ?? [],
  );
}

/** @param {HTMLInputElement} box */
export function search(box) {
  const ways = spellings(box);
  const players = all(document, "[data-sortable] tbody");
  for (const player of players) {
    player.hidden = !ways.some((words) => words.every((word) => player.dataset.text?.includes(word)));
  }
  byId("none-found")?.toggleAttribute(
    "hidden",
    players.some((player) => !player.hidden),
  );
  // What is found may lie above the part of the table that was on show.
  const field = byId("field");
  if (field && field.getBoundingClientRect().top < 0) scrollBy(0, field.getBoundingClientRect().top);
}

/**
 * @param {HTMLTableCellElement} heading
 * @returns {string} The order, as the form's `sort` field gives it.
 */
export function sortBy(heading) {
  const table = /** @type {HTMLTableElement} */ (heading.closest("table"));
  const numeric = heading.matches(".n");
  const was = heading.getAttribute("aria-sort");
  const sign = (was ? was === "ascending" : numeric) ? -1 : 1;
  for (const other of all(table, "th")) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign < 0 ? "descending" : "ascending");

  const collator = new Intl.Collator(language);
  const players = [...table.tBodies].map((body) => {
    const { dataset, firstChild } = body.rows[0].cells[heading.cellIndex];
    return {
      body,
      place: Number(body.dataset.place),
      value: dataset.value,
      text: firstChild?.textContent ?? "",
    };
  });
  players.sort((a, b) => {
    const order = numeric ? Number(a.value ?? 0) - Number(b.value ?? 0) : collator.compare(a.text, b.text);
    return Number(!a.value) - Number(!b.value) || sign * order || a.place - b.place;
  });
  table.append(...players.map(({ body }) => body));
  return `${sign < 0 ? "-" : ""}${heading.cellIndex}`;
}
