// A player as the calculator sees them: the fields of its form, and their games in hand.
import { isObject } from "../kit/reconcile.js";
import { today } from "../kit/words.js";
import { ratingsInOrder } from "./document.js";

/**
 * @typedef {import("./document.js").Item} Item
 * @typedef {import("./document.js").Player} Player
 * @typedef {import("./document.js").Players} Players
 * @typedef {Record<string, string>} Fields By their names in a link. A system's own are as `elo:k`.
 * @typedef {object} Typed What the calculator keeps with a player.
 * @property {Fields} [fields] The system last used, and each system's rating and other inputs.
 * @property {Record<string, string>} [days] When each system's fields were last typed.
 * @property {Item[]} [hands] The one last `used` is in hand, and the others are earlier games.
 */

export const USUAL_SYSTEM = "fide";
const MOST_HANDS = 12; // for each player

/** @type {Fields} The record's name for each of the form's facts. */
export const FACTS = { applicant: "name", born: "born", federation: "federation", sex: "sex" };

/** @param {string} [text] The same for `Silva, Ana` and `ANA SILVA`. */
export const plainName = (text = "") =>
  (
    text
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  )
    .sort()
    .join(" ");

/**
 * The latest published entry of each system, as the form's fields.
 * @param {Player} player
 */
function latestPublished({ published }) {
  const inOrder = ratingsInOrder(published);
  return new Map(
    inOrder.map(({ uid: _, after: _after, before: _before, system, list, ...inputs }) => {
      const name = String(system ?? USUAL_SYSTEM);
      const given = Object.entries(inputs).filter(([, value]) => value);
      const fields = given.map(([input, value]) => [`${name}:${input}`, String(value)]);
      return [name, { list: String(list), fields }];
    }),
  );
}

/**
 * The player's facts and ratings. A list that came out after a rating was typed takes its place.
 * @param {Player} player
 * @returns {Fields}
 */
export function fieldsOf(player) {
  const { fields, days } = player.calculator ?? {};
  let held = Object.entries(isObject(fields) ? (fields ?? {}) : {});
  const published = latestPublished(player);
  for (const [system, entry] of published) {
    if ((days?.[system] ?? "") >= entry.list) continue;
    const others = held.filter(([name]) => !name.startsWith(`${system}:`));
    held = [...others, ...entry.fields].map(([name, value]) => [name, value]);
  }
  const [first = USUAL_SYSTEM] = published.has(USUAL_SYSTEM) ? [] : published.keys();
  const facts = Object.entries(FACTS).filter(([, fact]) => player[fact]);
  return {
    system: first,
    ...Object.fromEntries([...held, ...facts.map(([name, fact]) => [name, String(player[fact])])]),
  };
}

/**
 * @param {Player} player Changed in place.
 * @param {Fields} typed Those that were just given. An empty one is taken away.
 * @param {string} [day]
 */
export function rememberFields(player, typed, day = today()) {
  const fields = Object.entries({ ...fieldsOf(player), ...typed }).filter(([, value]) => value);
  const days = { ...player.calculator?.days };
  for (const [name, value] of Object.entries(typed)) {
    if (name.includes(":")) days[name.split(":")[0]] = day;
    if (!Object.hasOwn(FACTS, name)) continue;
    if (!value) delete player[FACTS[name]];
    else player[FACTS[name]] = name === "born" && /^\d+$/.test(value) ? Number(value) : value;
  }
  const own = fields.filter(([name]) => name === "system" || name.split(":")[0] in days);
  player.calculator = { ...player.calculator, fields: Object.fromEntries(own), days };
}

/**
 * @param {Player} player
 * @returns {string} Their name, or else their rating, or else nothing.
 */
export function labelOf(player) {
  const fields = fieldsOf(player);
  return fields.applicant ?? fields[`${fields.system}:rating`] ?? "";
}

/**
 * @param {{hands?: Item[]} | undefined} holder
 * @returns {Item[]} The latest first. One that a backup has damaged is passed over.
 */
function handsIn(holder) {
  const hands = Array.isArray(holder?.hands) ? holder.hands : [];
  return hands
    .filter((hand) => isObject(hand?.fields) && Array.isArray(hand.events))
    .sort((one, other) => other.used - one.used);
}

/**
 * @param {Players} content
 * @param {string | null} player A uid, or null for the games of anyone else.
 */
export const handsOf = (content, player) =>
  handsIn(player ? content.players.find(({ uid }) => uid === player)?.calculator : content);

/**
 * @param {Players} content
 * @param {string} uid
 * @returns {{hand: Item, player: string | null} | undefined}
 */
export function findHand(content, uid) {
  for (const player of [...content.players.map((each) => each.uid), null]) {
    const hand = handsOf(content, player).find((each) => each.uid === uid);
    if (hand) return { hand, player };
  }
}

/**
 * @param {Players} content Changed in place.
 * @param {string} uid
 */
export function removeHand(content, uid) {
  for (const holder of [content, ...content.players.map(({ calculator }) => calculator)]) {
    if (Array.isArray(holder?.hands)) holder.hands = holder.hands.filter((each) => each?.uid !== uid);
  }
}

/** @param {Item} hand */
const hasGames = ({ events }) =>
  events.some((/** @type {{rows?: Fields[]}} */ { rows }) => rows?.some((row) => Object.keys(row).length));

/**
 * Make these the player's games in hand. The oldest of their earlier games give way.
 * @param {Players} content Changed in place.
 * @param {string | null} player A uid, or null for the games of anyone else.
 * @param {Item} hand
 */
export function putHand(content, player, hand) {
  removeHand(content, hand.uid);
  const owner = content.players.find(({ uid }) => uid === player);
  if (owner) owner.calculator = { ...owner.calculator };
  const holder = owner?.calculator ?? content;
  const earlier = handsIn(holder)
    .filter(hasGames)
    .slice(0, MOST_HANDS - 1);
  const used = Math.max(Date.now(), (earlier[0]?.used ?? 0) + 1); // a clock may be put back
  holder.hands = [{ ...structuredClone(hand), used }, ...earlier];
}
