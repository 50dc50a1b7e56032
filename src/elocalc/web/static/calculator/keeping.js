// Where the games in hand are kept: with their player in the players document, and in this tab.
import { Memo } from "../kit/storage.js";
import { findHand, handsOf, putHand, rememberFields } from "../players/calculator.js";
import { choosePlayer, chosenPlayer, keeper } from "../players/document.js";
import { countGames, newHand } from "./hand.js";
import { personalFields, playerWith, scoped, withFieldsOf } from "./player.js";

/** @typedef {import("./hand.js").Hand} Hand */

/** @type {Memo<{hand: Hand, chosen?: string}>} A link that was only looked at is kept nowhere else. */
const inTab = new Memo("calculator.hand", { tab: true });
/** @type {Memo<Record<string, string[]>>} */
const typedInTab = new Memo("typed", { tab: true });

/**
 * @param {object} stored
 * @param {string | null} player
 * @returns {Hand} A copy.
 */
const asHand = (stored, player) => ({ ...newHand(), ...structuredClone(stored), player });

/**
 * @param {string | null} player
 * @returns {Hand[]} The latest first.
 */
export const keptFor = (player) => handsOf(keeper.content, player).map((each) => asHand(each, player));

/**
 * A player's games in hand. With no games, they start from the player's ratings of today.
 * @param {string | null} player
 */
export function handOf(player) {
  const [hand = newHand()] = keptFor(player);
  return countGames(hand) || !player ? hand : withFieldsOf(hand, player);
}

/**
 * The newest copy: another tab, or a later page of this one, may have gone on with it.
 * @param {Hand} hand
 */
export function newest(hand) {
  const found = findHand(keeper.content, hand.uid);
  if (found && found.hand.edits > hand.edits) return asHand(found.hand, found.player);
  const held = inTab.read()?.hand;
  return held?.uid === hand.uid && held.edits > hand.edits ? held : hand;
}

/** @param {Hand} hand */
export const hold = (hand) => inTab.write({ hand, chosen: chosenPlayer()?.uid });

/** This tab's games, unless another player has been chosen since. */
export function heldInTab() {
  const held = inTab.read();
  return held && held.chosen === chosenPlayer()?.uid ? newest(held.hand) : undefined;
}

/**
 * Make these their player's games in hand. A player whom the document lacks is added to it.
 * @param {Hand} hand
 * @param {string[]} [given] The fields that have just been given, for the player to remember.
 */
export function keep(hand, given = []) {
  hand.edits++;
  const { player: uid, ...stored } = hand;
  const names = playerWith(uid) ? given : Object.keys(hand.fields);
  if (uid) choosePlayer(uid);
  const edit = (/** @type {import("../players/document.js").Players} */ content) => {
    if (uid && !playerWith(uid)) content.players.push({ uid });
    const player = content.players.find((each) => each.uid === uid);
    if (player && names.length) rememberFields(player, personalFields(hand, names));
    putHand(content, uid, stored);
  };
  keeper.change(edit, { undoable: false });
}

/**
 * The fields that were typed at this sitting, as against remembered or brought by a link.
 * @param {Hand} hand
 */
export const typedIn = (hand) => typedInTab.read()?.[hand.uid] ?? [];

/**
 * @param {Hand} hand
 * @param {string} name
 */
export function markTyped(hand, name) {
  const typed = [...new Set([...typedIn(hand), scoped(hand, name)])];
  typedInTab.write({ ...typedInTab.read(), [hand.uid]: typed });
}
