// Makes the site an app: kept for use offline, updated whole, and offered for installing.

import { root } from "../ask.js";
import { byId } from "../dom.js";
import { notify } from "../kit/notice.js";

const CHECK_EVERY = 60 * 60_000; // an installed app may stay open for weeks

/** @param {string} text */
const sign = (text) => byId("offline")?.replaceChildren(text);

/** Have the browser keep the whole site, and say when it has. */
export async function keepOffline() {
  const workers = navigator.serviceWorker;
  if (!workers) return sign("This browser cannot keep the site for use offline.");
  workers.onmessage = ({ data }) => {
    sign("✓ Ready for use offline.");
    if (import.meta.url.includes(data.assets)) return;
    notify("A new version is ready. Your work is kept.", { Reload: () => location.reload() });
  };
  const askVersion = () => workers.controller?.postMessage("version");
  workers.oncontrollerchange = askVersion;
  if (!workers.controller) sign("Saving the site for use offline…");
  askVersion();

  const notKept = () => workers.controller || sign("Not yet saved for use offline.");
  async function check() {
    const kept = await workers.register(new URL("service-worker.js", root)).catch(() => null);
    if (!kept) return notKept();
    kept.active?.postMessage("version"); // a forced reload leaves the page without a controller
    const { installing } = kept;
    installing?.addEventListener("statechange", () => installing.state === "redundant" && notKept());
    if (!installing) await kept.update().catch(() => {});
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
