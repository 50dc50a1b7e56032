// Choosing among the remembered players, and among earlier games.

import { all, byId, element } from "../dom.js";
import { notify } from "../kit/notice.js";
import { countGames, newId } from "./hand.js";
import { hands, keep } from "./keeping.js";
import { changePlayer, emptyHandOf, labelOf, players, remember, remembered } from "./player.js";

/** @typedef {import("./hand.js").Hand} Hand */

/** @param {Hand} hand */
function summaryOf(hand) {
  const count = countGames(hand);
  const { applicant, rating, date = hand.day } = hand.fields;
  const event = hand.events[0].fields.name ?? hand.fields.tournament;
  return [date, event, applicant ?? rating, `${count} game${count > 1 ? "s" : ""}`]
    .filter(Boolean)
    .join(" · ");
}

/** @param {import("./desk.js").Desk} desk */
export function choosePlayers(desk) {
  const { signal } = desk;
  const who = /** @type {HTMLSelectElement} */ (byId("who"));

  function draw() {
    const { hand } = desk;
    const known = players().sort((one, other) => one.id.localeCompare(other.id));
    const isKnown = known.some(({ id }) => id === hand.player);
    const stranger = hand.player ? "A new player" : (hand.fields.applicant ?? "Someone else");
    const options = known.map((player) => new Option(labelOf(player), player.id));
    who.replaceChildren(...options, ...(isKnown ? [] : [new Option(stranger, "")]));
    who.value = (isKnown && hand.player) || "";
    const earlier = hands.read().filter((each) => each.id !== hand.id && countGames(each));
    const shown = {
      "who-field": who.length > 1,
      "add-player": known.length,
      adopt: !hand.player,
      forget: isKnown,
      "group-earlier": earlier.length,
    };
    for (const [id, wanted] of Object.entries(shown)) byId(id)?.toggleAttribute("hidden", !wanted);
    const items = earlier.map((each) =>
      element(
        "li",
        {},
        element(
          "button",
          { type: "button", className: "link", onclick: () => reopen(each) },
          summaryOf(each),
        ),
      ),
    );
    byId("earlier")?.replaceChildren(...items);
  }

  /** @param {Hand} hand */
  function reopen(hand) {
    notify();
    desk.open(hand);
    desk.change(() => {});
    all(desk.form, "#system")[0].focus();
  }

  /** @param {import("./player.js").Player} [player] */
  function giveTo(player) {
    // A stranger's rating is held nowhere else, so their calculation is kept among the earlier ones.
    if (!desk.hand.player) {
      keep(desk.hand);
      desk.open({ ...structuredClone(desk.hand), id: newId() });
    }
    desk.change((hand) => remember(changePlayer(hand, player), []));
  }

  function forget() {
    const before = { hand: structuredClone(desk.hand), players: players(), hands: hands.read() };
    const { player } = before.hand;
    remembered.write(before.players.filter(({ id }) => id !== player));
    hands.write(before.hands.filter((each) => each.player !== player));
    desk.open(emptyHandOf());
    all(desk.form, "#group-player summary")[0].focus();
    desk.offerUndo("The player and their games are forgotten.", () => {
      remembered.write(before.players);
      hands.write(before.hands);
      desk.open(before.hand);
    });
  }

  /** @type {Record<string, (click: Event) => void>} */
  const buttons = {
    forget,
    "add-player"() {
      giveTo();
      byId("applicant")?.focus();
    },
    adopt() {
      desk.change((hand) => remember(Object.assign(hand, { player: newId() })));
      byId("forget")?.focus();
    },
    again(click) {
      click.preventDefault();
      const before = desk.hand;
      if (countGames(before)) keep(before);
      desk.open(emptyHandOf(before.player));
      desk.change(() => {});
      scrollTo(0, 0);
      notify("The games are cleared.", { Undo: () => reopen(before) });
    },
  };
  for (const [id, press] of Object.entries(buttons)) byId(id)?.addEventListener("click", press, { signal });
  who.addEventListener("change", () => giveTo(players().find(({ id }) => id === who.value)), { signal });
  desk.form.addEventListener("drawn", draw, { signal });
  remembered.watch(draw, signal);
}
