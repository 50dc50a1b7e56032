// Games that a look-up brought. Their events have its address as their source.
import { eventsOf, keeper } from "./document.js";

const ACCOUNT = /^(lichess\.org\/@|chess\.com\/member)\//;

/** @param {unknown} source */
export const isAccount = (source) => ACCOUNT.test(String(source));

/** @param {unknown} source */
export const siteOf = (source) =>
  ({ "lichess.org": "Lichess", "chess.com": "Chess.com" })[String(source).split("/")[0]]; // as is

const records = () => [...keeper.content.players, ...(keeper.content.opened ?? [])];

/**
 * The record that follows an account, if any does.
 * @param {string} source
 */
export const followerOf = (source) =>
  records().find(({ events }) => isAccount(source) && events?.some((each) => each.source === source));

/** For each account, the day of its last game that is held, as a look-up takes it. */
export function heldGames() {
  /** @type {Record<string, string>} */
  const days = {};
  for (const record of records()) {
    for (const { source, games = [] } of eventsOf(record)) {
      if (followerOf(source) !== record) continue;
      for (const { date, rating_after } of games)
        if (rating_after && date > (days[source] ?? "")) days[source] = date;
    }
  }
  return JSON.stringify(days);
}
