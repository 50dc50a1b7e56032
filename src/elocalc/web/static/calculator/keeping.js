// Where the games in hand are kept, and which of them a visit opens.
import { notify } from "../kit/notice.js";
import { Kept } from "../store.js";
import { countGames, isBlank, newHand, newId, toLink } from "./hand.js";
import {
  changeSystem,
  emptyHandOf,
  isPersonal,
  playerOf,
  players,
  remember,
  scoped,
  systemOf,
} from "./player.js";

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
  return hands.read().find(({ player }) => player !== null || !players().length) ?? emptyHandOf();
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
  if (new URLSearchParams(location.search).has("join")) {
    return (countGames(linked) ? withOpponent : withPlayer)(resumed(false), linked);
  }
  const hand = { ...newHand(linked), player: playerOf(linked) };
  const link = toLink(hand);
  return hands.read().find((each) => toLink(each) === link) ?? hand;
}

/**
 * From the Players page. A rating on another of FIDE's lists is not the one that counts.
 * @param {Hand} hand
 * @param {Games} linked
 */
function withOpponent(hand, linked) {
  const [row] = linked.events[0].rows;
  if (!countGames(hand)) changeSystem(hand, systemOf(linked));
  if (systemOf(hand) !== systemOf(linked)) {
    delete row.o;
    notify("These games are in another rating system. Type that opponent's rating in it.");
  }
  const { rows } = hand.events[hand.events.length - 1];
  rows.splice(rows.findLastIndex((each) => !isBlank(each)) + 1, 1, row);
  keep(hand);
  return hand;
}

/**
 * From the Players page: a copy of the games, for the player who was chosen.
 * @param {Hand} hand
 * @param {Games} linked
 */
function withPlayer({ fields, events }, linked) {
  const hand = newHand({ fields, events });
  for (const name of Object.keys(fields).filter(isPersonal)) delete fields[name];
  changeSystem(hand, systemOf(linked));
  Object.assign(fields, linked.fields);
  hand.listedK = fields.k;
  hand.player = players().length ? playerOf(linked) : newId();
  remember(hand);
  keep(hand);
  return hand;
}
