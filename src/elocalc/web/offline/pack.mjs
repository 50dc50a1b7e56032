// Runs packing.py in Pyodide: node pack.mjs PYODIDE SOURCES OUT, with the plan on standard input.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

// Node would print the line that threw, which is all of Pyodide.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [runtime, sources, out] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`).href);
// A fixed seed, so that the same sources give the same files and visitors fetch nothing again.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/app", sources);
pyodide.mountNodeFS("/out", out);
pyodide.globals.set("plan", readFileSync(0, "utf8"));
pyodide.runPython(`
import sys
booted = set(sys.modules)
sys.dont_write_bytecode = True
sys.path.append("/app")
from elocalc.web.offline.packing import pack
pack(booted, plan, "/out")
`);
