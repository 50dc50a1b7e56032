// The pages in a worker: Pyodide starts once, and then answers one message at a time.

/**
 * @typedef {object} Built What the build wrote to engine.json. Addresses are from this folder.
 * @property {string} runtime Pyodide's folder.
 * @property {string} boot The standard modules that it starts with.
 * @property {object} lock
 * @property {Record<string, string>} parts
 * @property {Record<string, string>} needs The part that a page needs, where no import shows it.
 * @property {number} bytes To fetch before the first answer, once unpacked by the browser.
 * @property {object} site
 */

const here = (/** @type {string} */ address) => new URL(address, import.meta.url).href;

const ASSETS = `${new URL(here("..")).pathname.split("/").at(-2)}/`;

class Unreachable extends Error {}

/** @param {string} address */
async function fetched(address) {
  const response = await fetch(here(address)).catch(() => null);
  if (!response?.ok) throw new Unreachable(address);
  return response;
}

/** @param {string} address */
async function unpacked(address) {
  const stream = (await fetched(address)).body?.pipeThrough(new DecompressionStream("gzip"));
  const bytes = await new Response(stream).arrayBuffer().catch(() => null);
  if (!bytes) throw new Unreachable(address);
  return new Uint8Array(bytes);
}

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
    if (response.ok) count(response.clone().body).catch(broken);
    else broken();
    return response;
  };
  return () => {
    self.fetch = plain;
  };
}

/**
 * Pyodide only logs it when its WebAssembly is refused, and then waits for ever. This rejects.
 * It also spares the host from knowing the media type.
 */
function compiled() {
  const plain = WebAssembly.instantiateStreaming;
  const type = "application/wasm";
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = async (coming, imports) => {
      const given = await coming;
      const known = given.headers.get("content-type") === type;
      const made = plain(
        known ? given : new Response(given.body, { headers: { "content-type": type } }),
        imports,
      );
      made.then(resolve, (error) => reject(error instanceof TypeError ? new Unreachable() : error));
      return made;
    };
  });
}

async function start() {
  /** @type {Built} */
  const built = await (await fetched("engine.json")).json();
  const stopWatching = watchDownloads(built.bytes);
  const script = (/** @type {string} */ name) =>
    import(here(built.runtime + name)).catch((error) => {
      throw error instanceof SyntaxError ? error : new Unreachable(name);
    });
  const main = script("pyodide.asm.js");
  const [pyodide, core] = await Promise.all([
    script("pyodide.js").then(({ loadPyodide }) =>
      loadPyodide({
        indexURL: here(built.runtime),
        stdLibURL: here(built.boot),
        lockFileContents: built.lock,
        createPyodideModule: async (/** @type {object} */ settings) => (await main).default(settings),
      }),
    ),
    unpacked(built.parts.core),
    main,
    compiled(),
  ]);
  stopWatching();
  const parts = pyodide.pyimport("parts");
  parts.start();
  parts.add(core);
  return { built, pyodide, parts, held: new Set(["core"]) };
}

const started = start();
started.then(
  () => postMessage({ ready: true }),
  (error) => postMessage({ failed: error instanceof Unreachable ? "unreachable" : "unable" }),
);

/**
 * @param {{path: string}} head
 * @param {Uint8Array[]} contents
 */
async function answer(head, contents) {
  const { built, pyodide, parts, held } = await started;
  const text = JSON.stringify({ ...head, site: { ...built.site, assets: ASSETS } });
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
  const [described, body] = result.toJs();
  result.destroy();
  return { ...JSON.parse(described), body, memory: pyodide._module.HEAPU8.length };
}

self.onmessage = async ({ data }) => {
  try {
    const answered = await answer(data.head, data.contents);
    postMessage({ answered }, { transfer: [answered.body.buffer] });
  } catch (error) {
    if (!(error instanceof Unreachable)) console.error(error);
    postMessage({ failed: error instanceof Unreachable ? "unreachable" : "crashed" });
  }
};
