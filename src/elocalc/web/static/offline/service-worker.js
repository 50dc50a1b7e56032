// Keeps one whole version of the site for use without a connection.

/**
 * The build puts this in: each file has its checksum, and each page's path its file.
 * @type {{version: string, assets: string, files: Record<string, string>, pages: Record<string, string>}}
 */
const BUILT = JSON.parse("{}");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PREFIX = `elocalc ${scope} `; // several sites may share an origin
const CACHE = PREFIX + BUILT.version;
const at = (/** @type {string} */ path) => new URL(path, scope).href;
const ours = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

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

// Nothing is stored until all has arrived. A failure leaves the version before in use.
async function install() {
  const paths = [...Object.keys(BUILT.files), ...Object.values(BUILT.pages), "manifest.json"];
  const arrived = await Promise.all(paths.map((path) => (path in BUILT.files ? asset(path) : page(path))));
  const cache = await caches.open(CACHE);
  try {
    await Promise.all(arrived.map((response, index) => cache.put(at(paths[index]), response)));
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
  await worker.skipWaiting();
}

// A tab that is open goes on with the files of its own version, so the last one is kept.
async function activate() {
  const earlier = (await ours()).filter((name) => name !== CACHE);
  await Promise.all(earlier.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const address = new URL(request.url);
  const path = address.pathname.slice(new URL(scope).pathname.length);
  const name = path.replace(/(^|\/)index\.html$|\.html$|\/$/, "");
  if (request.mode !== "navigate" || !Object.hasOwn(BUILT.pages, name)) {
    return (
      (await caches.match(at(path), { cacheName: CACHE })) ?? (await caches.match(at(path))) ?? fetch(request)
    );
  }
  if (path.includes("/")) return Response.redirect(at(name) + address.search);
  return (await caches.match(at(BUILT.pages[name]), { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(scope)) event.respondWith(respond(event.request));
});
worker.addEventListener("message", (event) => event.source?.postMessage({ assets: BUILT.assets }));
