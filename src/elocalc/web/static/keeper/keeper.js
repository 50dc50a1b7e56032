// A versioned JSON document in the browser's storage: saved at each change, shared by tabs, undoable.
import { transact } from "../store.js";
import { isObject, reconcile } from "./reconcile.js";

/**
 * @template Content
 * @typedef {object} Kind
 * @property {string} format The document's `format`, and its name in the storage.
 * @property {number} version The newest that this site reads.
 * @property {() => object} blank The other fields of an empty document.
 * @property {(content: any) => boolean} isSound Whether the page can draw it.
 * @property {(content: Content) => void} [tidy] Run after every change, as to give out `uid`s.
 */

/** @typedef {"" | "foreign" | "damaged" | "newer"} Flaw */
/** @typedef {{before: string, after: string}} Change */

const MOST_UNDOS = 30;
const MOST_UNDO_CHARACTERS = 64 * 2 ** 20;

/** A name for a list's item, by which two tabs' changes to it are joined. */
export const newUid = () =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

/**
 * Short, and different for any two texts that will be compared.
 * @param {string} text
 */
export function fingerprint(text) {
  let [one, other] = [0x811c9dc5, 0];
  for (let index = 0; index < text.length; index++) {
    one = Math.imul(one ^ text.charCodeAt(index), 0x01000193);
    other = (Math.imul(other, 31) + one) | 0;
  }
  return `${text.length}:${one}:${other}`;
}

/**
 * Make one for each kind, at a module's top, so that unsaved work outlives a move between pages.
 * It sends `change` when the content has changed, here or in another tab, and `state` when
 * `flaw`, `refused` or something kept beside the document may have.
 * @template Content
 */
export class Keeper extends EventTarget {
  /** @type {Flaw} What is wrong with the stored document. While it is set, nothing is written. */
  flaw = "";
  /** The storage is full or turned off. Changes are held in memory, and tried again. */
  refused = false;

  #blank;
  /** The storage's text when it was last seen, and `text` while nothing is unsaved. */
  #stored;
  /** @type {Change[]} */
  #changes = [];
  #queue = Promise.resolve();
  #tabs;

  /** @param {Kind<Content>} kind */
  constructor(kind) {
    super();
    this.kind = kind;
    this.#blank = JSON.stringify({ format: kind.format, version: kind.version, ...kind.blank() });
    this.#stored = this.#blank;
    /** The content as JSON, which is also the backup file. */
    this.text = this.#blank;
    /** @type {Content} To read. Only `change` and `adopt` alter it. */
    this.content = JSON.parse(this.text);
    this.#tabs = new BroadcastChannel(kind.format);
    this.#tabs.onmessage = () => this.sync();
    document.addEventListener("visibilitychange", () => this.sync()); // a frozen tab hears nothing
    addEventListener("beforeunload", (event) => this.unsaved && event.preventDefault());
  }

  get isBlank() {
    return this.text === this.#blank;
  }

  get unsaved() {
    return this.text !== this.#stored;
  }

  get canUndo() {
    return this.#changes.length > 0;
  }

  /**
   * @param {string} text
   * @returns {Flaw}
   */
  flawIn(text) {
    try {
      const content = JSON.parse(text);
      if (!isObject(content) || content.format !== this.kind.format) return "foreign";
      if (content.version > this.kind.version) return "newer";
      const known = Number.isInteger(content.version) && content.version > 0;
      return known && this.kind.isSound(content) ? "" : "damaged";
    } catch {
      return String(text).includes(this.kind.format) ? "damaged" : "foreign";
    }
  }

  /**
   * Change the content now, and save it.
   * @param {(content: Content) => void} edit Alters a copy in place.
   * @returns {Change | null} For `undo`; nothing if nothing changed.
   */
  change(edit) {
    const content = JSON.parse(this.text);
    edit(content);
    return this.#record(content);
  }

  /**
   * Take a whole new content, such as the engine made. What has changed meanwhile is kept.
   * @param {Content} content
   * @param {string} from The `text` that it was made from.
   */
  adopt(content, from) {
    return this.#record(reconcile(JSON.parse(from), content, JSON.parse(this.text)));
  }

  /**
   * Take back one change, and leave those made since, in this tab or another.
   * @param {Change} [change] By default the last.
   */
  undo(change = this.#changes.at(-1)) {
    if (!change || this.flaw) return;
    this.#changes = this.#changes.filter(({ after }) => after !== change.after);
    const [after, before, now] = [change.after, change.before, this.text].map((text) => JSON.parse(text));
    this.#show(JSON.stringify(reconcile(after, before, now)));
    this.sync();
  }

  /** @param {Content} content */
  #record(content) {
    this.kind.tidy?.(content);
    const change = { before: this.text, after: JSON.stringify(content) };
    if (this.flaw || change.after === change.before) return null;
    const room = Math.floor(MOST_UNDO_CHARACTERS / change.after.length);
    this.#changes = [...this.#changes, change].slice(-Math.max(1, Math.min(MOST_UNDOS, room)));
    this.sync();
    this.#show(change.after);
    return change;
  }

  /** @param {string} text */
  #show(text) {
    if (text === this.text) return;
    [this.text, this.content] = [text, JSON.parse(text)];
    this.dispatchEvent(new Event("change"));
  }

  /** @param {() => Promise<unknown>} work */
  #inTurn(work) {
    this.#queue = this.#queue.then(async () => {
      this.refused = await work().then(
        () => false,
        () => true,
      );
      this.dispatchEvent(new Event("state"));
    });
    return this.#queue;
  }

  /** Take in what the storage holds and save what it lacks, in one transaction. Call it first. */
  sync() {
    return this.#inTurn(async () => {
      let written = "";
      await transact("readwrite", (kept) => {
        const reading = kept.get(this.kind.format);
        reading.onsuccess = () => {
          this.#takeIn(reading.result ?? this.#blank);
          written = this.unsaved && !this.flaw ? this.text : "";
          try {
            if (written) kept.put(written, this.kind.format);
          } catch {
            kept.transaction.abort();
          }
        };
        return reading;
      });
      if (!written) return;
      this.#stored = written;
      this.#tabs.postMessage("");
    });
  }

  /** @param {string} found */
  #takeIn(found) {
    const flaw = found === this.#stored ? "" : this.flawIn(found);
    this.flaw = flaw === "foreign" ? "damaged" : flaw;
    if (flaw || found === this.#stored) return;
    const text = this.unsaved
      ? JSON.stringify(reconcile(JSON.parse(this.#stored), JSON.parse(this.text), JSON.parse(found)))
      : found;
    this.#stored = found;
    this.#show(text);
  }

  /** @returns {Promise<unknown>} The stored document as it is, however flawed. */
  raw() {
    return transact("readonly", (kept) => kept.get(this.kind.format));
  }

  /** Delete the document and all that is kept beside it, for good. */
  erase() {
    const { format } = this.kind;
    return this.#inTurn(async () => {
      this.#changes = [];
      this.#stored = this.#blank;
      this.#show(this.#blank);
      await transact("readwrite", (kept) => kept.delete(IDBKeyRange.bound(format, `${format}/\uffff`)));
      this.flaw = "";
      this.#tabs.postMessage("");
    });
  }

  /**
   * Keep something beside the document that it could do without, such as its last answer.
   * @param {string} name
   * @param {unknown} value Undefined deletes it.
   */
  async note(name, value) {
    const key = `${this.kind.format}/${name}`;
    await transact("readwrite", (kept) =>
      value === undefined ? kept.delete(key) : kept.put(value, key),
    ).catch(() => {});
  }

  /**
   * @param {string} name
   * @returns {Promise<any>} Undefined if there is none.
   */
  noted(name) {
    return transact("readonly", (kept) => kept.get(`${this.kind.format}/${name}`)).catch(() => undefined);
  }
}
