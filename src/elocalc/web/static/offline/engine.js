// Answers requests from the worker in place of a server, one at a time.
import { root } from "../ask.js";

const LONGEST_SILENCE = 60_000; // from work that neither ends nor reports progress
const GRACE = 4000; // for work that nobody waits for, since a restart costs seconds too
const MOST_BYTES = 64 * 2 ** 20; // far past Python's limits, so that its message is the one given
const MOST_MEMORY = 256 * 2 ** 20; // a worker never gives memory back

/**
 * `unreachable`: its files did not arrive. `unable`: this browser cannot run it.
 * @typedef {"loading" | "ready" | "unreachable" | "unable"} Stage
 * @typedef {{status: number, headers: Record<string, string>, body: BodyInit, memory: number}} Answer
 * @typedef {{head: object, contents: Uint8Array[]}} Message
 */

/** It sends a `change` event when any of these changes. */
export const engine = Object.assign(new EventTarget(), {
  stage: /** @type {Stage} */ ("loading"),
  loaded: 0, // the share of the download
  restored: false, // whether it started from a snapshot
  memory: 0, // bytes, after the last answer
});

/** @type {{worker: Worker, started: Promise<void>} | null} */
let running = null;
let mayRestore = true;
let queue = Promise.resolve();

/** @param {Partial<typeof engine>} news */
function report(news) {
  Object.assign(engine, news).dispatchEvent(new Event("change"));
}

function stop() {
  running?.worker.terminate();
  running = null;
}

/** Start the worker, unless it runs. */
export function start() {
  if (running) return running;
  const name = JSON.stringify({ mayRestore, language: document.documentElement.lang });
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
  /** @type {Promise<void>} */
  const started = new Promise((resolve, reject) => {
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let silence;
    const fail = (/** @type {Stage} */ stage) => {
      clearTimeout(silence);
      stop();
      report({ stage });
      reject(new Error(stage));
    };
    worker.onerror = () => fail(engine.loaded ? "unable" : "unreachable");
    // With all its files there, a silent worker is left running: the phone may only have slept.
    const stalled = () => (engine.loaded < 1 ? fail("unreachable") : report({ stage: "unable" }));
    worker.onmessage = ({ data }) => {
      clearTimeout(silence);
      if (data.failed) return fail(data.failed);
      report(
        data.ready ? { stage: "ready", restored: data.restored } : { stage: "loading", loaded: data.loaded },
      );
      if (data.ready) resolve();
      else silence = setTimeout(stalled, LONGEST_SILENCE);
    };
  });
  started.catch(() => {}); // whoever asks is told
  running = { worker, started };
  return running;
}

/**
 * @param {Message} message
 * @param {AbortSignal | null | undefined} signal
 * @returns {Promise<Answer | null>} Nothing where the work had to be stopped.
 */
async function exchange(message, signal) {
  signal?.throwIfAborted();
  if (engine.stage === "unable") throw new Error(engine.stage);
  const { worker, started } = start();
  await started;
  signal?.throwIfAborted();
  const over = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  return new Promise((resolve, reject) => {
    const giveUp = () => {
      stop();
      resolve(null);
    };
    const startNormally = () => {
      clearTimeout(timer);
      over.abort();
      mayRestore = false;
      stop();
      resolve(exchange(message, signal));
    };
    const allow = (/** @type {number} */ time) => {
      clearTimeout(timer);
      timer = setTimeout(giveUp, time);
    };
    worker.onerror = giveUp;
    worker.onmessage = ({ data }) => {
      if (data.progress) dispatchEvent(new CustomEvent("work-progress", { detail: data.progress }));
      if (data.answered) resolve(data.answered);
      else if (data.failed === "unreachable") reject(new Error(data.failed));
      else if (data.failed === "snapshot") startNormally();
      else if (data.failed) giveUp();
      else if (data.fetching) clearTimeout(timer);
      else if (!signal?.aborted) allow(LONGEST_SILENCE);
    };
    signal?.addEventListener("abort", () => allow(GRACE), { signal: over.signal });
    allow(LONGEST_SILENCE);
    worker.postMessage(message);
  }).finally(() => {
    over.abort();
    clearTimeout(timer);
  });
}

/**
 * @param {URL} url
 * @param {RequestInit} init
 * @returns {Promise<Message>}
 */
async function messageOf(url, { method, body }) {
  const path = url.pathname.slice(root.pathname.length);
  const head = { path, query: url.search.slice(1), method, language: document.documentElement.lang };
  /** @type {[string, string][]} */
  const form = [];
  const uploads = [];
  const blobs = typeof body === "string" ? [new Blob([body])] : [];
  for (const [name, value] of body instanceof FormData ? body : []) {
    if (typeof value === "string") form.push([name, value]);
    else {
      uploads.push([name, value.name]);
      blobs.push(value);
    }
  }
  const size = blobs.reduce((sum, blob) => sum + blob.size, 0);
  const read = async (/** @type {Blob} */ blob) =>
    new Uint8Array(size > MOST_BYTES ? new ArrayBuffer(0) : await blob.arrayBuffer());
  return {
    head: { ...head, size, ...(body instanceof FormData && { form, uploads }) },
    contents: await Promise.all(blobs.map(read)),
  };
}

/**
 * @param {URL} url
 * @param {RequestInit} init
 */
async function answer(url, init) {
  const { head, contents } = await messageOf(url, init);
  const answered =
    (await exchange({ head, contents }, init.signal)) ??
    // A new worker draws the page again, with what was typed and a message.
    (await exchange({ head: { ...head, stopped: true }, contents: [] }, init.signal));
  if (!answered) throw new Error("The engine gave no answer.");
  report({ memory: answered.memory });
  if (answered.memory > MOST_MEMORY) {
    stop();
    start();
  }
  return new Response(answered.body, answered);
}

/** @type {import("../ask.js").Transport} */
export function askEngine(url, init) {
  const turn = queue.then(() => answer(url, init));
  queue = turn.then(() => {}).catch(() => {});
  return new Promise((resolve, reject) => {
    init.signal?.addEventListener("abort", () => reject(init.signal?.reason));
    turn.then(resolve, reject);
  });
}
