// Joins two sets of changes to one JSON value: two tabs' edits, or an undo and what came after it.

/** @typedef {any} Json */

/** @param {Json} value */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {Json} one
 * @param {Json} other
 */
const same = (one, other) => one === other || JSON.stringify(one) === JSON.stringify(other);

/**
 * `theirs`, with the changes that lead from `base` to `mine`. Where both changed one value, mine
 * stands, and what one side deleted and the other changed is kept.
 * @param {Json} base
 * @param {Json} mine
 * @param {Json} theirs
 * @returns {Json} Undefined for a value that is deleted.
 */
export function reconcile(base, mine, theirs) {
  if (same(base, mine)) return theirs;
  if (same(base, theirs)) return mine;
  if (Array.isArray(mine) && Array.isArray(theirs)) {
    return joined(byIdentity(Array.isArray(base) ? base : []), byIdentity(mine), byIdentity(theirs)).map(
      ([, item]) => item,
    );
  }
  if (!isObject(mine) || !isObject(theirs)) return mine === undefined ? theirs : mine;
  const fields = (/** @type {Json} */ value) => new Map(isObject(value) ? Object.entries(value) : []);
  return Object.fromEntries(joined(fields(base), fields(mine), fields(theirs)));
}

/**
 * Two versions of a document without the bulk that they share, as `base` and `mine` for `reconcile`.
 * @param {Json} base
 * @param {Json} mine
 */
export function differences(base, mine) {
  /**
   * @param {Json} whole
   * @param {Json} other
   */
  const reduced = (whole, other) =>
    Object.fromEntries(
      Object.entries(whole)
        .filter(([name, value]) => !same(value, other[name]))
        .map(([name, value]) => {
          if (!Array.isArray(value) || !Array.isArray(other[name])) return [name, value];
          const shared = new Set(other[name].map((item) => JSON.stringify(item)));
          return [
            name,
            value.map((item) => (item?.uid && shared.has(JSON.stringify(item)) ? { uid: item.uid } : item)),
          ];
        }),
    );
  return { before: reduced(base, mine), after: reduced(mine, base) };
}

/**
 * An item is known by its `uid`, or else by its content.
 * @param {Json[]} items
 */
function byIdentity(items) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return new Map(
    items.map((item) => {
      const identity = JSON.stringify(item?.uid ?? [item]);
      seen.set(identity, (seen.get(identity) ?? 0) + 1);
      return [`${seen.get(identity)} ${identity}`, item];
    }),
  );
}

/**
 * In their order. What only I hold goes before the next item that we share.
 * @param {Map<string, Json>} base
 * @param {Map<string, Json>} mine
 * @param {Map<string, Json>} theirs
 * @returns {[string, Json][]}
 */
function joined(base, mine, theirs) {
  /** @type {Map<string, string[]>} */
  const before = new Map();
  /** @type {string[]} */
  let onlyMine = [];
  for (const key of mine.keys()) {
    if (!theirs.has(key)) onlyMine.push(key);
    else {
      before.set(key, onlyMine);
      onlyMine = [];
    }
  }
  return [...[...theirs.keys()].flatMap((key) => [...(before.get(key) ?? []), key]), ...onlyMine].flatMap(
    (key) => {
      const value = reconcile(base.get(key), mine.get(key), theirs.get(key));
      return value === undefined ? [] : [[key, value]];
    },
  );
}
