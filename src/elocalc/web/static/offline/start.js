// The static site's entry: its pages come from the build until the engine is there, then from that.
import { root, useTransport } from "../ask.js";
import { byId } from "../dom.js";
import { begin } from "../router.js";
import { askEngine, engine, start } from "./engine.js";
import { holdVersion, keepOffline, offerInstalling } from "./install.js";
import { standIn } from "./waiting.js";

const ASSETS = new URL("..", import.meta.url).href.slice(root.href.length);

/**
 * A page as the build drew it, unless the host now has another version's.
 * @param {URL} url
 * @param {RequestInit} init
 */
async function drawn(url, { signal }) {
  const name = url.pathname.slice(root.pathname.length) || "index";
  const response = await fetch(new URL(`${name}.html`, root), { signal });
  const text = await response.text();
  return response.ok && text.includes(ASSETS) ? new Response(text) : null;
}

useTransport(async (url, init) => {
  const page = init.opening && engine.stage !== "ready" && (await drawn(url, init).catch(() => null));
  return page || askEngine(url, init);
});

document.documentElement.classList.add("scripted");
holdVersion();
offerInstalling();
// A visitor to someone else's site fetches the engine only by typing, and keeps no copy.
const guest = byId("main")?.dataset.path === "embed" && window.top !== window;
// On a first visit the engine would take the line from the few files that give the first figure.
if (navigator.serviceWorker?.controller && !guest) start();
await Promise.all([standIn(), begin()]);
if (!guest) {
  await start().started.catch(() => {});
  keepOffline();
}
