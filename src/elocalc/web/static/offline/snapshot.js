// Keeps a copy of the started engine's memory on the device, for one version of the site.

const CACHE = `elocalc-snapshot ${new URL("../..", import.meta.url)}`; // sites may share an origin
const KEY = new URL("snapshot", import.meta.url).href; // the folder's name tells the version
const CHECKSUM = "x-checksum";

export class Damaged extends Error {}

/** @param {BufferSource} bytes */
const checksum = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).join();

/** This version's snapshot, or its note to do without one. A browser may refuse all storage. */
export const entry = async () => self.caches?.match(KEY, { cacheName: CACHE }).catch(() => undefined);

/** This version's snapshot, unread. */
export async function find() {
  const kept = await entry();
  return kept?.headers.has(CHECKSUM) ? kept : null;
}

/**
 * Its bytes, checked, since one wrong byte could change a rating.
 * @param {Response} kept
 */
export async function read(kept) {
  const bytes = await kept.arrayBuffer().catch(() => null);
  if (!bytes || (await checksum(bytes)) !== kept.headers.get(CHECKSUM)) throw new Damaged();
  return new Uint8Array(bytes);
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
export async function write(bytes) {
  const headers = { [CHECKSUM]: await checksum(bytes) };
  await (await caches.open(CACHE)).put(KEY, new Response(bytes, { headers }));
}

/** Delete the snapshot, whichever version's it is. */
export async function discard() {
  await caches.delete(CACHE).catch(() => {});
}

/** Note that this version's snapshot does not work here, so that no visit makes it again. */
export async function doWithout() {
  const noting = caches.open(CACHE).then((cache) => cache.put(KEY, new Response()));
  await noting.catch(discard);
}
