// The only script that asks another site for anything, one request at a time.
import { Memo } from "../kit/storage.js";

/**
 * @typedef {object} Wanted As web/pages/lookup/turn.py asks for it.
 * @property {string} site
 * @property {string[]} addresses
 * @property {"json" | "lines" | "pgn" | "months"} form `lines` is a game on each line, and `months`
 *   are Chess.com's, which become such lines.
 * @property {number} bytes The most that may come.
 * @property {string} [file] The name of the file that it makes, if it is games.
 * @property {string} [event] A broadcast's name.
 * @property {boolean} [isNew] Whether it is a broadcast that may not have begun.
 * @property {number} [most] Games.
 * @property {string} [speed]
 * @property {number} [since] In seconds. With it, the oldest games come first.
 * @typedef {(games: number) => void} Tell
 */

const STALL = 30_000; // milliseconds without a byte
const PAUSE = 60_000; // after a 429, as Lichess asks
// It ends with its result, or it has no moves and its tags tell that.
const WHOLE_GAME = /\s(\*|1-0|0-1|0-0|1\/2-1\/2|1\/2-0|0-1\/2)$|\[Result ".*"\]$/s;

/** @type {Record<string, number>} When each site said so, for a browser that keeps no memo. */
const busyAt = {};
/** @param {string} site @returns {Memo<number>} */
const busyMemo = (site) => new Memo(`busy/${site}`);

/** Its message names a sentence of templates/lookup/dialog.html. */
export class Failure extends Error {}

/**
 * @param {Response} response
 * @param {Wanted} wanted
 */
function checkStatus({ ok, status }, { site, form }) {
  if (status === 429) {
    busyAt[site] = Date.now();
    busyMemo(site).write(busyAt[site]);
    throw new Failure("busy");
  }
  // Lichess turns some callers away from an account's games with a 404.
  if ([404, 410].includes(status) && form !== "lines") throw new Failure("missing");
  if (!ok) throw new Failure("refused");
}

/**
 * @param {string} address
 * @param {Wanted} wanted
 * @param {AbortSignal} signal
 * @param {(text: string) => void} [onPart]
 */
async function request(address, wanted, signal, onPart) {
  const waited = Date.now() - Math.max(busyAt[wanted.site] ?? 0, busyMemo(wanted.site).read() ?? 0);
  if (waited >= 0 && waited < PAUSE) throw new Failure("busy");
  const own = new AbortController();
  const stall = () => setTimeout(() => own.abort(new Failure("stalled")), STALL);
  let [timer, text, bytes, begun] = [stall(), "", 0, false];
  signal.throwIfAborted();
  signal.addEventListener("abort", () => own.abort(), { signal: own.signal });
  try {
    const response = await fetch(address, {
      headers: wanted.form === "lines" ? { accept: "application/x-ndjson" } : {},
      credentials: "omit",
      referrerPolicy: "no-referrer",
      cache: "no-cache",
      signal: own.signal,
    });
    checkStatus(response, wanted);
    begun = true;
    const [reader, decoder] = [response.body?.getReader(), new TextDecoder()];
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      clearTimeout(timer);
      timer = stall();
      bytes += part.value.length;
      if (bytes > wanted.bytes) throw new Failure("large");
      const more = decoder.decode(part.value, { stream: true });
      text += more;
      onPart?.(more);
    }
  } catch (error) {
    const known = [error, own.signal.reason].find((each) => each instanceof Failure);
    throw known ?? new Failure(begun ? "cut" : "offline");
  } finally {
    clearTimeout(timer);
    own.abort();
  }
  if (text.trimStart().startsWith("<")) throw new Failure("garbled");
  if (!text.trim() && ["json", "months"].includes(wanted.form)) throw new Failure("empty");
  return text;
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Failure(/^\s*[[{]/.test(text) ? "cut" : "garbled");
  }
}

/**
 * Chess.com gives whole months, of every speed and with their moves.
 * @param {Wanted} wanted
 * @param {AbortSignal} signal
 * @param {Tell} tell
 */
async function gamesOfMonths(wanted, signal, tell) {
  const { most = Infinity, since = 0, speed } = wanted;
  /** @type {string[]} */
  const lines = [];
  for (const address of wanted.addresses) {
    if (lines.length >= most) break;
    const games = parsed(await request(address, wanted, signal))?.games;
    if (!Array.isArray(games)) throw new Failure("garbled");
    for (const game of since ? games : games.reverse()) {
      if (!game?.rated || game.rules !== "chess" || game.time_class !== speed) continue;
      const { url, white, black, end_time, time_class, time_control } = game;
      if (end_time >= since)
        lines.push(JSON.stringify({ url, white, black, end_time, time_class, time_control }));
    }
    tell(Math.min(lines.length, most));
  }
  // Of games that ended in one second, only their order tells which came last.
  const taken = lines.slice(0, most);
  return (since ? taken : taken.reverse()).join("\n");
}

/**
 * Some broadcasts give each game a title of its own, and the event none.
 * @param {string} pgn
 * @param {string} event
 */
function named(pgn, event) {
  const titles = pgn.match(/^\[Event "[^"?].*/gm) ?? [];
  if (/^\[BroadcastName /m.test(pgn) || new Set(titles).size < titles.length) return pgn;
  return pgn.replace(/^\[White /gm, (tag) => `[BroadcastName "${event}"]\n${tag}`);
}

/**
 * @param {Wanted} wanted
 * @param {AbortSignal} signal
 * @param {Tell} tell
 */
async function whole(wanted, signal, tell) {
  const { form, addresses } = wanted;
  if (form === "months") return gamesOfMonths(wanted, signal, tell);
  let games = 0;
  const text = await request(addresses[0], wanted, signal, (part) => {
    games += part.split(form === "pgn" ? "[Result " : "\n").length - 1;
    if (form !== "json") tell(games);
  });
  // A stream that was cut may still have been closed in good order.
  const end = text.trim();
  if (form === "json") parsed(end);
  if (end && form === "lines") parsed(end.slice(end.lastIndexOf("\n") + 1));
  if (end && form === "pgn" && !end.startsWith("[")) throw new Failure("garbled");
  if (end && form === "pgn" && !WHOLE_GAME.test(end.slice(end.lastIndexOf("\n\n[") + 1))) {
    throw new Failure("cut");
  }
  return wanted.event ? named(text, wanted.event) : text;
}

/**
 * It rejects with a `Failure`, unless `signal` has aborted.
 * @param {Wanted} wanted
 * @param {AbortSignal} signal
 * @param {Tell} tell
 */
export async function fetchWanted(wanted, signal, tell) {
  const work = () => whole(wanted, signal, tell);
  // Other tabs wait their turn. A site without HTTPS has no locks.
  const text = await (navigator.locks?.request("elocalc look-up", { signal }, work) ?? work());
  if (!text.trim()) throw new Failure(wanted.isNew ? "no-games" : "empty");
  const content = new File([text], wanted.file ?? "reply");
  if (content.size > wanted.bytes) throw new Failure("large");
  return content;
}
