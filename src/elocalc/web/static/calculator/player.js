// Which of the form's fields belong to the player or to one system, and whose the games in hand are.
import { byId } from "../dom.js";
import { newUid } from "../kit/keeper.js";
import { FACTS, fieldsOf, plainName, USUAL_SYSTEM } from "../players/calculator.js";
import { keeper } from "../players/document.js";
import { countGames, newHand, put } from "./hand.js";

/**
 * @typedef {import("./hand.js").Fields} Fields
 * @typedef {import("./hand.js").Games} Games
 * @typedef {import("./hand.js").Hand} Hand
 */

/** @param {"own" | "passing"} kind As web/pages/calculator/player.py lists them. */
const namesOf = (kind) => byId("form")?.dataset[kind]?.split(" ") ?? [];

export const players = () => keeper.content.players;

/** @param {string | null | undefined} uid */
export const playerWith = (uid) => players().find((each) => each.uid === uid);

/** @param {string | null | undefined} uid */
function fieldsOfPlayer(uid) {
  const player = playerWith(uid);
  return player ? fieldsOf(player) : {};
}

/**
 * @param {string} [name]
 * @returns {string | null} The uid of the one player who is called so.
 */
export function playerNamed(name) {
  const [player, another] = players().filter((each) => name && plainName(each.name) === plainName(name));
  return player && !another ? player.uid : null;
}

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
  return Object.hasOwn(FACTS, bare) || (namesOf("own").includes(bare) && !namesOf("passing").includes(bare));
}

/**
 * A half-typed fact stays in the form, since My season could not use it.
 * @param {string} name
 * @param {string} value
 */
function isWhole(name, value) {
  if (!value) return true;
  if (name === "born") return /^(19|20)\d\d$/.test(value) && Number(value) <= new Date().getFullYear();
  return name !== "federation" || /^[a-z]{3}$/i.test(value);
}

/**
 * @param {Hand} hand
 * @param {string[]} names Of its fields.
 * @returns {Fields} Those that are the player's, as the player keeps them.
 */
export function personalFields(hand, names) {
  // Games of several lists start from an old rating, which is not the player's of today.
  const isOld = new Set(hand.events.map(({ fields }) => fields.list).filter(Boolean)).size > 1;
  const given = names
    .filter((name) => isPersonal(name) && !(isOld && name === "rating"))
    .map((name) => [scoped(hand, name), hand.fields[name] ?? ""]);
  return {
    ...Object.fromEntries(given.filter(([name, value]) => isWhole(name, value))),
    system: systemOf(hand),
  };
}

/**
 * Take the player's facts as they are now: My season, or another tab, may have changed them.
 * @param {Hand} hand
 */
export function followPlayer(hand) {
  const fields = fieldsOfPlayer(hand.player);
  for (const name of Object.keys(FACTS)) {
    if (fields[name] && isWhole(name, hand.fields[name] ?? "")) hand.fields[name] = fields[name];
  }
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
    Object.assign(hand.fields, Object.fromEntries(own(fieldsOfPlayer(hand.player))));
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
 * Give the games a player's facts and ratings. Games that are there keep their system.
 * @param {Hand} hand
 * @param {string | null} player
 */
export function withFieldsOf(hand, player) {
  const fields = fieldsOfPlayer(player);
  const system = systemOf(countGames(hand) || !fields.system ? hand : { fields });
  for (const name of Object.keys(hand.fields).filter(isPersonal)) delete hand.fields[name];
  hand.player = player;
  changeSystem(hand, system);
  for (const [name, value] of Object.entries(fields)) {
    if (isPersonal(name)) hand.fields[name.replace(`${system}:`, "")] = value;
  }
  return hand;
}

/**
 * The same games for someone from FIDE's list. Looking someone up does not make them one of the
 * browser's players, unless the games are still nobody's.
 * @param {Hand} hand
 * @param {string} name
 */
export function handedTo(hand, name) {
  const isNobody = hand.player && !Object.keys(fieldsOfPlayer(hand.player)).some(isPersonal);
  if (!playerNamed(name) && (isNobody || !players().length)) {
    return withFieldsOf(structuredClone(hand), hand.player ?? newUid());
  }
  const { fields, events, typedOn } = structuredClone(hand);
  const system = systemOf(hand);
  const copy = withFieldsOf({ ...newHand({ fields, events }), typedOn }, playerNamed(name));
  changeSystem(copy, system);
  return copy;
}
