// Puts what a look-up found into the games in hand. It is fetched at the first tap on one.
import { all } from "../dom.js";
import { notifyBriefly } from "../kit/notice.js";
import { LICHESS, lookUp } from "../lookup/dialog.js";
import { keeper } from "../players/document.js";
import { heldGames, isAccount } from "../players/online.js";
import { openInHistory, takeFiles } from "./bringing.js";
import { placeOf, put } from "./hand.js";
import { handedTo, systemOf } from "./player.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {Required<Pick<import("../lookup/dialog.js").Found, "record" | "ratings">>} Listed
 */

const IS_A_NAME = /\p{L}|^\d{5,}$/u;

/** @type {WeakMap<Desk, Map<string, Listed["ratings"]>>} The ratings of the opponents found, by name. */
const opponents = new WeakMap();

/**
 * @param {Desk} desk
 * @param {string} text
 * @returns {Promise<boolean>} Whether anything was taken in.
 */
export async function lookUpGames(desk, text = "") {
  const given = { kind: "games", text, calculator: "yes", held: heldGames() };
  const { file, fields } = await lookUp(desk.signal, given);
  // The other fields belong to the system, so it comes first.
  if (fields) desk.enter("system", fields.system);
  for (const [name, value] of Object.entries(fields ?? {})) desk.enter(name, value);
  if (file && isAccount(file.name)) await openInHistory([file]);
  else if (file) return takeFiles(desk, [file]);
  return Boolean(file ?? fields);
}

/**
 * @param {Desk} desk
 * @param {Listed} found
 */
function takeOwn(desk, { record, ratings }) {
  const { name: applicant, born, sex, federation, fide_id } = record;
  const facts = Object.entries({ applicant, born, sex, federation }).filter(([, value]) => value);
  for (const [system, own] of Object.entries(ratings)) {
    const prefix = system === systemOf(desk.hand) ? "" : `${system}:`;
    // A K or a higher peak that the player typed stays, unless the list knows better.
    const isNews = (/** @type {[string, unknown]} */ [name, value]) =>
      value && !(name === "peak" && Number(desk.hand.fields[prefix + name]) > Number(value));
    for (const [name, value] of Object.entries(own).filter(isNews)) facts.push([prefix + name, value]);
  }
  const edit = (/** @type {import("./hand.js").Hand} */ hand) => {
    for (const [name, value] of facts) put(hand.fields, name, String(value ?? ""));
    hand.listedK = hand.fields.k;
  };
  desk.change(edit, { given: facts.map(([name]) => name) });
  keeper.change(
    ({ players }) => Object.assign(players.find(({ uid }) => uid === desk.hand.player) ?? {}, { fide_id }),
    { undoable: false },
  );
}

/**
 * An opponent who was found has another rating at another speed.
 * @param {Desk} desk
 */
function followSystem(desk) {
  /** @type {Map<string, Listed["ratings"]>} */
  const found = new Map();
  let system = systemOf(desk.hand);
  function refill() {
    const [old, now] = [system, systemOf(desk.hand)];
    if (old === now || ![...found.values()][0]?.[now]) return;
    system = now;
    desk.change(({ events }) => {
      for (const row of events.flatMap(({ rows }) => rows)) {
        const ratings = found.get(row.name);
        if (ratings?.[now] && String(ratings[old]?.rating) === row.o) row.o = String(ratings[now].rating);
      }
    });
  }
  desk.form.addEventListener("drawn", refill, { signal: desk.signal });
  opponents.set(desk, found);
  return found;
}

/**
 * @param {Desk} desk
 * @param {string} field
 * @param {Listed} found
 */
function takeOpponent(desk, field, { record, ratings }) {
  (opponents.get(desk) ?? followSystem(desk)).set(record.name, ratings);
  const { name, title, federation } = record;
  desk.change((hand) => {
    const given = { o: ratings[systemOf(hand)]?.rating, name, title, federation };
    for (const [each, value] of Object.entries(given))
      put(placeOf(hand, field)[0], each, String(value ?? ""));
  });
}

/**
 * @param {Desk} desk
 * @param {HTMLElement} button Its `data-look-up` is `games`, or else it is about the rating beside it.
 */
export async function press(desk, button) {
  if (button.dataset.lookUp === "games") return lookUpGames(desk);
  const row = button.closest(".row");
  const field = row ? all(row, "[data-rating]")[0].id : "rating";
  const [fields, key] = placeOf(desk.hand, field);
  const isTyped = IS_A_NAME.test(fields[key] ?? "") && fields[key] !== "unrated";
  const text = isTyped ? fields[key] : (fields[row ? "name" : "applicant"] ?? "");
  const given = { kind: row ? "opponent" : "own", text };
  const { record, ratings } = await lookUp(desk.signal, given, isTyped ? { site: LICHESS } : undefined);
  if (!record || !ratings) return;
  if (row) return takeOpponent(desk, field, { record, ratings });
  if (isTyped) desk.enter("rating", desk.ratingBefore);
  // A name typed over a rating may be anyone's. The button under "Your name" is for oneself.
  const isOwn = desk.hand.player && !desk.hand.fields.applicant && button.closest("#group-player");
  if (!isOwn && desk.hand.fields.applicant !== record.name) desk.open(handedTo(desk.hand, record.name));
  takeOwn(desk, { record, ratings });
  notifyBriefly(`${record.name}: ${desk.hand.fields.rating}`);
}
