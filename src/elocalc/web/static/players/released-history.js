// Brings in the games and files of the released History page, as records that are not kept yet.
// Only the engine can read them, so My season does that when it first shows one.
import { Memo, transact } from "../kit/storage.js";
import { USUAL_SYSTEM } from "./calculator.js";
import { keeper } from "./document.js";

/** @typedef {{fields: Record<string, string>, names: {file?: string}, used: number}} Held */

/** @type {Memo<Record<string, Held>>} */
const shelf = new Memo("history");

/**
 * Each new file left a copy of the typing behind, and the page began with an empty one.
 * @param {Held} held
 * @param {Held[]} all
 */
function isOnlyACopy({ fields, names, used }, all) {
  const typed = Object.entries(fields).filter(([, value]) => value !== "?");
  const holdsIt = (/** @type {Held} */ other) =>
    other.used > used && typed.every(([name, value]) => other.fields[name] === value);
  return !names.file && (!typed.length || all.some(holdsIt));
}

/** @returns {[string, Held][] | undefined} The latest last. */
export function find() {
  const held = shelf.read();
  return (
    held &&
    Object.entries(held)
      .filter(([, each]) => !isOnlyACopy(each, Object.values(held)))
      .sort(([, one], [, other]) => one.used - other.used)
  );
}

/**
 * @param {import("./document.js").Players} content Changed in place.
 * @param {[string, Held][]} found
 */
export function add(content, found) {
  for (const [uid, { fields, names }] of found) {
    if (content.opened?.some((record) => record.uid === uid)) continue;
    const scope = `${fields.system ?? USUAL_SYSTEM}:`;
    const bare = Object.entries(fields).map(([name, value]) => [name.replace(scope, ""), value]);
    const origin = { title: names.file, typed: Object.fromEntries(bare), unread: true };
    content.opened = [...(content.opened ?? []), { uid, origin }];
  }
}

/** The files move in beside the document, so that they are erased with it. */
export async function forget() {
  for (const uid of Object.keys(shelf.read() ?? {})) {
    await transact("readwrite", (store) => {
      const reading = store.get(`history.${uid}`);
      reading.onsuccess = () => {
        if (reading.result) store.put(reading.result, `${keeper.kind.format}/files/${uid}`);
        store.delete(`history.${uid}`);
      };
      return reading;
    });
  }
  shelf.erase();
}
