// The season document, and the player whose part of it is on show.
import { Keeper, newUid } from "../keeper/keeper.js";
import { isObject } from "../keeper/reconcile.js";
import { Kept } from "../store.js";

/**
 * Every list's items have a `uid`. Other fields are the forms' business, or unknown, and stay.
 * @typedef {{uid: string} & Record<string, any>} Item
 * @typedef {Item & {systems?: string[], games?: Item[]}} SeasonEvent
 * @typedef {Item & {events?: SeasonEvent[], published?: Item[], norms?: Item[]}} Player
 * @typedef {{players: Player[]}} Season
 */

/** @type {Record<string, string[]>} The lists that the items of each list hold. */
const LISTS = { season: ["players"], players: ["published", "norms", "events"], events: ["games"] };

/**
 * @param {any} holder
 * @param {string} kind
 * @returns {boolean}
 */
const isSound = (holder, kind) =>
  isObject(holder) &&
  (LISTS[kind] ?? []).every((name) => {
    const list = holder[name] ?? [];
    return Array.isArray(list) && list.every((item) => isSound(item, name));
  });

/**
 * Every item at any depth, with the list that holds it.
 * @param {any} holder
 * @returns {Generator<{item: Item, list: Item[], holder: any, kind: string}>}
 */
function* itemsIn(holder, within = "season") {
  for (const kind of LISTS[within] ?? []) {
    for (const item of holder[kind] ?? []) {
      yield { item, list: holder[kind], holder, kind };
      yield* itemsIn(item, kind);
    }
  }
}

/** @param {Season} season */
function giveUids(season) {
  const taken = new Set();
  for (const { item } of itemsIn(season)) {
    if (typeof item.uid !== "string" || taken.has(item.uid)) item.uid = newUid();
    taken.add(item.uid);
  }
}

/** @type {Keeper<Season>} */
export const keeper = new Keeper({
  format: "elocalc-season",
  version: 1,
  blank: () => ({ players: [] }),
  isSound: (season) => Array.isArray(season.players) && isSound(season, "season"),
  tidy: giveUids,
});

/**
 * @param {Season} season
 * @param {string | undefined} uid
 */
export function find(season, uid) {
  for (const found of uid ? itemsIn(season) : []) if (found.item.uid === uid) return found;
}

/**
 * @param {Record<string, any>} holder
 * @param {string} name
 * @param {Record<string, unknown>} fields
 * @returns {Item} The new last item of that list.
 */
export function append(holder, name, fields = {}) {
  const item = { ...fields, uid: newUid() };
  holder[name] = [...(holder[name] ?? []), item];
  return item;
}

const lastChosen = new Kept("season-player", () => "");
let chosen = lastChosen.read(); // each tab stays with its own

/** @param {string} uid */
export function choosePlayer(uid) {
  chosen = uid;
  lastChosen.write(uid);
}

/**
 * @param {Season} season
 * @returns {Player | undefined}
 */
export const playerIn = ({ players } = keeper.content) =>
  players.find(({ uid }) => uid === chosen) ?? players[0];

/**
 * A season of one player: the others are never sent.
 * @param {Player} player
 */
export const alone = (player) => JSON.stringify({ ...keeper.content, players: [player] });

/**
 * The latest first.
 * @param {Player} player
 */
export const eventsOf = (player) =>
  (player.events ?? []).toReversed().sort((one, other) => `${other.date}`.localeCompare(`${one.date}`));
