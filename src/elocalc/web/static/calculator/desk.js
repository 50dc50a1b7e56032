// The games in hand are the truth: the form, the address, the document and the answer follow them.
import { all, byId, element } from "../dom.js";
import { follow } from "../kit/follow.js";
import { newUid } from "../kit/keeper.js";
import { notify, notifyBriefly } from "../kit/notice.js";
import { update } from "../kit/updater.js";
import { say, spelt, today } from "../kit/words.js";
import { pushAddress, setAddress } from "../router.js";
import { drawer } from "./drawing.js";
import {
  assumedDate,
  countGames,
  dated,
  keepDates,
  placeOf,
  put,
  toBody,
  toLink,
  toParams,
  toQuery,
} from "./hand.js";
import { hold, keep, markTyped, newest, typedIn } from "./keeping.js";
import { changeSystem, followPlayer, isPersonal, players, playerWith, scoped } from "./player.js";

/** @typedef {import("./hand.js").Hand} Hand */

const LONGEST_QUERY = 6000;
const OF_TOTALS = ["average_opponent", "score", "rated_games"]; // Performance takes them in place of games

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
  /** The player's own, before a name was typed over it. */
  ratingBefore = "";

  /**
   * @param {HTMLElement} main
   * @param {AbortSignal} signal
   * @param {Hand} hand
   */
  constructor(main, signal, hand) {
    this.form = /** @type {HTMLElement} */ (byId("form"));
    this.signal = signal;
    this.hand = hand;
    this.#catchUp();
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

  /** What is asked. Games typed today go undated, so that the answer says which day it assumed. */
  get params() {
    return toParams(assumedDate(this.hand) === today() ? this.hand : dated(this.hand));
  }

  /** Take in what has changed elsewhere, and the turn of the day. */
  #catchUp() {
    this.hand = newest(this.hand);
    if (!playerWith(this.hand.player) && this.hand.edits) this.hand.player = null;
    followPlayer(this.hand);
    keepDates(this.hand);
  }

  /**
   * @param {(hand: Hand) => unknown} edit
   * @param {{pause?: number, given?: string[]}} [options] The pause before the answer is asked for,
   *   and the fields that the edit gives, for the player to remember.
   */
  change(edit, { pause = 0, given = [] } = {}) {
    if (this.#undoable) notify();
    this.#undoable = false;
    this.#catchUp();
    edit(this.hand);
    keepDates(this.hand);
    keep(this.hand, given);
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
    const edit = (/** @type {Hand} */ hand) => {
      // The first to type a rating, or anything of their own into an empty form, is the first player.
      const isOwn = name === "rating" || (isPersonal(name) && !hand.fields.rating);
      if (isOwn && !players().length) hand.player = newUid();
      if (name === "system") changeSystem(hand, value);
      else put(...placeOf(hand, name), value);
      const isOfAGame = /\d$/.test(name);
      if (!isOfAGame) markTyped(hand, name);
      // Of games and an average, the one that was typed last is meant.
      if (isOfAGame) delete hand.fields.use;
      else if (OF_TOTALS.includes(name) && countGames(hand)) hand.fields.use = "average";
    };
    this.change(edit, { pause, given: name === "system" || isPersonal(name) ? [name] : [] });
  }

  /** @param {Partial<Hand>} parts */
  replace(parts) {
    this.form.dispatchEvent(new Event("replaced"));
    this.change((hand) => Object.assign(hand, parts));
  }

  /**
   * Go on with other games.
   * @param {Hand} hand
   * @param {{step?: boolean}} [options] With `step`, Back returns to these.
   */
  open(hand, { step = true } = {}) {
    this.form.dispatchEvent(new Event("replaced"));
    if (step && hand.uid !== this.hand.uid) pushAddress(location.href);
    this.hand = hand;
    this.#bornTyped = false;
    this.#catchUp();
    this.refresh();
  }

  /**
   * @param {string} text
   * @param {() => void} undo
   */
  offerUndo(text, undo) {
    const press = () => {
      notify();
      undo();
    };
    notifyBriefly(text, { [say("undo")]: press });
    this.#undoable = true;
  }

  /** @param {HTMLElement} tab */
  turnTo(tab) {
    const { title = "", lead = "", path = "" } = tab.dataset;
    for (const each of all(document, ".views button")) each.ariaCurrent = each === tab ? "page" : null;
    all(document, ".intro > *").forEach((line, index) => {
      line.textContent = index ? lead : title;
    });
    document.title = document.title.replace(/.*(?= · )/, title);
    byId("main")?.setAttribute("data-path", path);
    byId("answer")?.replaceChildren();
    byId("headline")?.replaceChildren();
  }

  /** @param {number | null} [pause] With null, the answer on show is already that of these games. */
  refresh(pause = 0) {
    const { hand } = this;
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
    byId("found")?.toggleAttribute("hidden", !notes.length);
    all(this.form, "#found ul")[0].replaceChildren(...notes);
    const day = assumedDate(hand);
    byId("typed-on")?.toggleAttribute("hidden", !day || day === today());
    all(this.form, "#typed-on span")[0].textContent = say("typed-on", { day: spelt(day) });
    this.form.dispatchEvent(new Event("drawn"));
    if (pause !== null) this.#ask(pause);
  }

  #question() {
    const params = [...this.params, ["part", "answer"]];
    const query = toQuery(params);
    if (query.length <= LONGEST_QUERY) return { address: `./${this.path}?${query}` };
    return { address: `./${this.path}`, body: toBody(params) };
  }

  /** @param {Document} page */
  #show(page) {
    const failure = !page.getElementById("headline") && page.querySelector(".intro p");
    const unplaced = all(page, "#marks .error").filter(({ id }) => !byId(id));
    for (const part of all(document, "main [data-live]")) {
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
    notify(say("k-set-aside", { k }), { [say("keep-k", { k })]: restore });
  }
}
