// The players that this browser keeps, as one season document, and the one who is chosen.
import { Keeper, newUid } from "../kit/keeper.js";
import { isObject } from "../kit/reconcile.js";
import { Memo } from "../kit/storage.js";

/**
 * Every list's items have a `uid`. Other fields are the forms' business, or unknown, and stay.
 * @typedef {{uid: string} & Record<string, any>} Item
 * @typedef {Item & {systems?: string[], games?: Item[]}} SeasonEvent
 * @typedef {object} Records
 * @property {SeasonEvent[]} [events]
 * @property {Item[]} [published]
 * @property {Item[]} [norms]
 * @property {import("./calculator.js").Typed} [calculator]
 * @typedef {Item & Records} Player
 * @typedef {object} Players
 * @property {Player[]} players
 * @property {Item[]} [hands] The calculator's games of someone who is not among the players.
 * @property {Player[]} [opened] The records of files and links that are on show, and not kept.
 */

/** @type {Record<string, string[]>} The lists that the items of each list hold. */
const LISTS = {
  document: ["players", "opened"],
  players: ["published", "norms", "events"],
  opened: ["published", "norms", "events"],
  events: ["games"],
};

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
function* itemsIn(holder, within = "document") {
  for (const kind of LISTS[within] ?? []) {
    for (const item of holder[kind] ?? []) {
      yield { item, list: holder[kind], holder, kind };
      yield* itemsIn(item, kind);
    }
  }
}

/** @param {Players} content */
function giveUids(content) {
  const taken = new Set();
  for (const { item } of itemsIn(content)) {
    if (typeof item.uid !== "string" || taken.has(item.uid)) item.uid = newUid();
    taken.add(item.uid);
  }
}

/**
 * An adapter whose script is fetched only where the browser holds something for it.
 * @param {string[]} memos The names that the release used.
 * @param {() => Promise<import("../kit/keeper.js").Adapter<Players>>} load
 * @returns {import("../kit/keeper.js").Adapter<Players>}
 */
const released = (memos, load) => ({
  async find() {
    if (memos.every((name) => new Memo(name).raw() === null)) return undefined;
    const adapter = await load();
    const old = await adapter.find();
    return old && { adapter, old };
  },
  add: (content, { adapter, old }) => adapter.add(content, old),
  forget: async () => (await load()).forget(),
});

/** @type {Keeper<Players>} */
export const keeper = new Keeper({
  format: "elocalc-season",
  version: 1,
  blank: () => ({ players: [] }),
  isSound: (content) => Array.isArray(content.players) && isSound(content, "document"),
  tidy: giveUids,
  adapters: [
    released(["history"], () => import("./released-history.js")),
    released(["player", "players", "games"], () => import("./released-calculator.js")),
  ],
});

/** Read the document, and take in whatever an earlier release has left. A page calls this first. */
export async function openPlayers() {
  await keeper.open();
  keeper.change(() => {}, { undoable: false }); // a document from elsewhere may lack its uids
}

/**
 * @param {Players} content
 * @param {string | null | undefined} uid Of a player, or of any item of theirs.
 */
export function find(content, uid) {
  for (const found of uid ? itemsIn(content) : []) if (found.item.uid === uid) return found;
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

/**
 * @param {Players} content
 * @param {Record<string, unknown>} [facts]
 * @returns {Player}
 */
export const addPlayer = (content, facts) => append(content, "players", facts);

/** @type {Memo<string>} */
const lastChosen = new Memo("season-player");
let chosen = lastChosen.read(); // each tab stays with its own

/** @param {string} uid */
export function choosePlayer(uid) {
  chosen = uid;
  lastChosen.write(uid);
}

/**
 * @param {Players} content
 * @returns {Player | undefined} The first, if the chosen one has gone.
 */
export const chosenPlayer = ({ players } = keeper.content) =>
  players.find(({ uid }) => uid === chosen) ?? players[0];

/**
 * A season of just these players' records, to send. Nothing else leaves the browser.
 * @param {...Player} chosen
 */
export function alone(...chosen) {
  const { format, version } = keeper.kind;
  const players = chosen.map(({ calculator: _calculator, origin: _origin, ...record }) => record);
  return JSON.stringify({ format, version, players });
}

/**
 * The latest first.
 * @param {Player} player
 */
export const eventsOf = (player) =>
  (player.events ?? []).toReversed().sort((one, other) => `${other.date}`.localeCompare(`${one.date}`));

/**
 * A published rating and its index, which may be written as in 1887-44. Without one, that is 0.
 * @param {Item} entry
 */
function ratingAndIndex({ rating, index }) {
  const [, alone = rating, written = index] = /^\s*(\d+)\s*[-–−]\s*(\d+)\s*$/.exec(rating) ?? [];
  return { rating: Number(alone) || 0, index: Number(written) || 0 };
}

/** @type {(one: Item, other: Item) => boolean} */
const isSameList = (one, other) => one.system === other.system && one.list === other.list;

/**
 * A list has one figure, but a rating with an index may be followed by another in its month.
 * @param {Item} one
 * @param {Item} other
 */
export function isSameRating(one, other) {
  if (!isSameList(one, other)) return false;
  const [first, second] = [ratingAndIndex(one), ratingAndIndex(other)];
  if (first.index === second.index) return true;
  if (first.index && second.index) return false;
  return first.rating === second.rating || !first.rating || !second.rating;
}

/**
 * Oldest first. Those of one month go by their index, or as entered if one of them has none.
 * @param {Item[]} [published]
 */
export function ratingsInOrder(published) {
  const entries = published ?? [];
  const without = entries.filter((each) => !ratingAndIndex(each).index);
  const rank = (/** @type {Item} */ entry) =>
    without.some((each) => isSameList(each, entry)) ? 0 : ratingAndIndex(entry).index;
  return entries.toSorted((one, other) => `${one.list}`.localeCompare(other.list) || rank(one) - rank(other));
}
