// The pages in a worker: Pyodide starts once, and then answers one message at a time.
import { described, load, Unreachable, unpacked, worded } from "./runtime.js";
import * as snapshots from "./snapshot.js";

/**
 * Reports the bytes of every download, Pyodide's own too. Returns the way to stop.
 * @param {number} total
 */
function watchDownloads(total) {
  const plain = self.fetch;
  let done = 0;
  /** @param {ReadableStream<Uint8Array> | null} body */
  async function count(body) {
    const reader = body?.getReader();
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      done += chunk.value.length;
      postMessage({ loaded: Math.min(done / total, 1) });
    }
  }
  const broken = () => postMessage({ failed: "unreachable" });
  self.fetch = async (...asked) => {
    const response = await plain(...asked).catch((error) => {
      broken();
      throw error;
    });
    if (!response.ok) broken();
    else if (total) count(response.clone().body).catch(broken);
    else postMessage({ loaded: 1 });
    return response;
  };
  return () => {
    self.fetch = plain;
  };
}

/**
 * The engine from this device's snapshot, or nothing if that fails.
 * @param {import("./runtime.js").Built} built
 * @param {snapshots.Snapshot} snapshot
 */
async function restore(built, snapshot) {
  try {
    return await load(built, { snapshot });
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    console.warn(error);
    // A damaged one is made again. A whole one would only fail again.
    await ((await snapshot.isWhole) ? snapshots.doWithout() : snapshots.discard());
    return null;
  }
}

async function start() {
  const { mayRestore, language } = JSON.parse(self.name);
  const opening = mayRestore ? snapshots.open().catch(() => null) : null;
  const [built, snapshot] = await Promise.all([described(), opening]);
  const catalogue = built.parts[`words-${language}`]; // English has none
  const words = catalogue ? unpacked(catalogue) : null;
  words?.catch(() => {}); // it is awaited below
  // Only a site that is kept whole has a snapshot, so then there is nothing to download.
  const stopWatching = watchDownloads(snapshot ? 0 : built.bytes);
  const fromSnapshot = snapshot && (await restore(built, snapshot));
  const python = fromSnapshot ?? (await load(built));
  if (words) python.parts.add(await words);
  stopWatching();
  return { built, ...python, restored: Boolean(fromSnapshot), held: new Set(["core"]) };
}

const started = start();
started.then(
  ({ restored }) => postMessage({ ready: true, restored }),
  (error) => postMessage({ failed: error instanceof Unreachable ? "unreachable" : "unable" }),
);

/**
 * @param {{path: string}} head
 * @param {Uint8Array[]} contents
 */
async function answer(head, contents) {
  const { built, pyodide, parts, held } = await started;
  const text = worded(built, head);
  const progress = (/** @type {unknown[]} */ ...told) => postMessage({ progress: told });
  /** @type {any} The name of a part that is needed first, or the answer. */
  let result = built.needs[head.path] ?? "core";
  while (typeof result === "string") {
    if (!held.has(result)) {
      postMessage({ fetching: true });
      parts.add(await unpacked(built.parts[result]));
      held.add(result);
      postMessage({ fetching: false });
    }
    result = parts.answer(text, contents, progress);
  }
  const [headers, body] = result.toJs();
  result.destroy();
  return { ...JSON.parse(headers), body, memory: pyodide._module.HEAPU8.length };
}

let hasAnswered = false;

self.onmessage = async ({ data }) => {
  try {
    const answered = await answer(data.head, data.contents);
    postMessage({ answered }, { transfer: [answered.body.buffer] });
    hasAnswered = true;
  } catch (error) {
    if (error instanceof Unreachable) return postMessage({ failed: "unreachable" });
    console.error(error);
    const { restored } = await started;
    const isSuspect = restored && !hasAnswered;
    if (isSuspect) await snapshots.doWithout();
    postMessage({ failed: isSuspect ? "snapshot" : "crashed" });
  }
};
