// A source with all that is typed beside it, as the browser keeps it.
//
// Each change of files makes a new hand. Two tabs on one hand share every change to its fields,
// and a tab that takes another source leaves the other tab's alone.
import { files, Kept } from "../store.js";

/** @typedef {Record<string, string>} Fields */
/** @typedef {{field: string, name: string, bytes: ArrayBuffer}} Upload */
/**
 * @typedef {object} Contents
 * @property {Fields} fields
 * @property {Fields} names Of the files, by their field.
 * @property {Promise<Upload[] | undefined>} uploads Undefined if the browser has lost them.
 * @property {string} [before] The hand to go back to, until this one's source proves readable.
 */
/** @typedef {Omit<Contents, "uploads"> & {used: number}} Stored */

const MOST_KEPT = 8;
const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @returns {Contents} */
export const emptyContents = () => ({ fields: {}, names: {}, uploads: Promise.resolve([]) });

export class Hand {
  id = newId();
  contents = emptyContents();

  /** @param {string} page */
  constructor(page) {
    this.page = page;
    this.shelf = new Kept(page, () => /** @type {Record<string, Stored>} */ ({}));
    const start = () => ({ id: "", next: /** @type {Fields} */ ({}) });
    this.tab = new Kept(`${page}.tab`, start, { tab: true });
  }

  /** This tab's hand, else the latest of any tab. */
  usualId() {
    const [{ id }, shelf] = [this.tab.read(), this.shelf.read()];
    return id in shelf ? id : (latestFirst(shelf)[0] ?? "");
  }

  /**
   * Take up a kept hand, or whatever has replaced it in this tab.
   * @param {string} id
   * @returns {boolean} Whether there is one.
   */
  open(id) {
    const { next } = this.tab.read();
    while (id in next) id = next[id];
    const contents = this.kept(id);
    if (!contents) return false;
    Object.assign(this, { id, contents });
    this.tab.update((tab) => Object.assign(tab, { id }));
    return true;
  }

  /**
   * @param {string} id
   * @returns {Contents | undefined}
   */
  kept(id) {
    const stored = this.shelf.read()[id];
    if (!stored) return undefined;
    const { fields, names, before } = stored;
    const uploads = Object.keys(names).length ? files.get(this.#key(id)) : Promise.resolve([]);
    return { fields, names, before, uploads };
  }

  get isKept() {
    return this.id in this.shelf.read();
  }

  /** Take in what another tab has changed. */
  refresh() {
    this.contents.fields = this.shelf.read()[this.id]?.fields ?? this.contents.fields;
  }

  /** @param {Fields} changes An empty value takes the field away. */
  set(changes) {
    this.refresh();
    const changed = Object.entries({ ...this.contents.fields, ...changes });
    this.contents.fields = Object.fromEntries(changed.filter(([, value]) => value));
    this.#save();
  }

  /**
   * @param {Contents} contents
   * @param {{forget?: boolean}} [options] With `forget`, the old one is no longer kept.
   */
  replace(contents, { forget = false } = {}) {
    const old = this.id;
    Object.assign(this, { id: newId(), contents: { ...contents } });
    this.tab.update(({ next }) => Object.assign(next, { [old]: this.id }));
    this.#save(forget ? [old] : []);
  }

  /** @param {string[]} unwanted */
  #save(unwanted = []) {
    const { id } = this;
    const { uploads, ...rest } = this.contents;
    if (!this.isKept) uploads.then((found) => (found?.length ? files.put(this.#key(id), found) : false));
    this.shelf.update((shelf) => {
      shelf[id] = { ...rest, used: Math.max(0, ...Object.values(shelf).map(({ used }) => used)) + 1 };
      for (const old of [...unwanted, ...latestFirst(shelf).slice(MOST_KEPT)]) {
        delete shelf[old];
        files.delete(this.#key(old));
      }
    });
    this.tab.update((tab) => Object.assign(tab, { id }));
  }

  /** @param {string} id */
  #key(id) {
    return `${this.page}.${id}`;
  }
}

/** @param {Record<string, Stored>} shelf */
const latestFirst = (shelf) => Object.keys(shelf).sort((a, b) => shelf[b].used - shelf[a].used);
