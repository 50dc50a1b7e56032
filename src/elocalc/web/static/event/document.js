// The tournament document. Python brings its games in; the script writes only what is typed.
import { Keeper } from "../kit/keeper.js";
import { isObject } from "../kit/reconcile.js";
import { releasedTournaments } from "./released.js";

/**
 * @typedef {Record<string, string>} Fields
 * @typedef {{uid: string, fields: Fields, parts: {source: string}[], table: string}} HeldEvent
 * @typedef {object} Tournaments
 * @property {{uid: string}[]} sources
 * @property {HeldEvent[]} events
 * @property {string} shown
 * @property {{uid: string}[]} [released] What the first release kept, until Python has read it.
 */

/** @type {Keeper<Tournaments>} */
export const keeper = new Keeper({
  format: "elocalc-tournament",
  version: 1,
  blank: () => ({ sources: [], events: [], shown: "" }),
  isSound: ({ sources, events }) =>
    Array.isArray(sources) &&
    sources.every(isObject) &&
    Array.isArray(events) &&
    events.every((each) => isObject(each?.fields) && Array.isArray(each.parts)),
  adapters: [releasedTournaments],
});

/**
 * That event, else the one last shown. `TournamentDocument.on_show` chooses alike.
 * @param {string | undefined} uid
 * @returns {HeldEvent | undefined}
 */
export const onShow = (uid, { events, shown } = keeper.content) =>
  events.find((each) => each.uid === uid) ?? events.find((each) => each.uid === shown) ?? events.at(-1);

/**
 * The document with only the sources that this event needs.
 * @param {HeldEvent | undefined} event
 */
export function documentFor(event) {
  const { sources, released: _, ...rest } = keeper.content;
  const needed = [event?.table, ...(event?.parts ?? []).map(({ source }) => source)];
  return JSON.stringify({ ...rest, sources: sources.filter(({ uid }) => needed.includes(uid)) });
}
