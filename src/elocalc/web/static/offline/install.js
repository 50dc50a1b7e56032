// Makes the site an app: kept for use offline, updated whole, and offered for installing.

import { byId } from "../dom.js";
import { notify } from "../kit/notice.js";
import { say } from "../kit/words.js";

const CHECK_EVERY = 60 * 60_000; // an installed app may stay open for weeks
const FIRST_RETRY = 5000; // milliseconds after a download has failed; each later wait is twice as long
const SETTLED = 3000; // milliseconds in which a visitor's first questions have the device to themselves

/** @param {string} sentence Its name. */
const sign = (sentence) => byId("offline")?.replaceChildren(say(sentence));

/** Tell the service worker which version's files this tab needs, for as long as it is open. */
export function holdVersion() {
  navigator.locks?.request(import.meta.url, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let snapshotDue;

/** Once the page is idle, see that the next visit has a snapshot to start from. */
function keepSnapshot() {
  const make = () => new Worker(new URL("snapshot-maker.js", import.meta.url), { type: "module" });
  const whenIdle = window.requestIdleCallback ?? setTimeout; // Safari has only the second
  clearTimeout(snapshotDue);
  snapshotDue = setTimeout(() => whenIdle(make), SETTLED);
}

/** Have the browser keep the whole site, and say when it has. */
export async function keepOffline() {
  const workers = navigator.serviceWorker;
  if (!workers) return sign("offline-unable");
  workers.onmessage = ({ data }) => {
    sign("offline-ready");
    if (import.meta.url.includes(data.assets)) keepSnapshot();
    else notify(say("new-version"), { [say("reload")]: () => location.reload() });
  };
  const askVersion = () => workers.controller?.postMessage("version");
  workers.oncontrollerchange = askVersion;
  if (!workers.controller) sign("offline-saving");
  askVersion();

  let failures = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let retry;

  function failed() {
    if (!workers.controller) sign("offline-not-yet");
    clearTimeout(retry);
    retry = setTimeout(check, Math.min(FIRST_RETRY * 2 ** failures++, CHECK_EVERY));
  }

  /** @param {ServiceWorker | null} arriving */
  function watch(arriving) {
    if (!arriving) return;
    arriving.onstatechange = () => {
      if (arriving.state === "redundant") return failed();
      arriving.onstatechange = null;
      failures = 0;
      askVersion();
    };
  }

  async function check() {
    const kept = await workers
      .register(new URL("../../service-worker.js", import.meta.url))
      .catch(() => null);
    if (!kept) return failed();
    kept.active?.postMessage("version"); // a forced reload leaves the page without a controller
    kept.onupdatefound = () => watch(kept.installing);
    if (kept.installing) watch(kept.installing);
    else await kept.update().catch(failed);
  }
  addEventListener("online", check);
  setInterval(check, CHECK_EVERY);
  await check();
}

export function offerInstalling() {
  const [hint, button] = [byId("install"), byId("install-now")];
  if (!hint || !button) return;
  hint.hidden = matchMedia("(display-mode: standalone)").matches;
  addEventListener("beforeinstallprompt", (offer) => {
    button.hidden = false;
    button.onclick = () => /** @type {Event & {prompt(): void}} */ (offer).prompt();
  });
  addEventListener("appinstalled", () => {
    hint.hidden = true;
  });
}
