// The players that this browser remembers, and which fields belong to a player or to one system.
import { byId } from "../dom.js";
import { firstPlayer, Kept, readFirstPlayer } from "../store.js";
import { countGames, newHand, newId, put } from "./hand.js";

/**
 * @typedef {import("./hand.js").Fields} Fields
 * @typedef {import("./hand.js").Games} Games
 * @typedef {import("./hand.js").Hand} Hand
 * @typedef {{id: string, fields: Fields}} Player Each system's inputs are named as `elo:k`.
 */

export const USUAL_SYSTEM = "fide";

/** The one who was last in use comes first. */
export const remembered = new Kept("players", () => /** @type {Player[]} */ ([]));

/** @param {"facts" | "own" | "passing"} kind As web/pages/calculator/player.py lists them. */
const namesOf = (kind) => byId("form")?.dataset[kind]?.split(" ") ?? [];

/** @param {{fields: Fields}} holder */
export const systemOf = ({ fields }) => fields.system?.toLowerCase() ?? USUAL_SYSTEM;

/**
 * @param {{fields: Fields}} holder
 * @param {string} name
 */
export const scoped = (holder, name) =>
  namesOf("own").includes(name) ? `${systemOf(holder)}:${name}` : name;

/** @param {string} name With or without its system. */
export function isPersonal(name) {
  const bare = name.replace(/.*:/, "");
  return [...namesOf("facts"), ...namesOf("own")].includes(bare) && !namesOf("passing").includes(bare);
}

/**
 * @param {{fields: Fields}} holder
 * @returns {Fields} As a player is remembered.
 */
function personalFields(holder) {
  const personal = Object.entries(holder.fields).filter(([name]) => isPersonal(name));
  return Object.fromEntries(personal.map(([name, value]) => [scoped(holder, name), value]));
}

export function players() {
  const fields = readFirstPlayer();
  if (fields) {
    const player = { id: "first", fields: { ...personalFields({ fields }), system: systemOf({ fields }) } };
    const others = remembered.read().filter(({ id }) => id !== player.id);
    if (remembered.write([...others, player])) firstPlayer.erase();
  }
  return remembered.read();
}

/**
 * Put one system's own inputs by, and bring back the other's.
 * @param {Hand} hand
 * @param {string} system
 */
export function changeSystem(hand, system) {
  const old = systemOf(hand);
  const own = (/** @type {Fields} */ fields) =>
    Object.entries(fields).filter(([name]) => name.startsWith(`${system}:`));
  if (old !== system && !own(hand.fields).length) {
    const player = players().find(({ id }) => id === hand.player);
    Object.assign(hand.fields, Object.fromEntries(own(player?.fields ?? {})));
  }
  for (const { fields } of [hand, ...hand.events]) {
    for (const name of namesOf("own")) {
      if (fields[name]) fields[`${old}:${name}`] = fields[name];
      put(fields, name, fields[`${system}:${name}`] ?? "");
      delete fields[`${system}:${name}`];
    }
  }
  put(hand.fields, "system", system === USUAL_SYSTEM ? "" : system);
}

/**
 * Make these another player's games. The games themselves keep their system.
 * @param {Hand} hand
 * @param {Player} [player] Someone new, if left out.
 */
export function changePlayer(hand, player = { id: newId(), fields: {} }) {
  const system = systemOf(countGames(hand) || !player.fields.system ? hand : player);
  for (const name of Object.keys(hand.fields).filter(isPersonal)) delete hand.fields[name];
  hand.player = player.id;
  changeSystem(hand, system);
  for (const [name, value] of Object.entries(player.fields)) {
    if (isPersonal(name)) hand.fields[name.replace(`${system}:`, "")] = value;
  }
  return hand;
}

/** @param {string | null} [id] Else the player who was last in use. */
export const emptyHandOf = (id) =>
  changePlayer(newHand(), players().find((each) => each.id === id) ?? players()[0]);

/**
 * Whose link this is: theirs who would have made just this one.
 * @param {Games} games
 */
export function playerOf(games) {
  const shown = (/** @type {Fields} */ fields) =>
    String(
      Object.entries(fields)
        .filter(([name]) => isPersonal(name) && !isOthers(name))
        .sort(),
    );
  const isOthers = (/** @type {string} */ name) =>
    name.includes(":") && !name.startsWith(`${systemOf(games)}:`);
  const theirs = shown(personalFields(games));
  return (theirs && players().find(({ fields }) => shown(fields) === theirs)?.id) || null;
}

/**
 * @param {Hand} hand
 * @param {string[]} names Those of its fields that have just been given.
 */
export function remember(hand, names = Object.keys(hand.fields)) {
  const { player: id } = hand;
  if (!id) return;
  const player = players().find((each) => each.id === id) ?? { id, fields: personalFields(hand) };
  for (const name of names.filter(isPersonal))
    put(player.fields, scoped(hand, name), hand.fields[name] ?? "");
  player.fields.system = systemOf(hand);
  const known = Object.keys(player.fields).some(isPersonal);
  remembered.write([...(known ? [player] : []), ...players().filter((each) => each.id !== id)]);
}

/** @param {Player} player */
export function labelOf(player) {
  const rating = player.fields[`${systemOf(player)}:rating`];
  return player.fields.applicant ?? (rating ? `Rated ${rating}` : "No name");
}
