// What the browser keeps, and where. A season and a club are kept through `keeper/`, on top of this.
import { notify } from "./kit/notice.js";
import { transact } from "./kit/storage.js";

const PREFIX = "elocalc.";
const REFUSED =
  "This browser's storage is full or turned off, so your work lasts only while this page is open.";
const UNREADABLE = "Some saved work is damaged or from a newer version. It is left as it is.";

/** @type {Set<string>} */
const reported = new Set();

/** @param {string} problem */
function report(problem) {
  if (!reported.has(problem)) notify(problem);
  reported.add(problem);
}

/**
 * One small value under a name. What cannot be stored is held in memory, and the user is told.
 * @template Value
 */
export class Kept {
  /** @type {string | null} */
  #unsaved = null;

  /**
   * @param {string} name
   * @param {() => Value} initial
   * @param {{version?: number, tab?: boolean}} [options] With `tab`, each tab has its own.
   */
  constructor(name, initial, { version = 1, tab = false } = {}) {
    this.key = PREFIX + name;
    this.initial = initial;
    this.version = version;
    this.area = () => (tab ? sessionStorage : localStorage);
  }

  /** What the browser holds, unparsed. */
  raw() {
    try {
      return this.area().getItem(this.key);
    } catch {
      return null;
    }
  }

  /**
   * @param {string | null} text
   * @returns {Value | undefined}
   */
  #parse(text) {
    try {
      const stored = JSON.parse(text ?? "");
      return stored.version === this.version ? stored.value : undefined;
    } catch {
      return undefined;
    }
  }

  /** @returns {Value} A fresh copy. */
  read() {
    return this.#parse(this.#unsaved ?? this.raw()) ?? this.initial();
  }

  /**
   * @param {Value} value
   * @returns {boolean} Whether the browser took it.
   */
  write(value) {
    this.#unsaved = JSON.stringify({ version: this.version, value });
    const old = this.raw();
    if (old !== null && this.#parse(old) === undefined) report(UNREADABLE);
    else {
      try {
        this.area().setItem(this.key, this.#unsaved);
        this.#unsaved = null;
      } catch {
        report(REFUSED);
      }
    }
    return this.#unsaved === null;
  }

  /**
   * Change the latest value in place, so that another tab's changes survive.
   * @param {(value: Value) => void} change
   */
  update(change) {
    const value = this.read();
    change(value);
    return this.write(value);
  }

  erase() {
    this.#unsaved = null;
    if (this.raw() !== null) this.area().removeItem(this.key);
  }

  /**
   * @param {() => void} listener Called when another tab changes the value.
   * @param {AbortSignal} signal
   */
  watch(listener, signal) {
    addEventListener("storage", ({ key }) => (key ?? this.key) === this.key && listener(), { signal });
  }
}

/** @type {Map<string, unknown>} */
const unsavedFiles = new Map();

/** Large values: files, or anything that holds them. */
export const files = {
  /**
   * @param {string} key
   * @returns {Promise<any>} Undefined if there is none.
   */
  async get(key) {
    return unsavedFiles.get(key) ?? transact("readonly", (kept) => kept.get(key)).catch(() => undefined);
  },

  /**
   * @param {string} key
   * @param {unknown} value
   * @returns {Promise<boolean>} Whether the browser took it.
   */
  async put(key, value) {
    unsavedFiles.set(key, value);
    try {
      await transact("readwrite", (kept) => kept.put(value, key));
    } catch {
      report(REFUSED);
      return false;
    }
    if (unsavedFiles.get(key) === value) unsavedFiles.delete(key);
    return true;
  },

  /** @param {string} key */
  async delete(key) {
    unsavedFiles.delete(key);
    await transact("readwrite", (kept) => kept.delete(key)).catch(() => {});
  },

  /** @returns {Promise<string[]>} */
  keys: () => transact("readonly", (kept) => kept.getAllKeys()).catch(() => []),
};

/** The first release kept one player, as the bare fields of one system. */
export const firstPlayer = new Kept("player", () => null);

/** @returns {Record<string, string> | null} */
export function readFirstPlayer() {
  try {
    const fields = JSON.parse(firstPlayer.raw() ?? "");
    return typeof fields.rating === "string" ? fields : null;
  } catch {
    return null;
  }
}
