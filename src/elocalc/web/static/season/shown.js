// The record that My season shows: the chosen player's, or that of a file or link which is not kept.
import { say } from "../kit/words.js";
import { labelOf } from "../players/calculator.js";
import { choosePlayer, chosenPlayer, keeper } from "../players/document.js";

/** @typedef {import("../players/document.js").Player} Player */

let wanted = "";

/** Every record, the kept ones first. */
export const records = ({ players, opened } = keeper.content) => [...players, ...(opened ?? [])];

/** @param {Player} record */
export const isKept = ({ uid }) => keeper.content.players.some((player) => player.uid === uid);

/** @param {string} uid Nothing for the chosen player. */
export function show(uid) {
  const isPlayer = !keeper.content.opened?.some((record) => record.uid === uid);
  if (uid && isPlayer) choosePlayer(uid);
  wanted = isPlayer ? "" : uid;
}

/** @returns {Player | undefined} */
export function shown() {
  if (keeper.flaw) return undefined;
  return records().find(({ uid }) => uid === wanted) ?? chosenPlayer() ?? records().at(-1);
}

/** @param {Player} record */
export function titleOf(record) {
  if (record.name) return String(record.name);
  if (!isKept(record)) return String(record.origin?.title ?? say("typed-games"));
  const rating = record.calculator?.fields && labelOf(record);
  return rating ? say("rated", { rating }) : say("nameless");
}

/** A rating typed in the calculator makes a player, who must not stand in front of a real season. */
export function passOverBlankPlayer() {
  const hasSeason = (/** @type {Player | undefined} */ player) =>
    player?.name || player?.events?.length || player?.published?.length;
  if (!hasSeason(chosenPlayer())) wanted = keeper.content.players.find(hasSeason)?.uid ?? "";
}
