// The games in hand are the truth: the form, the address, the store and the answer follow them.

import { all, byId, element } from "../dom.js";
import { follow } from "../kit/follow.js";
import { notify } from "../kit/notice.js";
import { update } from "../kit/updater.js";
import { pushAddress, setAddress } from "../router.js";
import { drawer } from "./drawing.js";
import { countGames, keepDate, newId, placeOf, put, toBody, toLink, toParams, toQuery } from "./hand.js";
import { hold, keep, markTyped, newest, typedIn } from "./keeping.js";
import { changeSystem, isPersonal, players, remember, scoped } from "./player.js";

/** @typedef {import("./hand.js").Hand} Hand */

const LONGEST_QUERY = 6000;

/**
 * The games in hand on one visit to the page. Its form gets a `drawn` event after every change,
 * and a `replaced` event before other games take their place.
 */
export class Desk {
  #draw;
  #ask;
  /** An offer to undo that holds only until the next change. */
  #undoable = false;
  #bornTyped = false;

  /**
   * @param {HTMLElement} main
   * @param {AbortSignal} signal
   * @param {Hand} hand
   */
  constructor(main, signal, hand) {
    this.form = /** @type {HTMLElement} */ (byId("form"));
    this.signal = signal;
    this.hand = hand;
    this.#draw = drawer(this.form, this.view);
    this.#ask = follow(
      main,
      signal,
      () => this.#question(),
      (page) => this.#show(page),
    );
  }

  get #tab() {
    return all(document, ".views [aria-current]")[0].dataset;
  }

  get view() {
    return this.#tab.view ?? "";
  }

  get path() {
    return this.#tab.path ?? "";
  }

  /**
   * @param {(hand: Hand) => unknown} edit
   * @param {number} [pause] Before the answer is asked for.
   */
  change(edit, pause = 0) {
    if (this.#undoable) notify();
    this.#undoable = false;
    this.hand = newest(this.hand);
    keepDate(this.hand);
    edit(this.hand);
    keep(this.hand);
    this.refresh(pause);
  }

  /**
   * Take a control's value, as if it were typed.
   * @param {string} name
   * @param {string} value
   * @param {number} [pause]
   */
  enter(name, value, pause = 0) {
    this.#bornTyped ||= name === "born";
    this.change((hand) => {
      if (name === "system") changeSystem(hand, value);
      else put(...placeOf(hand, name), value);
      if (name === "rating" && !players().length) hand.player ||= newId();
      if (name === "system" || isPersonal(name)) remember(hand, [name]);
      if (name in hand.fields) markTyped(hand, name);
    }, pause);
  }

  /** @param {Partial<Hand>} parts */
  replace(parts) {
    this.form.dispatchEvent(new Event("replaced"));
    this.change((hand) => Object.assign(hand, parts));
  }

  /**
   * Go on with other games. Back returns to these.
   * @param {Hand} hand
   */
  open(hand) {
    this.form.dispatchEvent(new Event("replaced"));
    if (hand.id !== this.hand.id) pushAddress(location.href);
    this.hand = newest(hand);
    this.#bornTyped = false;
    this.refresh();
  }

  /**
   * @param {string} text
   * @param {() => void} undo
   */
  offerUndo(text, undo) {
    const Undo = () => {
      notify();
      undo();
    };
    notify(text, { Undo });
    this.#undoable = true;
  }

  /** @param {HTMLElement} tab */
  turnTo(tab) {
    const { title = "", lead = "" } = tab.dataset;
    for (const each of all(document, ".views button")) each.ariaCurrent = each === tab ? "page" : null;
    all(document, ".intro > *").forEach((line, index) => {
      line.textContent = index ? lead : title;
    });
    document.title = document.title.replace(/.*(?= · )/, title);
    byId("answer")?.replaceChildren();
    byId("headline")?.replaceChildren();
  }

  /** @param {number | null} [pause] With null, the answer on show is already that of these games. */
  refresh(pause = 0) {
    const { hand } = this;
    keepDate(hand);
    hold(hand);
    this.#draw(hand, this.view);
    const count = countGames(hand);
    const linkable = count <= Number(this.form.dataset.most);
    const asked =
      count ||
      Object.keys(hand.fields).some((name) => !/^system$|:/.test(name) && !(hand.player && isPersonal(name)));
    setAddress(`./${this.path}${asked && linkable ? `?${toLink(hand)}` : ""}`, { hand });
    byId("keep")?.toggleAttribute("hidden", !asked);
    byId("copy")?.toggleAttribute("hidden", !linkable);
    const notes = count ? hand.notes.map((text) => element("li", {}, text)) : [];
    byId("read")?.toggleAttribute("hidden", !notes.length);
    all(this.form, "#read ul")[0].replaceChildren(...notes);
    this.form.dispatchEvent(new Event("drawn"));
    if (pause !== null) this.#ask(pause);
  }

  #question() {
    const params = [...toParams(this.hand), ["part", "answer"]];
    const query = toQuery(params);
    if (query.length <= LONGEST_QUERY) return { address: `./${this.path}?${query}` };
    return { address: `./${this.path}`, body: toBody(params) };
  }

  /** @param {Document} page */
  #show(page) {
    const failure = !page.getElementById("headline") && page.querySelector(".intro p");
    const unplaced = all(page, "#marks .error").filter(({ id }) => !byId(id));
    for (const part of all(document, "main [data-live]:not(#group-file *)")) {
      if (!page.getElementById(part.id)) part.replaceChildren();
    }
    update(page);
    if (failure) byId("headline")?.append(failure);
    byId("form-error")?.append(...unplaced.map(({ textContent }) => `${textContent} `));
    this.#setOldKAside();
  }

  /** A birth year that is typed now beats a K that was only remembered, or came with a link. */
  #setOldKAside() {
    const { hand } = this;
    const { k } = hand.fields;
    const sure = k === hand.listedK || typedIn(hand).includes(scoped(hand, "k"));
    if (!this.#bornTyped || sure || !byId("k-error")?.matches(".doubtful:not(:empty)")) return;
    this.enter("k", "");
    const restore = () => {
      notify();
      this.enter("k", k);
    };
    notify(`The earlier K ${k} does not fit this birth year, and is set aside.`, {
      [`Keep K ${k}`]: restore,
    });
  }
}
