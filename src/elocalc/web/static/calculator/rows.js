// Adding and removing games and events, and undoing a removal.

import { all, byId, hit } from "../dom.js";
import { notify } from "../kit/notice.js";
import { blankEvent, isBlank } from "./hand.js";

/** @typedef {import("./hand.js").Hand} Hand */

/** @type {Record<string, string>} */
const RESULT_KEYS = { w: "1", 1: "1", d: "0.5", "=": "0.5", 5: "0.5", l: "0", 0: "0", "?": "?" };
const DOUBLE_TAP = { milliseconds: 500, pixels: 24 };

/**
 * @param {number} event
 * @param {number} row
 */
const focusRow = (event, row) => byId(`${event > 1 ? `e${event}.` : ""}o${row}`)?.focus();

/** @param {KeyboardEvent} key */
export function typeResult(key) {
  const result = RESULT_KEYS[key.key?.toLowerCase()];
  if (!result || key.ctrlKey || key.metaKey || key.altKey) return;
  const radio = /** @type {HTMLElement | null} */ (
    hit(key, ".results")?.querySelector(`[value="${result}"]`)
  );
  radio?.focus();
  radio?.click();
}

/** @param {import("./desk.js").Desk} desk */
export function editRows(desk) {
  const { form, signal } = desk;
  /** @type {{text: string, restore: (hand: Hand) => void}[]} */
  let removals = [];
  let lastTap = { timeStamp: -Infinity, clientY: 0 };

  function offerUndo() {
    const last = removals.at(-1);
    const Undo = () => {
      removals.pop();
      offerUndo();
      if (last) desk.change(last.restore);
    };
    notify(last?.text, { Undo });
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
      const { rows } = desk.hand.events[event - 1];
      const [gone, only] = [rows[row - 1], rows.length === 1];
      desk.change(({ events }) => events[event - 1].rows.splice(row - 1, 1, ...(only ? [{}] : [])));
      removals.push({
        text: `Game ${row}${gone.o ? `, against ${gone.o},` : ""} is removed.`,
        restore({ events }) {
          const { rows } = events[event - 1];
          rows.splice(row - 1, only && isBlank(rows[0]) ? 1 : 0, gone);
        },
      });
    },
    "remove-event"(event) {
      const gone = desk.hand.events[event - 1];
      desk.change(({ events }) => events.splice(event - 1, 1));
      removals.push({
        text: `${gone.fields.name ?? `Event ${event}`} is removed.`,
        restore: ({ events }) => events.splice(event - 1, 0, gone),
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
