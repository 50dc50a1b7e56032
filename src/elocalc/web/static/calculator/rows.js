// Adding and removing games and events, and undoing a removal.
import { all, byId, hit } from "../dom.js";
import { notify, notifyBriefly } from "../kit/notice.js";
import { say } from "../kit/words.js";
import { blankEvent, countGames, isBlank, put } from "./hand.js";
import { typedIn } from "./keeping.js";
import { typeResult } from "./result-keys.js";

/** @typedef {import("./hand.js").Hand} Hand */

const OF_THE_OCCASION = ["date", "tournament"];
const DOUBLE_TAP = { milliseconds: 500, pixels: 24 };

/**
 * @param {number} event
 * @param {number} row
 */
const focusRow = (event, row) => byId(`${event > 1 ? `e${event}.` : ""}o${row}`)?.focus();

/**
 * A date or a name that came with games goes with the last of them. One just typed stays.
 * @param {Hand} hand
 * @param {number} event
 */
function forgetOccasion(hand, event) {
  const typed = typedIn(hand);
  for (const name of OF_THE_OCCASION) if (!typed.includes(name)) delete hand.fields[name];
  const { fields, rows } = hand.events[event - 1];
  const kept = Object.entries(fields).filter(([name]) => typed.includes(`e${event}.${name}`));
  hand.events[event - 1] = { fields: Object.fromEntries(kept), rows };
}

/** @param {import("./desk.js").Desk} desk */
export function editRows(desk) {
  const { form, signal } = desk;
  /** @type {{text: string, restore: (hand: Hand) => void}[]} */
  let removals = [];
  let lastTap = { timeStamp: -Infinity, clientY: 0 };

  function offerUndo() {
    const last = removals.at(-1);
    const undo = () => {
      removals.pop();
      offerUndo();
      if (last) desk.change(last.restore);
    };
    notifyBriefly(last?.text, { [say("undo")]: undo });
  }

  /** @type {Record<string, (event: number, row: number) => void>} */
  const actions = {
    "add-row"(event) {
      desk.change(({ events }) => events[event - 1].rows.push({}));
      focusRow(event, desk.hand.events[event - 1].rows.length);
    },
    "add-event"() {
      desk.change(({ events }) => events.push(blankEvent()));
      focusRow(desk.hand.events.length, 1);
    },
    "remove-row"(event, row) {
      const before = structuredClone(desk.hand);
      const { rows, ...about } = before.events[event - 1];
      const [gone, only] = [rows[row - 1], rows.length === 1];
      const wasLast = !isBlank(gone) && countGames(before) === 1;
      desk.change((hand) => {
        hand.events[event - 1].rows.splice(row - 1, 1, ...(only ? [{}] : []));
        if (wasLast) forgetOccasion(hand, event);
      });
      removals.push({
        text: say(gone.o ? "game-against-removed" : "game-removed", { number: row, opponent: gone.o }),
        restore(hand) {
          const held = hand.events[event - 1];
          held.rows.splice(row - 1, only && isBlank(held.rows[0]) ? 1 : 0, gone);
          hand.typedOn = { ...before.typedOn, ...hand.typedOn };
          if (!wasLast) return;
          Object.assign(held, about, { fields: { ...about.fields, ...held.fields } });
          for (const name of OF_THE_OCCASION)
            put(hand.fields, name, hand.fields[name] ?? before.fields[name] ?? "");
        },
      });
    },
    "remove-event"(event) {
      const { typedOn, events } = desk.hand;
      const gone = events[event - 1];
      desk.change((hand) => hand.events.splice(event - 1, 1));
      removals.push({
        text: say("event-removed", { name: gone.fields.name ?? say("event", { number: event }) }),
        restore(hand) {
          hand.events.splice(event - 1, 0, gone);
          hand.typedOn = { ...typedOn, ...hand.typedOn };
        },
      });
    },
  };

  /** The next row's button slides under the finger. @param {MouseEvent} click */
  const isSecondTap = (click) =>
    click.detail > 0 &&
    click.timeStamp - lastTap.timeStamp < DOUBLE_TAP.milliseconds &&
    Math.abs(click.clientY - lastTap.clientY) < DOUBLE_TAP.pixels;

  /** @param {MouseEvent} click */
  function press(click) {
    const row = hit(click, "[data-unrated]")?.closest(".row");
    if (row) desk.enter(all(row, "input")[0].id, "unrated");
    /** @type {HTMLButtonElement | null} */
    const button = hit(click, "button[name=action]");
    const [verb, event, place] = button?.value.split(":") ?? [];
    if (!actions[verb]) return;
    click.preventDefault();
    const removes = verb.startsWith("remove");
    if (removes && isSecondTap(click)) return;
    actions[verb](Number(event), Number(place));
    if (!removes) return;
    lastTap = click;
    offerUndo();
    if (!button?.isConnected) (byId(`add-row-${event}`) ?? byId("add-event"))?.focus({ preventScroll: true });
  }

  /** The rows' places no longer hold. */
  function forgetRemovals() {
    if (removals.length) notify();
    removals = [];
  }

  form.addEventListener("click", press, { signal });
  form.addEventListener("keydown", typeResult, { signal });
  form.addEventListener("replaced", forgetRemovals, { signal });
}
