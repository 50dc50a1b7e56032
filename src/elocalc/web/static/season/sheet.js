// A dialog whose controls are named after an item's fields. `opponent:fide` is one system's value.

import { all, byId, hit } from "../dom.js";
import { offerUndo } from "../kit/notice.js";
import { isObject } from "../kit/reconcile.js";
import { showFault } from "../kit/steps.js";
import { say } from "../kit/words.js";
import { find, keeper } from "../players/document.js";

/** @typedef {Record<string, any>} Fields */

/**
 * @param {HTMLInputElement} control
 * @returns {unknown} As the document holds it; undefined for nothing.
 */
function valueIn(control) {
  if (control.type === "checkbox") return control.checked || undefined;
  const text = control.value.trim();
  return control.inputMode && /^\d+(\.\d+)?$/.test(text) ? Number(text) : text || undefined;
}

/**
 * @param {Fields} item
 * @param {string} name
 * @param {unknown} value
 */
export function set(item, name, value) {
  if (value === undefined) delete item[name];
  else item[name] = value;
}

/**
 * Stop at a fault that a control's own attributes cannot state.
 * @param {HTMLElement | undefined} control
 * @param {string} detail
 * @returns {false}
 */
export function refuse(control, detail) {
  const { form, name } = /** @type {HTMLInputElement} */ (control);
  if (form) showFault(form, { detail, field: name });
  return false;
}

export class Sheet {
  /** @type {Map<HTMLInputElement, unknown>} Only what differs from this is written. */
  #filled = new Map();
  #from = keeper.text;

  /** @param {string} kind */
  constructor(kind) {
    this.kind = kind;
    this.dialog = /** @type {HTMLDialogElement} */ (byId(`${kind}-sheet`));
    this.form = /** @type {HTMLFormElement} */ (this.dialog.lastElementChild);
    this.form.reset();
    showFault(this.form);
    this.form.oninput = null;
  }

  /** @param {string} name */
  control(name) {
    return /** @type {HTMLInputElement} */ (this.form.querySelector(`[name="${name}"]`));
  }

  /**
   * @param {string} part
   * @returns {HTMLInputElement[]}
   */
  #controls(part) {
    return all(this.form, `[data-part=${part}] :is(input, select)[name]:not([name=systems])`);
  }

  /**
   * @param {string} part A `data-part` of the form.
   * @param {Fields} item
   */
  fill(part, item) {
    for (const control of this.#controls(part)) {
      const [name, system] = control.name.split(":");
      const value = system && isObject(item[name]) ? item[name][system] : item[name];
      if (control.type === "checkbox") control.checked = Boolean(value);
      else control.value = value === null ? (control.dataset.null ?? "") : String(value ?? "");
      // A list's default is its first choice, which has no value.
      if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.selectedIndex = 0;
      this.#filled.set(control, item.uid ? valueIn(control) : undefined);
    }
  }

  /**
   * @param {string} part
   * @param {Fields} item Takes what was changed, and keeps its other fields.
   */
  write(part, item) {
    const shown = this.#controls(part).filter((control) => !control.matches(":disabled"));
    for (const control of shown.filter((each) => valueIn(each) !== this.#filled.get(each))) {
      const [name] = control.name.split(":");
      const alike = shown.filter((each) => each.name.startsWith(`${name}:`));
      if (!isObject(item[name]) && alike.length < 2) set(item, name, valueIn(control));
      else {
        const values = isObject(item[name]) ? item[name] : {};
        for (const each of alike) set(values, each.name.split(":")[1], valueIn(each));
        set(item, name, Object.keys(values).length ? values : undefined);
      }
    }
  }

  /** The ticked ones. */
  get systems() {
    return new FormData(this.form).getAll("systems").map(String);
  }

  set systems(systems) {
    for (const box of /** @type {HTMLInputElement[]} */ (all(this.form, "[name=systems]"))) {
      box.checked = systems.includes(box.value);
    }
  }

  /**
   * Show, or put out of use, every fieldset that has an attribute.
   * @param {string} attribute
   * @param {string[]} wanted Its values to show.
   */
  showOnly(attribute, wanted) {
    for (const part of all(this.dialog, `[${attribute}]`)) {
      part.hidden = !wanted.includes(part.getAttribute(attribute) ?? "");
      part.toggleAttribute("disabled", part.hidden);
    }
  }

  /**
   * The season as it was when this opened, with an edit. Another tab's changes are joined on saving.
   * @template Made
   * @param {(season: import("../players/document.js").Players) => Made} edit
   */
  draft(edit) {
    const season = JSON.parse(this.#from);
    return { season, made: edit(season) };
  }

  /** @param {import("../players/document.js").Players} season A `draft`. */
  adopt(season) {
    return keeper.adopt(season, this.#from);
  }

  /** A number that the engine would refuse is stopped before it is saved. */
  #isInRange() {
    showFault(this.form);
    for (const control of /** @type {HTMLInputElement[]} */ (all(this.form, "[data-most]:enabled"))) {
      const { least, most } = control.dataset;
      const typed = Number.parseFloat(control.value);
      if (typed < Number(least) || typed > Number(most)) {
        return refuse(control, say("out-of-range", { typed, least, most }));
      }
    }
    return true;
  }

  /**
   * @param {string | undefined} uid Of the item, unless it is new.
   * @param {(season: import("../players/document.js").Players, button: string) => boolean | void} save
   *   Makes the change. False keeps the dialog open.
   */
  open(uid, save) {
    const { dialog, form, kind } = this;
    this.showOnly("data-age", [uid ? "old" : "new"]);
    for (const fold of all(form, "details")) {
      const controls = /** @type {HTMLInputElement[]} */ (all(fold, ":is(input, select):enabled"));
      fold.toggleAttribute("open", Boolean(uid) && controls.some((each) => valueIn(each) !== undefined));
    }
    /**
     * @param {(season: import("../players/document.js").Players) => boolean | void} edit
     * @param {string} outcome
     */
    const finish = (edit, outcome) => {
      const { season, made } = this.draft(edit);
      if (made === false) return;
      dialog.close();
      offerUndo(keeper, this.adopt(season), say(`${kind}-${outcome}`));
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      const button = /** @type {HTMLButtonElement | null} */ (event.submitter)?.value ?? "";
      if (dialog.open && this.#isInRange()) finish((season) => save(season, button), "saved");
    };
    form.onclick = (event) => {
      if (!dialog.open || !hit(event, "[data-delete]")) return;
      this.#from = keeper.text; // it is deleted whatever another tab has done to it
      finish((season) => {
        const found = find(season, uid);
        found?.list.splice(found.list.indexOf(found.item), 1);
        // A file's game is remembered, so that the file's next version does not bring it back.
        const event = found?.kind === "games" && found.holder;
        if (event?.source) event.removed = [...(event.removed ?? []), found?.item];
      }, "deleted");
    };
    dialog.showModal();
    const typed = /** @type {HTMLInputElement[]} */ (all(form, "[type=text]:enabled"));
    if (!uid) typed[0]?.focus();
  }
}
