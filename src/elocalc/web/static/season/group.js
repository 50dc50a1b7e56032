// The table of everyone. Only the players who have changed are sent, so a large group stays quick.
import { askForPage } from "../ask.js";
import { all, byId } from "../dom.js";
import { formOf } from "../kit/answers.js";
import { fingerprint } from "../kit/keeper.js";
import { language, today } from "../kit/words.js";
import { alone, keeper } from "../players/document.js";

/** @typedef {import("../players/document.js").Player} Player */

/** @param {Player} player */
const stampOf = (player) => fingerprint(today() + alone(player));

/**
 * @param {HTMLTableRowElement} row
 * @param {number} column
 * @returns {string | number} Empty for no value.
 */
function sortKey(row, column) {
  const cell = row.cells[column];
  return cell?.dataset.value ? Number(cell.dataset.value) : (cell?.textContent ?? "");
}

export class GroupTable {
  /** @type {Map<string, {stamp: string, rows: HTMLTableRowElement[]}>} By `uid`. */
  #answers = new Map();
  #column = 0;
  #isDescending = false;
  #asking = new AbortController();
  #asked = "";

  /** @param {AbortSignal} left Aborts when the page is left. */
  constructor(left) {
    left.addEventListener("abort", () => this.#asking.abort());
  }

  /** @param {number} column Numbers start with the highest, and a second tap turns the order round. */
  sortBy(column) {
    const isNumeric = all(document, "#group thead th")[column].matches(".n");
    this.#isDescending = column === this.#column ? !this.#isDescending : isNumeric;
    this.#column = column;
    this.#draw();
  }

  /** The players in the order of the table. */
  get players() {
    const order = all(document, "#group tbody [data-uid]").map((button) => button.dataset.uid);
    return keeper.content.players.toSorted((one, other) => order.indexOf(one.uid) - order.indexOf(other.uid));
  }

  async refresh() {
    const stamps = new Map(keeper.content.players.map((player) => [player.uid, stampOf(player)]));
    const changed = keeper.content.players.filter(
      ({ uid }) => this.#answers.get(uid)?.stamp !== stamps.get(uid),
    );
    const group = /** @type {HTMLElement} */ (byId("group"));
    this.#draw();
    const asked = changed.map(({ uid }) => stamps.get(uid)).join();
    if (asked === this.#asked) return;
    this.#asked = asked;
    this.#asking.abort();
    this.#asking = new AbortController();
    if (!changed.length) return group.removeAttribute("data-stale");
    const { signal } = this.#asking;
    group.dataset.stale = "waiting";
    const onFailure = () => signal.aborted || group.setAttribute("data-stale", "failed");
    const body = formOf(alone(...changed), { view: "group" });
    const page = await askForPage("season", { body, signal, onFailure }).catch(() => null);
    if (!page || signal.aborted) return;
    const parts = all(page, "#group-rows tbody");
    this.#asked = "";
    if (!parts.length) return onFailure();
    for (const part of parts) {
      const uid = part.dataset.uid ?? "";
      this.#answers.set(uid, { stamp: stamps.get(uid) ?? "", rows: all(part, "tr") });
    }
    delete group.dataset.stale;
    this.#draw();
    document.dispatchEvent(new Event("answered"));
  }

  #draw() {
    const rows = keeper.content.players.flatMap(({ uid }) => this.#answers.get(uid)?.rows ?? []);
    const direction = this.#isDescending ? -1 : 1;
    rows.sort((first, second) => {
      const [one, other] = [sortKey(first, this.#column), sortKey(second, this.#column)];
      if (one === "" || other === "") return Number(one === "") - Number(other === "");
      const areNumbers = typeof one === "number" && typeof other === "number";
      return direction * (areNumbers ? one - other : String(one).localeCompare(String(other), language));
    });
    document.querySelector("#group tbody")?.replaceChildren(...rows);
    for (const [column, heading] of all(document, "#group thead th").entries()) {
      const order = this.#isDescending ? "descending" : "ascending";
      heading.ariaSort = column === this.#column ? order : null;
    }
  }
}
