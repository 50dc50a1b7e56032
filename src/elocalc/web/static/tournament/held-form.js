// The form of a page with a source in hand. The hand is the truth, and the page is drawn from it.

import { download } from "../ask.js";
import { all, byId, hit } from "../dom.js";
import { follow } from "../kit/follow.js";
import { notify } from "../kit/notice.js";
import { morph } from "../kit/updater.js";
import { setAddress } from "../router.js";
import { Hand } from "./hand.js";

/** @typedef {import("./hand.js").Fields} Fields */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

const TYPING = 400; // milliseconds of quiet before the whole source is rated again
const CONTROLS = "input[name]:not([type=file], [type=hidden]), select[name]";

/** @param {Control} control */
const typedIn = (control) =>
  control instanceof HTMLInputElement && control.type === "checkbox" && !control.checked ? "" : control.value;

/** Its events: `set` before a button's changes, `changed` after any, then `answer` and `drawn`. */
export class HeldForm extends EventTarget {
  /**
   * @param {HTMLElement} main
   * @param {AbortSignal} signal
   * @param {string[]} viewNames The fields that each entry of the history, and each tab, has for itself.
   * @param {string[]} passing Those of them that a new entry starts without.
   */
  constructor(main, signal, viewNames = [], passing = []) {
    super();
    this.main = main;
    this.signal = signal;
    this.viewNames = viewNames;
    this.passing = Object.fromEntries(passing.map((name) => [name, ""]));
    this.path = main.dataset.path ?? "";
    this.element = /** @type {HTMLFormElement} */ (byId("form"));
    this.hand = new Hand(this.path);
    /** @type {Fields} */
    this.view = {};
    this.ask = follow(
      main,
      signal,
      async () => ({ address: this.path, body: await this.#body() }),
      (page) => this.#show(page),
    );
  }

  /** Take up the hand that this entry of the history, its link or this tab has, and follow the form. */
  start() {
    const { hand, element, signal } = this;
    const early = this.#typedEarly();
    const link = [...new URLSearchParams(location.search)];
    if (!hand.open(history.state?.held ?? "")) {
      if (link.length) this.#takeLink(link);
      else hand.open(hand.usualId());
    }
    this.resume();
    if (Object.keys(early).length) this.set(early);

    element.addEventListener("input", (event) => {
      /** @type {Control | null} */
      const control = hit(event, `:is(${CONTROLS}):not(#find)`);
      if (!control) return;
      this.set(
        { [control.name]: typedIn(control) },
        control.matches("[type=text], [type=date]") ? TYPING : 0,
      );
    });
    element.addEventListener("submit", (event) => {
      event.preventDefault();
      const { name, value } = /** @type {HTMLButtonElement | null} */ (event.submitter) ?? {};
      if (name === "export") this.#download(value ?? "");
      else if (name === "action") this.#act(value ?? "");
      else if (this.main.dataset.waiting) this.ask();
    });
    element.addEventListener("click", (event) => hit(event, "#print") && print());
    hand.shelf.watch(() => this.#takeFromOtherTab(), signal);
    this.main.dataset.started = "";
  }

  /** @returns {Fields} */
  get fields() {
    return { ...this.hand.contents.fields, ...this.view };
  }

  /**
   * Show the hand as it now is.
   * @param {Fields} [view] By default this entry's, else the last that the hand had.
   */
  resume(view = history.state?.held === this.hand.id ? history.state.view : undefined) {
    const { fields, names } = this.hand.contents;
    this.view = view ?? Object.fromEntries(this.viewNames.map((name) => [name, fields[name] ?? ""]));
    this.fill();
    this.#changed();
    const shown = this.element.querySelector("#answer .card, [aria-invalid], .held:not([hidden])");
    if (shown || this.main.dataset.waiting || Object.keys({ ...fields, ...names }).length) this.ask();
  }

  /**
   * @param {Fields} changes An empty value takes a field away.
   * @param {number | "drawn"} [delay] "drawn" where the page already shows what comes of it.
   */
  set(changes, delay = 0) {
    for (const name of this.viewNames) if (name in changes) this.view[name] = changes[name];
    this.#announceLink();
    this.#takeFromOtherTab();
    this.hand.set({ ...changes, ...this.passing });
    this.fill(Object.keys(changes));
    this.#changed();
    if (delay !== "drawn") this.ask(delay);
    else if (this.main.dataset.waiting) this.ask(TYPING); // the answer under way would undo it
  }

  /**
   * Empty some fields, with a way back.
   * @param {(name: string) => boolean} fits
   * @param {string} said
   */
  clear(fits, said) {
    const old = Object.entries(this.fields).filter(([name]) => fits(name));
    if (!old.length) return;
    this.set(Object.fromEntries(old.map(([name]) => [name, ""])));
    this.offerUndo(said, () => this.set(Object.fromEntries(old)));
  }

  /**
   * The offer lapses when the source changes.
   * @param {string} said
   * @param {() => void} undo
   */
  offerUndo(said, undo) {
    const { id } = this.hand;
    const Undo = () => {
      notify();
      if (id === this.hand.id && !this.signal.aborted) undo();
    };
    notify(said, { Undo });
  }

  /** @param {string[]} [names] The controls to bring into line with the hand; by default all. */
  fill(names) {
    const { fields } = this;
    for (const control of /** @type {Control[]} */ (all(this.element, CONTROLS))) {
      if (names && !names.includes(control.name)) continue;
      const value = fields[control.name] ?? "";
      if (control instanceof HTMLSelectElement && !value) control.selectedIndex = 0;
      else if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = !!value;
      else if (control.value !== value) control.value = value;
    }
  }

  /** @param {string} action */
  #act(action) {
    const [, verb, detail] = /^(\w+):(.*)$/s.exec(action) ?? [];
    if (verb === "clear") this.clear((name) => name.startsWith(detail), "That is cleared.");
    if (verb !== "set") return;
    const changes = Object.fromEntries(new URLSearchParams(detail));
    if (this.dispatchEvent(new CustomEvent("set", { detail: changes, cancelable: true }))) this.set(changes);
  }

  /**
   * A link is only looked at until something is changed, so that it pushes no work aside.
   * @param {string[][]} link
   */
  #takeLink(link) {
    const { hand } = this;
    hand.contents.fields = Object.fromEntries(link);
    this.#rename(this.element);
    if (!hand.usualId()) hand.set({});
  }

  /** Say so when a link's hand takes the place of earlier work. */
  #announceLink() {
    const { hand } = this;
    const earlier = hand.isKept ? undefined : hand.kept(hand.usualId());
    if (!earlier || !Object.keys({ ...earlier.fields, ...earlier.names }).length) return;
    this.offerUndo("This takes the place of what you had on this page.", () => this.replace(earlier));
  }

  /**
   * @param {import("./hand.js").Contents} contents
   * @param {{forget?: boolean}} [options]
   */
  replace(contents, options) {
    this.hand.replace(contents, options);
    byId("answer")?.replaceChildren();
    byId("reading")?.remove();
    for (const part of all(this.element, "#headline, .error")) part.replaceChildren();
    this.resume();
    this.ask();
  }

  /** @param {HTMLElement} form It tells the names under which it holds a link's plain ones. */
  #rename(form) {
    const { contents } = this.hand;
    for (const [plain, scoped] of Object.entries(JSON.parse(form.dataset.renamed ?? "{}"))) {
      if (!(plain in contents.fields)) continue;
      const { [plain]: value, ...others } = contents.fields;
      if (this.hand.isKept) this.hand.set({ [plain]: "", [scoped]: others[scoped] ?? value });
      else contents.fields = { [scoped]: value, ...others };
    }
  }

  /** On a slow line, the typing can start before this script has arrived. */
  #typedEarly() {
    const changed = (/** @type {Control} */ control) =>
      control instanceof HTMLSelectElement
        ? control.selectedIndex !==
          Math.max(
            0,
            [...control.options].findIndex((each) => each.defaultSelected),
          )
        : control.checked !== control.defaultChecked || control.value !== control.defaultValue;
    const controls = /** @type {Control[]} */ (all(this.element, CONTROLS));
    return Object.fromEntries(controls.filter(changed).map((control) => [control.name, typedIn(control)]));
  }

  #takeFromOtherTab() {
    const before = this.fields;
    this.hand.refresh();
    const after = this.fields;
    const changed = Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
    if (!changed.length) return;
    this.fill(changed);
    this.#changed();
    this.ask(TYPING);
  }

  #changed() {
    const address = this.hand.isKept ? this.path : this.path + location.search;
    setAddress(address, { held: this.hand.id, view: this.view });
    this.dispatchEvent(new Event("changed"));
  }

  async #body() {
    const body = new FormData();
    body.append("scripted", "yes");
    for (const [name, value] of Object.entries(this.fields)) if (value) body.append(name, value);
    for (const { field, name, bytes } of (await this.hand.contents.uploads) ?? []) {
      body.append(field, new Blob([bytes]), name);
    }
    return body;
  }

  /** @param {Document} page */
  #show(page) {
    if (!this.dispatchEvent(new CustomEvent("answer", { detail: page, cancelable: true }))) return;
    const fresh = page.getElementById("form");
    if (!fresh) {
      for (const id of ["answer", "headline"]) byId(id)?.replaceChildren();
      byId("headline")?.append(page.querySelector(".intro p") ?? "");
      return;
    }
    this.#rename(fresh);
    // A corrected player may move far up or down the table, and the user's eye must go with them.
    const focused = this.element.querySelector(":is(input:not([type=file]), select):focus");
    const top = focused?.getBoundingClientRect().top ?? 0;
    morph(this.element, fresh);
    if (focused?.isConnected) scrollBy(0, focused.getBoundingClientRect().top - top);
    this.dispatchEvent(new Event("drawn"));
  }

  /** @param {string} extension */
  async #download(extension) {
    const body = await this.#body();
    body.append("export", extension);
    try {
      const refused = await download(this.path, { body });
      const fault = refused?.querySelector(".fault, .error:not(:empty)")?.textContent ?? "";
      if (refused) notify(`There is no report to download yet. ${fault}`);
    } catch {
      notify("The report did not arrive. Try again when there is a connection.");
    }
  }
}
