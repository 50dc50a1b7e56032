// The form of the event on show. The document is the truth, and the page is drawn from it.
import { download } from "../ask.js";
import { all, byId } from "../dom.js";
import { formOf } from "../kit/answers.js";
import { follow } from "../kit/follow.js";
import { notify } from "../kit/notice.js";
import { morph } from "../kit/updater.js";
import { say } from "../kit/words.js";
import { setAddress } from "../router.js";
import { documentFor, keeper, onShow } from "./document.js";

/** @typedef {import("./document.js").Fields} Fields */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

export const TYPING = 400; // milliseconds of quiet before the whole event is rated again
export const CONTROLS = "input[name]:not([type=file], [type=hidden]), select[name]";
/** What each tab, and each entry of its history, has for itself. */
export const VIEW = ["event", "player", "sheets", "team", "sort", "find", "editing"];

/** @param {Control} control */
export const typedIn = (control) =>
  control instanceof HTMLInputElement && control.type === "checkbox" && !control.checked ? "" : control.value;

/** It sends `drawn` after each answer. */
export class EventForm extends EventTarget {
  /** @type {Fields} */
  view = {};
  /** @type {Fields} A link's settings, or those typed with no event on show. The next file takes them. */
  presets = Object.fromEntries(new URLSearchParams(location.search));
  #asked = "";

  /**
   * @param {HTMLElement} main
   * @param {AbortSignal} signal
   */
  constructor(main, signal) {
    super();
    this.main = main;
    this.element = /** @type {HTMLFormElement} */ (byId("form"));
    const question = () => ({ address: "event", body: this.#body() });
    this.ask = follow(main, signal, question, (page) => this.#show(page));
  }

  get event() {
    return onShow(this.view.event);
  }

  /** @returns {Fields} */
  get fields() {
    return { ...(this.event?.fields ?? this.presets), ...this.view };
  }

  /**
   * Show the document as it now is.
   * @param {number} [delay]
   */
  refresh(delay = 0) {
    const uid = this.event?.uid ?? "";
    if (uid !== this.view.event) this.view = { event: uid };
    if (uid !== this.element.dataset.of) {
      this.element.dataset.of = uid;
      for (const part of all(this.element, "#answer, #headline, .error")) part.replaceChildren();
    }
    const query = String(new URLSearchParams(this.presets));
    setAddress(query ? `event?${query}` : "event", { view: this.view });
    const asking = JSON.stringify([this.event, this.fields, keeper.content.events.map((each) => each.uid)]);
    if (asking === this.#asked) return;
    this.#asked = asking;
    if (this.event) this.fill();
    this.ask(delay);
  }

  /**
   * Change what is on show, where the page already shows what comes of it.
   * @param {Fields} changes
   */
  drawn(changes) {
    this.view = { ...this.view, ...changes };
    this.#asked = "";
    setAddress(`event${location.search}`, { view: this.view });
    if (this.main.dataset.waiting) this.ask(TYPING); // the answer under way would undo it
  }

  /**
   * @param {Fields} changes An empty value takes a field away.
   * @param {{undoable?: boolean, delay?: number}} [options]
   */
  set(changes, { undoable = false, delay = 0 } = {}) {
    const entries = Object.entries(changes);
    const typed = entries.filter(([name]) => !VIEW.includes(name));
    const changed = (/** @type {Fields} */ old) =>
      Object.fromEntries(
        Object.entries({ ...old, ...Object.fromEntries(typed) }).filter(([, value]) => value),
      );
    const viewed = Object.fromEntries(entries.filter(([name]) => VIEW.includes(name)));
    const isOtherEvent = viewed.event && viewed.event !== this.view.event;
    this.view = isOtherEvent ? viewed : { ...this.view, ...viewed };
    if (!this.event) this.presets = changed(this.presets);
    const change = keeper.change(
      (content) => {
        const event = onShow(this.view.event, content);
        if (event) [event.fields, content.shown] = [changed(event.fields), event.uid];
      },
      { undoable },
    );
    this.#asked = "";
    this.refresh(delay);
    return change;
  }

  /** Bring every control into line with the document. */
  fill() {
    const { fields } = this;
    for (const control of /** @type {Control[]} */ (all(this.element, CONTROLS))) {
      const value = fields[control.name] ?? "";
      if (typedIn(control) === value) continue;
      if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = !!value;
      else control.value = value;
    }
  }

  #body() {
    return formOf(documentFor(this.event), this.event ? this.view : this.presets);
  }

  /** @param {Document} page */
  #show(page) {
    const fresh = page.getElementById("form");
    if (!fresh) {
      for (const id of ["answer", "headline"]) byId(id)?.replaceChildren();
      byId("headline")?.append(page.querySelector(".intro p") ?? "");
      return;
    }
    // A corrected player may move far up or down the table, and the user's eye must go with them.
    const focused = this.element.querySelector(":is(input:not([type=file]), select):focus");
    const top = focused?.getBoundingClientRect().top ?? 0;
    morph(this.element, fresh);
    if (focused?.isConnected) scrollBy(0, focused.getBoundingClientRect().top - top);
    this.dispatchEvent(new Event("drawn"));
  }

  /** @param {string} extension */
  async download(extension) {
    const body = this.#body();
    body.append("export", extension);
    try {
      const refused = await download("event", { body });
      const fault = refused?.querySelector(".fault, .error:not(:empty)")?.textContent ?? "";
      if (refused) notify(say("no-report", { fault }));
    } catch {
      notify(say("report-lost"));
    }
  }
}
