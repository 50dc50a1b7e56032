// Starts Python in a worker, from the files that the build lists.

/**
 * @typedef {object} Built What the build wrote to engine.json. Addresses are from this folder.
 * @property {string} runtime Pyodide's folder.
 * @property {string} boot The standard modules that it starts with.
 * @property {object} lock
 * @property {Record<string, string>} parts
 * @property {Record<string, string>} needs The part that a page needs, where no import shows it.
 * @property {number} bytes To fetch before the first answer, once unpacked by the browser.
 * @property {object} site
 * @property {object[]} rehearsal Made-up requests, which use all that a first answer needs.
 */

const here = (/** @type {string} */ address) => new URL(address, import.meta.url).href;

const ASSETS = `${new URL(here("..")).pathname.split("/").at(-2)}/`;

export class Unreachable extends Error {}

/** @param {string} address */
async function fetched(address) {
  const response = await fetch(here(address)).catch(() => null);
  if (!response?.ok) throw new Unreachable(address);
  return response;
}

/** @param {string} address */
export async function unpacked(address) {
  const stream = (await fetched(address)).body?.pipeThrough(new DecompressionStream("gzip"));
  const bytes = await new Response(stream).arrayBuffer().catch(() => null);
  if (!bytes) throw new Unreachable(address);
  return new Uint8Array(bytes);
}

/** @returns {Promise<Built>} */
export const described = async () => (await fetched("engine.json")).json();

/**
 * A request as Python takes it.
 * @param {Built} built
 * @param {object} head
 */
export const worded = (built, head) => JSON.stringify({ ...head, site: { ...built.site, assets: ASSETS } });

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

/**
 * Pyodide, and our module `parts` with the first part in it.
 * @param {Built} built
 * @param {{snapshot?: import("./snapshot.js").Snapshot, forSnapshot?: boolean}} how From a snapshot, or to make one.
 */
export async function load(built, { snapshot, forSnapshot } = {}) {
  const script = (/** @type {string} */ name) =>
    import(here(built.runtime + name)).catch((error) => {
      throw error instanceof SyntaxError ? error : new Unreachable(name);
    });
  const main = script("pyodide.asm.js");

  /** @param {object} settings */
  async function createPyodideModule(settings) {
    const module = await (await main).default(settings);
    if (snapshot && !(await snapshot.isWhole)) throw new Error("The snapshot is damaged.");
    // Pyodide copies a snapshot into its memory without making room for it.
    const size = snapshot?.bytes.length ?? 0;
    if (size > module.HEAPU8.length) module.growMemory(size);
    return module;
  }

  const [pyodide, core] = await Promise.all([
    script("pyodide.js").then(({ loadPyodide }) =>
      loadPyodide({
        indexURL: here(built.runtime),
        stdLibURL: here(built.boot),
        lockFileContents: built.lock,
        createPyodideModule,
        _loadSnapshot: snapshot?.bytes,
        _makeSnapshot: forSnapshot,
      }),
    ),
    unpacked(built.parts.core),
    main,
    compiled(),
  ]);
  const parts = pyodide.pyimport("parts");
  if (!snapshot) parts.start();
  parts.add(core); // after a restore too, since a snapshot has no files
  return { pyodide, parts };
}
