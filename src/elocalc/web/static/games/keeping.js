// Where the games in hand are kept, and which of them a visit opens.
import { Kept } from "../store.js";
import { countGames, fromLink, isBlank, newHand, toLink } from "./hand.js";
import { changeSystem, emptyHandOf, isPersonal, playerOf, players, scoped, systemOf } from "./player.js";

/**
 * @typedef {import("./hand.js").Games} Games
 * @typedef {import("./hand.js").Hand} Hand
 */

const MOST_KEPT = 12;

/** Those that were edited, the latest first. Every tab shares them. */
export const hands = new Kept("games", () => /** @type {Hand[]} */ ([]));
const inTab = new Kept("games", () => /** @type {Hand | null} */ (null), { tab: true });
const typedInTab = new Kept("typed", () => /** @type {Record<string, string[]>} */ ({}), { tab: true });

/**
 * The newest copy: another tab, or a later page of this one, may have gone on with it.
 * @param {Hand} hand
 */
export const newest = (hand) =>
  [inTab.read(), ...hands.read()].reduce(
    (/** @type {Hand} */ best, each) => (each?.id === best.id && each.edits > best.edits ? each : best),
    hand,
  );

/** @param {Hand} hand */
export const hold = (hand) => inTab.write(hand);

/** @param {Hand} hand */
export function keep(hand) {
  hand.edits++;
  const others = hands.read().filter((each) => each.id !== hand.id && countGames(each));
  hands.write([hand, ...others].slice(0, MOST_KEPT));
}

/**
 * The fields that were typed at this sitting, as against remembered or brought by a link.
 * @param {Hand} hand
 */
export const typedIn = (hand) => typedInTab.read()[hand.id] ?? [];

/**
 * @param {Hand} hand
 * @param {string} name
 */
export function markTyped(hand, name) {
  typedInTab.update((typed) => {
    typed[hand.id] = [...new Set([...typedIn(hand), scoped(hand, name)])];
  });
}

/**
 * Moving about the site keeps this tab's games. A new visit opens the user's own latest.
 * @param {boolean} newVisit
 */
function resumed(newVisit) {
  const held = inTab.read();
  if (held && !newVisit) return newest(held);
  return hands.read().find(({ player }) => player || !players().length) ?? emptyHandOf();
}

/**
 * @param {Games} linked What the address holds.
 * @param {{newVisit: boolean, typing: boolean}} how With `typing`, the empty form is already in use.
 * @returns {Hand}
 */
export function handFor(linked, { newVisit, typing }) {
  if (history.state?.hand) return newest(history.state.hand);
  const { system, ...others } = linked.fields;
  if (isBlank(others) && !countGames(linked)) {
    const hand = typing ? emptyHandOf() : resumed(newVisit);
    if (system || typing) changeSystem(hand, systemOf(linked));
    return hand;
  }
  if (new URLSearchParams(location.search).has("join")) return joined(resumed(false), linked);
  const hand = { ...newHand(linked), player: playerOf(linked) };
  const link = toLink(hand);
  return hands.read().find((each) => toLink(newHand(fromLink(toLink(each)))) === link) ?? hand;
}

/**
 * The Players page gives a player or an opponent for the games in hand.
 * @param {Hand} hand
 * @param {Games} linked
 */
function joined(hand, linked) {
  if (countGames(linked)) {
    const { rows } = hand.events[hand.events.length - 1];
    if (!countGames(hand)) changeSystem(hand, systemOf(linked));
    rows.splice(rows.findLastIndex((row) => !isBlank(row)) + 1, 1, ...linked.events[0].rows);
    keep(hand);
    return hand;
  }
  const theirs = {
    ...newHand(structuredClone({ fields: hand.fields, events: hand.events })),
    player: playerOf(linked),
  };
  for (const name of Object.keys(theirs.fields).filter(isPersonal)) delete theirs.fields[name];
  changeSystem(theirs, systemOf(linked));
  Object.assign(theirs.fields, linked.fields);
  return { ...theirs, listedK: linked.fields.k };
}
