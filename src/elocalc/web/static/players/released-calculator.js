// Brings in the players and games that the calculator of earlier releases kept apart from the season.
import { Memo } from "../kit/storage.js";
import { today } from "../kit/words.js";
import { fieldsOf, findHand, plainName, putHand, rememberFields, USUAL_SYSTEM } from "./calculator.js";
import { choosePlayer } from "./document.js";

/**
 * @typedef {import("./calculator.js").Fields} Fields
 * @typedef {import("./document.js").Player} Player
 * @typedef {import("./document.js").Players} Players
 * @typedef {{id: string, fields: Fields}} OldPlayer
 * @typedef {{fields: Fields, events: {rows: Fields[]}[]}} Games
 * @typedef {Games & {id: string, player: string | null, day: string}} OldHand
 */

const FACTS = ["applicant", "born", "federation", "sex"];
const TELLING_GAMES = 2; // in one event; a single game is no evidence of whose it is

const firstPlayer = new Memo("player");
/** @type {Memo<OldPlayer[]>} The latest first. */
const oldPlayers = new Memo("players");
/** @type {Memo<OldHand[]>} The latest first. */
const oldHands = new Memo("games");

/** @returns {Fields | undefined} */
function readFirstPlayer() {
  try {
    const fields = JSON.parse(firstPlayer.raw() ?? "");
    return typeof fields.rating === "string" ? fields : undefined;
  } catch {
    return undefined;
  }
}

/** @returns {OldPlayer[]} The first release's one player, who had the bare fields of one system. */
function firstReleasesPlayer() {
  const bare = readFirstPlayer();
  if (!bare) return [];
  const system = bare.system?.toLowerCase() || USUAL_SYSTEM;
  const fields = Object.entries(bare)
    .filter(([name, value]) => value && !["system", "date"].includes(name))
    .map(([name, value]) => [FACTS.includes(name) ? name : `${system}:${name}`, String(value)]);
  return [{ id: "first", fields: { ...Object.fromEntries(fields), system } }];
}

/**
 * @param {Player} player
 * @param {Games} hand
 * @returns {boolean} Whether an event of these games was saved to the player's season.
 */
const wasSaved = (player, { events }) =>
  events.some(({ rows }) => {
    const opponents = rows.map(({ o }) => o).filter(Number);
    const opensSo = (/** @type {import("./document.js").SeasonEvent} */ { games }) =>
      opponents.every((rating, place) => String(games?.[place]?.opponent) === rating);
    return opponents.length >= TELLING_GAMES && player.events?.some(opensSo);
  });

/**
 * Whether the calculator's player may be this one. Names decide. Without one it takes a rating that
 * both have, or games that were saved from the one to the other.
 * @param {OldPlayer} old
 * @param {OldHand[]} hands Everyone's.
 * @param {Player} player
 */
function mayBe({ id, fields }, hands, player) {
  const held = fieldsOf(player);
  const differs = (/** @type {string} */ fact) => plainName(fields[fact]) !== plainName(held[fact]);
  if (FACTS.some((fact) => fields[fact] && held[fact] && differs(fact))) return false;
  if (fields.applicant && held.applicant) return true;
  const ratings = (player.published ?? []).map(({ system, rating }) => [
    `${system ?? USUAL_SYSTEM}:rating`,
    String(rating),
  ]);
  return (
    ratings.some(([name, rating]) => fields[name] === rating) ||
    hands.some((hand) => hand.player === id && wasSaved(player, hand))
  );
}

/**
 * Two are joined only where neither could be anyone else.
 * @param {OldPlayer[]} olds
 * @param {OldHand[]} hands
 * @param {Player[]} players
 * @returns {(Player | undefined)[]} For each of `olds`.
 */
function samePeople(olds, hands, players) {
  const candidates = olds.map((old) => {
    const moved = players.filter(({ uid }) => uid === old.id);
    return moved.length ? moved : players.filter((player) => mayBe(old, hands, player));
  });
  return candidates.map(([player, ...others]) => {
    const rivals = candidates.filter((each) => each.includes(player)).length - 1;
    return others.length || rivals ? undefined : player;
  });
}

/** @returns {{olds: OldPlayer[], hands: OldHand[]} | undefined} */
export function find() {
  const [later, hands] = [oldPlayers.read() ?? [], oldHands.read() ?? []];
  const isKnown = (/** @type {OldPlayer} */ first) =>
    later.some(
      ({ id, fields }) =>
        id === first.id || Object.entries(first.fields).every(([name, value]) => fields[name] === value),
    );
  const olds = [...later, ...firstReleasesPlayer().filter((first) => !isKnown(first))];
  return olds.length || hands.length ? { olds, hands } : undefined;
}

/**
 * @param {Players} content Changed in place.
 * @param {{olds: OldPlayer[], hands: OldHand[]}} found
 */
export function add(content, { olds, hands }) {
  const same = samePeople(olds, hands, content.players);
  /** @type {Map<string | null, string>} */
  const uids = new Map();
  olds.forEach(({ id, fields }, place) => {
    /** @type {Player} */
    const player = same[place] ?? { uid: id };
    if (!same[place]) content.players.push(player);
    const held = fieldsOf(player);
    const fresh = Object.entries(fields).filter(([name]) => !(FACTS.includes(name) && held[name]));
    rememberFields(
      player,
      Object.fromEntries(fresh),
      hands.find((each) => each.player === id)?.day ?? today(),
    );
    uids.set(id, player.uid);
  });
  for (const { id, player, ...hand } of hands.toReversed()) {
    if (!findHand(content, id)) putHand(content, uids.get(player) ?? null, { ...hand, uid: id });
  }
  const [lastInUse] = uids.values();
  if (lastInUse) choosePlayer(lastInUse);
}

/** What could not be read is left as it is. */
export function forget() {
  if (readFirstPlayer()) firstPlayer.erase();
  for (const memo of [oldPlayers, oldHands]) if (memo.read()) memo.erase();
}
