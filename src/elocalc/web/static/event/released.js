// The first release kept each tournament's fields on a shelf, and its files in the database.
import { Memo, transact } from "../kit/storage.js";

/** @typedef {{field: string, name: string, bytes: ArrayBuffer}} Upload */
/** @typedef {{uid: string, fields: object, file: string[], players: string[]}} Released */

/** @type {Memo<Record<string, {fields: object, names: {file?: string}, used: number}>>} */
const shelf = new Memo("event");

/**
 * A file as `service/packed.py` writes it.
 * @param {Upload} upload
 */
async function packed({ name, bytes }) {
  const deflated = new Blob([bytes]).stream().pipeThrough(new CompressionStream("deflate"));
  const signs = Array.from(new Uint8Array(await new Response(deflated).arrayBuffer()), (byte) =>
    String.fromCharCode(byte),
  );
  return `${btoa(signs.join(""))}:${name}`;
}

/** @type {import("../kit/keeper.js").Adapter<import("./document.js").Tournaments>} */
export const releasedTournaments = {
  async find() {
    const kept = shelf.read();
    if (!kept) return undefined;
    const entries = Object.entries(kept).sort(([, one], [, other]) => one.used - other.used);
    /** @type {Released[]} */
    const found = [];
    for (const [place, [uid, { fields, names }]] of entries.entries()) {
      // Each change of files left the earlier state on the shelf. One with no work in it is no loss.
      const isFollowed = entries.slice(place + 1).some(([, later]) => later.names.file === names.file);
      if (!names.file || (isFollowed && !Object.keys(fields).length)) continue;
      /** @type {Upload[]} */
      const uploads = (await transact("readonly", (store) => store.get(`event.${uid}`))) ?? [];
      const of = (/** @type {string} */ name) =>
        Promise.all(uploads.filter(({ field }) => field === name).map(packed));
      if (uploads.length) found.push({ uid, fields, file: await of("file"), players: await of("players") });
    }
    return found;
  },

  /** @param {Released[]} found */
  add(content, found) {
    if (found.length && !content.released) content.released = found;
  },

  async forget() {
    shelf.erase();
    new Memo("event.tab", { tab: true }).erase();
    await transact("readwrite", (store) => store.delete(IDBKeyRange.bound("event.", "event.\uffff")));
  },
};
