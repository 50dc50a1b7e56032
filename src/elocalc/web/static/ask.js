// The only module that asks for anything: pages, JSON and downloads.

/**
 * `opening` marks a page that is about to be shown, whose script will read the address itself.
 * @typedef {{method?: string, body?: FormData | string, signal?: AbortSignal, opening?: boolean}} Asking
 * @typedef {(url: URL, init: RequestInit & {opening?: boolean}) => Promise<Response>} Transport
 */

const home = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=home]"));

/** The front page. Every address is resolved against it, wherever the site is hosted. */
export const root = new URL(home.href);

/** @type {Transport} */
let transport = (url, init) => fetch(url, init);
let patience = 8000;

/**
 * Answer from somewhere other than the server.
 * @param {Transport} other
 * @param {number} [waits] Milliseconds after which a request is taken as stalled.
 */
export function useTransport(other, waits = Infinity) {
  transport = other;
  patience = waits;
}

/**
 * @param {string | URL} address Such as `norm?o1=2400`.
 * @param {Asking} [asking] A body makes it a POST, and a text body is JSON.
 * @returns {Promise<Response>}
 */
export function ask(address, { body, method = body ? "POST" : "GET", ...rest } = {}) {
  const headers = typeof body === "string" ? { "content-type": "application/json" } : undefined;
  return transport(new URL(address, root), { method, body, headers, ...rest });
}

/**
 * Resolves when it is worth asking again: after a pause, or once the line is back.
 * @param {number} milliseconds
 */
function pause(milliseconds) {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    addEventListener("online", resolve, { once: true });
  });
}

/** @param {string} text */
const parsed = (text) => new DOMParser().parseFromString(text, "text/html");

/**
 * One of the site's pages, asked for until it comes. It rejects only when `signal` aborts.
 * @param {string | URL} address
 * @param {Asking & {signal: AbortSignal, onFailure?: () => void}} asking
 * @returns {Promise<Document>}
 */
export async function askForPage(address, { onFailure, ...asking }) {
  for (let failures = 0; ; failures++) {
    asking.signal.throwIfAborted();
    const attempt = new AbortController();
    const stop = () => attempt.abort();
    asking.signal.addEventListener("abort", stop);
    // A file may rightly take minutes to send and read.
    const allowed = patience * 2 ** failures * (asking.body ? 15 : 1);
    const timer = allowed < 2 ** 31 ? setTimeout(stop, allowed) : undefined;
    try {
      const response = await ask(address, { ...asking, signal: attempt.signal });
      const page = parsed(await response.text());
      asking.signal.throwIfAborted();
      if (page.querySelector("link[rel=home]")) return page; // else a proxy's or a hotspot's
    } catch {
      asking.signal.throwIfAborted();
    } finally {
      clearTimeout(timer);
    }
    onFailure?.();
    await pause(Math.min(500 * 2 ** failures, 5000));
  }
}

/**
 * Hand a file to the user.
 * @param {Blob} content
 * @param {string} name
 */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Ask for a file and save it under the name that it comes with.
 * @param {string | URL} address
 * @param {Asking} [asking]
 * @returns {Promise<Document | null>} The page that came in its place, if it was refused.
 */
export async function download(address, asking) {
  const response = await ask(address, asking);
  const disposition = response.headers.get("content-disposition");
  if (!disposition) return parsed(await response.text());
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition);
  const plain = /filename="([^"]*)"/.exec(disposition)?.[1] ?? "elocalc";
  save(await response.blob(), encoded ? decodeURIComponent(encoded[1]) : plain);
  return null;
}
