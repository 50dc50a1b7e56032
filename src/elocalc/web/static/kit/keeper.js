// A versioned JSON document in the browser's storage: saved at each change, shared by tabs, undoable.
import { differences, isObject, reconcile } from "./reconcile.js";
import { Memo, transact } from "./storage.js";

/**
 * @template Content
 * @typedef {object} Kind
 * @property {string} format The document's `format`, and its name in the storage.
 * @property {number} version The newest that this site reads.
 * @property {() => object} blank The other fields of an empty document.
 * @property {(content: any) => boolean} isSound Whether the page can draw it.
 * @property {(content: Content) => void} [tidy] Run after every change, as to give out `uid`s.
 * @property {Adapter<Content>[]} [adapters]
 */

/**
 * Brings in what a release stored outside the document.
 * @template Content
 * @typedef {object} Adapter
 * @property {() => any} find Gives or resolves to the old data, or undefined if there is none.
 * @property {(content: Content, old: any) => void} add Two tabs may do it at once, so its `uid`s must
 *   come from the old data, and it must add nothing that is there.
 * @property {() => unknown} forget Deletes the old data. It is called once the document is saved.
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
  /** The text of a save that is under way. */
  #saving = "";
  /** @type {Memo<{on: string, before: object, after: object}[]>} */
  #lastWords;
  /** @type {Promise<void> | undefined} */
  #opening;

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
    this.#lastWords = new Memo(`unsaved.${kind.format}.${newUid()}`);
    // A hidden tab may be ended without a word, and a frozen one hears nothing.
    document.addEventListener("visibilitychange", () => {
      this.#leaveLastWords();
      this.sync();
    });
    addEventListener("pagehide", () => this.#leaveLastWords());
    addEventListener("beforeunload", (event) => {
      if (!this.#leaveLastWords() || (this.unsaved && this.refused)) event.preventDefault();
    });
  }

  /** Read the stored document, and bring in what older formats hold. Await it before any use. */
  async open() {
    await this.sync();
    this.#opening ??= this.#adapt();
    await this.#opening;
  }

  async #adapt() {
    for (const adapter of this.kind.adapters ?? []) {
      try {
        const old = await adapter.find();
        if (old === undefined || this.flaw) continue;
        const content = JSON.parse(this.text);
        adapter.add(content, old);
        if (!this.kind.isSound(content)) continue;
        this.#record(content, false);
        await this.sync();
        if (!this.unsaved) await adapter.forget();
      } catch (error) {
        console.warn(error); // old data that is damaged is left as it is
      }
    }
  }

  /**
   * A save takes time, which a page that is being left does not have. So what is unsaved goes into
   * a memo, for the next `sync` of any tab.
   * @returns {boolean} Whether all is safe.
   */
  #leaveLastWords() {
    const bases = [this.#stored, this.#saving].filter(Boolean);
    if (bases.every((base) => base === this.text)) return true;
    if (this.flaw) return false;
    return this.#lastWords.write(
      bases.map((base) => ({ on: fingerprint(base), ...differences(JSON.parse(base), this.content) })),
    );
  }

  /** @returns {Memo<any>[]} The memos that were taken in. */
  #hearLastWords() {
    const memos = Memo.startingWith(`unsaved.${this.kind.format}.`);
    for (const memo of memos.filter(({ key }) => key !== this.#lastWords.key)) {
      /** @type {{on: string, before: object, after: object}[]} */
      const versions = memo.read() ?? [];
      const words = versions.find(({ on }) => on === fingerprint(this.#stored)) ?? versions[0];
      const text = words && JSON.stringify(reconcile(words.before, words.after, this.content));
      if (text && !this.flawIn(text)) this.#show(text);
    }
    return memos;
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
   * @param {{undoable?: boolean}} [options] Typing is not, or it would push all else off the list.
   * @returns {Change | null} For `undo`; nothing if nothing changed.
   */
  change(edit, { undoable = true } = {}) {
    const content = JSON.parse(this.text);
    edit(content);
    return this.#record(content, undoable);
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

  /**
   * @param {Content} content
   * @returns {Change | null}
   */
  #record(content, undoable = true) {
    this.kind.tidy?.(content);
    const change = { before: this.text, after: JSON.stringify(content) };
    if (this.flaw || change.after === change.before) return null;
    const room = Math.floor(MOST_UNDO_CHARACTERS / change.after.length);
    if (undoable) this.#changes = [...this.#changes, change].slice(-Math.max(1, Math.min(MOST_UNDOS, room)));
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

  /** Take in what the storage holds and save what it lacks, in one transaction. */
  sync() {
    return this.#inTurn(async () => {
      /** @type {Memo<any>[]} */
      let heard = [];
      await transact("readwrite", (store) => {
        const reading = store.get(this.kind.format);
        reading.onsuccess = () => {
          this.#takeIn(reading.result ?? this.#blank);
          heard = this.flaw ? [] : this.#hearLastWords();
          this.#saving = this.unsaved && !this.flaw ? this.text : "";
          try {
            if (this.#saving) store.put(this.#saving, this.kind.format);
          } catch {
            store.transaction.abort();
          }
        };
        return reading;
      });
      if (this.#saving) {
        [this.#stored, this.#saving] = [this.#saving, ""];
        this.#tabs.postMessage("");
      }
      for (const memo of heard) memo.erase();
      if (document.hidden) this.#leaveLastWords();
    });
  }

  /** @param {string} found */
  #takeIn(found) {
    const flaw = found === this.#stored ? "" : this.flawIn(found);
    this.flaw = flaw === "foreign" ? "damaged" : flaw;
    if (flaw || found === this.#stored) return;
    const text = this.unsaved
      ? JSON.stringify(reconcile(JSON.parse(this.#stored), this.content, JSON.parse(found)))
      : found;
    this.#stored = found;
    this.#show(text);
  }

  /** @returns {Promise<unknown>} The stored document as it is, however flawed. */
  raw() {
    return transact("readonly", (store) => store.get(this.kind.format));
  }

  /** Delete the document and all that is kept beside it, for good. */
  erase() {
    const { format } = this.kind;
    return this.#inTurn(async () => {
      this.#changes = [];
      this.#stored = this.#blank;
      this.#show(this.#blank);
      for (const memo of Memo.startingWith(`unsaved.${format}.`)) memo.erase();
      await transact("readwrite", (store) => store.delete(IDBKeyRange.bound(format, `${format}/\uffff`)));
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
    await transact("readwrite", (store) =>
      value === undefined ? store.delete(key) : store.put(value, key),
    ).catch(() => {});
  }

  /**
   * @param {string} name
   * @returns {Promise<any>} Undefined if there is none.
   */
  noted(name) {
    return transact("readonly", (store) => store.get(`${this.kind.format}/${name}`)).catch(() => undefined);
  }
}
