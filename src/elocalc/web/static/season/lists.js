// Draws the short lists of the page: the records to choose from, published ratings and earlier norms.
import { byId } from "../dom.js";
import { say, spelt } from "../kit/words.js";
import { ratingsInOrder } from "../players/document.js";
import { labelOf, redraw, stamp } from "./events.js";
import { isKept, records, titleOf } from "./shown.js";

/**
 * @param {import("../players/document.js").Player} record The one on show,
 * @param {boolean} isGroup unless the table of everyone is.
 */
export function drawLists(record, isGroup) {
  redraw(
    "players",
    records().map((each) => {
      const chip = stamp(isKept(each) ? "player" : "opened", each.uid, { name: titleOf(each) });
      chip.firstElementChild?.setAttribute("aria-pressed", String(!isGroup && each.uid === record.uid));
      return chip;
    }),
  );
  // A long list of players is one line, which scrolls.
  const pressed = document.querySelector("#players [aria-pressed=true]");
  if (pressed instanceof HTMLElement) pressed.closest("ul")?.scrollTo({ left: pressed.offsetLeft });
  const published = ratingsInOrder(record.published).reverse();
  redraw(
    "published",
    published.map(({ uid, system, list, rating }) =>
      stamp("entry", uid, {
        name: spelt(list),
        detail: labelOf(system ?? say("default-system")),
        figure: String(rating ?? say("unrated")),
      }),
    ),
  );
  const past = Object.entries(record.past_ratings ?? {}).flatMap(([system, ratings]) =>
    Object.entries(ratings ?? {})
      .reverse()
      .map(([list, rating]) =>
        stamp("past", system + list, { name: spelt(list), detail: labelOf(system), figure: String(rating) }),
      ),
  );
  redraw("past-ratings", past);
  byId("past")?.toggleAttribute("hidden", !past.length);
  redraw(
    "norms",
    (record.norms ?? []).map(({ uid, name, date, title }) =>
      stamp("entry", uid, { name: String(name ?? ""), detail: spelt(date), figure: String(title ?? "") }),
    ),
  );
}
