// My season's look-ups: a player's published ratings, an opponent, and games. Fetched at a tap.
import { all } from "../dom.js";
import { lookUp } from "../lookup/dialog.js";
import { heldGames, siteOf } from "../players/online.js";

/** @typedef {import("../players/document.js").Player} Player */

/**
 * @param {AbortSignal} left
 * @param {string} [text] A username or an address.
 * @param {boolean} [isTapped] Whether the button that was tapped names the address's site.
 */
export async function lookUpGames(left, text = "", isTapped = false) {
  const tapped = isTapped ? { site: siteOf(text) ?? "" } : undefined;
  return (
    await lookUp(left, { kind: "games", text, held: heldGames(), ...(isTapped && { again: "yes" }) }, tapped)
  ).file;
}

/**
 * With a FIDE ID, the tap on the page's button is enough.
 * @param {AbortSignal} left
 * @param {{name?: string, fide_id?: unknown}} player
 */
export async function lookUpRatings(left, { name = "", fide_id }) {
  const id = String(fide_id ?? "");
  const tapped = /^\d+$/.test(id) ? { pick: id, expected: name } : undefined;
  return (await lookUp(left, { kind: "own", text: id || name }, tapped)).record;
}

/**
 * Fill in the dialog of a game.
 * @param {AbortSignal} left
 * @param {HTMLFormElement} form
 */
export async function lookUpOpponent(left, form) {
  const controls = /** @type {HTMLInputElement[]} */ (all(form, "[data-part=game] [name]:enabled"));
  const typed = controls.filter(({ name }) => /^opponent:|^name$/.test(name)).map(({ value }) => value);
  const text = typed.find((each) => /\p{L}|^\d{5,}$/u.test(each) && each !== "unrated") ?? "";
  const { record, ratings } = await lookUp(left, { kind: "opponent", text });
  if (!record || !ratings) return;
  for (const control of controls) {
    const [name, system] = control.name.split(":");
    if (name === "opponent" && ratings[system]) control.value = String(ratings[system].rating);
    else if (["name", "title", "federation"].includes(name)) control.value = record[name] ?? "";
  }
  controls
    .find(({ name }) => name.startsWith("opponent"))
    ?.dispatchEvent(new Event("input", { bubbles: true }));
}
