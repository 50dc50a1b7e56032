// Draws the player's events from the document itself, so that an entry shows before its answer.
import { all, byId, element } from "../dom.js";
import { isObject } from "../kit/reconcile.js";
import { morph } from "../kit/updater.js";
import { say, spelt } from "../kit/words.js";
import { eventsOf } from "../players/document.js";

/** @typedef {import("../players/document.js").Item} Item */

const PAGE = 15; // events

/** @type {Record<string, {value: string, sign: string, name: string, unopposed: boolean}>} */
let results;

/** @param {Record<string, unknown>} [game] Its result may be in any spelling, or both sides'. */
export function resultOf({ result, colour } = {}) {
  results ??= JSON.parse(say("results"));
  const text = String(result ?? "");
  const key = [text, `${text} ${String(colour)[0]}`]
    .map((each) => each.toLowerCase())
    .find((each) => Object.hasOwn(results, each));
  if (key === undefined) return { value: text, sign: "!", label: text, unopposed: false };
  return { ...results[key], label: say(`result-${results[key].name}`) };
}

/**
 * @param {import("../players/document.js").SeasonEvent} event
 * @returns {string} The last day of its games so far.
 */
export const lastDay = ({ date, games }) =>
  [date, ...(games ?? []).map((game) => game.date)].filter(Boolean).sort().at(-1) ?? "";

/** @param {string} system */
export const labelOf = (system) => say(`system-${CSS.escape(system)}`) || system;

/**
 * A template's copy, with text or elements in its `data-slot`s, and `uid` on its buttons.
 * @param {string} name
 * @param {string} uid
 * @param {Record<string, string | Node[]>} slots
 */
export function stamp(name, uid, slots) {
  const template = /** @type {HTMLTemplateElement} */ (byId(`${name}-template`));
  const made = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
  made.id = `${name}-${uid}`;
  for (const button of all(made, "[data-do]")) button.dataset.uid = uid;
  for (const slot of all(made, "[data-slot]")) slot.append(...[slots[slot.dataset.slot ?? ""] ?? []].flat());
  return made;
}

/**
 * @param {string} id
 * @param {Node[]} children
 */
export function redraw(id, children) {
  const old = /** @type {HTMLElement} */ (byId(id));
  const fresh = /** @type {HTMLElement} */ (old.cloneNode(false));
  fresh.append(...children);
  morph(old, fresh);
}

export class EventList {
  /** @type {Map<string, boolean>} Events that were opened or closed by hand. */
  #opened = new Map();
  /** @type {Map<string, HTMLElement>} The last answer's figures, by `uid`. */
  #figures = new Map();
  #most = PAGE;

  /** @param {Document | null} page */
  take(page) {
    this.#figures = new Map(
      all(page ?? new DocumentFragment(), "[data-of]").map((each) => [each.dataset.of ?? "", each]),
    );
  }

  /**
   * @param {string} uid
   * @param {boolean} open
   */
  turn(uid, open) {
    this.#opened.set(uid, open);
  }

  showMore() {
    this.#most += 4 * PAGE;
  }

  /** @param {import("../players/document.js").Player} player */
  draw(player) {
    const events = eventsOf(player);
    redraw(
      "events",
      events
        .slice(0, this.#most)
        .map((event, place) => this.#event(event, this.#opened.get(event.uid) ?? !place)),
    );
    for (const part of all(document, "#more-events")) part.hidden = events.length <= this.#most;
    for (const part of all(document, "#no-events")) part.hidden = events.length > 0;
  }

  /**
   * @param {HTMLElement | undefined} figures
   * @param {string} name
   */
  #part(figures, name) {
    return [...(figures?.querySelector(`[data-part=${name}]`)?.cloneNode(true).childNodes ?? [])];
  }

  /**
   * @param {import("../players/document.js").SeasonEvent} event
   * @param {boolean} open
   */
  #event(event, open) {
    const { uid, name, date, end, games = [] } = event;
    const known = this.#figures.get(uid);
    const current =
      known?.dataset.games === String(games?.length ?? 0) && (games ?? []).every((game) => this.#known(game));
    const made = stamp("event", uid, {
      name: String(name || say("unnamed", { day: spelt(date) })),
      days: spelt(date, end ?? (lastDay(event) > date ? lastDay(event) : undefined)),
      score: current ? this.#part(known, "score") : [],
      figure: current ? this.#part(known, "figure") : waiting(),
      performance: current ? this.#part(known, "performance") : [],
      norm: current ? this.#part(known, "norm") : [],
      detail: open && current ? this.#part(known, "detail") : [],
      games: open ? (games ?? []).map((game, place) => this.#game(game, place + 1)) : [],
    });
    made.querySelector("[aria-expanded]")?.setAttribute("aria-expanded", String(open));
    for (const button of all(made, "[data-to]")) {
      button.hidden = !known?.dataset.views?.split(" ").includes(button.dataset.to ?? "");
    }
    if (!open) made.querySelector(".inside")?.remove();
    return made;
  }

  /**
   * The figures of a game, unless it has changed since they were worked out.
   * @param {Item} game
   */
  #known({ uid, opponent, result, colour }) {
    const known = this.#figures.get(uid);
    const was = known && JSON.stringify(JSON.parse(known.dataset.was ?? "0"));
    return was === JSON.stringify([opponent, result, colour]) ? known : undefined;
  }

  /**
   * @param {Item} game
   * @param {number} number
   */
  #game(game, number) {
    const [known, result] = [this.#known(game), resultOf(game)];
    const ratings = isObject(game.opponent) ? Object.values(game.opponent) : [game.opponent];
    const rated = ratings
      .filter((each) => each !== undefined && (each || !result.unopposed))
      .map((each) => ((each ?? "unrated") === "unrated" ? say("unrated") : each));
    const made = stamp("game", game.uid, {
      number: String(number),
      sign: result.sign,
      result: result.label,
      rating: rated.join(" / ") || result.label,
      name: [game.title, game.name].filter(Boolean).join(" "),
      figure: known ? this.#part(known, "figure") : waiting(),
      detail: this.#part(known, "detail"),
      win: this.#part(known, "win"),
      draw: this.#part(known, "draw"),
      loss: this.#part(known, "loss"),
    });
    made.dataset.result = result.value;
    if (result.value !== resultOf().value) made.querySelector(".outcomes")?.remove();
    return made;
  }
}

const waiting = () => [element("i", { className: "waiting" }, say("waiting"))];
