// Moves between pages in place, and starts and stops the script that each page names.

import { askForPage, root } from "./ask.js";
import { all, byId, element, hit } from "./dom.js";
import { topDialog, watchDialogs } from "./kit/dialog.js";
import { chooseLanguage, followChoice } from "./kit/languages.js";
import { notify } from "./kit/notice.js";
import { readNumber, say } from "./kit/words.js";

/**
 * What a page's `mount(main, visit)` is told.
 * @typedef {object} Visit
 * @property {AbortSignal} signal Aborts when the page is left.
 * @property {boolean} first The browser loaded this page itself.
 */

const main = () => /** @type {HTMLElement} */ (byId("main"));
const withoutHash = () => location.pathname + location.search;

let mounted = new AbortController();
let moving = new AbortController();
let shown = ""; // the address of the page on show
let stranded = false; // Back has changed the address, and its page has not come yet
/** @type {{state: any, address: string}} The entry of the history that Back would leave. */
let entry = { state: null, address: "" };

function noteEntry() {
  entry = { state: history.state, address: location.href };
}

/**
 * A dialog gets a copy of the page's entry in the history, so that Back stays on the page. The copy
 * outlasts the dialog, since taking it away would race with whatever the page does next.
 */
function addDialogEntry() {
  if (history.state?.twin === "upper") return;
  history.replaceState({ ...history.state, twin: "lower" }, "");
  history.pushState({ ...history.state, twin: "upper" }, "");
  noteEntry();
}

/** @returns {boolean} Whether Back has only left a dialog's entry, which is then dealt with. */
function leftDialogEntry() {
  if (entry.state?.twin !== "upper" || history.state?.twin !== "lower") return false;
  history.replaceState({ ...entry.state, twin: "lower" }, "", entry.address);
  const dialog = topDialog();
  if (dialog) dialog.close();
  else history.back();
  if (topDialog()) addDialogEntry();
  return true;
}

/**
 * Keep the address, and what Back and Reload will find in `history.state`, up to date.
 * @param {string} address
 * @param {object} [state] Added to what is there.
 */
export function setAddress(address, state = {}) {
  if (stranded) return;
  try {
    history.replaceState({ ...history.state, ...state }, "", new URL(address + location.hash, root));
  } catch {
    // Safari refuses rapid changes of address. The next one will hold everything.
  }
  noteEntry();
  shown = withoutHash();
}

/**
 * A step that Back can undo, within the page on show. Back then sends a `returning` event to the
 * window, and a page that deals with it itself cancels it.
 * @param {string} address
 */
export function pushAddress(address) {
  moving.abort();
  document.body.classList.remove("moving");
  stranded = false;
  history.pushState(null, "", new URL(address, root));
  noteEntry();
}

/**
 * Show another page. The one on show stays usable until it comes.
 * @param {string | URL} address
 * @param {{state?: object, stay?: boolean, popped?: boolean}} [options] `stay` keeps the scroll.
 */
export async function go(address, { state = {}, stay = false, popped = false } = {}) {
  const url = new URL(address, root);
  moving.abort();
  moving = new AbortController();
  const { signal } = moving;
  stranded ||= popped;
  document.body.classList.add("moving");
  const onFailure = () => notify(say("page-late"));
  const page = await askForPage(url, { signal, onFailure, opening: true }).catch(() => null);
  if (!page) return;
  await Promise.all([addStyles(page), scriptOf(page).catch(() => null)]);
  if (signal.aborted) return;
  mounted.abort();
  if (!popped) {
    history.replaceState({ ...history.state, scroll: scrollY }, "");
    history.pushState(state, "", url);
  }
  stranded = false;
  const focused = document.activeElement?.id ?? "";
  swap(page);
  await start(false);
  ((stay && byId(focused)) || main()).focus({ preventScroll: true });
  if (url.hash) byId(url.hash.slice(1))?.scrollIntoView();
  else if (!stay) scrollTo(0, history.state?.scroll ?? 0);
}

/** @param {Document} page */
function swap(page) {
  notify();
  document.body.classList.remove("moving");
  document.title = page.title;
  absolute(page, root);
  for (const id of ["menu", "main"]) byId(id)?.replaceWith(page.getElementById(id) ?? "");
}

/**
 * Relative links would lead elsewhere once the address has changed.
 * @param {Document} page
 * @param {URL | string} base
 */
function absolute(page, base) {
  for (const name of ["href", "src"]) {
    for (const each of all(page, `:is(a, link, img)[${name}^="."]`)) {
      each.setAttribute(name, new URL(each.getAttribute(name) ?? "", base).href);
    }
  }
}

/** @type {Set<string>} */
const styles = new Set();

/** @param {Document} page */
const stylesOf = (page) =>
  all(page, "link[rel=stylesheet]").map((link) => new URL(link.getAttribute("href") ?? "", root).href);

/** @param {Document} page */
function addStyles(page) {
  const load = (/** @type {string} */ href) =>
    new Promise((onload) => {
      styles.add(href);
      const onerror = () => onload(styles.delete(href));
      document.head.append(element("link", { rel: "stylesheet", href, onload, onerror }));
    });
  return Promise.all(
    stylesOf(page)
      .filter((href) => !styles.has(href))
      .map(load),
  );
}

/**
 * @param {Document} page
 * @returns {Promise<{mount: (main: HTMLElement, visit: Visit) => unknown} | null>}
 */
async function scriptOf(page) {
  const name = page.getElementById("main")?.dataset.script;
  return name ? import(`./${name}`) : null;
}

/** @param {boolean} first */
async function start(first) {
  mounted = new AbortController();
  const { signal } = mounted;
  shown = withoutHash();
  noteEntry();
  // A browser never tries a failed module again, so only a reload can mend it.
  const script = await scriptOf(document).catch(() => {
    notify(say("script-lost"), { [say("reload")]: () => location.reload() });
  });
  if (!signal.aborted) await script?.mount(main(), { signal, first });
}

/** @param {MouseEvent} event */
export const isPlainClick = (event) =>
  !(
    event.defaultPrevented ||
    event.button ||
    event.ctrlKey ||
    event.metaKey ||
    event.shiftKey ||
    event.altKey
  );

export function begin() {
  absolute(document, location.href);
  for (const href of stylesOf(document)) styles.add(href);
  // A static host may have added a slash or an extension to the page's address.
  const { path } = main().dataset;
  if (path !== undefined) setAddress(`./${path}${location.search}`);
  if (followChoice()) return new Promise(() => {});

  for (const type of ["input", "change"]) addEventListener(type, readNumber, { capture: true });
  watchDialogs(addDialogEntry);
  addEventListener("click", (event) => {
    /** @type {HTMLAnchorElement | null} */
    const link = hit(event, "a[href]:not([download], [target], [href^='#'])");
    if (!link || !isPlainClick(event) || !(link.hreflang || link.href.startsWith(root.href))) return;
    if (/\.\w+$|\/health$/.test(link.pathname)) return; // not a page
    event.preventDefault();
    if (link.hreflang) chooseLanguage(link);
    else go(link.href);
  });
  addEventListener("popstate", () => {
    // Back may lead to an address from before the language was switched.
    const here = new URL(`./${location.pathname.split("/").at(-1)}${location.search}${location.hash}`, root);
    if (here.href !== location.href) history.replaceState(history.state, "", here);
    const dealtWith = leftDialogEntry();
    noteEntry();
    if (dealtWith) return;
    const wasStranded = stranded;
    moving.abort();
    document.body.classList.remove("moving");
    stranded = false;
    const taken = !dispatchEvent(new Event("returning", { cancelable: true }));
    if (!taken && (wasStranded || withoutHash() !== shown)) go(location.href, { popped: true });
  });
  return start(true);
}
