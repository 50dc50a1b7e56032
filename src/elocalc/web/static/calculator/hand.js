// The games in hand, and the link that stores them. web/form.py describes the link's format.
import { newUid } from "../kit/keeper.js";
import { today } from "../kit/words.js";

/**
 * @typedef {Record<string, string>} Fields By their names in a link. None is empty.
 * @typedef {object} GamesEvent
 * @property {Fields} fields
 * @property {Fields[]} rows
 * @property {Fields} [origin] What it is known by when it comes again. Each row may have `filed` too.
 * @typedef {{fields: Fields, events: GamesEvent[]}} Games
 * @typedef {object} Tracking
 * @property {string} uid
 * @property {number} edits Of two copies, the one with more is the newer.
 * @property {string | null} player Their uid. It is null for someone whom the browser does not keep.
 * @property {string} day When the games were last opened.
 * @property {Fields} [typedOn] The day on which each undated game was typed, by its opponent.
 * @property {string[]} notes What reading a file found.
 * @property {string} [listedK] A K that a file or FIDE's list gave.
 * @typedef {Games & Tracking} Hand
 */

const NAME = /^(?:e(\d{1,3})\.)?((?:[a-z0-9-]+:)?[a-z_]+)(\d{1,4})?$/;
const NOT_OURS = /^(utm_|fbclid|gclid|igshid|mc_|(action|export|part|was|join|paste|kept)$)/;
export const OF_ORIGIN = ["uid", "source", "memory"]; // as web/pages/calculator/memory.py describes
export const PENDING = "?";

/** @returns {GamesEvent} */
export const blankEvent = () => ({ fields: {}, rows: [{}] });

/** @param {Fields} fields */
export const isBlank = (fields) => Object.keys(fields).every((name) => name === "filed");

/** @param {Games} games */
export const countGames = ({ events }) =>
  events.flatMap(({ rows }) => rows).filter((row) => !isBlank(row)).length;

/**
 * @param {Games} [games]
 * @param {string | null} [player]
 * @returns {Hand}
 */
export const newHand = (games = fromLink(""), player = null) => ({
  ...games,
  uid: newUid(),
  edits: 0,
  player,
  day: today(),
  notes: [],
});

/**
 * The fields that hold a control's value, and its name among them.
 * @param {Games} games
 * @param {string} name Such as `k`, `e2.k`, `o3` or `e2.title3`.
 * @returns {[Fields, string]}
 */
export function placeOf(games, name) {
  const [, event, key = name, row] = NAME.exec(name) ?? [];
  const within = games.events[Number(event ?? 1) - 1];
  return [(row ? within?.rows[Number(row) - 1] : event ? within?.fields : games.fields) ?? {}, key];
}

/**
 * @param {Fields} fields
 * @param {string} key
 * @param {string} typed
 */
export function put(fields, key, typed) {
  const value = typed.trim();
  if (value && !(key === "r" && value === PENDING)) fields[key] = value;
  else delete fields[key];
}

/**
 * @param {string} query
 * @returns {Games}
 */
export function fromLink(query) {
  /** @type {Games} */
  const games = { fields: {}, events: [] };
  for (const [name, value] of new URLSearchParams(query)) {
    if (NOT_OURS.test(name)) continue;
    const [, event, long = name, row] = NAME.exec(name) ?? [];
    if (event || row) games.events[Number(event ?? 1)] ??= { fields: {}, rows: [] };
    const within = games.events[Number(event ?? 1)];
    if (row) within.rows[Number(row)] ??= {};
    const key = row && /^(opponent|result)$/.test(long) ? long[0] : long;
    // A link that lost its escapes on the way has a space for the forfeit's plus.
    const typed = key === "r" && value === " " ? "+" : value;
    if (row) put(within.rows[Number(row)], key, typed);
    else if (event && OF_ORIGIN.includes(key)) within.origin = { ...within.origin, [key]: typed };
    else put(event ? within.fields : games.fields, key, typed);
  }
  games.events = games.events.filter(Boolean); // numbers may have gaps
  if (!games.events.length) games.events.push(blankEvent());
  for (const event of games.events) event.rows = event.rows.length ? event.rows.filter(Boolean) : [{}];
  return games;
}

/**
 * All that is held. A blank row keeps its place, so that every row keeps its number.
 * @param {Games} games
 * @param {string[]} [origin] The parts of each event's origin to give too, for a comparison.
 * @returns {[string, string][]}
 */
export function toParams({ fields, events }, origin = []) {
  const params = Object.entries(fields);
  events.forEach((event, index) => {
    const prefix = `e${index + 1}.`;
    const known = Object.entries(event.origin ?? {}).filter(([key]) => origin.includes(key));
    for (const [key, value] of [...Object.entries(event.fields), ...known])
      params.push([prefix + key, value]);
    event.rows.forEach((row, place) => {
      const { o, r = isBlank(row) ? PENDING : "", ...details } = row;
      for (const [key, value] of Object.entries({ o, r, ...details })) {
        if (value && (key !== "filed" || origin.includes("memory")))
          params.push([`${index ? prefix : ""}${key}${place + 1}`, value]);
      }
    });
  });
  return params;
}

/** @param {string[][]} params */
export const toQuery = (params) => String(new URLSearchParams(params));

/** @param {string[][]} params */
export function toBody(params) {
  const body = new FormData();
  for (const [name, value] of params) body.append(name, value);
  return body;
}

/**
 * The opponents in the games that nothing dates.
 * @param {Games} games
 */
function undated({ fields, events }) {
  const open = events.filter((event) => ![fields, event.fields, ...event.rows].some(({ date }) => date));
  return open.flatMap(({ rows }) => rows.filter((row) => !isBlank(row)).map(({ o = "" }) => o));
}

/**
 * Games with no date count for the day on which the first of them was typed.
 * @param {Hand} hand
 * @returns {string} Nothing where every game has a date.
 */
export const assumedDate = (hand) =>
  undated(hand)
    .map((opponent) => hand.typedOn?.[opponent] ?? hand.day)
    .sort()[0] ?? "";

/**
 * Note the day of the games that were typed on an earlier one, and forget that of games now gone.
 * @param {Hand} hand
 */
export function keepDates(hand) {
  const days = undated(hand).map((opponent) => [opponent, hand.typedOn?.[opponent] ?? hand.day]);
  hand.day = today();
  hand.typedOn = Object.fromEntries(days.filter(([, day]) => day !== hand.day));
}

/**
 * With the assumed date, so that the figure is the same next year.
 * @param {Hand} hand
 * @returns {Games}
 */
export function dated(hand) {
  const date = assumedDate(hand);
  return { fields: date ? { ...hand.fields, date } : hand.fields, events: hand.events };
}

/**
 * The query of a link, which has the chosen system's inputs alone.
 * @param {Hand} hand
 */
export function toLink(hand) {
  const events = hand.events.map(({ fields, rows }) => ({
    fields,
    rows: rows.slice(0, rows.findLastIndex((row) => !isBlank(row)) + 1),
  }));
  return toQuery(toParams({ ...dated(hand), events }).filter(([name]) => !name.includes(":")));
}
