// Choosing among the players, each with their own games in hand, and among earlier games.
import { all, byId, element } from "../dom.js";
import { newUid } from "../kit/keeper.js";
import { notify } from "../kit/notice.js";
import { say, spelt } from "../kit/words.js";
import { FACTS, labelOf } from "../players/calculator.js";
import { choosePlayer, chosenPlayer, keeper } from "../players/document.js";
import { assumedDate, countGames, newHand } from "./hand.js";
import { handOf, keep, keptFor } from "./keeping.js";
import { playerNamed, players, playerWith, withFieldsOf } from "./player.js";

/**
 * @typedef {import("./hand.js").Hand} Hand
 * @typedef {import("../players/document.js").Player} Player
 */

/** @param {Hand} hand */
function summaryOf(hand) {
  const count = countGames(hand);
  const [{ fields, rows }] = hand.events;
  const { applicant, rating, tournament, date } = hand.fields;
  const day = fields.date ?? rows[0].date ?? date ?? assumedDate(hand);
  const games = say("game-count", { count });
  return [spelt(day), fields.name ?? tournament, applicant ?? rating, games].filter(Boolean).join(" · ");
}

/** @param {Player} player */
function nameOf(player) {
  const label = labelOf(player);
  return player.name ? label : say(label ? "rated" : "new-player", { rating: label });
}

/**
 * Whether My season holds anything of theirs, which this page must not drop.
 * @param {Player} player
 */
function hasSeason(player) {
  const ours = ["uid", "calculator", ...Object.values(FACTS)];
  return Object.entries(player).some(([name, value]) => !ours.includes(name) && String(value));
}

/** @param {import("./desk.js").Desk} desk */
export function choosePlayers(desk) {
  const { signal } = desk;
  const who = /** @type {HTMLSelectElement} */ (byId("who"));

  function draw() {
    const { hand } = desk;
    const player = playerWith(hand.player);
    const options = players().map((each) => new Option(nameOf(each), each.uid));
    const stranger = new Option(hand.fields.applicant ?? say("someone-else"), "");
    who.replaceChildren(...options, ...(player ? [] : [stranger]));
    who.value = player?.uid ?? "";
    const own = chosenPlayer();
    const earlier = [...(own ? keptFor(player?.uid ?? own.uid) : []), ...keptFor(null)].filter(
      (each) => each.uid !== hand.uid && countGames(each),
    );
    const shown = {
      "who-field": who.length > 1,
      "add-player": own,
      adopt: !player && (hand.fields.rating || hand.fields.applicant),
      forget: player && !hasSeason(player),
      "group-earlier": earlier.length,
    };
    for (const [id, wanted] of Object.entries(shown)) byId(id)?.toggleAttribute("hidden", !wanted);
    const item = (/** @type {Hand} */ each) =>
      element("button", { type: "button", className: "link", onclick: () => reopen(each) }, summaryOf(each));
    byId("earlier")?.replaceChildren(...earlier.map((each) => element("li", {}, item(each))));
  }

  /** @param {Hand} hand */
  function takeUp(hand) {
    notify();
    // A link's games are held nowhere else, so they join the earlier ones.
    if (!desk.hand.edits && countGames(desk.hand)) keep(desk.hand);
    if (hand.player) choosePlayer(hand.player);
    desk.open(hand);
  }

  /** @param {Hand} hand */
  function reopen(hand) {
    takeUp(hand);
    desk.change(() => {});
    all(desk.form, "#events input:not(details *)")[0].focus();
  }

  /** @type {Record<string, (click: Event) => void>} */
  const buttons = {
    "add-player"() {
      takeUp(newHand(undefined, newUid()));
      desk.change(() => {});
      byId("applicant")?.focus();
    },
    adopt() {
      desk.change((hand) => {
        hand.player = playerNamed(hand.fields.applicant) ?? newUid();
      });
      byId("applicant")?.focus();
    },
    forget() {
      const before = desk.hand;
      const change = keeper.change((content) => {
        content.players = content.players.filter(({ uid }) => uid !== before.player);
      });
      const next = chosenPlayer();
      desk.open(next ? handOf(next.uid) : newHand());
      all(desk.form, "#group-player summary")[0].focus();
      desk.offerUndo(say("forgotten"), () => {
        if (change) keeper.undo(change);
        takeUp(handOf(before.player));
      });
    },
    again(click) {
      click.preventDefault();
      const before = desk.hand;
      const next = withFieldsOf(newHand(), before.player ?? chosenPlayer()?.uid ?? null);
      // After someone else's games, the player's own are still in hand.
      takeUp(before.player || !next.player ? next : handOf(next.player));
      desk.change(() => {});
      scrollTo(0, 0);
      desk.offerUndo(say("cleared"), () => reopen(before));
    },
  };
  for (const [id, press] of Object.entries(buttons)) byId(id)?.addEventListener("click", press, { signal });
  who.addEventListener("change", () => who.value && takeUp(handOf(who.value)), { signal });
  desk.form.addEventListener("drawn", draw, { signal });
  keeper.addEventListener("change", draw, { signal });
}
