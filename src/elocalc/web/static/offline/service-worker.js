// Keeps the site's latest version whole for use without a connection, and those that tabs still use.

/**
 * Each page's path has its file, and each language its folder, which holds all of those files.
 * @typedef {{assets: string, pages: Record<string, string>, folders: string[]}} Layout
 * @typedef {Layout & {cacheName: string}} Version
 */

/**
 * The build puts this in. Each file has its checksum.
 * @type {Layout & {version: string, files: Record<string, string>}}
 */
const BUILT = JSON.parse("{}");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PREFIX = `elocalc ${scope} `; // several sites may share an origin
const LATEST = `elocalc-latest ${scope}`; // the cache that notes which version arrived last
/** @type {Version} */
const OWN = {
  cacheName: PREFIX + BUILT.version,
  assets: BUILT.assets,
  pages: BUILT.pages,
  folders: BUILT.folders,
};
const at = (/** @type {string} */ path) => new URL(path, scope).href;

/**
 * A file's name holds its checksum, so any version's copy of it is the same.
 * @param {string} path
 */
async function asset(path) {
  return (await caches.match(at(path))) ?? fetch(at(path), { integrity: BUILT.files[path] });
}

/**
 * A host may add to a page, so it has no checksum. It must belong to this version.
 * @param {string} path
 */
async function page(path) {
  const response = await fetch(at(path), { cache: "no-cache" });
  const text = await response.text();
  if (!response.ok || !text.includes(BUILT.assets)) throw new Error(`${path} is another version's`);
  const type = path.endsWith(".json") ? "application/json" : "text/html; charset=utf-8";
  return new Response(text, { headers: { "content-type": type } });
}

/**
 * The version that arrived last, which any worker serves. So an update never depends on its own
 * worker taking over, which Chromium puts off if a request or a second check comes at that moment.
 * @returns {Promise<Version>}
 */
async function latest() {
  const noted = await caches.match(scope, { cacheName: LATEST });
  return noted ? noted.json() : OWN;
}

/**
 * Each open tab holds a lock that is named after one of its own version's files.
 * @param {string[]} spared The names of caches that stay in any case.
 */
async function dropUnusedVersions(spared) {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const { held = [] } = await navigator.locks.query();
  const inUse = held.map(({ name = "" }) => name).filter((name) => name.startsWith(scope));
  // A tab that has not said which version it uses may need any of them.
  if (inUse.length < tabs.filter(({ url }) => url.startsWith(scope)).length) return;
  for (const cacheName of await caches.keys()) {
    if (!cacheName.startsWith(PREFIX) || spared.includes(cacheName)) continue;
    const found = await Promise.all(inUse.map((file) => caches.match(file, { cacheName })));
    if (!found.some(Boolean)) await caches.delete(cacheName);
  }
}

// Nothing is stored until all has arrived. A failure leaves the version before in use.
async function install() {
  const drawn = [...Object.values(BUILT.pages), "manifest.json"];
  const paths = [
    ...Object.keys(BUILT.files),
    ...BUILT.folders.flatMap((folder) => drawn.map((file) => folder + file)),
  ];
  const arrived = await Promise.all(paths.map((path) => (path in BUILT.files ? asset(path) : page(path))));
  const wasWhole = await caches.has(OWN.cacheName); // the host has gone back to an earlier version
  const cache = await caches.open(OWN.cacheName);
  try {
    await Promise.all(arrived.map((response, index) => cache.put(at(paths[index]), response)));
  } catch (error) {
    if (!wasWhole) await caches.delete(OWN.cacheName);
    throw error;
  }
  if (!(await caches.has(LATEST))) return worker.skipWaiting(); // no worker would read the note
  const before = await latest(); // a tab may be opening it just now
  await (await caches.open(LATEST)).put(scope, new Response(JSON.stringify(OWN)));
  await dropUnusedVersions([OWN.cacheName, before.cacheName]).catch(() => {});
}

async function activate() {
  const note = await caches.open(LATEST);
  if (!(await note.match(scope))) await note.put(scope, new Response(JSON.stringify(OWN)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const { cacheName, pages, folders = [] } = await latest();
  const address = new URL(request.url);
  const path = address.pathname.slice(new URL(scope).pathname.length);
  const folder = folders.findLast((each) => `${path}/`.startsWith(each)) ?? "";
  const within = path.slice(folder.length);
  const name = within.replace(/(^|\/)index\.html$|\.html$|\/$/, "");
  if (request.mode !== "navigate" || !Object.hasOwn(pages, name)) {
    const kept = path && ((await caches.match(at(path), { cacheName })) ?? (await caches.match(at(path))));
    return kept || fetch(request);
  }
  // A page's relative links hold only from its own folder.
  if (within.includes("/") || path !== folder + within)
    return Response.redirect(at(folder + name) + address.search);
  return (await caches.match(at(folder + pages[name]), { cacheName })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(scope)) event.respondWith(respond(event.request));
});
worker.addEventListener("message", (event) => {
  event.waitUntil(latest().then(({ assets }) => event.source?.postMessage({ assets })));
});
