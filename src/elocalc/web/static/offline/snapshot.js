// Keeps a copy of the started engine's memory on the device, for one version of the site.

const CACHE = `elocalc-snapshot ${new URL("../..", import.meta.url)}`; // sites may share an origin
const KEY = new URL("snapshot", import.meta.url).href; // the folder's name tells the version
const CHECKSUM = "x-checksum";
const SIZE = "x-size";

/** @typedef {{bytes: Uint8Array, isWhole: Promise<boolean>}} Snapshot Its bytes are there once it is whole. */

/** @param {BufferSource} bytes */
const checksum = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).join();

/** This version's snapshot, or its note to do without one. A browser may refuse all storage. */
export const entry = async () => self.caches?.match(KEY, { cacheName: CACHE }).catch(() => undefined);

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {Response} kept
 */
async function fill(bytes, kept) {
  const reader = kept.body?.getReader();
  let filled = 0;
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    bytes.set(chunk.value, filled);
    filled += chunk.value.length;
  }
  // One wrong byte could change a rating.
  return (await checksum(bytes)) === kept.headers.get(CHECKSUM);
}

/**
 * This version's snapshot, if there is one. It is read while Pyodide compiles.
 * @returns {Promise<Snapshot | null>}
 */
export async function open() {
  const kept = await entry();
  const size = Number(kept?.headers.get(SIZE));
  if (!kept || !size) return null;
  const bytes = new Uint8Array(size);
  return { bytes, isWhole: fill(bytes, kept).catch(() => false) };
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
export async function write(bytes) {
  const headers = { [CHECKSUM]: await checksum(bytes), [SIZE]: String(bytes.length) };
  await (await caches.open(CACHE)).put(KEY, new Response(bytes, { headers }));
}

/** Delete the snapshot, whichever version's it is. */
export async function discard() {
  await caches.delete(CACHE).catch(() => {});
}

/** Note that this version's snapshot does not fit or work here, so that no visit tries again. */
export async function doWithout() {
  const noting = caches.open(CACHE).then((cache) => cache.put(KEY, new Response()));
  await noting.catch(discard);
}
