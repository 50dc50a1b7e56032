// Which games a visit to the page opens. A link is someone's calculation, and displaces nothing.
import { newUid } from "../kit/keeper.js";
import { notify } from "../kit/notice.js";
import { say } from "../kit/words.js";
import { chosenPlayer } from "../players/document.js";
import { countGames, isBlank, newHand, toLink } from "./hand.js";
import { handOf, heldInTab, keep, keptFor, newest } from "./keeping.js";
import { changeSystem, handedTo, players, systemOf, withFieldsOf } from "./player.js";

/**
 * @typedef {import("./hand.js").Games} Games
 * @typedef {import("./hand.js").Hand} Hand
 */

/**
 * Moving about the site keeps this tab's games. A new visit opens the chosen player's.
 * @param {boolean} newVisit
 */
const resumed = (newVisit) => (!newVisit && heldInTab()) || handOf(chosenPlayer()?.uid ?? null);

/**
 * @param {Games} linked What the address holds.
 * @param {{newVisit: boolean, typing: boolean}} how With `typing`, the empty form is already in use.
 * @returns {Hand}
 */
export function handFor(linked, { newVisit, typing }) {
  if (history.state?.hand?.uid) return newest(history.state.hand);
  const asked = new URLSearchParams(location.search);
  const { system, ...others } = linked.fields;
  if (isBlank(others) && !countGames(linked)) {
    const hand = typing ? withFieldsOf(newHand(), chosenPlayer()?.uid ?? null) : resumed(newVisit);
    if (system || typing) changeSystem(hand, systemOf(linked));
    return hand;
  }
  if (asked.has("join")) return (countGames(linked) ? withOpponent : withPlayer)(resumed(false), linked);
  if (asked.has("was") && !players().length) return typedBeforeScripts(linked);
  const hand = newHand(linked);
  const kept = [...players().map(({ uid }) => uid), null].flatMap(keptFor);
  return kept.find((each) => toLink(each) === toLink(hand)) ?? hand;
}

/**
 * On a first visit, a button may have sent the form before the scripts came.
 * @param {Games} games
 */
function typedBeforeScripts(games) {
  const hand = newHand(games, games.fields.rating ? newUid() : null);
  keep(hand);
  return hand;
}

/**
 * From the Players page. A rating on another of FIDE's lists is not the one that counts.
 * @param {Hand} hand
 * @param {Games} linked
 */
function withOpponent(hand, linked) {
  const [row] = linked.events[0].rows;
  if (!countGames(hand)) changeSystem(hand, systemOf(linked));
  if (systemOf(hand) !== systemOf(linked)) {
    delete row.o;
    notify(say("other-system"));
  }
  const { rows } = hand.events[hand.events.length - 1];
  rows.splice(rows.findLastIndex((each) => !isBlank(each)) + 1, 1, row);
  keep(hand);
  return hand;
}

/**
 * From the Players page: the same games, for the player who was chosen.
 * @param {Hand} held
 * @param {Games} linked
 */
function withPlayer(held, linked) {
  const hand = handedTo(held, linked.fields.applicant);
  changeSystem(hand, systemOf(linked));
  delete hand.fields.k;
  Object.assign(hand.fields, linked.fields);
  hand.listedK = hand.fields.k;
  keep(hand, [...Object.keys(linked.fields), "k"]);
  return hand;
}
