// The static site's entry: its pages come from the build until the engine is there, then from that.
import { root, useTransport } from "../ask.js";
import { all, byId } from "../dom.js";
import { begin, go } from "../router.js";
import { askEngine, engine, start } from "./engine.js";
import { holdVersion, keepOffline, offerInstalling } from "./install.js";
import { standIn } from "./waiting.js";

const ASSETS = `${import.meta.url.split("/").at(-3)}/`;

/**
 * A page as the build drew it, unless the host now has another version's.
 * @param {URL} url
 * @param {RequestInit} init
 */
async function drawn(url, { signal }) {
  const name = url.pathname.slice(root.pathname.length) || "index";
  const response = await fetch(new URL(`${name}.html`, root), { signal });
  const text = await response.text();
  // Only a page with a script can make up for having been drawn without its address.
  const willDo = !url.search || text.includes(" data-script=");
  return response.ok && text.includes(ASSETS) && willDo ? new Response(text) : null;
}

/** The build drew this page without its address, so its figures are not the ones asked for. */
function drawAgain() {
  for (const part of all(document, "main > :not(.intro)")) part.remove();
  go(location.href, { popped: true });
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
await Promise.all([standIn(), begin()]);
if (location.search && !byId("main")?.dataset.script) drawAgain();
if (!guest) {
  await start().started.catch(() => {});
  keepOffline();
}
