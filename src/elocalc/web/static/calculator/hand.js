// The games in hand, and the link that stores them. web/form.py describes the link's format.

/**
 * @typedef {Record<string, string>} Fields By their names in a link. None is empty.
 * @typedef {{fields: Fields, rows: Fields[]}} GamesEvent
 * @typedef {{fields: Fields, events: GamesEvent[]}} Games
 * @typedef {object} Tracking
 * @property {string} id
 * @property {number} edits Of two copies, the one with more is the newer.
 * @property {string | null} player The remembered player's id. It is empty for someone who was
 *   looked up or read from a file, and null for someone from a link.
 * @property {string} day When they were last opened.
 * @property {string[]} notes What reading a file found.
 * @property {string} [listedK] A K that a file or FIDE's list gave.
 * @typedef {Games & Tracking} Hand
 */

const NAME = /^(?:e(\d{1,3})\.)?((?:[a-z0-9-]+:)?[a-z_]+)(\d{1,4})?$/;
const NOT_OURS = /^(utm_|fbclid|gclid|igshid|mc_|(action|export|part|was|typed|join|paste|kept)$)/;
export const PENDING = "?";

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
export const today = () => new Date().toLocaleDateString("sv"); // Sweden writes dates as ISO does

/** @returns {GamesEvent} */
export const blankEvent = () => ({ fields: {}, rows: [{}] });

/** @param {Fields} fields */
export const isBlank = (fields) => !Object.keys(fields).length;

/** @param {Games} games */
export const countGames = ({ events }) =>
  events.flatMap(({ rows }) => rows).filter((row) => !isBlank(row)).length;

/**
 * @param {Games} [games]
 * @returns {Hand}
 */
export const newHand = (games = fromLink("")) => ({
  ...games,
  id: newId(),
  edits: 0,
  player: null,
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
    put(row ? within.rows[Number(row)] : event ? within.fields : games.fields, key, typed);
  }
  games.events = games.events.filter(Boolean); // numbers may have gaps
  if (!games.events.length) games.events.push(blankEvent());
  for (const event of games.events) event.rows = event.rows.length ? event.rows.filter(Boolean) : [{}];
  return games;
}

/**
 * All that is held. A blank row keeps its place, so that every row keeps its number.
 * @param {Games} games
 * @returns {[string, string][]}
 */
export function toParams({ fields, events }) {
  const params = Object.entries(fields);
  events.forEach((event, index) => {
    const prefix = `e${index + 1}.`;
    for (const [key, value] of Object.entries(event.fields)) params.push([prefix + key, value]);
    event.rows.forEach((row, place) => {
      const { o, r = isBlank(row) ? PENDING : "", ...details } = row;
      for (const [key, value] of Object.entries({ o, r, ...details })) {
        if (value) params.push([`${index ? prefix : ""}${key}${place + 1}`, value]);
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

/** @param {Games} games */
const lacksDate = ({ fields, events }) =>
  !fields.date &&
  events.some(({ fields, rows }) => !rows.every(isBlank) && ![fields, ...rows].some(({ date }) => date));

/**
 * The query of a link: the chosen system's inputs alone, and a date, so that the figure stays.
 * @param {Hand} hand
 */
export function toLink(hand) {
  const fields = lacksDate(hand) ? { ...hand.fields, date: hand.day } : hand.fields;
  const events = hand.events.map(({ fields, rows }) => ({
    fields,
    rows: rows.slice(0, rows.findLastIndex((row) => !isBlank(row)) + 1),
  }));
  return toQuery(toParams({ fields, events }).filter(([name]) => !name.includes(":")));
}

/**
 * Games that were left to "today" keep the day on which that was.
 * @param {Hand} hand
 */
export function keepDate(hand) {
  if (hand.day !== today() && lacksDate(hand)) hand.fields.date = hand.day;
  hand.day = today();
}
