// The only module that touches the browser's storage. Documents go through keeper.js.

const PREFIX = "elocalc.";
const STORE = "files";

/** @type {Promise<IDBDatabase> | undefined} */
let database;
/** @type {Set<IDBTransaction>} */
const underWay = new Set();
/** @type {Promise<unknown> | undefined} */
let shownAgain;

// WebKit freezes a page that it keeps for Back, and a frozen transaction blocks every other page's.
// So these are given up, and `transact` tries them again if the page comes back.
addEventListener("pagehide", ({ persisted }) => {
  if (!persisted) return;
  shownAgain = new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  for (const transaction of underWay) {
    try {
      transaction.abort();
    } catch {
      // It is being committed, which needs nothing more from the page.
    }
  }
});

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("elocalc");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = reject;
    opening.onsuccess = () => {
      // An open connection would hold up a newer version of the site in another tab.
      opening.result.onversionchange = () => {
        opening.result.close();
        database = undefined;
      };
      resolve(opening.result);
    };
  });
}

/**
 * One transaction. It resolves once the data is on the disk, and rejects if the browser refuses.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} use
 * @returns {Promise<any>} The request's result.
 */
export function transact(mode, use) {
  return attempt(mode, use).catch(() => {
    database = undefined; // Safari drops the connection of a page that has been asleep
    return attempt(mode, use);
  });
}

/** @type {typeof transact} */
async function attempt(mode, use) {
  database ??= connect();
  const connection = await database;
  await shownAgain;
  const transaction = connection.transaction(STORE, mode, { durability: "strict" });
  underWay.add(transaction);
  const request = use(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = reject;
  }).finally(() => underWay.delete(transaction));
}

/**
 * A small value that is no part of a document, such as the player on show or a half-typed paste.
 * It is written at once. Where the browser refuses, it is not kept.
 * @template Value
 */
export class Memo {
  /**
   * @param {string} name
   * @param {{tab?: boolean}} [options] With `tab`, each tab has its own.
   */
  constructor(name, { tab = false } = {}) {
    this.key = PREFIX + name;
    this.area = () => (tab ? sessionStorage : localStorage);
  }

  /**
   * Those that all tabs share and whose names begin alike.
   * @param {string} beginning
   * @returns {Memo<any>[]}
   */
  static startingWith(beginning) {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + beginning));
      return keys.map((key) => new Memo(key.slice(PREFIX.length)));
    } catch {
      return [];
    }
  }

  /** What the browser holds, unparsed. */
  raw() {
    try {
      return this.area().getItem(this.key);
    } catch {
      return null;
    }
  }

  /** @returns {Value | undefined} */
  read() {
    try {
      const { version, value } = JSON.parse(this.raw() ?? "");
      return version === 1 ? value : undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * @param {Value} value
   * @returns {boolean} Whether the browser took it.
   */
  write(value) {
    try {
      this.area().setItem(this.key, JSON.stringify({ version: 1, value }));
      return true;
    } catch {
      return false;
    }
  }

  erase() {
    if (this.raw() !== null) this.area().removeItem(this.key);
  }
}
